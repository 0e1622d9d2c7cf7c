#include "core/motion/presets/presets.h"
#include "core/render/puppet/puppeteer.h"
#include "core/sprite/paint/paint.h"
#include "core/sprite/still/pixel_blocks.h"
#include "tests/puppet/drawings.h"
#include "tests/support/catch.h"
#include "tests/support/thread_count.h"

#include <QSet>

#include <random>

namespace cw::test {
namespace {

using enum PuppetRecipe::View;

struct Show {
    Drawing drawing;
    Puppeteer puppeteer;

    explicit Show(const Guise2d& guise)
        : drawing(drawn(guise)), puppeteer(FigureStudy(drawing.picture), guise.isPixelArt, Job()) {}

    [[nodiscard]] PuppetAct act(const PuppetMove& move) const { return puppeteer.act(drawing.recipe, move, Job()); }
    [[nodiscard]] PuppetAct act(const QString& name, int frames = 0) const {
        PuppetMove move = builtInMove(name).value();
        move.frames = frames;
        return act(move);
    }
};

int gapBetween(QRgb one, QRgb other) {
    one = qPremultiply(one);
    other = qPremultiply(other);
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other)), std::abs(qAlpha(one) - qAlpha(other))});
}

template <class Takes> QPolygon pixelsWhere(const Patch& patch, Takes takes) {
    QPolygon points;
    for (int y = 0; y < patch.picture.height(); ++y)
        for (int x = 0; x < patch.picture.width(); ++x)
            if (takes(patch.picture.pixel(x, y))) points.append(patch.place + QPoint(x, y));
    return points;
}

QPolygon pixelsOf(const Patch& patch, QRgb colour) {
    return pixelsWhere(patch, [&](QRgb own) { return gapBetween(own, colour) < 12; });
}

QPointF middleOf(const QPolygon& points) {
    return std::accumulate(points.begin(), points.end(), QPointF()) / double(points.size());
}

/// How many pieces the solid pixels fall into.
int piecesIn(const Patch& patch) {
    const QPolygon solid = pixelsWhere(patch, [](QRgb own) { return qAlpha(own) >= 128; });
    QSet<QPoint> left(solid.begin(), solid.end());
    int count = 0;
    for (; !left.isEmpty(); ++count) {
        QList<QPoint> open{*left.begin()};
        left.remove(open.first());
        while (!open.isEmpty())
            for (const QPoint at = open.takeLast(); const int step : {0, 1, 2, 3, 5, 6, 7, 8})
                if (const QPoint next = at + QPoint(step % 3 - 1, step / 3 - 1); left.remove(next)) open.append(next);
    }
    return count;
}

QPointF jointOf(const PuppetBeat& beat, const QString& name) {
    return beat.joints.value(name).toPointF();
}

/// From the least to the most that `read` gives over the items.
template <class Items, class Read> double rangeOf(const Items& items, Read read) {
    const auto [least, most] = std::ranges::minmax(items, {}, read);
    return read(most) - read(least);
}

}  // namespace

TEST_CASE("At rest the puppet is the picture") {
    const Guise2d guise = GENERATE(Guise2d{.hasArmsOut = true}, Guise2d{.hasSword = true, .hasCape = true},
                                   Guise2d{.view = FacingLeft, .hasSword = true, .hasCape = true},
                                   Guise2d{.view = FacingRight, .isPixelArt = true}, Guise2d{.isPixelArt = true});
    const Show show(guise);
    const PuppetAct act = show.act("rest");
    REQUIRE(act.beats.size() == 1);
    const QImage& picture = show.drawing.picture;
    const QImage shown = onCanvas(act.frame(0, act.span, Job()), picture.rect().translated(-act.pivot.toPoint()));
    int worst = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            worst = std::max(worst, gapBetween(picture.pixel(x, y), shown.pixel(x, y)));
    CHECK(worst <= (guise.isPixelArt ? 0 : 1));
}

