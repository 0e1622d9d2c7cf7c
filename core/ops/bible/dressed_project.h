#pragma once

#include "core/ops/renderer.h"

namespace cw {

class Store;

/// They last as long as the store does.
[[nodiscard]] ProjectPaths pathsIn(const Store& store);

/// One for each character that has frames to ship.
[[nodiscard]] QList<SetPlan> plansWithFrames(const Project& project, const ProjectPaths& paths);

/// With whatever the bible still needs to know of that character. Throws Error.
[[nodiscard]] Project withCharacterDressed(Project project, const QString& characterId, const ProjectPaths& paths,
                                           Renderer& renderer, const Job& job);

}  // namespace cw
