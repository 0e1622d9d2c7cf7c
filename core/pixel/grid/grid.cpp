#include "core/pixel/grid/grid.h"

#include "core/pixel/grid/cuts.h"
#include "core/pixel/grid/spacing.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cw {
namespace {

constexpr int mostGrids = 4;
constexpr double leastRegularity = 0.12;

Grid gridOf(AxisCuts columns, AxisCuts rows) {
    return {{columns.pitch, rows.pitch}, std::move(columns.cuts), std::move(rows.cuts)};
}

bool looksNative(const QImage& picture) {
    if (std::max(picture.width(), picture.height()) > 512) return false;
    std::set<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width() && colours.size() <= 256; ++x) colours.insert(picture.pixel(x, y));
    return colours.size() <= 256;
}

}  // namespace

GridSearch findGrid(const QList<QImage>& pictures, const Job& job) {
    const QSize size = pictures.first().size();
    const auto levels = findEdgeLevels(pictures, job.part(0, 0.6));
    const auto proposals = proposePitches(levels, job.part(0.6, 0.8));
    GridSearch search;
    for (const PitchProposal& proposal : proposals) {
        if (search.grids.size() == mostGrids) break;
        const auto& strips = levels[proposal.level].strips;
        search.grids.append(gridOf(placeCuts(strips[0], size.width(), proposal.pitch),
                                   placeCuts(strips[1], size.height(), proposal.pitch)));
    }
    if (search.grids.isEmpty()) search.grids.append(gridOfSize(pictures, size, job.part(0.8, 1)));
    const double regularity = proposals.empty() ? 0 : proposals.front().regularity;
    if (regularity < 0.6 && looksNative(pictures.first()))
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
    return gridOf(placeCountedCuts(strips[0], whole.width(), size.width()),
                  placeCountedCuts(strips[1], whole.height(), size.height()));
}

QList<double> findPitches(const QList<QImage>& cutouts, const Job& job) {
    QList<double> pitches;
    for (const PitchProposal& proposal : proposePitches(findEdgeLevels(cutouts, job.part(0, 0.8)), job.part(0.8, 1)))
        if (proposal.regularity >= leastRegularity / 2 && pitches.size() < mostGrids) pitches.append(proposal.pitch);
    return pitches;
}

}  // namespace cw
