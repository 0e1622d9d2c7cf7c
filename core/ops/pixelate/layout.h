#pragma once

#include "core/media/clip.h"
#include "core/ops/pixelate/options.h"
#include "core/pixel/grid/grid.h"
#include "core/sprite/animation.h"

#include <QStringList>

namespace cw {

struct ShotGrid {
    FrameRange frames{};
    Grid grid{};
    bool followsCells = false;  ///< the cuts are the art's own; otherwise they are even, and the art is reduced
};

/// Where the pixels of the result come from.
struct PixelLayout {
    enum class Outcome : std::uint8_t { Found, Native, None, Typed, Skipped };
    Outcome outcome = Outcome::Skipped;
    QSize size{};  ///< of every frame, before any enlargement
    QList<ShotGrid> shots{};
    QList<QSize> candidates{};  ///< the sizes of the grids that were seen or guessed, the best first
    QStringList notes{};        ///< translated sentences on what the artist may not expect

    [[nodiscard]] const ShotGrid& shotAt(int frame) const;
    /// Whether each pixel is one of the art's, and so figure or backdrop. Those of a video lie across moving edges.
    [[nodiscard]] bool showsWholeCells() const;
    /// The outcome and size, as one translated sentence.
    [[nodiscard]] QString summary() const;
};

/// Lays one clip out, as often as the options change. What it has found is kept. For one thread at a time.
class GridFinder {
public:
    /// The clip outlives it.
    explicit GridFinder(const Clip& clip) : m_clip(clip) {}

    /// Without a search for the grid, shots are told apart only if `needsShots`. Throws Error.
    [[nodiscard]] PixelLayout layOut(const SizeOptions& options, bool needsShots, const Job& job);

private:
    void findShots(const Job& job);
    void search(const Job& job);
    [[nodiscard]] QList<QImage> picturesOf(FrameRange frames) const;
    [[nodiscard]] qsizetype leadingShot() const;
    [[nodiscard]] ShotGrid fitted(qsizetype shot, QSize size, const Job& job) const;
    [[nodiscard]] ShotGrid evenShot(FrameRange frames, QSize size) const;
    [[nodiscard]] QSize sizeAt(int height) const;
    [[nodiscard]] PixelLayout typedLayout(QSize size, const Job& job) const;
    [[nodiscard]] PixelLayout searchedLayout(int height, const Job& job) const;

    const Clip& m_clip;
    QList<FrameRange> m_shots;
    QList<GridSearch> m_searches;  // one for each shot
};

}  // namespace cw
