#include "core/sprite/camera_path.h"

#include "core/sprite/statistics.h"

#include <opencv2/core.hpp>

namespace cw {
namespace {

/// Half of what the best pairs miss by beyond what their poses explain, since a pair holds two frames' shake.
double shakeVariance(const std::vector<Match>& matches, const std::vector<double>& misses) {
    double excess = 0, weights = 0;
    for (size_t index = 0; index < matches.size(); ++index) {
        excess += misses[index] * misses[index] / matches[index].variance - 1;
        weights += 1 / matches[index].variance;
    }
    return std::max(1e-10, excess / weights / 2);
}

}  // namespace

CameraPath::CameraPath(const std::vector<Match>& matches, FrameRange window, const std::function<double(int)>& observed)
    : m_window(window), m_shake(window.length(), 0.0) {
    constexpr int rounds = 3;
    constexpr double outlierScore = 9;  // three standard deviations: a false match, or a figure leaving the picture
    std::vector<double> trust(matches.size(), 1), misses(matches.size()), scores(matches.size());
    for (int round = 0; round < rounds; ++round) {
        fitSmooth(matches, observed, trust);
        for (size_t index = 0; index < matches.size(); ++index) {
            misses[index] = matches[index].change([&](int frame) { return observed(frame) - smooth(frame); });
            scores[index] = misses[index] * misses[index] / (matches[index].variance + 2 * m_shakeVariance);
        }
        const double usual = std::max(1.0, median(scores));
        for (size_t index = 0; index < matches.size(); ++index)
            trust[index] = 1 / (1 + scores[index] / (outlierScore * usual));
        m_shakeVariance = shakeVariance(matches, misses);
    }
    fitShake(matches, misses, trust);
}

CameraPath::Terms CameraPath::basis(int frame) const {
    const double t = 2.0 * (frame - m_window.first) / std::max(1, m_window.length() - 1) - 1;
    return {t, t * t, t * t * t, t * t * t * t};
}

void CameraPath::fitSmooth(const std::vector<Match>& matches, const std::function<double(int)>& observed,
                           const std::vector<double>& trust) {
    // Radii that each power is expected to add. Cameras glide, so where matches say nothing, the path runs straight.
    const Terms expected(3, 0.03, 0.015, 0.005);
    cv::Matx44d normal;
    for (int term = 0; term < Terms::channels; ++term) normal(term, term) = 1 / (expected[term] * expected[term]);
    Terms target;
    for (size_t index = 0; index < matches.size(); ++index) {
        const Terms row = matches[index].change([&](int frame) { return basis(frame); });
        const double weight = trust[index] / (matches[index].variance + 2 * m_shakeVariance);
        normal += row * row.t() * weight;
        target += row * (weight * matches[index].change(observed));
    }
    m_terms = normal.solve(target, cv::DECOMP_CHOLESKY);
}

/// Least squares by Gauss-Seidel sweeps, as each frame is tied to only a few others.
void CameraPath::fitShake(const std::vector<Match>& matches, std::vector<double> misses,
                          const std::vector<double>& trust) {
    constexpr int sweeps = 20;
    struct Tie {
        size_t match;
        double share;
    };
    std::vector<std::vector<Tie>> ties(m_shake.size());
    for (size_t index = 0; index < matches.size(); ++index) {
        const Match& match = matches[index];
        const double share = match.to - match.lower();
        ties[match.from - m_window.first].push_back({index, -1});
        ties[match.lower() - m_window.first].push_back({index, 1 - share});
        ties[match.upper() - m_window.first].push_back({index, share});
    }
    for (int sweep = 0; sweep < sweeps; ++sweep)
        for (size_t frame = 0; frame < m_shake.size(); ++frame) {
            double pull = -m_shake[frame] / m_shakeVariance, stiffness = 1 / m_shakeVariance;
            for (const Tie& tie : ties[frame]) {
                const double weight = trust[tie.match] * tie.share / matches[tie.match].variance;
                pull += weight * misses[tie.match];
                stiffness += weight * tie.share;
            }
            m_shake[frame] += pull / stiffness;
            for (const Tie& tie : ties[frame]) misses[tie.match] -= tie.share * pull / stiffness;
        }
}

}  // namespace cw
