#include "core/rig/markers/arm_search.h"

#include <QtMath>

#include <algorithm>
#include <cmath>

namespace cw::physique {
namespace {

// An arm at rest points anywhere from steeply up to a little past straight down. The headings go on round the circle,
// for a hand on the hip or in the air.
constexpr int headings = 72, restHeadings = 36, mostBend = 14;
constexpr int ridgeHeadings = headings / 2;  // a ridge runs both ways
constexpr float highestDegrees = 70, degreesApart = 5;
constexpr float hopeless = -1000, faintestRidge = 0.1F;

float degreesOf(int heading) {
    return highestDegrees - float(heading) * degreesApart;
}

QVector2D directionOf(int heading) {
    const float angle = qDegreesToRadians(degreesOf(heading));
    return {std::cos(angle), std::sin(angle)};
}

int headingOf(QVector2D way) {
    const float degrees = qRadiansToDegrees(std::atan2(way.y(), way.x()));
    return (int(std::lround((highestDegrees - degrees) / degreesApart)) + headings) % headings;
}

ArmLine mirrored(ArmLine arm) {
    for (QVector2D* spot : {&arm.root, &arm.bend, &arm.tip}) spot->setX(-spot->x());
    return arm;
}

float beyond(float value, float limit) {
    return std::max(0.0F, value - limit);
}

/// Rates every line of two pieces on one side of the figure by how well it follows a ridge out from the top of the
/// trunk. It works as if that side were the left. Merits and costs are lengths, in shares of the height.
class ArmSearch {
public:
    ArmSearch(const FrontView& view, const LegTraces& legs, int side)
        : m_view(view), m_sign(side == 0 ? 1 : -1), m_step(view.step()), m_columns(int(view.reach() / m_step) + 3),
          m_rows(int(1 / m_step) + 2), m_cells(size_t(m_columns) * m_rows), m_pinches(pinches()),
          m_head(bigHeadOf(view, legs.fork)) {
        for (int row = 0; row < m_rows; ++row) claim({0, float(row) * m_step}, 1.1F);
        for (const QVector3D& point : legs.axes[side]) claim({m_sign * point.x(), point.y()}, 1.2F);
        for (int row = 0; row < m_rows; ++row) rateRow(row, legs.fork);
    }

    [[nodiscard]] ArmLine best() const {
        ArmLine best{.merit = hopeless};
        constexpr float leastRidge = 0.2F;
        for (int row = 0; row < m_rows; ++row)
            for (int column = row % 2; column < m_columns; column += 2) {
                const QVector2D bend = QVector2D(float(column), float(row)) * m_step;
                if (std::ranges::max(cellAt(bend).ridges) < leastRidge) continue;
                if (const ArmLine arm = bestThrough(bend); arm.merit > best.merit) best = arm;
            }
        return best;
    }

    /// The plainest arm from about `shoulder`, however it is bent or raised. Its merit is only what ridges show of it.
    [[nodiscard]] ArmLine posedFrom(QVector2D shoulder) const {
        constexpr float shortestUpper = 0.14F, longestUpper = 0.36F;  // of the shoulder's height
        ArmLine best{.merit = hopeless};
        for (int row = 0; row < m_rows; ++row)
            for (int column = 0; column < m_columns; ++column) {
                const QVector2D elbow = QVector2D(float(column), float(row)) * m_step;
                const float upper = elbow.distanceToPoint(shoulder) / shoulder.y();
                if (upper < shortestUpper || upper > longestUpper || cellAt(elbow).radius == 0) continue;
                if (const ArmLine arm = posedThrough(shoulder, elbow); arm.merit > best.merit) best = arm;
            }
        return best;
    }

    /// The length of `arm` that ridges show.
    [[nodiscard]] float seenOf(const ArmLine& arm) const {
        return seenBetween(arm.root, arm.bend) + seenBetween(arm.bend, arm.tip);
    }

    /// The share of `arm` that lies on something other than the trunk and legs.
    [[nodiscard]] float supportFor(const ArmLine& arm) const {
        constexpr int samples = 20;
        float share = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const Cell& cell = cellAt(arm.bend + (arm.tip - arm.bend) * (float(sample) / samples));
            if (cell.radius > 0) share += 1.0F / samples;
        }
        return share;
    }

private:
    struct Cell {
        float radius = 0;
        float rootMerit = hopeless;
        bool isClaimed = false;                     ///< by the trunk, the head or a leg
        std::array<float, ridgeHeadings> ridges{};  ///< how much it looks like a limb that runs that way, up to 1

