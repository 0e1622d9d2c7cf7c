#include "core/pixel/grid/grid.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/pixel/grid/bends.h"
#include "core/pixel/grid/crisp.h"
#include "core/pixel/grid/cuts.h"
#include "core/pixel/grid/spacing.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int mostGrids = 4;
constexpr float leastRegularity = 0.1F;
constexpr float plainRegularity = 0.6F;

Grid gridOf(AxisCuts columns, AxisCuts rows) {
    return {{columns.pitch, rows.pitch}, std::move(columns.cuts), std::move(rows.cuts)};
}

Grid bent(Grid grid, const EdgeLevel& level) {
    grid.shifts = findShifts(level, grid);
    return grid;
}

Grid gridOf(const PitchProposal& proposal, const std::vector<EdgeLevel>& levels, QSize size) {
    const EdgeLevel& level = levels[proposal.level];
    return bent(gridOf(placeCuts(level.strips[0], size.width(), proposal.pitches[0]),
                       placeCuts(level.strips[1], size.height(), proposal.pitches[1])),
                level);
}

Grid evenGrid(QSize picture, QSize size) {
    return gridOf(evenCuts(picture.width(), size.width()), evenCuts(picture.height(), size.height()));
}

}  // namespace

GridSearch findGrid(const QList<QImage>& pictures, const Job& job) {
    const QSize size = pictures.first().size();
    const auto crisp = findCrispGrid(pictures, job.part(0, 0.1));
    if (crisp) return {GridSearch::Outcome::Found, {*crisp}};
    const auto levels = findEdgeLevels(pictures, job.part(0.1, 0.6));
    const auto proposals = proposePitches(levels, job.part(0.6, 0.8));
    GridSearch search;
    for (const PitchProposal& proposal : proposals) {
        if (search.grids.size() == mostGrids) break;
        search.grids.append(gridOf(proposal, levels, size));
    }
    if (search.grids.isEmpty()) search.grids.append(evenGrid(size, size));
    const double regularity = proposals.empty() ? 0 : proposals.front().regularity;
    if (regularity < plainRegularity && looksNative(pictures.first()))
        search.outcome = GridSearch::Outcome::Native;
    else if (regularity >= leastRegularity)
        search.outcome = GridSearch::Outcome::Found;
    return search;
}

Grid gridOfSize(const QList<QImage>& pictures, QSize size, const Job& job) {
    const QSize whole = pictures.first().size();
    if (size.width() <= 0) size.setWidth(std::max(1, qRound(double(size.height()) * whole.width() / whole.height())));
    if (size.height() <= 0) size.setHeight(std::max(1, qRound(double(size.width()) * whole.height() / whole.width())));
    const auto levels = findEdgeLevels(pictures, job);
    const auto& strips = levels.front().strips;
    return gridOf(placeCountedCuts(strips[0], whole.width(), double(whole.width()) / size.width(), size.width()),
                  placeCountedCuts(strips[1], whole.height(), double(whole.height()) / size.height(), size.height()));
}

QList<double> findPitches(const QList<QImage>& cutouts, const Job& job) {
    QList<double> pitches;
    for (const PitchProposal& proposal : proposePitches(findEdgeLevels(cutouts, job.part(0, 0.8)), job.part(0.8, 1)))
        if (proposal.regularity >= leastRegularity / 2 && pitches.size() < mostGrids) pitches.append(proposal.pitch());
    return pitches;
}

}  // namespace cw
