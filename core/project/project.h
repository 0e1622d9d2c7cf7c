#pragma once

#include "core/formats/export_options.h"
#include "core/project/bible.h"
#include "core/project/boxed.h"
#include "core/project/design.h"
#include "core/project/rig_clip.h"
#include "core/recipe/recipe.h"
#include "core/rig/rig_recipe.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/set/set_options.h"

#include <QMap>

namespace cw {

struct Puppets;
struct Storyboard;

struct Character {
    QString id;  ///< stays the same through every edit
    QString name;
    SetOptions set{};
    Livery livery{};

    bool operator==(const Character&) const = default;
};

/// An animation as the project holds it: a source, which never changes, and a recipe.
struct AnimationEntry {
    QString id{};  ///< stays the same through every edit
    QString name{};
    QString character{};  ///< its id
    QString source{};     ///< an asset's id
    Recipe recipe{};
    QString action{};       ///< such as "walk"; if empty, its name tells
    bool isShipped = true;  ///< false keeps a spare take out of the move set

    bool operator==(const AnimationEntry&) const = default;
};

/// A 3D character as the project holds it: a mesh, which never changes, a recipe, and its clips.
struct RigEntry {
    QString id{};  ///< stays the same through every edit
    QString name{};
    QString source{};  ///< an asset's id
    RigRecipe recipe{};
    QList<RigClip> clips{};
    QString bones{};  ///< corrections of a kept skeleton's bone map, as mapBones() takes them
    RigBake bake{};

    /// Null if there is none. It lasts until the entry changes.
    [[nodiscard]] const RigClip* clip(const QString& clipId) const {
        const auto found = std::find_if(clips.begin(), clips.end(), [&](auto& each) { return each.id == clipId; });
        return found == clips.end() ? nullptr : &*found;
    }
    bool operator==(const RigEntry&) const = default;
};

/// How and where the project is exported.
struct ExportSettings {
    ExportOptions options{};
    QString folder{};          ///< absolute; empty until the artist has chosen one
    QString relativeFolder{};  ///< the same from the project's folder, so that the two can move together
    bool isAutomatic = false;  ///< after each change

    bool operator==(const ExportSettings&) const = default;
};

/// All that the artist has decided. It is small and cheap to copy: an edit returns a new one, and undo swaps them.
struct Project {
    QList<Character> characters{};
    QList<AnimationEntry> animations{};
    QMap<QString, Matte> mattes{};  ///< by source, so that one click mends every animation cut from a clip
    ExportSettings exporting{};
    Generating generating{};
    StyleBible bible{};
    QList<RigEntry> rigs{};
    Boxed<Puppets> puppets{};
    Boxed<Storyboard> storyboard{};

    /// Null if there is none. It lasts until the project changes.
    [[nodiscard]] const AnimationEntry* animation(const QString& id) const {
        const auto found =
            std::find_if(animations.begin(), animations.end(), [&](auto& each) { return each.id == id; });
        return found == animations.end() ? nullptr : &*found;
    }
    [[nodiscard]] const Character* character(const QString& id) const {
        const auto found =
            std::find_if(characters.begin(), characters.end(), [&](auto& each) { return each.id == id; });
        return found == characters.end() ? nullptr : &*found;
    }
    [[nodiscard]] const RigEntry* rig(const QString& id) const {
        const auto found = std::find_if(rigs.begin(), rigs.end(), [&](auto& each) { return each.id == id; });
        return found == rigs.end() ? nullptr : &*found;
    }
    bool operator==(const Project&) const = default;
};

}  // namespace cw
