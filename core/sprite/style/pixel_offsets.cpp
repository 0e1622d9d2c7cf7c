#include "core/sprite/style/pixel_offsets.h"

#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <array>
#include <numbers>

namespace cw::pixels {
namespace {

constexpr int stepsToPixel = 6, reach = 8, steps = 2 * reach + 1;  // offsets that are tried
using Costs = std::array<float, steps>;                            // a border that is missed costs about 1

float offsetOf(int step) {
    return float(step - reach) / stepsToPixel;
}

/// A place on a circle that goes round once to the pixel.
cv::Vec2f waveOf(float place) {
    const float angle = 2 * std::numbers::pi_v<float> * place;
    return {std::cos(angle), std::sin(angle)};
}

/// What it costs for two neighbours to differ in their offsets.
struct Bond {
    int other = -1;   // the neighbour; none if negative
    int given = 0;    // steps by which its offset should be greater
    float slope = 0;  // for each step beyond that
    float tear = 0;   // at most

    [[nodiscard]] float costOf(int step, int otherStep) const {
        return std::min(slope * float(std::abs(otherStep - step - given)), tear);
    }
};

struct Node {
    Costs own{};
    std::array<Bond, 4> bonds{};  // to the left, above, to the right and below
    std::array<Costs, 4> heard{};
};

struct Temper {
    float homing = 0;                     // the cost of lying a whole pixel off
    float leadPhase = 0, leadHoming = 0;  // a trusted lead's worth in borders, and the cost of lying a pixel off it
    float slope = 0, stiffening = 0;      // of a bond in a flat area, and its gain for each border beside it
    float leastTrust = 0;                 // at which a lead's tears are taken over
};

// Cells tell their own place better than a lead does, and none may be lost. The edges of a painting only suggest one.
constexpr Temper ofCells{0.01F, 0.05F, 0.12F, 0.22F, 1.5F, 0.7F}, ofPainting{0.08F, 1, 0.3F, 0.4F, 0.15F, 0.3F};

/// One axis of the problem, turned so that offsets run along x.
struct Evidence {
    cv::Mat2f waves;
    cv::Mat1f detail, lead, inherited, trust;
    Temper temper;
    cv::Range soles{};  // of x
};

void addBorders(const std::vector<Border>& borders, const cv::Rect& box, Evidence& evidence) {
    evidence.waves = cv::Mat2f(box.size(), cv::Vec2f());
    evidence.detail = cv::Mat1f(box.size(), 0.F);
    for (const auto& [across, along, strength, darkens] : borders) {
        const float x = across - float(box.x) - 0.5F;
        const int left = cvFloor(x), row = cvFloor(along) - box.y;
        if (left < 0 || left + 1 >= box.width || row < 0 || row >= box.height) continue;
        const cv::Vec2f wave = waveOf(across);
        for (const int column : {left, left + 1}) {
            const float share = strength * (1 - std::abs(x - float(column)));
            evidence.waves(row, column) += wave * share;
            evidence.detail(row, column) += share;
        }
    }
}

Costs ownCostsOf(const Evidence& evidence, cv::Point at) {
    constexpr float groundsHold = 0.6F;  // so that a row is dropped higher up, and the feet stay on the ground
    static const auto phases = [] {
        std::array<cv::Vec2f, steps> table;
        for (int step = 0; step < steps; ++step) table[step] = waveOf(offsetOf(step));
        return table;
    }();
    const float trust = evidence.trust(at), lead = evidence.lead(at);
    const cv::Vec2f wave =
        trust > 0 ? evidence.waves(at) + waveOf(lead) * (evidence.temper.leadPhase * trust) : evidence.waves(at);
    const bool isSole = at.x >= evidence.soles.start && at.x < evidence.soles.end;
    const float homing = isSole ? groundsHold : (1 - trust) * evidence.temper.homing;
    Costs costs;
    for (int step = 0; step < steps; ++step) {
        const float offset = offsetOf(step);
        costs[step] = homing * offset * offset + trust * evidence.temper.leadHoming * std::abs(offset - lead) -
                      wave.dot(phases[step]);
    }
    return costs;
}

/// Along x a tear drops or doubles a pixel, which is harmless in a flat area. Along y it breaks lines.
Bond bondOf(const Evidence& evidence, cv::Point one, cv::Point other) {
    constexpr float tearAlongX = 0.7F, tearAlongY = 1.5F;
    const float detail = evidence.detail(one) + evidence.detail(other);
    const bool inherits = std::min(evidence.trust(one), evidence.trust(other)) > evidence.temper.leastTrust;
    const float stiffness = 1 + evidence.temper.stiffening * detail;
    return {-1, inherits ? cvRound(stepsToPixel * (evidence.inherited(other) - evidence.inherited(one))) : 0,
            evidence.temper.slope * stiffness, ((one.y == other.y ? tearAlongX : tearAlongY) + detail) * stiffness};
}

/// Tells the neighbours on two sides, from `firstSide`, what each of their choices would cost.
void tell(std::vector<Node>& nodes, const Node& node, int firstSide) {
    Costs belief = node.own;
    for (const Costs& heard : node.heard)
        for (int step = 0; step < steps; ++step) belief[step] += heard[step];
    for (int side = firstSide; side < firstSide + 2; ++side) {
        const auto [other, given, slope, tear] = node.bonds[side];
        if (other < 0) continue;
        Costs costs;
        for (int step = 0; step < steps; ++step) costs[step] = 0.5F * belief[step] - node.heard[side][step];
        const float least = std::ranges::min(costs);
        for (int step = 1; step < steps; ++step) {
            costs[step] = std::min(costs[step], costs[step - 1] + slope);
            costs[steps - 1 - step] = std::min(costs[steps - 1 - step], costs[steps - step] + slope);
        }
        Costs& told = nodes[other].heard[(side + 2) % 4];
        if (given == 0) {
            for (int step = 0; step < steps; ++step) told[step] = std::min(costs[step] - least, tear);
            continue;
        }
        for (int step = 0; step < steps; ++step) {
            const int from = std::clamp(step - given, 0, steps - 1);
            told[step] = std::min(costs[from] + slope * float(std::abs(step - given - from)) - least, tear);
        }
    }
}

/// The cheapest step of each node, by Kolmogorov's sequential tree-reweighted message passing.
std::vector<int> solved(std::vector<Node>& nodes) {
    constexpr int sweeps = 4;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const Node& node : nodes) tell(nodes, node, 2);
        for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) tell(nodes, *node, 0);
    }
    std::vector<int> chosen;
    for (const Node& node : nodes) {
        Costs costs = node.own;
        for (int side = 0; side < 2; ++side)
            for (int step = 0; step < steps; ++step) {
                const Bond& bond = node.bonds[side];
                costs[step] +=
                    node.heard[2 + side][step] + (bond.other < 0 ? 0 : bond.costOf(step, chosen[bond.other]));
            }
        chosen.push_back(int(std::ranges::min_element(costs) - costs.begin()));
    }
    return chosen;
}

