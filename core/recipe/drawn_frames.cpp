#include "core/recipe/drawn_frames.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/recipe/study.h"
#include "core/recipe/touch_up_places.h"
#include "core/sprite/pack/pack.h"
#include "core/sprite/paint/follow.h"
#include "core/sprite/paint/paint.h"
#include "core/sprite/paint/warp.h"
#include "core/sprite/style/pixel_pockets.h"
#include "core/sprite/style/pixel_sprite.h"

#include <set>

namespace cw {
namespace {

Patch withLayerOn(const Recipe& recipe, const Layer& layer, int frame, const Patch& picture) {
    if (layer.picture.isNull()) return picture;
    const Patch paint{layer.picture, layer.place};
    const QTransform toFrame = layerToFrame(recipe, layer, frame);
    if (!fitsOnePicture(toFrame.mapRect(QRectF(paint.box())) | QRectF(picture.box())))
        throw Error(QObject::tr("Frame %1").arg(layer.frame), QObject::tr("Its paint is too large for a picture."),
                    QObject::tr("Lower the height, or clear the paint."));
    return painted(picture, nearestMapped(paint, toFrame));
}

/// A face that was mended on its own frame is pinned as mended.
Patch withOwnPaint(const Recipe& recipe, int frame, Patch cutout) {
    for (const Layer& layer : recipe.touchUp.layers)
        if (layer.space == Layer::Space::Source && layer.frame == frame && !layer.isOnAllFrames)
            cutout = withLayerOn(recipe, layer, frame, cutout);
    return cutout;
}

Unpainted drawPins(const Cutouts& cutouts, const Recipe& recipe, int frame, const Patch& cutout, const Job& job) {
    constexpr double reachShare = 0.7;  // of the character's height: a head goes no further in a leap or a crouch
    Unpainted drawn{cutout, {}};
    for (const Pin& pin : recipe.touchUp.pins) {
        const QPolygonF outline(pin.outline);
        const Patch model = pin.frame == frame ? cutout : cutouts.at(pin.frame, job);
        const std::optional<QTransform> place =
            pin.frame == frame
                ? QTransform()
                : followRegion(model, outline, cutout, frameToFrame(recipe, Layer::Space::Source, pin.frame, frame),
                               reachShare * recipe.placementOf(frame).span);
        if (place) drawn.picture = withRegion(drawn.picture, withOwnPaint(recipe, pin.frame, model), outline, *place);
        drawn.pins.append(place ? place->map(outline) : QPolygonF());
    }
    return drawn;
}

Patch onSheet(const Recipe& recipe, const Placement& placement, const Patch& picture, const PixelGuide* guide) {
    const double scale = placement.scaleAt(recipe.fittedHeight()), whole = std::round(scale);
    if (keepsItsPixels(recipe))
        return nearestMapped(picture,
                             QTransform::fromScale(whole, whole).translate(-placement.pivot.x(), -placement.pivot.y()));
    return recipe.style.options.isPixelArt ? atNativeSize(picture, placement.pivot, scale, guide)
                                           : resampled(picture, placement.pivot, scale);
}

/// What the artist has marked by hand is not second-guessed.
Patch forPixelArt(const Cutouts& cutouts, const Recipe& recipe, int frame, const Patch& cutout) {
    const Scene& scene = cutouts.study().survey.scene(frame);
    const bool isOnWhite = scene.kind == Scene::Kind::Keyed && scene.backdrop.kind() == BackdropKind::White;
    const bool hasKept = std::ranges::count(cutouts.matte().hints, Hint::Kind::Keep, &Hint::kind) > 0;
    return recipe.style.options.isPixelArt && isOnWhite && !hasKept
               ? withoutWhitePockets(cutout, recipe.placementOf(frame).span)
               : cutout;
}

/// Refuses, before the work is done, what no sheet could hold.
void requireRoom(const Study& study, const Recipe& recipe) {
    double area = 0, longest = 0;
    for (const Pick& pick : recipe.picks) {
        if (pick.sourceFrame >= study.clip.frameCount())
            throw Error(study.clip.path(), QObject::tr("It has no frame %1.").arg(pick.sourceFrame),
                        QObject::tr("Choose the action again."));
        const cv::Size2d size = cv::Size2d(study.survey.scene(pick.sourceFrame).body.size()) *
                                recipe.placementOf(pick.sourceFrame).scaleAt(recipe.fittedHeight());
        area += size.area();
        longest = std::max({longest, size.width, size.height});
    }
    if (longest > limits::pictureSide || area > double(limits::pictureSide) * limits::pictureSide)
        throw sheetTooLarge(study.clip.path());
}

}  // namespace

std::shared_ptr<const PixelGuide> guideFor(const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
    if (!recipe.style.options.isPixelArt || keepsItsPixels(recipe)) return {};
    const int frame = recipe.action.range.first;
    const Placement placement = footingOf(recipe, frame).placement;
    return pixelGuideOf(forPixelArt(cutouts, recipe, frame, cutouts.at(frame, job)), placement.pivot,
                        placement.scaleAt(recipe.fittedHeight()));
}

Unpainted drawUnstyled(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, int frame, const Patch& cutout,
                       const PixelGuide* guide, const Job& job) {
    if (space == Layer::Space::Source) return drawPins(cutouts, recipe, frame, cutout, job);
    Unpainted drawn = drawPins(cutouts, recipe, frame, forPixelArt(cutouts, recipe, frame, cutout), job);
    const auto [placement, shift] = footingOf(recipe, frame);
    drawn.picture = onSheet(recipe, placement, drawLayers(recipe, Layer::Space::Source, frame, drawn.picture), guide);
    drawn.picture.place += shift;
    return drawn;
}

Patch drawLayers(const Recipe& recipe, Layer::Space space, int frame, Patch picture) {
    for (const Layer& layer : recipe.touchUp.layers)
        if (layer.space == space && showsOn(layer, frame)) picture = withLayerOn(recipe, layer, frame, picture);
    return picture;
}

bool keepsItsPixels(const Recipe& recipe) {
    const double scale = recipe.track.first().scaleAt(recipe.fittedHeight());
    return recipe.isDrawn && qFuzzyCompare(scale, std::round(scale));
}

Recipe drawingPart(const Recipe& recipe) {
    return {.action = {recipe.action.range},
            .track = recipe.track,
            .height = recipe.height,
            .touchUp = recipe.touchUp,
            .fit = {recipe.fit.size},
            .isDrawn = recipe.isDrawn,
            .style = {{.isPixelArt = recipe.style.options.isPixelArt}}};
}

bool holdsPicks(const DrawnFrames& frames, const Recipe& recipe) {
    return std::ranges::all_of(recipe.picks, [&](const Pick& pick) { return frames.contains(pick.sourceFrame); });
}

void drawFrames(const Cutouts& cutouts, const Recipe& recipe, DrawnFrames& frames, const Job& job) {
    requireRoom(cutouts.study(), recipe);
    job.beginStage("scale", QObject::tr("Scaling"));
    std::set<int> wanted;
    for (const Pick& pick : recipe.picks) wanted.insert(pick.sourceFrame);
    std::erase_if(frames, [&](const auto& entry) { return wanted.erase(entry.first) == 0; });
    const std::vector<int> numbers(wanted.begin(), wanted.end());
    std::vector<Patch> patches(numbers.size());
    const auto guide = numbers.empty() ? nullptr : guideFor(cutouts, recipe, job.part(0, 0));
    cutouts.forEach(numbers, job, [&](int place, const Patch& cutout) {
        patches[place] = trimmed(
            drawUnstyled(cutouts, recipe, Layer::Space::Sheet, numbers[place], cutout, guide.get(), job.part(0, 0))
                .picture);
    });
    for (size_t place = 0; place < numbers.size(); ++place)
        frames[numbers[place]] = {patches[place], cutouts.study().survey.isCutOff(numbers[place])};
}

}  // namespace cw
