#include "core/sprite/hints/flow.h"

#include <opencv2/video/tracking.hpp>

namespace cw {

cv::Mat2f flowBack(const cv::Mat1b& now, const cv::Mat1b& before) {
    constexpr int leastSide = 32;           // px; the search needs room for its pyramid
    constexpr int largestFine = 128 * 128;  // px; a larger picture is matched at half its size
    if (std::min(now.rows, now.cols) < leastSide) return {now.size(), cv::Vec2f()};
    const cv::Ptr<cv::DISOpticalFlow> search = cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_FAST);
    search->setFinestScale(now.size().area() > largestFine ? 1 : 0);
    search->setVariationalRefinementIterations(2);
    cv::Mat flow;
    search->calc(now.clone(), before.clone(), flow);
    return flow;
}

}  // namespace cw
