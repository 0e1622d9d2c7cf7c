#include "core/recipe/touch_up_tools.h"

#include "core/recipe/draw.h"
#include "core/recipe/touch_up_places.h"
#include "core/sprite/paint/paint.h"

namespace cw {
namespace {

/// Gives each of the target's frames the paint `tool(frame, picture, from the target's frame to this)`.
template <class Tool>
Recipe withPaintFrom(const Cutouts& cutouts, Recipe recipe, const PaintTarget& target, const Job& job, Tool tool) {
    const FrameRange range = recipe.action.range;
    std::vector<int> frames{target.frame};
    for (int frame = range.first; target.isOnAllFrames && frame < range.end; ++frame)
        if (frame != target.frame) frames.push_back(frame);
    std::ranges::sort(frames);
    std::vector<Patch> paints(frames.size());
    const Draughtsman draughtsman(cutouts, recipe, target.space, job.part(0, 0));
    cutouts.forEach(frames, job, [&](int place, const Patch& cutout) {
        const int frame = frames[place];
        paints[place] = tool(frame, draughtsman.painted(frame, cutout, job.part(0, 0)),
                             frameToFrame(recipe, target.space, target.frame, frame));
    });
    for (size_t place = 0; place < frames.size(); ++place)
        recipe = withPaint(recipe, {target.space, frames[place], false}, paints[place]);
    return recipe;
}

}  // namespace

Recipe withFill(const Cutouts& cutouts, const Recipe& recipe, const PaintTarget& target, const Fill& fill,
                const Job& job) {
    const Job first = job.part(0, 0);
    const Patch shown = drawFrame(cutouts, recipe, target.frame, cutouts.at(target.frame, first), first, target.space);
    const Patch model = fillPaint(shown, fill);
    if (!target.isOnAllFrames || model.picture.isNull()) return withPaint(recipe, target, model);
    const QRgb colour = pixelAt(shown, fill.seed);
    return withPaintFrom(cutouts, recipe, target, job, [&](int frame, const Patch& picture, const QTransform& onward) {
        return frame == target.frame ? model : matchingFillPaint(picture, fill, colour, nearestMapped(model, onward));
    });
}

Recipe withLassoMove(const Cutouts& cutouts, const Recipe& recipe, const PaintTarget& target, const LassoMove& move,
                     const Job& job) {
    return withPaintFrom(cutouts, recipe, target, job, [&](int, const Patch& picture, const QTransform& onward) {
        return lassoPaint(picture, {onward.map(move.outline), move.shift * onward.m11(), move.degrees},
                          turningIn(target.space));
    });
}

}  // namespace cw
