#include "core/sprite/hints/follow.h"

#include "core/media/mat_view.h"
#include "core/sprite/hints/flow.h"
#include "core/sprite/hints/lineage.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int flowSide = 96;        // px
constexpr double nearlyAll = 0.88;  // of a rim or a region; grain and blur decide the rest

cv::Rect windowAbout(const cv::Rect& box, const HintTarget& target) {
    constexpr float leastSide = 0.5F;  // of the figure; shows the limb that a patch is on, and where it swings to
    const int wanted = std::max(target.pixelsOf(leastSide), std::max(box.width, box.height) * 3 / 2);
    const int side = (wanted + flowSide - 1) / flowSide * flowSide;
    return {(box.tl() + box.br()) / 2 - cv::Point(side / 2, side / 2), cv::Size(side, side)};
}

cv::Mat1b smallGrey(const cv::Mat1b& grey, const cv::Rect& shown, const cv::Rect& window) {
    cv::Mat1b whole, small;
    cv::copyMakeBorder(grey, whole, shown.y - window.y, window.br().y - shown.br().y, shown.x - window.x,
                       window.br().x - shown.br().x, cv::BORDER_REPLICATE);
    cv::resize(whole, small, {flowSide, flowSide}, 0, 0, cv::INTER_AREA);
    return small;
}

}  // namespace

qsizetype HintTrace::bytes() const {
    return qsizetype(sizeof(HintTrace) + (region.runs.size() + rivals.runs.size()) * sizeof(Run) + small.total());
}

Follower::Follower(HintTarget target, const SurveyedFrame& seen, const std::vector<SurveyedFrame>& witnesses)
    : m_target(std::move(target)) {
    constexpr int rimWidth = 3;  // px
    const Region& region = m_target.ruling.region;
    const Closeup closeup(seen, windowAbout(region.box, m_target));
    const cv::Mat1b like = closeup.pixelsLike(m_target.likeness), own = region.maskOf(closeup.box());
    m_origin = traceOf(own, closeup, like, seen);
    const cv::Mat1b ring = grown(own, rimWidth) & ~grown(own, 1), outer = ring & ~grown(like, 1);
    if (2 * cv::countNonZero(outer) < cv::countNonZero(ring)) return;
    m_innerRim = regionOf(own & like & ~shrunk(own, rimWidth), closeup.box().tl());
    m_outerRim = regionOf(outer, closeup.box().tl());

    constexpr double leastOuterShare = 0.6;  // a part of it may be hidden on its own frame
    SharedTrace fullest = m_origin;
    size_t votes = 0;
    for (const SurveyedFrame& witness : witnesses) {
        const SharedTrace found =
            showsSameRim(witness, leastOuterShare) ? seek(*m_origin, Motion::None, witness) : nullptr;
        votes += found ? 1 : 0;
        if (found && found->region.area > fullest->region.area) fullest = found;
    }
    if (votes > 0 && 2 * votes >= witnesses.size()) m_fixed = fullest;
}

bool Follower::showsSameRim(const SurveyedFrame& seen, double leastOuterShare) const {
    if (m_innerRim.area == 0 || (m_outerRim.box & seen.scene.backdrop.area).empty()) return false;
    const Closeup closeup(seen, padded(m_outerRim.box | m_innerRim.box, 2));
    const cv::Mat1b like = closeup.pixelsLike(m_target.likeness);
    return cv::countNonZero(m_innerRim.maskOf(closeup.box()) & like) >= nearlyAll * m_innerRim.area &&
           cv::countNonZero(m_outerRim.maskOf(closeup.box()) & ~like) >= leastOuterShare * m_outerRim.area;
}

SharedTrace Follower::inPlace(const SurveyedFrame& seen) const {
    if (!m_fixed) return showsSameRim(seen, nearlyAll) ? seek(*m_origin, Motion::None, seen) : nullptr;
    // The figure may hide any part of it.
    SharedTrace found = seek(*m_fixed, Motion::None, seen);
    if (!found) return {};
    const cv::Rect& box = m_fixed->window;
    const int inside = cv::countNonZero(found->region.maskOf(box) & grown(m_fixed->region.maskOf(box), 2));
    return inside >= nearlyAll * found->region.area ? found : nullptr;
}

SharedTrace Follower::follow(const HintTrace& last, bool isNextStep, const SurveyedFrame& seen) const {
    SharedTrace found = seek(last, isNextStep ? Motion::Step : Motion::Leap, seen);
    // What is left of a target that was partly hidden may not lead back to the rest of it.
    const int area = found ? found->region.area : 0;
    const double enough = m_target.ruling.kind == Ruling::Kind::Gap ? 0.5 : 0.8;  // a gap changes its size freely
    if (area >= enough * m_origin->region.area || last.frame == m_origin->frame) return found;
    SharedTrace afresh = seek(*m_origin, Motion::Leap, seen);
    return afresh && enough * afresh->region.area > area ? afresh : found;
}

SharedTrace Follower::seek(const HintTrace& from, Motion motion, const SurveyedFrame& seen) const {
    const cv::Point shift =
        motion == Motion::None || !m_target.isOnBody ? cv::Point() : cv::Point(seen.centre - from.centre);
    const cv::Rect window = from.window + shift;
    if ((window & seen.scene.backdrop.area).empty()) return {};
    const Closeup closeup(seen, window);
    const cv::Mat1b like = closeup.pixelsLike(m_target.likeness);
    const cv::Mat2f flow = motion == Motion::None
                               ? cv::Mat2f(flowSide, flowSide, cv::Vec2f())
                               : flowBack(smallGrey(closeup.plate().colour[0], closeup.box(), window), from.small);
    const cv::Mat1b found =
        heirsOf(m_target, from, flow, motion != Motion::Leap, closeup, closeup.box().tl() - window.tl(), like);
    return cv::countNonZero(found) > 0 ? traceOf(found, closeup, like, seen) : nullptr;
}

SharedTrace Follower::traceOf(const cv::Mat1b& found, const Closeup& closeup, const cv::Mat1b& like,
                              const SurveyedFrame& seen) const {
    cv::Mat1b rivals = opened(like, m_target.likeness.neck) & ~found;
    // Whatever comes in from the open is backdrop, so it is no rival of a gap.
    if (m_target.ruling.kind == Ruling::Kind::Gap) rivals &= ~closeup.outside(like, 1);
    const cv::Point origin = closeup.box().tl();
    HintTrace trace{seen.number, regionOf(found, origin), regionOf(rivals, origin), closeup.box(), {}, {}, seen.centre};
    trace.window = windowAbout(trace.region.box, m_target);
    const cv::Rect shown = trace.window & seen.scene.backdrop.area;
    const QImage picture = seen.frame.picture(toQt(shown));
    cv::Mat1b grey;
    cv::cvtColor(matView(picture), grey, cv::COLOR_BGRA2GRAY);
    trace.small = smallGrey(grey, shown, trace.window);
    return std::make_shared<const HintTrace>(std::move(trace));
}

}  // namespace cw
