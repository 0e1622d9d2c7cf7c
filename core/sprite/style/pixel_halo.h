#pragma once

#include <QImage>

namespace cw::pixels {

/// A sprite at native size without the green or magenta that a poor key has left on stretches of its rim. A rim that
/// has such a tint nearly all round was drawn so, and stays.
[[nodiscard]] QImage withoutKeyTint(QImage native);

}  // namespace cw::pixels
