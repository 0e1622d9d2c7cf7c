#include "core/ops/pixelate/layout.h"

#include "core/base/error.h"
#include "core/pixel/clip/cell_means.h"
#include "core/pixel/clip/shots.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace cw {
namespace {

/// For art that has no grid: a scene of a 16-bit game, or a large sprite.
constexpr int usualHeight = 128;
constexpr int leastGuess = 4;  // cells a side; fewer show nothing

/// Whether two counts of cells can be counts of the same grid, whose border cells may be cut off.
bool isSameCount(int one, int other) {
    constexpr double mostShare = 0.03;
    return std::abs(one - other) <= std::max(1.0, mostShare * other);
}

/// A video model keeps the size of the cells that it was given, but not one grid for the whole frame.
GridSearch searched(const QList<QImage>& pictures, const Job& job) {
    GridSearch found = findGrid(pictures, job.part(0, 0.5));
    if (found.outcome != GridSearch::Outcome::None || pictures.size() == 1) return found;
    const QList<double> pitches = findPitches(pictures, job.part(0.5, 0.8));
    const int height = pitches.isEmpty() ? 0 : qRound(pictures.first().height() / pitches.first());
    if (height < leastGuess) return found;
    const Grid grid = gridOfSize(pictures, {0, height}, job.part(0.8, 1));
    found.grids.removeIf([&](const Grid& other) { return isSameCount(other.size().height(), height); });
    return {GridSearch::Outcome::Found, QList{grid} + found.grids};
}

void requireWithin(const Clip& clip, QSize size) {
    if (size.width() <= clip.size().width() && size.height() <= clip.size().height()) return;
    throw Error(clip.path(), QObject::tr("It has only %1 px, which is fewer than asked for.").arg(textOf(clip.size())),
                QObject::tr("Ask for a smaller size, and enlarge the result by a whole number."));
}

}  // namespace

const ShotGrid& PixelLayout::shotAt(int frame) const {
    return *std::ranges::upper_bound(shots, frame, {}, [](const ShotGrid& shot) { return shot.frames.end; });
}

bool PixelLayout::showsWholeCells() const {
    const ShotGrid& shot = shots.last();
    return (outcome == Outcome::Native && shot.grid.pitch == QSizeF(1, 1)) ||
           (shot.frames.end == 1 && shot.followsCells);
}

QString PixelLayout::summary() const {
    const auto followed = std::ranges::find_if(shots, &ShotGrid::followsCells);
    switch (outcome) {
    case Outcome::Found:
        if (followed == shots.end()) return QObject::tr("Reduced to %1, across its own grid.").arg(textOf(size));
        return QObject::tr("Found a grid of %1 cells, each about %2 px.")
            .arg(textOf(size), QString::number(followed->grid.pitch.height(), 'f', 1));
    case Outcome::Native:
        return shots.first().grid.pitch == QSizeF(1, 1)
                   ? QObject::tr("Already native: it is pixel art at 1x, and stays %1.").arg(textOf(size))
                   : QObject::tr("Already native, and reduced to %1 as asked.").arg(textOf(size));
    case Outcome::None:
        return shots.first().grid.pitch == QSizeF(1, 1)
                   ? QObject::tr("No grid: it shows no cells, and stays %1.").arg(textOf(size))
                   : QObject::tr("No grid: it shows no cells, so it was reduced to %1.").arg(textOf(size));
    case Outcome::Typed:
        return QObject::tr("Cut into %1 cells, as asked.").arg(textOf(size));
    case Outcome::Skipped:
        break;
    }
    return QObject::tr("No grid was looked for. The size is %1.").arg(textOf(size));
}

void GridFinder::findShots(const Job& job) {
    if (!m_shots.isEmpty()) return;
    if (m_clip.frameCount() > 1) job.beginStage("shots", QObject::tr("Looking for cuts"));
    std::vector<int> starts = shotStarts(m_clip, job);
    starts.push_back(m_clip.frameCount());
    for (size_t shot = 1; shot < starts.size(); ++shot) m_shots.append({starts[shot - 1], starts[shot]});
}

QList<QImage> GridFinder::picturesOf(FrameRange frames) const {
    constexpr int mostPictures = 3;
    std::vector<int> numbers(std::min(mostPictures, frames.length()));
    for (int place = 0; place < std::ssize(numbers); ++place)
        numbers[place] = frames.first + place * frames.length() / int(numbers.size());
    std::vector<QImage> pictures(numbers.size());
    m_clip.forEachFrame(numbers, Job(), [&](int place, const Frame& frame) { pictures[place] = frame.picture(); });
    return {pictures.begin(), pictures.end()};
}

void GridFinder::search(const Job& job) {
    const auto count = double(m_shots.size());
    for (qsizetype shot = m_searches.size(); shot < m_shots.size(); ++shot)
        m_searches.append(
            searched(picturesOf(m_shots[shot]), job.part(double(shot) / count, double(shot + 1) / count)));
}

