#include "core/media/clip.h"
#include "core/media/file_kind.h"
#include "core/ops/generate/cutout.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/studies.h"
#include "core/recipe/touch_up.h"
#include "tests/mending/props.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

namespace {

const Street& street() {
    static const Street one;
    return one;
}

/// A project whose one animation is of a busy clip, and so has no picks.
struct Cutting : Shelved {
    explicit Cutting(const QString& path) : source(take(path)) {
        const Action whole{{0, source.frameCount}};
        project.characters = {{"fox", "fox"}};
        project.animations = {{"walk", "walk", "fox", source.id, {.action = whole, .basis = whole}}};
    }

    [[nodiscard]] Draft draft() {
        const Model& cutter = model(source.frameCount == 1 ? "fal-ai/birefnet/v2" : "fal-ai/birefnet/v2/video");
        return draftCutOut(store, source.id, "fox", cutter, cutOutWish(Clip(pathOf(source.id)), source.id), Job());
    }
    [[nodiscard]] CutClip cut(const QStringList& answers) {
        return makeCutOut(store, studies, project, answered(draft(), answers), Job());
    }
    [[nodiscard]] QString pathOf(const QString& id) const { return store.assets().pathOf(id); }
    /// Of the worst frame, by each measure.
    [[nodiscard]] Mismatch worstOf(const CutClip& made, const Stage& stage = street().stage) const {
        const Clip clip(pathOf(made.asset.id));
        Mismatch worst{.overlap = 1};
        for (int frame = 0; frame < clip.frameCount(); ++frame) {
            const Mismatch each = mismatchOf(clip.frame(frame).picture(), stage.cutOut(frame));
            worst = {std::min(worst.overlap, each.overlap), std::max(worst.colour, each.colour),
                     std::max(worst.edgeColour, each.edgeColour), std::max(worst.offset, each.offset)};
        }
        return worst;
    }

    Asset source;
    Project project;
    Studies studies;
};

}  // namespace

TEST_CASE("A model's mask cuts the fox out of the artist's own pixels, with no scenery in its edge") {
    Cutting cutting(street().frames());
    const CutClip cut = cutting.cut({street().mask()});
    const Mismatch worst = cutting.worstOf(cut);
    CHECK(worst.overlap > 0.985);
    CHECK(worst.colour < 0.3);
    CHECK(cut.notes.isEmpty());

    const QImage found = Clip(cutting.pathOf(cut.asset.id)).frame(5).picture();
    QImage uncleaned = Clip(street().frames()).frame(5).picture();
    uncleaned.setAlphaChannel(found.convertToFormat(QImage::Format_Alpha8));
    uncleaned.convertTo(QImage::Format_ARGB32);
    const QImage truth = street().stage.cutOut(5);
    CHECK(mismatchOf(found, truth).edgeColour < 0.4 * mismatchOf(uncleaned, truth).edgeColour);
    CHECK(found.pixel(3, 3) == 0);
}

TEST_CASE("Loud scenery leaves no fringe, though the clip is lossy and the mask is small") {
    const QString loud = street().alone(
        "loud.mp4", {"-filter_complex", "color=magenta:320x240:24[b];[b][0]overlay=shortest=1", "-pix_fmt", "yuv420p"});
    Cutting cutting(loud);
    const QImage found =
        Clip(cutting.pathOf(cutting.cut({street().mask("scale=160:120")}).asset.id)).frame(5).picture();
    QImage uncleaned = Clip(loud).frame(5).picture();
    uncleaned.setAlphaChannel(found.convertToFormat(QImage::Format_Alpha8));
    const auto fringeOf = [](const QImage& picture) {
        int count = 0;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                if (const QColor pixel = picture.pixelColor(x, y); pixel.alpha() > 64)
                    count += std::min(pixel.red(), pixel.blue()) - pixel.green() > 50;
        return count;
    };
    REQUIRE(fringeOf(uncleaned) > 300);
    CHECK(fringeOf(found) < fringeOf(uncleaned) / 20);
}

