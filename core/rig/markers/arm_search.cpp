#include "core/rig/markers/arm_search.h"

#include <QtMath>

#include <algorithm>
#include <cmath>

namespace cw::physique {
namespace {

// An arm points anywhere from steeply up to a little past straight down.
constexpr int headings = 36;
constexpr float highestDegrees = 70, degreesApart = 5;
constexpr float hopeless = -1000;

float degreesOf(int heading) {
    return highestDegrees - float(heading) * degreesApart;
}

QVector2D directionOf(int heading) {
    const float angle = qDegreesToRadians(degreesOf(heading));
    return {std::cos(angle), std::sin(angle)};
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
          m_rows(int(1 / m_step) + 2), m_cells(size_t(m_columns) * m_rows) {
        for (int row = 0; row < m_rows; ++row) claim({0, float(row) * m_step}, 1.1F);
        for (const QVector3D& point : legs.axes[side]) claim({m_sign * point.x(), point.y()}, 1.2F);
        for (int row = 0; row < m_rows; ++row) rateRow(row, legs.fork);
    }

    [[nodiscard]] ArmLine best() const {
        ArmLine best{.root{}, .bend{}, .tip{}, .merit = hopeless};
        constexpr float leastRidge = 0.2F;
        for (int row = 0; row < m_rows; ++row)
            for (int column = row % 2; column < m_columns; column += 2) {
                const QVector2D bend = QVector2D(float(column), float(row)) * m_step;
                if (std::ranges::max(cellAt(bend).ridges) < leastRidge) continue;
                if (const ArmLine arm = bestThrough(bend); arm.merit > best.merit) best = arm;
            }
        return best;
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
        bool isClaimed = false;                ///< by the trunk, the head or a leg
        std::array<float, headings> ridges{};  ///< how much it looks like a limb that runs that way, up to 1
    };
    struct Piece {
        float length = 0, merit = hopeless;
    };

    [[nodiscard]] float radiusAt(QVector2D spot) const { return m_view.radiusAt({m_sign * spot.x(), spot.y()}); }
    [[nodiscard]] const Cell& cellAt(QVector2D spot) const {
        const int column = int(spot.x() / m_step + 0.5F), row = int(spot.y() / m_step + 0.5F);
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

    /// A shoulder lies well above the legs, and there is a head on top of it, not a neck below it.
    [[nodiscard]] float meritOfShoulderHeight(float y, float fork) const {
        const auto thickest = [&](float from, float to) {
            float most = m_step;
            for (int row = int(from / m_step); row <= int(to / m_step); ++row)
                most = std::max(most, radiusAt({0, float(row) * m_step}));
            return most;
        };
        const auto pinchIn = [&](float from, float to) {
            float most = 0;
            for (int row = int(from / m_step); row <= int(to / m_step); ++row) {
                const float at = float(row) * m_step;
                const float around = std::min(thickest(at - 0.15F, at), thickest(at, at + 0.15F));
                most = std::max(most, 1 - radiusAt({0, at}) / around);
            }
            return most;
        };
        return 0.12F * pinchIn(y, y + 0.12F) - 0.2F * pinchIn(std::max(fork + 0.1F, y - 0.25F), y - 0.03F) -
               2 * beyond(y, 0.86F) - beyond(0.4F, y) - 2 * beyond(fork + 0.15F, y);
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
        for (int heading = 0; heading < headings; ++heading) {
            const QVector2D across = QVector2D(-m_directions[heading].y(), m_directions[heading].x()) * apart;
            const float one = cell.radius - radiusAt(spot + across), other = cell.radius - radiusAt(spot - across);
            const float fall = (2 * std::min(one, other) + std::max(one, other)) / 3;
            cell.ridges[heading] = worth * std::clamp(fall / std::min(apart, cell.radius), -0.2F, 1.0F);
        }
    }

    /// The best stretch from `bend` out to a tip, or in to a root.
    [[nodiscard]] Piece pieceFrom(QVector2D bend, int heading, bool isInward) const {
        constexpr float faintestRidge = 0.1F, widestGap = 0.04F, shortest = 0.06F;
        const QVector2D hop = m_directions[heading] * (isInward ? -m_step : m_step);
        Piece best;
        float merit = 0, gap = 0;
        for (int count = 1; gap < std::max(widestGap, 2 * m_step); ++count) {
            const Cell& cell = cellAt(bend + hop * float(count));
            const float length = float(count) * m_step;
            if (cell.radius == 0) gap += m_step;
            merit += m_step * (cell.radius == 0 ? -1 : cell.ridges[heading] - faintestRidge);
            const float whole = isInward ? merit + cell.rootMerit : merit;
            if (length >= shortest && whole > best.merit) best = {length, whole};
        }
        return best;
    }

    [[nodiscard]] ArmLine bestThrough(QVector2D bend) const {
        constexpr int mostBend = 14;  // headings
        std::array<Piece, headings> outward;
        for (int heading = 0; heading < headings; ++heading) outward[heading] = pieceFrom(bend, heading, false);
        ArmLine best{.root{}, .bend{}, .tip{}, .merit = hopeless};
        for (int upper = 0; upper < headings; ++upper) {
            const Piece inner = pieceFrom(bend, upper, true);
            if (inner.length == 0) continue;
            const QVector2D root = bend - m_directions[upper] * inner.length;
            for (int lower = std::max(0, upper - mostBend); lower < std::min(headings, upper + mostBend + 1); ++lower) {
                const Piece& outer = outward[lower];
                const float length = inner.length + outer.length, turn = float(upper - lower) / mostBend;
                const QVector2D tip = bend + m_directions[lower] * outer.length;
                const float merit =
                    inner.merit + outer.merit - 0.1F * turn * turn - 0.002F * beyond(degreesOf(upper), 10) -
                    0.5F * beyond(0.38F * root.y(), length) - 0.5F * beyond(0.25F * length, inner.length) -
                    0.5F * beyond(0.35F * length, outer.length) - 1.5F * beyond(0.25F * root.y(), tip.y());
                if (merit > best.merit) best = {root, bend, tip, merit};
            }
        }
        return best;
    }

    const FrontView& m_view;
    float m_sign, m_step;
    int m_columns, m_rows;
    std::vector<Cell> m_cells;
    Cell m_air;
    std::array<QVector2D, headings> m_directions = [] {
        std::array<QVector2D, headings> directions;
        for (int heading = 0; heading < headings; ++heading) directions[heading] = directionOf(heading);
        return directions;
    }();
};

/// Hanging along the flank.
ArmLine guessedArm(const FrontView& view) {
    const auto atFlank = [&](float y) {
        return QVector2D(std::max(0.08F, 0.8F * view.runFrom(view.centreAt({0, y}), {1, 0, 0}, 0.3F)), y);
    };
    return {atFlank(0.75F), atFlank(0.58F), atFlank(0.38F)};
}

}  // namespace

std::array<ArmLine, 2> findArms(const FrontView& view, const LegTraces& legs, const Job& job) {
    const std::array searches{ArmSearch(view, legs, 0), ArmSearch(view, legs, 1)};
    std::array<ArmLine, 2> arms;
    for (const int side : {0, 1}) {
        job.checkpoint(side / 2.0);
        arms[side] = searches[side].best();
        if (arms[side].merit < -0.1F) arms[side] = guessedArm(view);
    }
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
