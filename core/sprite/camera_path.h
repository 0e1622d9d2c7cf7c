#pragma once

#include "core/sprite/animation.h"

#include <opencv2/core/matx.hpp>

#include <cmath>
#include <functional>
#include <vector>

namespace cw {

/// Frame `from` shows the pose that the clip shows at time `to`, which may fall between frames.
struct Match {
    int from = 0;
    double to = 0;
    double variance = 0;  ///< of a shift measured on this pair, in radii squared

    [[nodiscard]] int lower() const { return int(std::floor(to)); }
    [[nodiscard]] int upper() const { return int(std::ceil(to)); }
    /// The change, from one end of the match to the other, in a quantity that is given for each frame.
    template <class Value> [[nodiscard]] auto change(const Value& value) const {
        const double share = to - lower();
        return value(lower()) * (1 - share) + value(upper()) * share - value(from);
    }
};

/// One coordinate of the camera over time, as a polynomial plus shake, fitted to what changes across matches.
class CameraPath {
public:
    /// `observed` gives the figure's coordinate, in radii, for each frame of `window`, which holds all the matches.
    CameraPath(const std::vector<Match>& matches, FrameRange window, const std::function<double(int)>& observed);

    [[nodiscard]] double smooth(int frame) const { return basis(frame).dot(m_terms); }
    [[nodiscard]] double withShake(int frame) const { return smooth(frame) + m_shake[frame - m_window.first]; }

private:
    using Terms = cv::Vec4d;

    [[nodiscard]] Terms basis(int frame) const;
    void fitSmooth(const std::vector<Match>& matches, const std::function<double(int)>& observed,
                   const std::vector<double>& trust);
    void fitShake(const std::vector<Match>& matches, std::vector<double> misses, const std::vector<double>& trust);

    FrameRange m_window;
    Terms m_terms;
    double m_shakeVariance = 1e-6;
    std::vector<double> m_shake;
};

}  // namespace cw
