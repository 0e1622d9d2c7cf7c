#include "core/sprite/hints/small_clip.h"

#include "core/media/mat_view.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include <numeric>

namespace cw {
namespace {

constexpr int batchFrames = 32;  // decoded at once, since each step back costs a run from a key frame

/// The shift and zoom that most points agree on.
cv::Matx33d fitCamera(const std::vector<cv::Point2f>& places, const std::vector<cv::Point2f>& moves) {
    constexpr int rounds = 4;
    constexpr double flowError = 0.15;  // px
    std::vector<float> across, down;
    for (const cv::Point2f move : moves) {
        across.push_back(move.x);
        down.push_back(move.y);
    }
    cv::Vec3d fit(median(across), median(down), 0);  // and the growth
    for (int round = 0; round < rounds; ++round) {
        auto normal = cv::Matx33d::eye() * 1e-3;
        cv::Vec3d target;
        for (size_t index = 0; index < places.size(); ++index) {
            const cv::Matx23d basis(1, 0, places[index].x, 0, 1, places[index].y);
            const cv::Vec2d move(moves[index].x, moves[index].y), miss = (basis * fit - move) / flowError;
            const double weight = std::pow(1 + miss.dot(miss), -2);
            normal += basis.t() * basis * weight;
            target += basis.t() * move * weight;
        }
        fit = normal.solve(target, cv::DECOMP_CHOLESKY);
    }
    return {1 + fit[2], 0, fit[0], 0, 1 + fit[2], fit[1], 0, 0, 1};
}

}  // namespace

SmallClip::SmallClip(const Clip& clip, int factor, Job job) : m_clip(clip), m_factor(factor), m_job(std::move(job)) {}

SmallClip::Copy SmallClip::at(int number) {
    const int batch = number / batchFrames;
    if (!m_batches.contains(batch)) {
        std::erase_if(m_batches, [&](const auto& held) { return std::abs(held.first - batch) > 2; });
        std::vector<int> numbers(std::min(batchFrames, m_clip.frameCount() - batch * batchFrames));
        std::iota(numbers.begin(), numbers.end(), batch * batchFrames);
        std::vector<Copy> copies(numbers.size());
        m_clip.forEachFrame(numbers, m_job, [&](int place, const Frame& frame) {
            const QImage small = frame.shrunk(m_factor);
            copies[place].picture = matView(small).clone();
            cv::cvtColor(copies[place].picture, copies[place].grey, cv::COLOR_BGRA2GRAY);
        });
        m_batches[batch] = std::move(copies);
    }
    return m_batches[batch][number % batchFrames];
}

cv::Matx33d SmallClip::cameraStep(int number) {
    constexpr int gridSide = 11;
    if (const auto known = m_steps.find(number); known != m_steps.end()) return known->second;
    const cv::Mat1b before = grey(number);
    std::vector<cv::Point2f> grid, landed, places, moves;
    for (int row = 0; row < gridSide; ++row)
        for (int column = 0; column < gridSide; ++column)
            grid.emplace_back((float(column) + 0.5F) * float(before.cols) / gridSide,
                              (float(row) + 0.5F) * float(before.rows) / gridSide);
    std::vector<uchar> isFound;
    cv::calcOpticalFlowPyrLK(before, grey(number + 1), grid, landed, isFound, cv::noArray(), {13, 13}, 2);
    for (size_t index = 0; index < grid.size(); ++index) {
        if (!isFound[index]) continue;
        places.push_back(grid[index]);
        moves.push_back(landed[index] - grid[index]);
    }
    return m_steps[number] = fitCamera(places, moves);
}

bool SmallClip::cutsAfter(int number) {
    constexpr int sameLuma = 14;  // levels
    cv::Mat1b gaps;
    cv::warpAffine(grey(number), gaps, cameraStep(number).get_minor<2, 3>(0, 0), grey(number).size());
    cv::absdiff(gaps, grey(number + 1), gaps);
    return 2 * cv::countNonZero(gaps > sameLuma) > int(gaps.total());
}

cv::Mat1b SmallClip::change(int number, const cv::Rect& area) {
    constexpr std::array lags{3, 7, 12, 18};  // frames; unevenly spaced, so that they fall on different poses
    const cv::Mat4b here = picture(number)(area);
    cv::Mat1b least(area.size(), unknownChange), second(area.size(), unknownChange);
    for (const int direction : {-1, 1}) {
        cv::Matx33d there(1, 0, area.x, 0, 1, area.y, 0, 0, 1);
        for (int lag = 1, other = number + direction; lag <= lags.back() && other >= 0 && other < m_clip.frameCount();
             ++lag, other += direction) {
            there = (direction > 0 ? cameraStep(other - 1) : cameraStep(other).inv()) * there;
            if (std::ranges::count(lags, lag) == 0) continue;
            cv::Mat4b scenery = picture(other).clone(), gaps;
            if (!m_figures.empty()) scenery.setTo(cv::Scalar(), m_figures[other].maskOf({{}, scenery.size()}));
            cv::warpAffine(scenery, gaps, there.get_minor<2, 3>(0, 0), area.size(),
                           cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
            cv::absdiff(gaps, here, gaps);
            for (int y = 0; y < gaps.rows; ++y)
                for (int x = 0; x < gaps.cols; ++x) {
                    const cv::Vec4b gap = gaps(y, x);
                    const uchar levels = gap[3] > 0
                                             ? unknownChange
                                             : std::min<uchar>(std::max({gap[0], gap[1], gap[2]}), unknownChange - 1);
                    second(y, x) = std::min(second(y, x), std::max(least(y, x), levels));
                    least(y, x) = std::min(least(y, x), levels);
                }
        }
    }
    // Until the figure can be left out, it may match itself in a like pose.
    return m_figures.empty() ? second : least;
}

}  // namespace cw
