#pragma once

#include "core/pixel/palette/palette.h"
#include "core/sprite/animation.h"

#include <cstdint>
#include <memory>

namespace cw {

namespace consistency {
struct Traits;
}

/// A piece of a project's art, measured so that it can be held against the bible and the other pieces.
struct Specimen {
    /// All from Environment on are the bible's references.
    enum class Role : std::uint8_t { Animation, Still, Environment, Character, Lighting, Palette, Avoid };

    std::shared_ptr<const consistency::Traits> traits{};  ///< never null
    Role role = Role::Animation;
    QString name{};                     ///< for sentences about the others
    QString owner{};                    ///< the same for all pictures of one character
    std::optional<Direction> facing{};  ///< if it is known
    bool isMirrored = false;
    bool isEffect = false;       ///< light, smoke or a whole scene, which has no outline and no lit side
    bool changesColour = false;  ///< on purpose, as a hit flashes
    Colours palette{};           ///< of pixel art: its character's, in place of the bible's

    [[nodiscard]] bool isReference() const { return role >= Role::Environment; }
};

/// The slow part of judging. The picture is straight-alpha Format_ARGB32, at the size that it has in the game.
[[nodiscard]] Specimen specimenOf(const QImage& picture, Specimen::Role role);
/// With its name, and what its action and facing say.
[[nodiscard]] Specimen specimenOf(const Animation& animation);

/// Those that a stray may point to. It holds their pictures anyway.
[[nodiscard]] QList<int> cellsKeptBy(const Specimen& specimen);

}  // namespace cw
