#pragma once

#include <QByteArray>
#include <QImage>

namespace cw {

enum class PngEffort {
    Fast,   ///< for runs of full-size frames
    Small,  ///< for sheets, which ship in games
};

/// An 8-bit straight-alpha RGBA PNG of a Format_ARGB32 picture. Colour under clear pixels is kept.
[[nodiscard]] QByteArray encodePng(const QImage& picture, PngEffort effort);

/// The same for a clear canvas with `part` on it at `place`, without the cost of making that canvas.
[[nodiscard]] QByteArray encodePng(const QImage& part, QPoint place, QSize canvas, PngEffort effort);

/// An indexed PNG whose palette starts with `order`, as ColourTable makes it. A picture of more than 256 colours, with
/// each level of alpha counted, is written by encodePng() instead, so only the colour under clear pixels is ever lost.
[[nodiscard]] QByteArray encodeIndexedPng(const QImage& picture, const QList<QRgb>& order, PngEffort effort);

}  // namespace cw