TEST_CASE("No preset tears a limb off, or opens a hole in the trunk") {
    const Guise2d guise =
        GENERATE(Guise2d{.hasArmsOut = true}, Guise2d{.view = FacingRight, .hasSword = true, .hasCape = true});
    const Show show(guise);
    for (const QString& name : presetNames()) {
        const PuppetAct act = show.act(name, 6);
        const double scale = 100 / act.span;
        for (int beat = 0; beat < act.beats.size(); ++beat) {
            CAPTURE(name, beat, guise.hasArmsOut);
            const Patch frame = act.frame(beat, 100, Job());
            CHECK(piecesIn(frame) == 1);
            const QLineF spine(jointOf(act.beats[beat], "pelvis"), jointOf(act.beats[beat], "neck"));
            int faintest = 255;
            for (const double share : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0})
                faintest =
                    std::min(faintest, qAlpha(pixelAt(frame, ((spine.pointAt(share) - act.pivot) * scale).toPoint())));
            CHECK(faintest >= 240);  // scaling leaves a ripple near an edge
        }
    }
}

TEST_CASE("A ghost is as see-through where its parts overlap as anywhere else") {
    Drawing ghost = drawn({.view = FacingRight});
    QPainter painter(&ghost.picture);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(ghost.picture.rect(), QColor(0, 0, 0, 150));
    painter.end();
    const PuppetAct act = Puppeteer(FigureStudy(ghost.picture), false, Job()).act(ghost.recipe, {.name = "run"}, Job());
    for (const Patch& frame : act.frames(act.span, Job())) {
        CHECK(pixelsWhere(frame, [](QRgb own) { return qAlpha(own) > 150; }).isEmpty());
        CHECK(piecesIn(frame) == 1);
    }
}

TEST_CASE("What a swinging arm uncovers has the shirt's colour") {
    const Show show({.view = FacingRight});
    const PuppetAct act = show.act("run");
    const qsizetype atRest = pixelsOf(show.act("rest").frame(0, act.span, Job()), shirtColour).size();
    qsizetype most = 0;
    for (const Patch& frame : act.frames(act.span, Job())) most = std::max(most, pixelsOf(frame, shirtColour).size());
    CHECK(most > 1.15 * double(atRest));
}

TEST_CASE("Seen from the side, a planted foot goes back at the recorded stride") {
    const auto view = GENERATE(FacingRight, FacingLeft);
    const Show show({.view = view});
    const PuppetAct act = show.act("walk", 48);
    REQUIRE(act.stride);
    const double step = (view == FacingRight ? -1 : 1) * *act.stride * act.span / 48;
    for (const QString ankle : {"left_ankle", "right_ankle"}) {
        int planted = 0;
        for (int beat = 0; beat + 1 < 48; ++beat) {
            const QPointF from = jointOf(act.beats[beat], ankle), to = jointOf(act.beats[beat + 1], ankle);
            if (std::max(std::abs(from.y() - 326), std::abs(to.y() - 326)) > 0.2) continue;
            ++planted;
            CHECK(to.x() - from.x() == Approx(step).margin(0.3));
        }
        CHECK(planted >= 8);
    }
    for (const Patch& frame : act.frames(100, Job()))
        CHECK(std::abs(pixelsWhere(frame, [](QRgb own) { return qAlpha(own) >= 128; }).boundingRect().bottom() + 1) <=
              1);
}

TEST_CASE("A leg that the other hides strides too, in shade") {
    const Show show({.view = FacingRight});
    const QRgb shade =
        qRgb(qRed(rightLegColour) * 7 / 10, qGreen(rightLegColour) * 7 / 10, qBlue(rightLegColour) * 7 / 10);
    const QList<Patch> frames = show.act("walk").frames(200, Job());
    CHECK(rangeOf(frames, [&](const Patch& frame) {
              return middleOf(pixelsOf(frame, shade)).x() - middleOf(pixelsOf(frame, rightLegColour)).x();
          }) > 40);
}