        [[nodiscard]] float worthAlong(int heading) const {
            return radius == 0 ? -1 : ridges[heading % ridgeHeadings] - faintestRidge;
        }
    };
    struct Piece {
        float length = 0, merit = hopeless;
        float seen = 0;  ///< the part of `merit` that ridges gave
    };

    [[nodiscard]] float radiusAt(QVector2D spot) const { return m_view.radiusAt({m_sign * spot.x(), spot.y()}); }
    [[nodiscard]] const Cell& cellAt(QVector2D spot) const {
        const int column = qRound(spot.x() / m_step), row = qRound(spot.y() / m_step);
        return column < 0 || column >= m_columns || row < 0 || row >= m_rows ? m_air
                                                                             : m_cells[column + m_columns * row];
    }

    void claim(QVector2D centre, float radii) {
        const float radius = radii * radiusAt(centre) / m_step;
        const QVector2D at = centre / m_step;
        for (int row = std::max(0, int(at.y() - radius)); row < std::min(m_rows, int(at.y() + radius) + 1); ++row)
            for (int column = 0; column < std::min(m_columns, int(at.x() + radius) + 1); ++column)
                if ((QVector2D(float(column), float(row)) - at).lengthSquared() < radius * radius)
                    m_cells[column + m_columns * row].isClaimed = true;
    }

    /// For each row, how much thinner the middle line is there than just above: about a half at a neck.
    [[nodiscard]] std::vector<float> pinches() const {
        const auto thickest = [&](int from, int to) {
            float most = m_step;
            for (int row = from; row <= to; ++row) most = std::max(most, radiusAt({0, float(row) * m_step}));
            return most;
        };
        std::vector<float> pinches;
        for (int row = 0; row < m_rows; ++row) {
            const float below = thickest(row - int(0.12F / m_step), row),
                        above = thickest(row, row + int(0.2F / m_step));
            pinches.push_back(1 - thickest(row, row) / std::min(above, 2 * below));
        }
        return pinches;
    }

    /// A shoulder lies well above the legs, with a neck just above it and none below. That rules out ears.
    [[nodiscard]] float meritOfShoulderHeight(float y, float fork) const {
        const auto pinchIn = [&](float from, float to) {
            float most = 0;
            for (int row = std::max(0, int(from / m_step)); row < std::min(m_rows, int(to / m_step)); ++row)
                most = std::max(most, m_pinches[row]);
            return most;
        };
        constexpr float waist = 0.25F, neck = 0.5F;  // pinches
        constexpr float lowest = 0.35F, highest = 0.84F, shortestTrunk = 1.3F;
        constexpr float longestLegs = 0.68F;  // of the neck's height, so a pinch below that is a waist
        const float lowestNeck = std::max(fork / longestLegs, lowest);
        const float above = std::min(neck, pinchIn(std::max(y, lowestNeck), y + 0.12F));
        const float below = std::min(neck, pinchIn(lowestNeck, y - 0.03F));
        return 0.15F * above - 0.55F * beyond(below, std::max(waist, above)) -
               2 * (beyond(y, highest) + beyond(lowest, y) + beyond(shortestTrunk * fork, y));
    }

    void rateRow(int row, float fork) {
        const float y = float(row) * m_step;
        float merit = meritOfShoulderHeight(y, fork);
        for (int column = 0; column < m_columns; ++column) {
            const QVector2D spot(float(column) * m_step, y);
            Cell& cell = m_cells[column + m_columns * row];
            cell.radius = radiusAt(spot);
            // A shoulder is joined to the spine, and the nearer the better.
            merit -= m_step * (cell.radius < m_step / 8 ? 4 : cell.isClaimed ? 0 : 0.4F);
            if (cell.radius < m_step / 8) {
                cell.radius = 0;
                continue;
            }
            cell.rootMerit = merit;
            if (!cell.isClaimed) rateRidges(cell, spot);
        }
    }

