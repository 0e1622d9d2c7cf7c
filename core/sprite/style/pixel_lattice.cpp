#include "core/sprite/style/pixel_lattice.h"

#include "core/media/mat_view.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <array>
#include <complex>
#include <map>
#include <numbers>

namespace cw {
namespace {

using Borders = std::vector<CellBorders::Border>;
using Wave = std::complex<float>;

constexpr float turn = 2 * std::numbers::pi_v<float>;

/// The sharpest points of change along the rows of premultiplied `pixels`, which are padded by two clear px.
Borders bordersIn(const cv::Mat4b& pixels, cv::Point2d corner, double scale) {
    constexpr float noise = 24, plain = 200;  // levels, summed over the channels
    Borders borders;
    std::vector<float> change(pixels.cols);
    for (int y = 0; y < pixels.rows; ++y) {
        const uchar* line = pixels.ptr(y);
        for (int x = 1; x < pixels.cols; ++x) {
            int sum = 0;
            for (int value = 4 * x; value < 4 * x + 4; ++value) sum += std::abs(line[value] - line[value - 4]);
            change[x] = float(sum);
        }
        for (int x = 2; x < pixels.cols - 1; ++x) {
            const float before = change[x - 1], here = change[x], after = change[x + 1];
            if (here <= noise || here <= before || here < after) continue;
            const float between = 0.5F * (before - after) / (before - 2 * here + after);
            borders.push_back({float((corner.x + x + between) * scale), float((corner.y + y + 0.5) * scale),
                               std::sqrt(ramp(here, noise, plain)) * float(std::min(scale, 1.0))});
        }
    }
    return borders;
}

/// How well the borders keep a beat of `rate` to the pixel, in blocks that are small enough to move as one.
double beatOf(const Borders& borders, float rate) {
    constexpr float block = 10;  // px
    std::map<std::pair<int, int>, Wave> sums;
    for (const auto& [across, along, strength] : borders)
        sums[{cvFloor(along / block), cvFloor(across / block)}] += std::polar(strength, turn * rate * across);
    double power = 0;
    for (const auto& [place, sum] : sums) power += std::norm(sum);
    return power;
}

float phaseOf(const Borders& borders) {
    Wave sum;
    for (const auto& border : borders) sum += std::polar(border.strength, turn * border.across);
    return std::arg(sum) / turn;
}

/// Chooses each pixel's offset along one axis, called x here, by sequential tree-reweighted message passing
/// (Kolmogorov): cells should end on borders, and neighbours should agree.
class OffsetField {
public:
    OffsetField(const Borders& borders, const cv::Rect& box) : m_size(box.size()), m_nodes(box.area()) {
        cv::Mat2f waves(m_size, cv::Vec2f());
        cv::Mat1f detail(m_size, 0.F);
        for (const auto& [across, along, strength] : borders) {
            const float x = across - float(box.x) - 0.5F;
            const int left = cvFloor(x), row = cvFloor(along) - box.y;
            if (left < 0 || left + 1 >= box.width || row < 0 || row >= box.height) continue;
            const cv::Vec2f wave(std::cos(turn * across), std::sin(turn * across));
            for (const int column : {left, left + 1}) {
                const float share = strength * (1 - std::abs(x - float(column)));
                waves(row, column) += wave * share;
                detail(row, column) += share;
            }
        }
        cv::Mat1f nearDetail;
        cv::blur(detail, nearDetail, {5, 5});
        for (int index = 0; index < box.area(); ++index)
            describe(m_nodes[index], waves(index), detail(index), nearDetail(index));
    }

    cv::Mat1f solved() {
        constexpr int sweeps = 6;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (int index = 0; index < m_size.area(); ++index) pass(index, 1);
            for (int index = m_size.area() - 1; index >= 0; --index) pass(index, -1);
        }
        cv::Mat1f offsets(m_size);
        std::vector<int> chosen(m_nodes.size());
        for (int index = 0; index < m_size.area(); ++index) {
            const Node& node = m_nodes[index];
            Costs costs = node.own;
            for (int axis = 0; axis < 2; ++axis) {
                const int earlier = neighbourOf(index, axis, -1);
                for (int step = 0; step < steps; ++step) {
                    costs[step] += node.heard[2 + axis][step];
                    if (earlier < 0) continue;
                    const Bond bond = bondOf(node, m_nodes[earlier], axis);
                    costs[step] += std::min(bond.slope * float(std::abs(step - chosen[earlier])), bond.tear);
                }
            }
            chosen[index] = int(std::ranges::min_element(costs) - costs.begin());
            offsets(index) = offsetOf(chosen[index]);
        }
        return offsets;
    }

private:
    static constexpr int stepsToPixel = 8, steps = 13;  // so that a part may lie up to 3/4 px off before it jumps
    using Costs = std::array<float, steps>;
    struct Node {
        Costs own{};
        std::array<Costs, 4> heard{};  // from the left, above, the right and below
        float detail = 0, hold = 0;
    };
    struct Bond {
        float slope = 0, tear = 0;
    };

