#pragma once

#include "core/pixel/palette/palette.h"

#include <QStringList>

namespace cw {

/// GIMP, JASC and RIFF .pal, .hex, Adobe .ase and .act, Paint.NET, an Aseprite sprite or a picture, known by content.
/// Throws Error, which names the line of a text file.
[[nodiscard]] Colours readPalette(const QString& path);

/// In the format of the path's ending, whole or not at all. Throws Error.
void writePalette(const QString& path, const Colours& colours);

/// Throws Error if a palette would replace an Aseprite drawing, which has the ending of Adobe's swatches.
void requireNoDrawingAt(const QString& path);

/// Those that writePalette() takes, without the dot.
[[nodiscard]] QStringList paletteEndings();

struct BuiltInPalette {
    QString word;   ///< stands for it on the command line
    QString label;  ///< translated
    Colours colours;
};

[[nodiscard]] const QList<BuiltInPalette>& builtInPalettes();

/// A file, or if there is none of that name, a built-in palette by its word. Throws Error.
[[nodiscard]] Colours paletteNamed(const QString& pathOrWord);

}  // namespace cw