TEST_CASE("Seen from the front, the feet lift in turn and the weight goes over the other") {
    Show show({});
    show.drawing.recipe.areLegsFree = GENERATE(true, false);
    const PuppetAct act = show.act("walk");
    CHECK_FALSE(act.stride);
    const QList<Patch> frames = act.frames(act.span, Job());
    const auto liftOf = [&](int beat) {
        return pixelsOf(frames[beat], rightLegColour).boundingRect().bottom() -
               pixelsOf(frames[beat], leftLegColour).boundingRect().bottom();
    };
    int leftUp = 0, rightUp = 0;
    for (int beat = 0; beat < frames.size(); ++beat) {
        if (liftOf(beat) > liftOf(leftUp)) leftUp = beat;
        if (liftOf(beat) < liftOf(rightUp)) rightUp = beat;
    }
    const double least = (show.drawing.recipe.areLegsFree ? 0.07 : 0.025) * act.span;
    CHECK(liftOf(leftUp) > least);
    CHECK(liftOf(rightUp) < -least);
    CHECK(jointOf(act.beats[leftUp], "pelvis").x() < jointOf(act.beats[rightUp], "pelvis").x());
}

TEST_CASE("Arms that are drawn out come down, and hanging ones stay as they hang") {
    for (const PuppetBeat& beat : Show({.hasArmsOut = true}).act("idle").beats) {
        const QPointF arm = jointOf(beat, "left_wrist") - jointOf(beat, "left_shoulder");
        CHECK(arm.y() > 1.3 * std::abs(arm.x()));
    }
    const Show hanging({});
    for (const PuppetBeat& beat : hanging.act("idle").beats)
        CHECK(beat.joints["left_wrist"].distanceToPoint(hanging.drawing.recipe.markers["left_wrist"]) < 22);
}

TEST_CASE("A sword stays straight and keeps its length through a swing, whichever hand holds it") {
    const Show show({.view = GENERATE(FacingRight, FacingLeft), .hasSword = true});
    const PuppetAct act = show.act("attack");
    QList<QLineF> blades;
    for (const Patch& frame : act.frames(act.span, Job())) {
        const QPolygon steel = pixelsOf(frame, bladeColour);
        REQUIRE(steel.size() > 400);
        const auto farthestFrom = [&](QPoint from) {
            return std::ranges::max(steel, {}, [&](QPoint point) { return QLineF(from, point).length(); });
        };
        const QPoint one = farthestFrom(steel.first());
        const QLineF blade(one, farthestFrom(one));
        CHECK(rangeOf(steel, [&](QPoint point) {
                  return QPointF::dotProduct(point, blade.normalVector().p2() - blade.p1()) / blade.length();
              }) < 14);
        blades.append(blade);
    }
    CHECK(rangeOf(blades, [](const QLineF& blade) { return blade.length(); }) < 12);
    CHECK(rangeOf(blades, [](const QLineF& blade) { return blade.center().y(); }) > 80);
}

TEST_CASE("A staff that stays with the body is not bent by the legs") {
    Drawing drawing = drawn({});
    drawing.recipe.isLeftArmFree = false;
    QPainter(&drawing.picture).fillRect(274, 90, 8, 245, QColor(bladeColour));
    drawing.recipe.strokes.append({PuppetPart::Body, 9, QPolygonF(QList<QPointF>{{278, 90}, {278, 335}})});
    const PuppetAct act =
        Puppeteer(FigureStudy(drawing.picture), false, Job()).act(drawing.recipe, {.name = "run"}, Job());
    for (const Patch& frame : act.frames(act.span, Job()))
        CHECK(pixelsOf(frame, bladeColour).boundingRect().height() == Approx(245).margin(8));
}

