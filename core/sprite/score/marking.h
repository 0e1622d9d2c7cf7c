#pragma once

#include "core/sprite/score/evidence.h"
#include "core/sprite/score/score.h"

namespace cw {

/// `action` is what the clip is meant to show, such as "walk", and may be empty.
[[nodiscard]] Score scoreOf(const MovementEvidence& movement, const FigureEvidence& figure, Playback playback,
                            const QString& action);

}  // namespace cw
