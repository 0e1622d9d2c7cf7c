#pragma once

#include "core/pixel/oklab.h"

#include <QImage>

#include <array>
#include <vector>

namespace cw {

/// A hard picture as numbered colours in one list, with a clear margin so that neighbours are read without a check.
/// A pixel is known by its place in `dots`.
struct Dots {
    static constexpr int clear = 0;
    static constexpr int margin = 3;

    QSize size{};  ///< without the margin
    int stride = 0;
    std::vector<int> dots{};
    std::vector<QRgb> colours{0};  ///< by number
    std::vector<Oklab> labs{Oklab{}};

    explicit Dots(const QImage& hardPicture);
    [[nodiscard]] QImage picture() const;
    /// Of an opaque colour, which is added if it is new.
    int numberOf(QRgb colour);

    [[nodiscard]] int placeOf(int x, int y) const { return (y + margin) * stride + x + margin; }
    [[nodiscard]] bool holds(int place) const {
        return QRect({margin, margin}, size).contains(place % stride, place / stride);
    }
    /// Steps to the right, down, left and up.
    [[nodiscard]] std::array<int, 4> sides() const { return {1, stride, -1, -stride}; }
    /// The same with the corners between them.
    [[nodiscard]] std::array<int, 8> ring() const {
        return {1, stride + 1, stride, stride - 1, -1, -stride - 1, -stride, 1 - stride};
    }
    [[nodiscard]] bool isSolid(int place) const { return dots[place] != clear; }
    /// Solid, with a clear side.
    [[nodiscard]] bool isRim(int place) const {
        return isSolid(place) &&
               !(isSolid(place - 1) && isSolid(place + 1) && isSolid(place - stride) && isSolid(place + stride));
    }
    [[nodiscard]] bool isInner(int place) const { return isSolid(place) && !isRim(place); }
    [[nodiscard]] const Oklab& labAt(int place) const { return labs[dots[place]]; }

    template <class Visit> void forEach(Visit visit) const {
        for (int y = 0; y < size.height(); ++y)
            for (int place = placeOf(0, y), end = place + size.width(); place < end; ++place) visit(place);
    }
};

/// The step in lightness by which a line stands out from the fill beside it.
constexpr float lineContrast = 0.1F;
/// Below this lightness a colour serves as a line, whatever lies beside it.
constexpr float inkLightness = 0.3F;

/// Whether a pixel of the rim is part of a drawn outline.
[[nodiscard]] bool isInkedRim(const Dots& dots, int place);

}  // namespace cw
