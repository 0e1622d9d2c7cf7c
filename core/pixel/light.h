#pragma once

#include <QString>

namespace cw {

/// The side that the light of StyleOptions comes from, as a mirror shows it.
[[nodiscard]] inline QString mirroredLight(QString side) {
    return side.endsWith("left") ? side.replace("left", "right") : side.replace("right", "left");
}

}  // namespace cw
