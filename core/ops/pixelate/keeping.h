#pragma once

#include "core/ops/pixelate/pixelator.h"
#include "core/project/asset.h"

namespace cw {

class Store;

/// A result, or as much of a long one as memory should hold, to look at.
struct PixelPreview {
    Pixelation pixelation;
    FrameRange frames{};
    QList<QImage> pictures{};          ///< of those
    std::optional<Colours> colours{};  ///< that they show; none if no palette holds them
};

/// It has `frame`. Throws Error.
[[nodiscard]] PixelPreview previewOf(const Pixelation& pixelation, int frame, const Job& job);

/// Adds the result to a project at its native size: one PNG, which for a clip is animated and keeps its timing.
/// `record` gives the name and where it came from. Throws Error.
[[nodiscard]] Asset addPixelation(Store& store, const Pixelation& pixelation, Asset record, const Job& job);

}  // namespace cw
