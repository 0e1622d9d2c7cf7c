#pragma once

#include "core/recipe/recipe.h"
#include "core/sprite/matte/matte.h"

#include <QMap>

namespace cw {

struct Character {
    QString id;  ///< stays the same through every edit
    QString name;

    bool operator==(const Character&) const = default;
};

/// An animation as the project holds it: a source, which never changes, and a recipe.
struct AnimationEntry {
    QString id{};  ///< stays the same through every edit
    QString name{};
    QString character{};  ///< its id
    QString source{};     ///< an asset's id
    Recipe recipe{};

    bool operator==(const AnimationEntry&) const = default;
};

/// All that the artist has decided. It is small and cheap to copy: an edit returns a new one, and undo swaps them.
struct Project {
    QList<Character> characters{};
    QList<AnimationEntry> animations{};
    QMap<QString, Matte> mattes{};  ///< by source, so that one click mends every animation cut from a clip

    /// Null if there is none. It lasts until the project changes.
    [[nodiscard]] const AnimationEntry* animation(const QString& id) const {
        const auto found =
            std::find_if(animations.begin(), animations.end(), [&](auto& each) { return each.id == id; });
        return found == animations.end() ? nullptr : &*found;
    }
    bool operator==(const Project&) const = default;
};

}  // namespace cw