    void rateRidges(Cell& cell, QVector2D spot) const {
        constexpr float slimmestArm = 0.014F;  // thinner things are mostly staffs, brims and locks of hair
        const float apart = std::max(1.3F * m_step, 0.8F * cell.radius);
        const auto [back, front] = m_view.chordAt({m_sign * spot.x(), spot.y()});
        const float roundness = std::min(1.0F, 5 * (cell.radius + m_step) / (front - back + m_step));
        const float worth = roundness * std::min(1.0F, 0.4F + 0.6F * cell.radius / slimmestArm);
        for (int heading = 0; heading < ridgeHeadings; ++heading) {
            const QVector2D across = QVector2D(-m_directions[heading].y(), m_directions[heading].x()) * apart;
            const float one = cell.radius - radiusAt(spot + across), other = cell.radius - radiusAt(spot - across);
            const float fall = (2 * std::min(one, other) + std::max(one, other)) / 3;
            // A ridge also runs into each corner of a box, but it tapers fast.
            const QVector2D along = m_directions[heading] * apart;
            const float taper = beyond(std::abs(radiusAt(spot + along) - radiusAt(spot - along)) / (2 * apart), 0.2F);
            cell.ridges[heading] = worth * std::clamp(fall / std::min(apart, cell.radius) - taper, -0.2F, 1.0F);
        }
    }

    /// The best stretch from `bend` out to a tip, or in to a root.
    [[nodiscard]] Piece pieceFrom(QVector2D bend, int heading, bool isInward) const {
        constexpr float widestGap = 0.04F, shortest = 0.06F;
        const QVector2D hop = m_directions[heading] * (isInward ? -m_step : m_step);
        Piece best;
        float merit = 0, gap = 0;
        for (int count = 1; gap < std::max(widestGap, 2 * m_step); ++count) {
            const Cell& cell = cellAt(bend + hop * float(count));
            const float length = float(count) * m_step;
            if (cell.radius == 0) gap += m_step;
            merit += m_step * cell.worthAlong(heading);
            const float whole = isInward ? merit + cell.rootMerit : merit;
            if (length >= shortest && whole > best.merit) best = {length, whole, merit};
        }
        return best;
    }

    /// What speaks against an arm of this shape. `upper` and `lower` are the headings of its pieces.
    [[nodiscard]] float oddnessOf(const ArmLine& arm, const Piece& inner, const Piece& outer, int upper,
                                  int lower) const {
        constexpr float plainPiece = 0.04F;                       // a fainter one gives no reason to bend
        constexpr float shortestArm = 0.38F, lowestHand = 0.25F;  // of the shoulder's height
        const float length = inner.length + outer.length, turn = float(std::abs(upper - lower)) / mostBend;
        const float bent = 0.05F * turn * (1 + turn) + 3 * turn * beyond(plainPiece, inner.seen);
        const float raised = 0.003F * (beyond(degreesOf(upper), 10) + beyond(degreesOf(lower), 20));
        const float stunted = beyond(shortestArm * arm.root.y(), length) + beyond(0.25F * length, inner.length) +
                              beyond(0.35F * length, outer.length);
        const bool isEar = m_head && std::max(arm.root.y(), (arm.root.y() + arm.bend.y()) / 2) > m_head->jaw();
        return bent + raised + (isEar ? 0.3F : 0) + 0.5F * stunted +
               1.5F * beyond(lowestHand * arm.root.y(), arm.tip.y());
    }

    [[nodiscard]] ArmLine bestThrough(QVector2D bend) const {
        constexpr float worthOfReach = 0.2F;  // the hands are mostly what lies furthest out
        std::array<Piece, restHeadings> outward;
        for (int heading = 0; heading < restHeadings; ++heading) outward[heading] = pieceFrom(bend, heading, false);
        ArmLine best{.merit = hopeless};
        for (int upper = 0; upper < restHeadings; ++upper) {
            const Piece inner = pieceFrom(bend, upper, true);
            if (inner.length == 0) continue;
            for (int lower = std::max(0, upper - mostBend); lower < std::min(restHeadings, upper + mostBend + 1);
                 ++lower) {
                const Piece& outer = outward[lower];
                ArmLine arm{bend - m_directions[upper] * inner.length, bend, bend + m_directions[lower] * outer.length};
                arm.merit =
                    inner.merit + outer.merit + worthOfReach * arm.tip.x() - oddnessOf(arm, inner, outer, upper, lower);
                if (arm.merit > best.merit) best = arm;
            }
        }
        return best;
    }

    [[nodiscard]] float seenBetween(QVector2D from, QVector2D to) const {
        const int heading = headingOf(to - from);
        const QVector2D hop = (to - from).normalized() * m_step;
        float seen = 0;
        for (int count = 1; float(count) * m_step <= from.distanceToPoint(to); ++count)
            seen += m_step * cellAt(from + hop * float(count)).worthAlong(heading);
        return seen;
    }