TEST_CASE("A mask of another size, rate or length still fits every frame") {
    const auto [filter, overlap] = GENERATE(table<const char*, double>({{"scale=160:120", 0.965},
                                                                        {"scale=512:512", 0.98},
                                                                        {"fps=30", 0.98},
                                                                        {"fps=60", 0.98},
                                                                        {"settb=1/25,setpts=N,fps=25", 0.98},
                                                                        {"fps=12", 0.87},
                                                                        {"fps=16", 0.9},
                                                                        {"trim=end_frame=23", 0.9}}));
    CAPTURE(filter);
    Cutting cutting(street().frames());
    const CutClip cut = cutting.cut({street().mask(filter)});
    CHECK(cut.asset.frameCount == 24);
    CHECK(cutting.worstOf(cut).overlap > overlap);
    CHECK(cut.notes.join(' ').contains("those between") == QByteArray(filter).startsWith("fps=1"));
}

TEST_CASE("A mask that stops early leaves the rest empty, and says so") {
    Cutting cutting(street().frames());
    const CutClip cut = cutting.cut({street().mask("trim=end_frame=16")});
    const Clip clip(cutting.pathOf(cut.asset.id));
    REQUIRE(clip.frameCount() == 24);
    CHECK(mismatchOf(clip.frame(15).picture(), street().stage.cutOut(15)).overlap > 0.98);
    CHECK(trimmed({clip.frame(16).picture(), {}}).picture.isNull());
    CHECK(cut.notes.join(' ').contains("16 of the 24"));
}

TEST_CASE("The best of what comes back is used, in whatever order") {
    Cutting cutting(street().frames());
    const auto onPlain = [](const QString& colour) {
        return street().alone(
            colour + ".mp4",
            {"-filter_complex", "color=" + colour + ":320x240:24[b];[b][0]overlay=shortest=1", "-pix_fmt", "yuv420p"});
    };
    SECTION("a result with alpha") {
        CHECK(cutting.worstOf(cutting.cut({street().alone("alone.mov", {"-c:v", "qtrle"})})).overlap > 0.99);
    }
    SECTION("a mask after a result on black") {
        CHECK(cutting.worstOf(cutting.cut({onPlain("black"), street().mask()})).overlap > 0.985);
    }
    SECTION("a mask in negative") {
        CHECK(cutting.worstOf(cutting.cut({street().mask("negate")})).overlap > 0.9);
    }
    SECTION("only a result on a plain colour") {
        const Mismatch worst = cutting.worstOf(cutting.cut({onPlain("lime")}));
        CHECK(worst.overlap > 0.95);
        CHECK(worst.colour < 1);
    }
}

TEST_CASE("An answer that sets no figure apart is refused, and leaves no cut-out") {
    Cutting cutting(street().frames());
    const QString answer = GENERATE(as<QString>(), "lutyuv=y=0", "lut=c0=255", "");
    CAPTURE(answer);
    const Order order =
        cutting.answered(cutting.draft(), {answer.isEmpty() ? street().filmed("same.mp4", {"-pix_fmt", "yuv420p"})
                                                            : street().mask(answer)});
    const qsizetype assets = cutting.store.assets().list().size();
    CHECK_THROWS_AS(makeCutOut(cutting.store, cutting.studies, cutting.project, order, Job()), Error);
    CHECK(cutting.store.assets().list().size() == assets);
}

TEST_CASE("Any source goes out as an MP4 with all its frames, and its cut-out keeps every frame's time") {
    const Street odd({161, 121}, 7);
    const QString uneven = "settb=1/1000,setpts=(N*N+2*N)*10";
    const QList<QString> sources{
        odd.frames(),
        odd.filmed("uneven.gif", {"-vf", uneven, "-fps_mode", "passthrough", "-enc_time_base", "1/100"}),
        odd.filmed("slow.webp", {}, 3),
        odd.filmed("ntsc.mov", {"-c:v", "qtrle"}, 30000.0 / 1001),
        odd.filmed("uneven.mkv",
                   {"-vf", uneven, "-fps_mode", "passthrough", "-enc_time_base", "1/1000", "-c:v", "ffv1"}),
    };
    for (const QString& path : sources) {
        CAPTURE(path);
        Cutting cutting(path);
        const Draft draft = cutting.draft();
        const QString sentPath = cutting.pathOf(assetsIn(draft.request.input).value(0));
        const Clip sent(sentPath), original(path);
        CHECK(kindOfFile(sentPath) == FileKind::Mp4);
        CHECK(sent.frameCount() == 7);
        CHECK(sent.size() == QSize(162, 122));
        CHECK(draft.request.input["output_mask"] == true);
        CHECK(draft.purpose.kind == "cutout");

        const CutClip cut = cutting.cut({odd.mask("scale=162:122", 7 / toSeconds(sent.startOf(7)))});
        const Clip made(cutting.pathOf(cut.asset.id));
        REQUIRE(made.frameCount() == 7);
        for (int frame = 0; frame <= 7; ++frame) CHECK(made.startOf(frame).count() == original.startOf(frame).count());
        CHECK(cutting.worstOf(cut, odd.stage).overlap > 0.94);
    }
}

