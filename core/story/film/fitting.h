#pragma once

#include "core/story/story.h"

#include <QImage>

/// Pictures brought to a film's size without stretching. Results are opaque Format_ARGB32, black where nothing shows.
namespace cw::filming {

/// Where a native picture lies when it is enlarged by the greatest whole number that fits, at least 1.
[[nodiscard]] QRect wholeMultipleIn(QSize native, QSize size);
/// An opaque native picture at that place, or shrunk if it does not fit. An indexed one must fit, stays indexed, and
/// has its entry 0 round it.
[[nodiscard]] QImage enlarged(const QImage& native, QSize size);

/// All of the picture. One of nearly the frame's shape fills it instead.
[[nodiscard]] QImage fitted(const QImage& picture, QSize size);
/// What the camera sees of a still when it has made `share` (0 to 1) of its move.
[[nodiscard]] QImage filmed(const QImage& still, StoryShot::CameraMove move, double share, QSize size);

/// `share` (0 to 1) of the way from one picture to another of its size.
[[nodiscard]] QImage blended(const QImage& from, const QImage& to, double share);
/// The same with each pixel from one or the other, in an ordered pattern.
[[nodiscard]] QImage dithered(QImage from, const QImage& to, double share);

[[nodiscard]] QImage filled(QSize size, QRgb colour);

}  // namespace cw::filming
