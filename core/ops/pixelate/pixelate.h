#pragma once

#include "core/ops/pixelate/pixelator.h"

namespace cw {

struct PixelateResult {
    QString path{};  ///< of the picture, or the folder of frames
    PixelLayout layout{};
    QSize size{};  ///< as written
    int frameCount = 0;
    double framesPerSecond = 0;        ///< the source's mean rate; 0 for a picture
    std::optional<Colours> colours{};  ///< all that show; none if no palette holds them
    QStringList notes{};               ///< translated sentences
};

/// Whether the result is a folder of frames, and not one picture.
[[nodiscard]] bool givesFrames(const Clip& clip);

/// Writes one PNG, or frames named by their numbers (0000.png...), and the palette if asked: all or none. It replaces
/// files of the same names, but never the source. Throws Error.
PixelateResult writePixelation(const Pixelation& pixelation, const QString& out, const Job& job);

/// The whole way from a file or folder. Throws UsageError for options that contradict each other.
PixelateResult pixelate(const QString& input, const QString& out, const PixelateOptions& options, const Job& job);

}  // namespace cw