/// The one that decides the size of all: the longest, and of those with a grid if any has one.
qsizetype GridFinder::leadingShot() const {
    const auto claim = [&](qsizetype shot) {
        return std::tuple(shot < m_searches.size() && m_searches[shot].outcome == GridSearch::Outcome::Found,
                          m_shots[shot].length());
    };
    qsizetype leading = 0;
    for (qsizetype shot = 1; shot < m_shots.size(); ++shot)
        if (claim(shot) > claim(leading)) leading = shot;
    return leading;
}

ShotGrid GridFinder::evenShot(FrameRange frames, QSize size) const {
    return {frames, evenGrid(m_clip.size(), size), false};
}

QSize GridFinder::sizeAt(int height) const {
    return {std::max(1, qRound(double(m_clip.size().width()) * height / m_clip.size().height())), height};
}

/// By its own cells if it has about that many.
ShotGrid GridFinder::fitted(qsizetype shot, QSize size, const Job& job) const {
    const GridSearch& found = m_searches[shot];
    if (found.outcome != GridSearch::Outcome::Found) return evenShot(m_shots[shot], size);
    const Grid& best = found.grids.first();
    if (best.size() == size) return {m_shots[shot], best, true};
    if (!isSameCount(best.size().width(), size.width()) || !isSameCount(best.size().height(), size.height()))
        return evenShot(m_shots[shot], size);
    return {m_shots[shot], gridOfSize(picturesOf(m_shots[shot]), size, job), true};
}

PixelLayout GridFinder::typedLayout(QSize size, const Job& job) const {
    const qsizetype leading = leadingShot();
    const auto cut = [&](qsizetype shot, QSize cells) -> ShotGrid {
        // A runner-up that the artist has picked keeps the cuts that it was found with.
        for (const Grid& grid : m_searches.value(shot).grids)
            if (grid.size() == cells) return {m_shots[shot], grid, true};
        return {m_shots[shot], gridOfSize(picturesOf(m_shots[shot]), cells, job), true};
    };
    const ShotGrid first = cut(leading, size);
    PixelLayout layout{PixelLayout::Outcome::Typed, first.grid.size()};
    for (qsizetype shot = 0; shot < m_shots.size(); ++shot)
        layout.shots.append(shot == leading ? first : cut(shot, layout.size));
    return layout;
}

PixelLayout GridFinder::searchedLayout(int height, const Job& job) const {
    const GridSearch& found = m_searches[leadingShot()];
    PixelLayout layout;
    if (found.outcome == GridSearch::Outcome::Found) {
        const QSize own = found.grids.first().size();
        layout = {PixelLayout::Outcome::Found, own};
        if (height > 0 && isSameCount(own.height(), height)) {
            layout.size.setHeight(height);
        } else if (height > 0) {
            layout.size = sizeAt(height);
            layout.notes.append(QObject::tr("Its own grid has %1 cells, which is sharper.").arg(textOf(own)));
        }
    } else if (found.outcome == GridSearch::Outcome::Native) {
        layout = {PixelLayout::Outcome::Native, height > 0 ? sizeAt(height) : m_clip.size()};
    } else {
        layout = {PixelLayout::Outcome::None,
                  sizeAt(height > 0 ? height : std::min(usualHeight, m_clip.size().height()))};
    }
    for (qsizetype shot = 0; shot < m_shots.size(); ++shot) layout.shots.append(fitted(shot, layout.size, job));
    const auto own = std::ranges::count_if(layout.shots, &ShotGrid::followsCells);
    if (own > 0 && own < layout.shots.size())
        layout.notes.append(QObject::tr("Shots that show another grid or none were reduced to the same size: %1 of %2.")
                                .arg(layout.shots.size() - own)
                                .arg(layout.shots.size()));
    return layout;
}

PixelLayout GridFinder::layOut(const SizeOptions& options, bool needsShots, const Job& job) {
    const QSize typed = options.typedSize();
    requireWithin(m_clip, typed.expandedTo({0, options.height}));
    if (options.skipsGrid) {
        PixelLayout layout{.size = options.height > 0 ? sizeAt(options.height) : m_clip.size()};
        if (needsShots) findShots(job);
        for (const FrameRange frames : needsShots ? m_shots : QList{FrameRange{0, m_clip.frameCount()}})
            layout.shots.append(evenShot(frames, layout.size));
        return layout;
    }
    const double shotsShare = m_clip.frameCount() > 1 ? 0.6 : 0;  // of the time
    findShots(job.part(0, shotsShare));
    job.beginStage("grid", QObject::tr("Finding the grid"));
    if (typed.isNull()) search(job.part(shotsShare, 1));
    PixelLayout layout =
        typed.isNull() ? searchedLayout(options.height, job.part(1, 1)) : typedLayout(typed, job.part(shotsShare, 1));
    for (const Grid& grid : m_searches.value(leadingShot()).grids)
        if (std::min(grid.size().width(), grid.size().height()) >= leastGuess) layout.candidates.append(grid.size());
    return layout;
}

}  // namespace cw