cv::Mat1f offsetsAlongX(const Evidence& evidence, const cv::Mat1b& isNear) {
    std::vector<Node> nodes;
    nodes.reserve(cv::countNonZero(isNear));
    cv::Mat1i numbers(isNear.size(), -1);
    for (int y = 0; y < isNear.rows; ++y)
        for (int x = 0; x < isNear.cols; ++x) {
            if (isNear(y, x) == 0) continue;
            const int number = numbers(y, x) = int(nodes.size());
            nodes.push_back({ownCostsOf(evidence, {x, y})});
            for (int side = 0; side < 2; ++side) {
                const cv::Point other(x - 1 + side, y - side);
                if (other.x < 0 || other.y < 0 || numbers(other) < 0) continue;
                Bond bond = bondOf(evidence, {x, y}, other);
                bond.other = numbers(other);
                nodes[number].bonds[side] = bond;
                nodes[bond.other].bonds[side + 2] = {number, -bond.given, bond.slope, bond.tear};
            }
        }
    const std::vector<int> chosen = solved(nodes);
    cv::Mat1f offsets(isNear.size(), 0.F);
    for (int at = 0; at < int(offsets.total()); ++at)
        if (numbers(at) >= 0) {
            const float offset = offsetOf(chosen[numbers(at)]), toLead = evidence.lead(at) - offset;
            // A lead is finer than the steps.
            const bool agrees = std::abs(toLead) * stepsToPixel < 1.5F;
            offsets(at) = offset + (agrees ? toLead * evidence.trust(at) * evidence.temper.leadPhase : 0);
        }
    return offsets;
}

/// The pixels that lie between borders, or within two of them, so that none beyond can reach the figure.
cv::Mat1b nearFigure(const Borders& borders, const QRect& box) {
    cv::Mat1b isNear(box.height(), box.width(), uchar(0));
    std::vector<cv::Range> spans(box.height(), {box.width(), 0});
    const auto add = [&](float x, float y) {
        cv::Range& span = spans[std::clamp(cvFloor(y) - box.y(), 0, box.height() - 1)];
        const int column = std::clamp(cvFloor(x) - box.x(), 0, box.width() - 1);
        span = {std::min(span.start, column), std::max(span.end, column + 1)};
    };
    for (const Border& border : borders.upright) add(border.across, border.along);
    for (const Border& border : borders.level) add(border.along, border.across);
    for (int y = 0; y < box.height(); ++y)
        if (spans[y].size() > 0) isNear.row(y).colRange(spans[y]) = 255;
    cv::dilate(isNear, isNear, cv::Mat1b(5, 5, 1));
    return isNear;
}

}  // namespace

cv::Mat2f offsetsFor(const Borders& borders, const QRect& box, const Leads& leads, bool hasCells) {
    constexpr qint64 largestBox = 400 * 400;  // px; in a larger sprite half a pixel is not worth the memory
    if (qint64(box.width()) * box.height() > largestBox)
        return {cv::Size(box.width(), box.height()), cv::Vec2f(float(borders.phase().x()), float(borders.phase().y()))};
    constexpr int soleRows = 6;
    const cv::Mat1b isNear = nearFigure(borders, box);
    std::vector<cv::Mat> offsets;
    for (int axis = 0; axis < 2; ++axis) {
        const auto turned = [&](const cv::Mat& plane) { return axis == 0 ? plane : cv::Mat(plane.t()); };
        const auto planeOf = [&](const cv::Mat& planes, int channel) {
            cv::Mat plane = cv::Mat::zeros(isNear.size(), CV_32F);
            if (!planes.empty()) cv::extractChannel(planes, plane, channel);
            return turned(plane);
        };
        Evidence evidence{{},
                          {},
                          planeOf(leads.offsets, axis),
                          planeOf(leads.inherited, axis),
                          planeOf(leads.trust, 0),
                          hasCells ? ofCells : ofPainting};
        if (axis == 1) evidence.soles = {-soleRows - box.y(), soleRows - box.y()};
        if (axis == 0)
            addBorders(borders.upright, {box.x(), box.y(), box.width(), box.height()}, evidence);
        else
            addBorders(borders.level, {box.y(), box.x(), box.height(), box.width()}, evidence);
        offsets.push_back(turned(offsetsAlongX(evidence, turned(isNear))));
    }
    cv::Mat2f both;
    cv::merge(offsets, both);
    return both;
}

}  // namespace cw::pixels