    [[nodiscard]] ArmLine posedThrough(QVector2D shoulder, QVector2D elbow) const {
        constexpr int sharpestBend = 26;            // headings
        constexpr float plain = 0.25F;              // the share of each piece that a ridge must show
        constexpr float least = 0.6F, most = 2.2F;  // a forearm with its hand, over the upper arm
        const float upper = shoulder.distanceToPoint(elbow), seen = seenBetween(shoulder, elbow);
        ArmLine best{.merit = hopeless};
        if (seen < plain * upper || elbow.x() < shoulder.x()) return best;
        const int straightOn = headingOf(elbow - shoulder);
        for (int turn = -sharpestBend; turn <= sharpestBend; ++turn) {
            const int heading = (straightOn + turn + headings) % headings;
            const Piece lower = pieceFrom(elbow, heading, false);
            if (lower.length < least * upper || lower.length > most * upper || lower.seen < plain * lower.length)
                continue;
            if (seen + lower.seen > best.merit)
                best = {shoulder, elbow, elbow + m_directions[heading] * lower.length, seen + lower.seen};
        }
        return best;
    }

    const FrontView& m_view;
    float m_sign, m_step;
    int m_columns, m_rows;
    std::vector<Cell> m_cells;
    std::vector<float> m_pinches;
    std::optional<BigHead> m_head;
    Cell m_air;
    std::array<QVector2D, headings> m_directions = [] {
        std::array<QVector2D, headings> directions;
        for (int heading = 0; heading < headings; ++heading) directions[heading] = directionOf(heading);
        return directions;
    }();
};

/// Hanging along the flank.
ArmLine guessedArm(const FrontView& view, float fork) {
    const auto atFlank = [&](float y) {
        return QVector2D(std::max(0.08F, 0.8F * view.runFrom(view.centreAt({0, y}), {1, 0, 0}, 0.3F)), y);
    };
    const std::optional<BigHead> head = bigHeadOf(view, fork);
    const float shoulder = head ? 0.85F * head->jaw() : 0.75F;
    return {atFlank(shoulder), atFlank(0.77F * shoulder), atFlank(0.5F * shoulder)};
}

/// `arm`, unless that is stunted and much more of an arm can be seen in a pose that is no rest pose.
ArmLine orPosed(const ArmLine& arm, const ArmLine& twin, const ArmSearch& search) {
    constexpr float stunted = 0.36F;  // of the shoulder's height
    constexpr float muchMore = 1.4F, plain = 0.07F;
    const auto isWhole = [&](const ArmLine& line) {
        return line.merit > 0 &&
               line.root.distanceToPoint(line.bend) + line.bend.distanceToPoint(line.tip) > stunted * line.root.y();
    };
    if (isWhole(arm) || std::max(arm.merit, twin.merit) <= 0) return arm;
    ArmLine best = arm;
    float least = std::max(plain, muchMore * search.seenOf(arm));
    const QVector2D root = arm.merit > 0 ? arm.root : twin.root;
    // A raised arm draws its shoulder up and in.
    for (const QVector2D shift : {QVector2D(), {-0.02F, 0.03F}, {-0.05F, 0.04F}, {-0.04F, 0.07F}}) {
        const ArmLine posed = search.posedFrom(root + shift);
        if (posed.merit <= least) continue;
        best = posed;
        least = posed.merit;
    }
    return best;
}

}  // namespace

std::array<ArmLine, 2> findArms(const FrontView& view, const LegTraces& legs, const Job& job) {
    const std::array searches{ArmSearch(view, legs, 0), ArmSearch(view, legs, 1)};
    std::array<ArmLine, 2> arms;
    for (const int side : {0, 1}) {
        job.checkpoint(side / 2.0);
        arms[side] = searches[side].best();
    }
    arms = {orPosed(arms[0], arms[1], searches[0]), orPosed(arms[1], arms[0], searches[1])};
    for (ArmLine& arm : arms)
        if (arm.merit < 0) arm = guessedArm(view, legs.fork);
    // If they differ, one may have strayed along something that it holds. Then the other fits both sides.
    constexpr float alike = 0.05F, fits = 0.8F;
    if (arms[0].tip.distanceToPoint(arms[1].tip) > alike || arms[0].root.distanceToPoint(arms[1].root) > 2 * alike) {
        const std::array suitsBoth{searches[1].supportFor(arms[0]) > fits, searches[0].supportFor(arms[1]) > fits};
        const int better = suitsBoth[0] == suitsBoth[1] ? int(arms[1].merit > arms[0].merit) : int(suitsBoth[1]);
        if (suitsBoth[better] && arms[better].merit > 0.3F * arms[1 - better].merit) arms[1 - better] = arms[better];
    }
    arms[1] = mirrored(arms[1]);
    return arms;
}

}  // namespace cw::physique
