#pragma once

#include "core/sprite/consistency/strays.h"

/// Whether a design still reads when it is small.
namespace cw {

constexpr int smallViewSide = 16;  ///< px

enum class SmallLook : std::uint8_t { AsItIs, Greys, Silhouette };

/// Trimmed, and shrunk until its longer side is smallViewSide. A silhouette is black. Null if there is nothing to see.
[[nodiscard]] QImage smallViewOf(const QImage& picture, SmallLook look = SmallLook::AsItIs);

/// For each specimen. A character's design is judged once, on the first of its animations, or else on its still.
[[nodiscard]] QList<QList<Stray>> troublesWhenSmall(const QList<Specimen>& specimens, const Job& job);

}  // namespace cw