TEST_CASE("A busy still is sent as a picture, and comes back with alpha") {
    Cutting cutting(street().frames() + "/0.png");
    CHECK(kindOfFile(cutting.pathOf(assetsIn(cutting.draft().request.input).value(0))) == FileKind::Png);
    const CutClip cut =
        cutting.cut({street().alone("mask.png", {"-vf", "alphaextract,scale=1024:1024", "-frames:v", "1"})});
    CHECK(cut.asset.frameCount == 1);
    CHECK(cutting.worstOf(cut).overlap > 0.985);
    CHECK(withCutOut(cutting.project, cut).animations[0].recipe.picks.size() == 1);
    CHECK_THROWS_AS(
        draftCutOut(cutting.store, cutting.source.id, "fox", cutting.model("fal-ai/birefnet/v2/video"), {}, Job()),
        UsageError);
}

TEST_CASE("Animations keep their picks and paint through a cut-out, and one that had none is cut afresh") {
    Cutting cutting(street().frames());
    Recipe own{.action = {{2, 6}}, .picks = {{2, fromSeconds(0.1)}, {5, fromSeconds(0.3)}}, .basis = {{2, 6}}};
    own.track.fill({{160, 220}, 180}, 4);
    Patch dot{QImage(3, 3, QImage::Format_ARGB32), {-1, -60}};
    dot.picture.fill(Qt::magenta);
    own = withPaint(own, {Layer::Space::Sheet, 5}, dot);
    cutting.project.animations.append({"own", "own", "fox", cutting.source.id, own});
    cutting.project.animations.append({"other", "other", "fox", "another clip", own});

    const Order order = cutting.answered(cutting.draft(), {street().mask()});
    const CutClip cut = makeCutOut(cutting.store, cutting.studies, cutting.project, order, Job());
    const Project after = withCutOut(cutting.project, cut);
    CHECK(after.animations[0].source == cut.asset.id);
    CHECK(after.animations[0].recipe.action.playback == Playback::Loop);
    CHECK(after.animations[0].recipe.action.range.length() == 12);
    CHECK(after.animations[1].source == cut.asset.id);
    CHECK(after.animations[1].recipe == own);
    CHECK(after.animations[2] == cutting.project.animations[2]);
    const Animation shown = evaluate(*cutting.studies.cutouts(cutting.pathOf(cut.asset.id), {}, Job()), own, Job());
    CHECK(blotPixelsIn(shown.cells[1].picture) == 9);

    const AssetShelf& assets = cutting.store.assets();
    CHECK(isCutBy(assets, cut.asset.id, order));
    CHECK_FALSE(isCutBy(assets, cutting.source.id, order));
    CHECK(withoutCutOut(after, assets, cut.asset.id).animations[1] == cutting.project.animations[1]);
}

TEST_CASE("A cut-out stands in the way of another unless it is known to have cost nothing") {
    Cutting cutting(street().frames());
    const AssetShelf& assets = cutting.store.assets();
    const Order done = cutting.answered(cutting.draft(), {street().mask()});
    const QString made = makeCutOut(cutting.store, cutting.studies, cutting.project, done, Job()).asset.id;
    const auto with = [&](Order::State state, Order::Money money) {
        return Order{.id = "later", .purpose = done.purpose, .state = state, .money = money};
    };
    const Order refused = with(Order::State::Failed, Order::Money::Released);
    CHECK(standingCutOut({done}, assets, cutting.source.id));
    CHECK(standingCutOut({done, refused}, assets, made).value().id == done.id);
    CHECK(standingCutOut({with(Order::State::Running, Order::Money::Held)}, assets, cutting.source.id));
    CHECK(standingCutOut({with(Order::State::Unknown, Order::Money::Spent)}, assets, cutting.source.id));
    CHECK_FALSE(standingCutOut({refused}, assets, cutting.source.id));
    CHECK_FALSE(standingCutOut({done}, assets, "another clip"));
}
