#pragma once

#include <QImage>

#include <cstdint>
#include <memory>

namespace cw {

struct Plane {
    const std::uint8_t* first = nullptr;
    qsizetype stride = 0;  ///< bytes from one row to the next

    [[nodiscard]] const std::uint8_t* row(int y) const { return first + y * stride; }
};

/// What the numbers in the planes mean.
struct YuvColours {
    double redShare = 0.299;  ///< of luma; the defaults are BT.601's
    double blueShare = 0.114;
    bool fullRange = false;  ///< 0 to 255, as against 16 to 235
};

/// A view of 8-bit planar video, with chroma samples midway between the pixels that they cover.
struct YuvPlanes {
    QSize size;
    Plane y, u, v;
    Plane alpha;           ///< empty if there is none
    int chromaShiftX = 1;  ///< 1 if chroma has half the columns, 0 if it has them all
    int chromaShiftY = 1;
    YuvColours colours;
    std::shared_ptr<const void> owner;  ///< keeps the planes alive
    qsizetype bytes = 0;                ///< held by `owner`
};

/// `area` as Format_ARGB32 with bilinear chroma. A pixel has the same value in every area that holds it.
[[nodiscard]] QImage toPicture(const YuvPlanes& planes, const QRect& area);

/// Whether shrinkPlanes() serves these planes and this factor.
[[nodiscard]] bool canShrinkPlanes(const YuvPlanes& planes, int factor);

/// The colour of each block's mean Y, U and V, as Format_ARGB32.
[[nodiscard]] QImage shrinkPlanes(const YuvPlanes& planes, int factor);

}  // namespace cw
