#include "core/base/error.h"
#include "core/recipe/recipe.h"
#include "core/recipe/study.h"
#include "core/sprite/stance.h"
#include "core/sprite/statistics.h"
#include "core/sprite/stride.h"

#include <numeric>

namespace cw {
namespace {

/// The shot that holds the range, or the range itself if the artist has chosen one that crosses a cut.
FrameRange stretchAround(const Study& study, FrameRange range) {
    for (const FrameRange stretch : study.candidates.stretches)
        if (stretch.first <= range.first && range.end <= stretch.end) return stretch;
    return range;
}

/// The figure's size and footing, in steadied source px.
struct Build {
    double height = 0;
    cv::Point2d pivot;
};

Build measureBuild(const Study& study, const Action& action, const std::vector<View>& views, Cutouts& cutouts,
                   const Job& job) {
    // The default picks, whatever was asked for: so the size and pivot do not change with the number of frames.
    std::vector<int> frames;
    for (const Pick& pick : pickFrames(study.footage, action, {})) frames.push_back(pick.sourceFrame);
    std::ranges::sort(frames);
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    for (const int frame : frames) cutouts.try_emplace(frame);
    std::vector<std::optional<Stance>> stances(frames.size());
    study.clip.forEachFrame(frames, job, [&](int place, const Frame& frame) {
        Patch& cutout = cutouts.at(frames[place]);
        cutout = study.survey.cutOut(frames[place], frame);
        stances[place] = stanceOf(cutout);
    });

    std::vector<double> heights, soles, middles;
    for (size_t place = 0; place < frames.size(); ++place) {
        const std::optional<Stance>& stance = stances[place];
        if (!stance) continue;
        const View& view = views[frames[place] - action.range.first];
        const cv::Point2d feet = view.steadied({stance->feetMiddle, stance->soles});
        heights.push_back((stance->soles - stance->top) / view.zoom);
        soles.push_back(feet.y);
        middles.push_back(feet.x);
    }
    if (heights.empty())
        throw Error(
            study.clip.path(),
            QObject::tr("There is no character in frames %1 to %2.").arg(action.range.first).arg(action.range.end - 1),
            QObject::tr("Choose frames in which it stands out from the backdrop."));
    // A one-shot starts at rest, and spread wings or a leap later on must not shrink it. An effect starts from nothing.
    constexpr double leastRestShare = 0.55;
    if (action.playback == Playback::Once && heights.front() >= leastRestShare * quantile(heights, 0.75))
        return {heights.front(), {middles.front(), soles.front()}};
    constexpr double onTheGround = 0.8;  // a run is in the air for much of its cycle
    const double middle = std::accumulate(middles.begin(), middles.end(), 0.0) / double(middles.size());
    return {action.playback == Playback::Once ? quantile(heights, 0.9) : median(heights),
            {middle, quantile(soles, onTheGround)}};
}

std::optional<double> measureStride(const Study& study, const Action& action, const std::vector<View>& views,
                                    const Job& job) {
    if (action.playback != Playback::Loop || action.range.length() > study.footage.longestPeriod() + 1) return {};
    const std::vector<int> frames = sampleOf(action.range, action.range.length());
    return strideSpeed(study.footage, action.range, study.survey.glimpses(study.clip, frames, job), views);
}

}  // namespace

Recipe proposeRecipe(const Study& study, const Action& action, const PickOptions& picking, int height, Cutouts& cutouts,
                     const Job& job) {
    job.beginStage("steady", QObject::tr("Steadying"));
    const std::vector<View> views = steady(study.footage, action, stretchAround(study, action.range));
    Recipe recipe{action, {}, measureStride(study, action, views, job.part(0, 0.1))};
    job.beginStage("matte", QObject::tr("Cutting out"));
    const Build build = measureBuild(study, action, views, cutouts, job.part(0.1, 1));
    const double scale = height / build.height;
    Time played{};
    for (const Pick& pick : pickFrames(study.footage, action, picking)) {
        const View& view = views[pick.sourceFrame - action.range.first];
        const cv::Point2d pivot = view.anchor + view.zoom * build.pivot;
        played += pick.duration;
        recipe.picks.append({pick, {pivot.x, pivot.y}, scale / view.zoom});
    }
    // A count and a rate together change the speed of play, and with it the speed over the ground.
    const Time filmed = study.clip.startOf(action.range.end) - study.clip.startOf(action.range.first);
    if (recipe.strideSpeed) *recipe.strideSpeed *= scale * toSeconds(filmed) / toSeconds(played);
    return recipe;
}

}  // namespace cw
