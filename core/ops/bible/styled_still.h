#pragma once

#include "core/base/job.h"
#include "core/project/project.h"
#include "core/sprite/animation.h"

/// How what is not yet in a move set would look there.
namespace cw {

/// What the bible would make of a character's next animation.
struct GameLook {
    Style style{};
    int height = 0;  ///< px; 0 for what the art's own grid shows

    bool operator==(const GameLook&) const = default;
};

/// The project need not have that character.
[[nodiscard]] GameLook gameLookOf(const Project& project, const QString& characterId);
/// False if frames would stay as they are.
[[nodiscard]] bool changesFrames(const StyleOptions& options);

/// The picture at `path`, cut out, as one cell. Throws BusyScene, or Error.
[[nodiscard]] Animation stillInStyle(const QString& path, bool isEffect, const GameLook& look, const Job& job);

}  // namespace cw
