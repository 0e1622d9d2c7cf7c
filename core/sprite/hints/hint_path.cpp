#include "core/sprite/hints/hint_path.h"

#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {

HintPath::HintPath(const Hint& hint, const cv::Rect& area) {
    constexpr double farthest = 1e6, widest = 512;  // px
    m_radius = hint.radius > 0 ? cvRound(std::min(hint.radius, widest)) : 0;
    std::vector<cv::Point> corners;
    for (const QPointF point : hint.points)
        if (std::abs(point.x()) < farthest && std::abs(point.y()) < farthest)
            corners.emplace_back(cvFloor(point.x()), cvFloor(point.y()));
    for (size_t index = 0; index < corners.size(); ++index) {
        cv::LineIterator line(area, corners[index > 0 ? index - 1 : 0], corners[index]);
        for (int step = 0; step < line.count; ++step, ++line)
            if (m_pixels.empty() || line.pos() != m_pixels.back()) m_pixels.push_back(line.pos());
    }
}

bool HintPath::isClick() const {
    constexpr int mostShake = 3;  // px
    const cv::Rect middle = cv::boundingRect(m_pixels);
    return std::max(middle.width, middle.height) <= mostShake;
}

cv::Rect HintPath::box() const {
    return padded(cv::boundingRect(m_pixels), m_radius);
}

cv::Mat1b HintPath::cover(const cv::Rect& part, int factor) const {
    cv::Mat1b mask(part.size() / factor, 0);
    const size_t step = 1 + size_t(m_radius) / 4;  // discs this close leave no scallops
    for (size_t index = 0; index < m_pixels.size(); ++index)
        if (index % step == 0 || index + 1 == m_pixels.size()) {
            const cv::Point at = m_pixels[index] - part.tl();
            cv::circle(mask, {at.x / factor, at.y / factor}, m_radius / factor, 255, cv::FILLED);
        }
    return mask;
}

}  // namespace cw
