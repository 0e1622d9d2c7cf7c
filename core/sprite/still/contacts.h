#pragma once

#include <QImage>
#include <QList>

#include <cstdint>

namespace cw {

/// A place where a figure touches itself or the edge of its picture.
struct Contact {
    enum class Kind : std::uint8_t { Arms, Legs, Loop, Edge };
    Kind kind = Kind::Edge;
    QRectF place;  ///< px
};

/// Judged by the outline alone, and only for an upright figure. Arms are judged only from the front or the back,
/// since from the side they lie over the body in any pose.
[[nodiscard]] QList<Contact> limbContactsOf(const QImage& cutout, bool isEndOn);

/// Where the solid part of `picture` meets the sides of `area` for at least `leastShare` of the figure's extent.
[[nodiscard]] QList<Contact> edgeContactsOf(const QImage& picture, const QRect& area, double leastShare);

}  // namespace cw
