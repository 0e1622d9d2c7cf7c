#pragma once

#include "core/pixel/style.h"

#include <QImage>

/// What a pixel artist does last. Pictures are straight-alpha Format_ARGB32 at native size, and keep their size.
namespace cw {

/// Alpha becomes 0 or 255, and clear pixels become 0.
[[nodiscard]] QImage hardened(const QImage& picture);

/// Of a hard picture in its palette: without stray pixels, pinholes and doubled corners. It gains no colour.
[[nodiscard]] QImage tidied(const QImage& picture);

/// Of a hard picture: its rim by the options' rule, in colours of `palette`. It may grow by one px where there is room.
[[nodiscard]] QImage outlined(const QImage& picture, const StyleOptions& options, const Colours& palette);

/// Whether hard pictures, such as the frames of one animation, are drawn with a line round them.
[[nodiscard]] bool haveOutline(const QList<QImage>& pictures);

/// As outlined(), with one answer of haveOutline() for all frames: a drawn line is recoloured, and otherwise one is
/// added.
[[nodiscard]] QImage outlined(const QImage& picture, const StyleOptions& options, const Colours& palette,
                              bool hasOutline);

/// The colour of a selective outline where the light falls on `fill`.
[[nodiscard]] QRgb litOutlineOf(QRgb fill);

}  // namespace cw
