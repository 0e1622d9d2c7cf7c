#pragma once

#include "core/ops/renderer.h"

namespace cw {

class Store;

/// They last as long as the store does.
[[nodiscard]] ProjectPaths pathsIn(const Store& store);

/// One for each character that has frames to ship.
[[nodiscard]] QList<SetPlan> plansWithFrames(const Project& project, const ProjectPaths& paths);

/// Whether some pixel art that can be resized is not of the height that the bible names.
[[nodiscard]] bool hasOtherHeights(const Project& project);
/// Every character gets that height when it is next dressed.
[[nodiscard]] Project withBibleHeight(Project project);

/// With whatever the bible still needs to know of that character. Throws Error.
[[nodiscard]] Project withCharacterDressed(Project project, const QString& characterId, const ProjectPaths& paths,
                                           Renderer& renderer, const Job& job);

}  // namespace cw
