#pragma once

#include "core/sprite/action.h"

namespace cw {

/// The `loop` option: `auto`, `once`, `pingpong`, `close`, `FIRST:END`, or one of the three words and `:FIRST:END`.
struct LoopRequest {
    std::optional<Playback> playback;
    std::optional<FrameRange> range;
};

/// Throws UsageError if `text` is none of those.
[[nodiscard]] LoopRequest parseLoopOption(const QString& text);

/// The option that cuts exactly this action.
[[nodiscard]] QString loopOption(const Action& action);

/// A translated phrase such as "Loop, frames 24 to 47".
[[nodiscard]] QString describe(const Action& action);

}  // namespace cw
