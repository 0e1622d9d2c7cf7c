#include "tests/project/made_up.h"

#include "core/project/style_edits.h"

#include <QRandomGenerator>

namespace cw::test {
namespace {

struct Dice : QRandomGenerator {
    using QRandomGenerator::QRandomGenerator;

    bool coin() { return bounded(2) == 1; }
    QPoint point() { return {bounded(-300, 300), bounded(-300, 300)}; }
    QPointF exactPoint() { return {bounded(2000.0) - 100, bounded(1e-3)}; }
    Placement placement() { return {exactPoint(), 1 + bounded(900.0)}; }
    QString name() {
        static const QStringList odd{"walk",  "Héros", "歩く🦊", "a \"b\" \\ c", "<b>x</b>", "two\nlines",
                                     "../up", "%1",    ""};
        return odd[bounded(int(odd.size()))];
    }
    template <class Make> auto some(int least, int most, Make make) {
        QList<decltype(make())> items;
        for (int count = bounded(least, most + 1); count > 0; --count) items.append(make());
        return items;
    }
    Action action() {
        const int first = bounded(100);
        return {{first, first + bounded(1, 120)}, Playback(bounded(4))};
    }
};

Layer layerOf(Dice& dice) {
    QImage picture(QSize{dice.bounded(1, 12), dice.bounded(1, 12)}, QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) picture.setPixel(x, y, dice.coin() ? Layer::erased : dice.generate());
    return {Layer::Space(dice.bounded(2)), dice.bounded(100), dice.coin(), dice.placement(),
            dice.bounded(512.0),           dice.point(),      picture};
}

Recipe recipeOf(Dice& dice) {
    Recipe recipe{.action = dice.action(),
                  .height = dice.bounded(8, 4097),
                  .speed = 0.05 + dice.bounded(4.0),
                  .isMirrored = dice.coin(),
                  .picking = {dice.bounded(30), dice.bounded(60.0)},
                  .anchor = Anchor(dice.bounded(3)),
                  .keepsLift = dice.coin(),
                  .basis = dice.action()};
    if (dice.bounded(8) == 0) return recipe;  // a busy scene that waits for strokes
    const FrameRange range = recipe.action.range;
    recipe.picks = dice.some(1, 16, [&] {
        return Pick{dice.bounded(range.first, range.end),
                    Time(dice.bounded(qint64(1), qint64(1) << 36)),
                    dice.point(),
                    {dice.some(0, 1, [&] { return dice.name(); }),
                     dice.some(0, 1, [&] { return HitBox{dice.name(), {dice.point(), dice.point()}}; }),
                     dice.some(0, 1, [&] { return Attachment{dice.name(), dice.point()}; })}};
    });
    recipe.track = dice.some(range.length(), range.length(), [&] { return dice.placement(); });
    if (dice.coin()) recipe.stride = dice.bounded(3.0);
    recipe.fit = {0.5 + dice.bounded(2.0), dice.exactPoint(), dice.coin()};
    if (dice.coin()) recipe.facing = Direction(dice.bounded(8));
    recipe.startPhase = dice.bounded(1.0);
    recipe.isDrawn = dice.coin();
    recipe.touchUp.pins =
        dice.some(0, 1, [&] { return Pin{dice.bounded(100), dice.some(3, 9, [&] { return dice.point(); })}; });
    recipe.touchUp.layers = dice.some(0, 2, [&] { return layerOf(dice); });
    return recipe;
}

Matte matteOf(Dice& dice) {
    return {
        {dice.coin() ? "effect" : "auto", dice.coin(), dice.bounded(-100, 101), dice.bounded(-8, 9), dice.bounded(101)},
        dice.some(0, 3, [&] {
            return Hint{Hint::Kind(dice.bounded(2)), dice.bounded(100),
                        dice.some(1, 9, [&] { return dice.exactPoint(); }), dice.bounded(40.0)};
        })};
}

Colours coloursOf(Dice& dice) {
    int blue = 0;  // keeps them distinct
    return dice.some(0, 6, [&] { return qRgb(dice.bounded(256), dice.bounded(256), ++blue); });
}

Palette paletteOf(Dice& dice) {
    const Colours colours = coloursOf(dice);
    return {colours, colours.mid(0, dice.bounded(3))};
}

StyleBible bibleOf(Dice& dice) {
    return {{dice.coin(), dice.coin() ? "top" : "right", dice.bounded(2, 257), dice.coin(),
             dice.coin() ? "none" : "selective", dice.bounded(101), dice.bounded(4.0), dice.bounded(101)},
            {dice.bounded(16, 4097), dice.bounded(16, 4097), dice.bounded(8, 200), dice.name(), dice.name()},
            paletteOf(dice)};
}

Livery liveryOf(Dice& dice) {
    const auto variant = [&] {
        Variant made{dice.name()};
        for (const QRgb colour : coloursOf(dice)) made.swaps.insert(colour, qRgb(dice.bounded(256), 0, 9));
        return made;
    };
    return {paletteOf(dice), dice.some(0, 2, variant), 64 * dice.bounded(3), coloursOf(dice)};
}

RigRecipe rigRecipeOf(Dice& dice) {
    const auto place = [&] {
        return QVector3D{float(dice.bounded(2.0) - 1), float(dice.bounded(300.0)), float(dice.bounded(1e-6))};
    };
    RigRecipe recipe{{QQuaternion::fromEulerAngles(place() * 90), float(0.001 + dice.bounded(2.0)), place()},
                     5000 * dice.bounded(3),
                     KeptRig(dice.bounded(3)),
                     {BodyPlan(dice.bounded(3)), {{"pelvis", place()}, {"left_knee", place()}}}};
    recipe.anatomy.chains = dice.some(
        0, 2, [&] { return Chain{Chain::Kind(dice.bounded(4)), dice.name(), dice.name(), dice.some(2, 5, place)}; });
    recipe.strokes = dice.some(0, 3, [&] {
        return WeightStroke{WeightStroke::Tool(dice.bounded(7)),
                            dice.name(),
                            float(dice.bounded(0.3)),
                            float(dice.bounded(1.0)),
                            dice.coin(),
                            dice.some(0, 9, place)};
    });
    return recipe;
}

RigClip clipOf(Dice& dice) {
    RigClip clip{
        QString::number(dice.generate64(), 16), dice.name(), {MotionSource::Kind(dice.bounded(4)), dice.name()}};
    if (clip.source.kind == MotionSource::Kind::File) clip.source.asset = clip.id;
    clip.recipe = {dice.coin() ? "once" : "auto", dice.coin(), dice.bounded(2.0), 3.0 * dice.bounded(2),
                   0.5 + dice.bounded(2.0),       dice.coin()};
    clip.recipe.bones = "head=" + dice.name();
    double time = 0;
    const auto key = [&] { return PoseKey{time += 0.01 + dice.bounded(1.0), {float(dice.bounded(180.0)), -90, 0.1F}}; };
    for (const QString& bone : dice.some(0, 3, [&] { return dice.name(); })) clip.offsets[bone] = dice.some(1, 4, key);
    return clip;
}

}  // namespace

Project madeUpProject(unsigned seed, int animationCount) {
    Dice dice(seed);
    Project project{{{"hero", QString::number(seed)}, {"foe", dice.name()}}};
    const auto pattern = [&] { return "{character}" + dice.name().remove('{'); };
    project.characters[1].set = {"48x64", "20,60", dice.coin(), dice.coin(), pattern(), pattern(), dice.bounded(100)};
    project.exporting = {
        {"sheet", "both", dice.coin(), {"tight", dice.bounded(9), dice.bounded(9), dice.coin(), 512, dice.coin()}},
        dice.name(),
        "../" + dice.name(),
        dice.coin()};
    for (int index = 0; index < animationCount; ++index) {
        const QString source = QString("%1").arg(dice.generate64(), 24, 16, QChar('0'));
        project.animations.append({QString("a%1").arg(index), dice.name(), dice.coin() ? "hero" : "foe", source,
                                   recipeOf(dice), dice.name(), dice.coin()});
        if (dice.coin()) project.mattes[source] = matteOf(dice);
    }
    project.bible = bibleOf(dice);
    project.characters[1].livery = liveryOf(dice);
    for (int index = 0; index < animationCount / 4; ++index)
        project.rigs.append(
            {QString("r%1").arg(index),
             dice.name(),
             project.animations[index].source,
             rigRecipeOf(dice),
             dice.some(0, 3, [&] { return clipOf(dice); }),
             dice.name(),
             {{.directions = 4, .pitch = dice.bounded(60.0)}, dice.bounded(8, 300), dice.bounded(20), "hero"}});
    return inStyle(project);
}

}  // namespace cw::test
