#include "core/base/parallel.h"
#include "core/base/size_limits.h"
#include "core/recipe/recipe.h"
#include "core/recipe/study.h"
#include "core/sprite/pack.h"
#include "core/sprite/seam.h"

namespace cw {
namespace {

/// Refuses, before the work is done, what no sheet could hold.
void requireRoom(const Study& study, const Recipe& recipe) {
    double area = 0, longest = 0;
    for (const PlacedPick& placed : recipe.picks) {
        const cv::Size2d size = cv::Size2d(study.survey.scene(placed.pick.sourceFrame).body.size()) * placed.scale;
        area += size.area();
        longest = std::max({longest, size.width, size.height});
    }
    if (longest > limits::pictureSide || area > double(limits::pictureSide) * limits::pictureSide)
        throw sheetTooLarge(study.clip.path());
}

/// Each pick's picture about the pivot. A frame that is picked twice is placed alike, and so is drawn once.
std::map<int, Patch> drawPicks(const Study& study, const Recipe& recipe, const Cutouts& cutouts, const Job& job) {
    std::map<int, const PlacedPick*> placements;
    for (const PlacedPick& placed : recipe.picks) placements[placed.pick.sourceFrame] = &placed;
    std::map<int, Patch> drawn;
    std::vector<int> ready, missing;
    for (const auto& [frame, placed] : placements) {
        drawn.try_emplace(frame);
        (cutouts.contains(frame) ? ready : missing).push_back(frame);
    }
    const auto draw = [&](int frame, const Patch& cutout) {
        drawn.at(frame) = resampled(cutout, placements.at(frame)->pivot, placements.at(frame)->scale);
    };
    study.clip.forEachFrame(missing, job, [&](int place, const Frame& frame) {
        draw(missing[place], study.survey.cutOut(missing[place], frame));
    });
    job.beginStage("scale", QObject::tr("Scaling"));
    parallelFor(int(ready.size()), job, [&](int place) { draw(ready[place], cutouts.at(ready[place])); });
    return drawn;
}

}  // namespace

Animation evaluate(const Study& study, const Recipe& recipe, const Cutouts& cutouts, const Job& job) {
    constexpr int margin = 1;  // px, so that a filtered edge fades out inside its own cell
    requireRoom(study, recipe);
    const std::map<int, Patch> drawn = drawPicks(study, recipe, cutouts, job);
    QRect used(-1, -1, 2, 1);
    for (const auto& [frame, patch] : drawn) used |= patch.box();
    // The pivot is in the middle from left to right, since some engines mirror about the cell and not the pivot.
    const int halfWidth = std::max(-used.left(), used.right() + 1) + margin;
    const QRect canvas(-halfWidth, used.top() - margin, 2 * halfWidth, used.height() + 2 * margin);

    Animation animation{
        {}, {}, -canvas.topLeft(), recipe.action.playback != Playback::Once, recipe.action.range, recipe.strideSpeed};
    for (const PlacedPick& placed : recipe.picks)
        animation.cells.append(
            {onCanvas(drawn.at(placed.pick.sourceFrame), canvas), placed.pick.duration, placed.pick.sourceFrame});
    if (recipe.action.playback == Playback::ClosedSeam) closeSeam(animation.cells);
    return animation;
}

}  // namespace cw