TEST_CASE("Seen from the side, a wave is made ahead of the face, with no jump") {
    const double way = GENERATE(1, -1);
    const PuppetAct act = Show({.view = way > 0 ? FacingRight : FacingLeft}).act("wave", 48);
    const QString side = way > 0 ? "right_" : "left_";
    for (int beat = 0; beat < 48; ++beat) {
        CHECK(way * (jointOf(act.beats[beat], side + "elbow") - jointOf(act.beats[beat], "neck")).x() > 10);
        CHECK(QLineF(jointOf(act.beats[beat], side + "wrist"), jointOf(act.beats[(beat + 1) % 48], side + "wrist"))
                  .length() < 10);
    }
}

TEST_CASE("A cape sways by as much as it is told, and its sway closes with the loop") {
    const Show show({.view = FacingRight, .hasCape = true});
    const auto tipsAt = [&](double sway) {
        const PuppetAct act = show.act({.name = "walk", .settings = {sway}, .frames = 24});
        QList<QPointF> tips;
        for (const Patch& frame : act.frames(act.span, Job())) {
            tips.append(middleOf(pixelsOf(frame, capeColour)) - jointOf(act.beats[tips.size()], "neck"));
        }
        return tips;
    };
    const auto level = [](QPointF tip) { return tip.y(); };
    const QList<QPointF> tips = tipsAt(2);
    CHECK(rangeOf(tips, level) > 2 * rangeOf(tipsAt(0), level));
    double largest = 0;
    for (qsizetype beat = 1; beat < tips.size(); ++beat)
        largest = std::max(largest, QLineF(tips[beat - 1], tips[beat]).length());
    CHECK(QLineF(tips.last(), tips.first()).length() < 1.1 * largest);
}

TEST_CASE("Every loop leads back to its first pose") {
    const Show show({.view = GENERATE(Front, FacingLeft)});
    for (const QString& name : presetNames() + wholeMoveNames()) {
        const PuppetAct act = show.act(name, 512);
        if (!act.loops) continue;
        CAPTURE(name);
        for (const QString& joint : act.beats.first().joints.keys())
            CHECK(QLineF(jointOf(act.beats.first(), joint), jointOf(act.beats.last(), joint)).length() < 2);
    }
}

TEST_CASE("Pixel art gets no new colour, its face keeps its pixels, and a multiple of its size is in blocks") {
    const Show show({.view = GENERATE(Front, FacingRight), .hasSword = true, .isPixelArt = true});
    const int native = show.puppeteer.nativeHeight();
    REQUIRE(native == show.act("rest").span);
    const auto coloursOf = [](const Patch& patch) {
        QSet<QRgb> colours;
        std::ignore = pixelsWhere(patch, [&](QRgb own) { return qAlpha(own) > 0 && *colours.insert(own); });
        return colours;
    };
    const auto faceOf = [](const Patch& patch) {
        const QPolygon face = pixelsOf(patch, faceColour);
        return face.translated(-face.boundingRect().topLeft());
    };
    const Patch source{show.drawing.picture, {}};
    for (const QString& name : presetNames() + wholeMoveNames()) {
        CAPTURE(name);
        for (const Patch& frame : show.act(name, 8).frames(native, Job())) {
            CHECK(coloursOf(source).contains(coloursOf(frame)));
            if (name == "walk" || name == "idle" || name == "breathe") CHECK(faceOf(frame) == faceOf(source));
        }
    }
    const PuppetAct walk = show.act("walk");
    CHECK(walk.frame(3, 3 * native, Job()).picture == inBlocks(walk.frame(3, native, Job()).picture, 3));
}

