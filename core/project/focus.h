#pragma once

#include "core/project/project.h"

/// Which animation to show after the project has gone from `before` to `after`.
namespace cw {

/// One that is new or differs, in its matte too; `current` if it is such a one or there is none.
[[nodiscard]] QString animationChanged(const Project& before, const Project& after, const QString& current);

/// `current` if it is still there, else the one that now has its place. Empty if there is none.
[[nodiscard]] QString animationNearest(const Project& before, const Project& after, const QString& current);

}  // namespace cw
