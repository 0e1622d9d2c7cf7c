#pragma once

#include <QImage>

/// The built-in letters of pixel films: those of ASCII, with the usual accents of Latin alphabets.
namespace cw::filming {

constexpr int pixelLineHeight = 12;  // px: three for accents, seven for capitals and two for tails

[[nodiscard]] bool hasPixelLetters(const QString& text);
/// In px.
[[nodiscard]] int widthInPixelLetters(const QString& line);
/// Sets the pixels of one line in a Format_Alpha8 picture, which has room for it from `corner` on.
void drawPixelLetters(QImage& mask, QPoint corner, const QString& line);

}  // namespace cw::filming