TEST_CASE("A picture with no limbs moves whole, by any motion") {
    QImage slime(120, 90, QImage::Format_ARGB32);
    slime.fill(0);
    {
        QPainter painter(&slime);
        painter.setBrush(QColor(shirtColour));
        painter.drawEllipse(10, 10, 100, 70);
    }
    const Puppeteer puppeteer(FigureStudy(slime), false, Job());
    const PuppetRecipe recipe{.areLegsFree = false, .isLeftArmFree = false, .isRightArmFree = false};
    for (const QString& name : presetNames() + wholeMoveNames()) {
        CAPTURE(name);
        const QList<Patch> frames = puppeteer.act(recipe, builtInMove(name).value(), Job()).frames(48, Job());
        CHECK(std::ranges::all_of(frames, [](const Patch& frame) { return piecesIn(frame) == 1; }));
        CHECK(std::ranges::any_of(frames, [&](const Patch& frame) {
            return frame.picture != frames[0].picture || frame.place != frames[0].place;
        }));
        if (name == "hit-flash") CHECK(pixelsOf(frames[1], 0xffffffff).size() > 1500);
        if (name == "hop") CHECK(rangeOf(frames, [](const Patch& frame) { return frame.box().bottom(); }) > 10);
    }
}

TEST_CASE("A keyed wrist goes where it is pulled, and eases back") {
    const Show show({});
    PuppetMove move{.kind = PuppetMove::Kind::Rest, .frames = 8};
    move.keys = withJointKey(withJointKey({}, "left_wrist", {0.5, {10, -70}}), "left_wrist", {0, {}});
    const PuppetAct act = show.act(move);
    const QPointF rest = show.drawing.recipe.markers["left_wrist"].toPointF(), pulled = rest + QPointF(10, -70);
    CHECK(QLineF(jointOf(act.beats[0], "left_wrist"), rest).length() < 0.1);
    CHECK(QLineF(jointOf(act.beats[4], "left_wrist"), pulled).length() < 0.1);
    CHECK(gapBetween(pixelAt(act.frame(4, act.span, Job()), (pulled - act.pivot).toPoint()), sleeveColour) < 12);
    CHECK(jointOf(act.beats[7], "left_wrist").y() == Approx(jointOf(act.beats[1], "left_wrist").y()));
    CHECK(withoutJointKey(withoutJointKey(move.keys, "left_wrist", 0), "left_wrist", 0.5).isEmpty());
}

TEST_CASE("Markers, strokes and keys that lie anywhere still give frames") {
    std::mt19937 chance(9);
    const auto within = [&](int most) { return float(chance() % unsigned(most)); };
    const QStringList names = presetNames() + wholeMoveNames();
    for (const bool isPixelArt : {false, true}) {
        Show show({.isPixelArt = isPixelArt});
        PuppetRecipe& recipe = show.drawing.recipe;
        const int side = show.drawing.picture.width();
        for (int trial = 0; trial < 25; ++trial) {
            const QVector3D heap(within(side), within(side), 0);
            for (QVector3D& marker : recipe.markers)
                marker = trial % 5 == 0
                             ? heap
                             : QVector3D(within(2 * side), within(2 * side), 0) - QVector3D(side, side, 0) / 2;
            recipe.view = PuppetRecipe::View(trial % 3);
            recipe.areLegsFree = trial % 4 != 0;
            recipe.strokes = {{PuppetPart(1 + trial % 10), within(side / 4),
                               QPolygonF(QList<QPointF>{heap.toPointF(), {within(side), within(side)}})}};
            PuppetMove move = builtInMove(names[trial % names.size()]).value();
            move.frames = 2;
            move.keys[recipe.markers.keys()[trial % 15]] = {{0, {within(2000) - 1000, within(2000) - 1000}}};
            const PuppetAct act = show.act(move);
            for (const Patch& frame : act.frames(isPixelArt ? act.span : 40, Job()))
                CHECK_FALSE(frame.picture.isNull());
        }
    }
}

TEST_CASE("Frames are the same on one thread and on four") {
    const auto framesOn = [](int threads) {
        const ThreadCount count(threads);
        QList<QImage> pictures;
        for (const Patch& frame : Show({.hasSword = true, .hasCape = true}).act("run").frames(128, Job()))
            pictures.append(frame.picture);
        return pictures;
    };
    CHECK(framesOn(1) == framesOn(4));
}

}  // namespace cw::test
