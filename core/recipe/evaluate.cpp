#include "core/recipe/evaluate.h"

#include "core/base/size_limits.h"
#include "core/recipe/draw.h"
#include "core/recipe/study.h"
#include "core/sprite/pack.h"
#include "core/sprite/seam.h"

#include <set>

namespace cw {
namespace {

/// Refuses, before the work is done, what no sheet could hold.
void requireRoom(const Study& study, const Recipe& recipe) {
    double area = 0, longest = 0;
    for (const Pick& pick : recipe.picks) {
        if (pick.sourceFrame >= study.clip.frameCount())
            throw Error(study.clip.path(), QObject::tr("It has no frame %1.").arg(pick.sourceFrame),
                        QObject::tr("Choose the action again."));
        const cv::Size2d size = cv::Size2d(study.survey.scene(pick.sourceFrame).body.size()) *
                                recipe.placementOf(pick.sourceFrame).scaleAt(recipe.height);
        area += size.area();
        longest = std::max({longest, size.width, size.height});
    }
    if (longest > limits::pictureSide || area > double(limits::pictureSide) * limits::pictureSide)
        throw sheetTooLarge(study.clip.path());
}

/// Each pick's picture about the pivot. A frame that is picked twice is drawn once.
QList<Patch> drawPicks(const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
    std::set<int> distinct;
    for (const Pick& pick : recipe.picks) distinct.insert(pick.sourceFrame);
    const std::vector<int> frames(distinct.begin(), distinct.end());
    std::vector<Patch> drawn(frames.size());
    cutouts.forEach(frames, job, [&](int place, const Patch& cutout) {
        Patch& patch = drawn[place] = drawFrame(cutouts, recipe, frames[place], cutout, job.part(0, 0));
        if (recipe.isMirrored) patch = mirrored(patch);
    });
    QList<Patch> patches;
    for (const Pick& pick : recipe.picks) {
        const Patch& patch = drawn[std::ranges::lower_bound(frames, pick.sourceFrame) - frames.begin()];
        patches.append({patch.picture, patch.place + pick.nudge});
    }
    return patches;
}

}  // namespace

Animation evaluate(const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
    constexpr int margin = 1;  // px, so that a filtered edge fades out inside its own cell
    requireRoom(cutouts.study(), recipe);
    job.beginStage("scale", QObject::tr("Scaling"));
    const QList<Patch> drawn = drawPicks(cutouts, recipe, job);
    QRect used(-1, -1, 2, 1);
    for (const Patch& patch : drawn) used |= patch.box();
    // The pivot is in the middle from left to right, since some engines mirror about the cell and not the pivot.
    const int halfWidth = std::max(-used.left(), used.right() + 1) + margin;
    const QRect canvas(-halfWidth, used.top() - margin, 2 * halfWidth, used.height() + 2 * margin);

    Animation animation{{}, {}, -canvas.topLeft(), recipe.action.playback != Playback::Once, recipe.action.range, {}};
    for (qsizetype index = 0; index < drawn.size(); ++index) {
        const Pick& pick = recipe.picks[index];
        animation.cells.append(
            {onCanvas(drawn[index], canvas), recipe.played(pick.duration), pick.sourceFrame, pick.marks});
    }
    if (recipe.stride) animation.strideSpeed = *recipe.stride * recipe.height / toSeconds(animation.length());
    if (recipe.action.playback == Playback::ClosedSeam) closeSeam(animation.cells);
    return animation;
}

}  // namespace cw
