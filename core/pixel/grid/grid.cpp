#include "core/pixel/grid/grid.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/pixel/grid/bends.h"
#include "core/pixel/grid/crisp.h"
#include "core/pixel/grid/cuts.h"
#include "core/pixel/grid/lost_detail.h"
#include "core/pixel/grid/spacing.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int mostGrids = 4;
constexpr int iconSide = 64;             // px; nothing this small gains from being reduced
constexpr double looseRegularity = 0.3;  // below it, steps of many sizes would draw the cuts out of proportion
constexpr double clearestPitch = 5;      // px of a level, at which cells show best
constexpr double samePitch = 1.15;       // pitches within this factor are two readings of one grid

bool isNear(double pitch, double other) {
    return pitch < other * samePitch && other < pitch * samePitch;
}

Grid gridOf(AxisCuts columns, AxisCuts rows) {
    return {{columns.pitch, rows.pitch}, std::move(columns.cuts), std::move(rows.cuts)};
}

Grid straightGridOf(const PitchProposal& proposal, const std::vector<EdgeLevel>& levels, QSize size) {
    const auto cutsAlong = [&](int axis, int extent) {
        const auto& strips = levels[proposal.level].strips[axis];
        return proposal.regularity < looseRegularity ? placeSteadyCuts(strips, extent, proposal.pitch())
                                                     : placeCuts(strips, extent, proposal.pitches[axis]);
    };
    return gridOf(cutsAlong(0, size.width()), cutsAlong(1, size.height()));
}

/// The detail that a grid may lose and still be believed. What looks drawn at 1x, and is small enough to be, must not
/// be spoilt on a hunch; and the less regular the edges, the better the cells must redraw the picture.
double mostLoss(const PitchProposal& proposal, const std::vector<PitchProposal>& rivals, bool isDrawn, QSize size) {
    if (isDrawn && std::max(size.width(), size.height()) <= largestNativeSide)
        return proposal.pitch() < 3.5 ? 0.05 : 0.12;
    // If cells half as large fit as well, what these lose is likely the art's single pixels.
    const bool hasFinerRival = std::ranges::any_of(rivals, [&](const PitchProposal& rival) {
        return isNear(2 * rival.pitch(), proposal.pitch()) && rival.regularity >= 0.95 * proposal.regularity;
    });
    if (hasFinerRival) return 0.1;
    return std::min(isDrawn ? 0.15 : 0.3, 0.1 + proposal.regularity);
}

}  // namespace

Grid evenGrid(QSize whole, QSize cells) {
    return gridOf(evenCuts(whole.width(), cells.width()), evenCuts(whole.height(), cells.height()));
}

GridSearch findGrid(const QList<QImage>& pictures, const Job& job) {
    using enum GridSearch::Outcome;
    const QSize size = pictures.first().size();
    const bool isDrawn = looksNative(pictures.first());
    const auto crisp = findCrispGrid(pictures, job.part(0, 0.1));
    if (crisp && isDrawn) return {Found, {*crisp}};

    const auto levels = findEdgeLevels(pictures, job.part(0.1, 0.6));
    const auto proposals = proposePitches(levels, job.part(0.6, 0.8));
    GridSearch search{isDrawn || std::max(size.width(), size.height()) <= iconSide ? Native : None};
    for (const PitchProposal& proposal : proposals) {
        if (search.grids.size() == mostGrids) break;
        job.checkpoint(0.8 + 0.2 * double(search.grids.size()) / mostGrids);
        if (crisp && isNear(proposal.pitch(), crisp->pitch.width())) continue;
        Grid grid = straightGridOf(proposal, levels, size);
        if (std::ranges::find(search.grids, grid.size(), &Grid::size) != search.grids.end()) continue;
        const bool mayBeBest = search.outcome != Found && proposal.isSure();
        if (mayBeBest) grid.shifts = findShifts(levels[proposal.level], grid);
        const bool isBest =
            mayBeBest && lostDetail(pictures.first(), grid) <= mostLoss(proposal, proposals, isDrawn, size);
        if (isBest) search.outcome = Found;
        search.grids.insert(isBest ? 0 : search.grids.size(), std::move(grid));
    }
    if (crisp) {
        // Generated art that was enlarged once more has coarser cells of its own.
        const bool hasOwnCells =
            search.outcome == Found && search.grids.first().pitch.width() > 2.5 * crisp->pitch.width();
        search.grids.insert(hasOwnCells ? 1 : 0, *crisp);
        search.outcome = Found;
    }
    if (search.grids.isEmpty()) search.grids.append(evenGrid(size, size));
    return search;
}