    static float offsetOf(int step) { return float(step - steps / 2) / stepsToPixel; }

    static void describe(Node& node, const cv::Vec2f& wave, float detail, float nearDetail) {
        constexpr float homing = 0.08F;  // the cost of lying a whole pixel off, against about 1 for a missed border
        constexpr float bare = 0.03F;    // detail below which there is nothing to hold together
        static const auto phases = [] {
            std::array<cv::Vec2f, steps> table;
            for (int step = 0; step < steps; ++step)
                table[step] = {std::cos(turn * offsetOf(step)), std::sin(turn * offsetOf(step))};
            return table;
        }();
        node.detail = detail;
        node.hold = 0.1F + 0.9F * ramp(nearDetail, 0, bare);
        for (int step = 0; step < steps; ++step)
            node.own[step] = homing * node.hold * offsetOf(step) * offsetOf(step) - wave.dot(phases[step]);
    }

    /// Along x a tear drops or doubles a pixel, which is harmless in a flat area. Along y it breaks lines.
    static Bond bondOf(const Node& one, const Node& other, int axis) {
        const float hold = std::min(one.hold, other.hold), detail = one.detail + other.detail;
        return {0.35F * hold, axis == 0 ? hold * (0.7F + detail) : hold * (1.5F + detail)};
    }

    [[nodiscard]] int neighbourOf(int index, int axis, int way) const {
        const cv::Point at(index % m_size.width + (axis == 0 ? way : 0), index / m_size.width + (axis == 1 ? way : 0));
        return cv::Rect({}, m_size).contains(at) ? at.y * m_size.width + at.x : -1;
    }

    void pass(int index, int way) {
        const Node& node = m_nodes[index];
        Costs belief = node.own;
        for (const Costs& heard : node.heard)
            for (int step = 0; step < steps; ++step) belief[step] += heard[step];
        for (int axis = 0; axis < 2; ++axis) {
            const int next = neighbourOf(index, axis, way);
            if (next < 0) continue;
            const Costs& echo = node.heard[way > 0 ? 2 + axis : axis];
            Costs told;
            for (int step = 0; step < steps; ++step) told[step] = 0.5F * belief[step] - echo[step];
            const auto [slope, tear] = bondOf(node, m_nodes[next], axis);
            const float least = std::ranges::min(told);
            for (int step = 1; step < steps; ++step) told[step] = std::min(told[step], told[step - 1] + slope);
            for (int step = steps - 2; step >= 0; --step) told[step] = std::min(told[step], told[step + 1] + slope);
            for (float& cost : told) cost = std::min(cost - least, tear);
            m_nodes[next].heard[way > 0 ? axis : 2 + axis] = told;
        }
    }

    cv::Size m_size;
    std::vector<Node> m_nodes;
};

}  // namespace

CellBorders::CellBorders(const Patch& cutout, QPointF origin, double scale) {
    constexpr int padding = 2;
    const QImage padded = cutout.picture.copy(cutout.picture.rect().adjusted(-padding, -padding, padding, padding))
                              .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QPointF corner = cutout.place - QPoint(padding, padding) - origin;
    upright = bordersIn(matView(padded), {corner.x(), corner.y()}, scale);
    level = bordersIn(matView(padded).t(), {corner.y(), corner.x()}, scale);
}

bool CellBorders::showCells() const {
    constexpr double leastLead = 1.8;
    const auto beat = [&](float rate) { return beatOf(upright, rate) + beatOf(level, rate); };
    // A long straight edge keeps every beat, so the pixel's own must stand out from a slower and a faster one.
    return beat(1) > leastLead * (beat(0.81F) + beat(1.19F)) / 2;
}

QPointF CellBorders::phase() const {
    return {phaseOf(upright), phaseOf(level)};
}

cv::Mat2f CellBorders::offsetsIn(const QRect& box) const {
    cv::Mat2f offsets;
    cv::merge(
        std::vector<cv::Mat>{
            OffsetField(upright, toCv(box)).solved(),
            OffsetField(level, toCv(box.transposed().translated(box.y() - box.x(), box.x() - box.y()))).solved().t()},
        offsets);
    return offsets;
}

}  // namespace cw