Grid gridOfSize(const QList<QImage>& pictures, QSize size, const Job& job) {
    if (size.width() < 0 || size.height() < 0 || size.isNull() ||
        std::max(size.width(), size.height()) > limits::pictureSide)
        throw UsageError(QObject::tr("Size"),
                         QObject::tr("%1 x %2 cells is no size for a picture.").arg(size.width()).arg(size.height()),
                         QObject::tr("Give a width or a height from 1 to %1.").arg(limits::pictureSide));
    const QSize whole = pictures.first().size();
    const auto pitchOf = [](int extent, int cells, double otherwise) {
        return cells > 0 ? double(extent) / cells : otherwise;
    };
    const double down = pitchOf(whole.height(), size.height(), pitchOf(whole.width(), size.width(), 0)),
                 across = pitchOf(whole.width(), size.width(), down);
    const auto completed = [&](QSize other) {
        return QSize(size.width() > 0 ? size.width() : other.width(),
                     size.height() > 0 ? size.height() : other.height());
    };
    const auto cellsIn = [](double cells) {
        return int(std::lround(std::clamp<double>(cells, 1, limits::pictureSide)));
    };
    QSize cells = completed({cellsIn(whole.width() / across), cellsIn(whole.height() / down)});

    if (const auto crisp = findCrispGrid(pictures, job.part(0, 0.1));
        crisp && completed(crisp->size()) == crisp->size())
        return *crisp;
    if (std::min(across, down) * samePitch < leastPitch) return evenGrid(whole, cells);

    const auto levels = findEdgeLevels(pictures, job.part(0.1, 0.7));
    const auto proposals = proposePitches(levels, job.part(0.7, 0.9));
    const auto shown = std::ranges::find_if(proposals, [&](const PitchProposal& proposal) {
        return proposal.isSure() && isNear(proposal.pitch(), (across + down) / 2);
    });
    if (shown == proposals.end()) {
        const EdgeLevel& level = *std::ranges::min_element(levels, {}, [&](const EdgeLevel& one) {
            return std::abs(std::log(std::min(across, down) / one.shrink / clearestPitch));
        });
        return gridOf(placeCountedCuts(level.strips[0], whole.width(), across, cells.width()),
                      placeCountedCuts(level.strips[1], whole.height(), down, cells.height()));
    }
    // A size near one that the picture shows is a correction of it, and keeps its cuts where it can.
    const EdgeLevel& level = levels[shown->level];
    Grid grid = straightGridOf(*shown, levels, whole);
    if (const QSize lack = completed(grid.size()) - grid.size(); !lack.isNull()) {
        constexpr int borderCells = 2;
        if (std::abs(lack.width() + lack.height()) <= borderCells) cells = completed(grid.size());
        grid = gridOf(placeCountedCuts(level.strips[0], whole.width(), shown->pitches[0], cells.width()),
                      placeCountedCuts(level.strips[1], whole.height(), shown->pitches[1], cells.height()));
    }
    grid.shifts = findShifts(level, grid);
    return grid;
}

QList<double> findPitches(const QList<QImage>& cutouts, const Job& job) {
    if (cutouts.isEmpty()) return {};
    const bool isDrawn = looksNative(cutouts.first());
    if (const auto crisp = findCrispGrid({cutouts.first()}, job.part(0, 0.1)); crisp && isDrawn)
        return {crisp->pitch.height()};
    const auto proposals = proposePitches(findEdgeLevels(cutouts, job.part(0.1, 0.6)), job.part(0.6, 0.8));
    // Each cut-out lies elsewhere on the grid, so the cells are tried on one, and may lose more than in a still.
    constexpr double mostLossInMotion = 0.35;
    constexpr int leastFigureCells = 24;  // on the longer side; a few strokes make a loose grid of fewer
    const QImage& tried = *std::ranges::max_element(cutouts, {}, &QImage::sizeInBytes);
    const auto levels = findEdgeLevels({tried}, job.part(0.8, 1));
    QList<double> pitches;
    for (PitchProposal proposal : proposals) {
        if (!proposal.isSure() || pitches.size() == mostGrids) break;
        if (isDrawn && proposal.pitch() < leastPitch * 1.03) continue;  // dither
        proposal.level = std::min(proposal.level, int(levels.size()) - 1);
        Grid grid = straightGridOf(proposal, levels, tried.size());
        grid.shifts = findShifts(levels[proposal.level], grid);
        const bool redraws = std::max(grid.size().width(), grid.size().height()) >= leastFigureCells &&
                             lostDetail(tried, grid) <= mostLossInMotion;
        if (redraws || proposal.regularity >= looseRegularity) pitches.append(proposal.pitch());
    }
    return pitches;
}

}  // namespace cw
