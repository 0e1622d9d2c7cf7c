#pragma once

#include "core/render/puppet/puppet_move.h"
#include "core/render/puppet/puppet_recipe.h"

#include <algorithm>

namespace cw {

/// A clip that is shown behind a puppet, for its poses to be copied.
struct PuppetGhost {
    QString source{};  ///< an asset's id; empty for none
    double lead = 0;   ///< the share of it that has played when the puppet's motion begins
    bool isMirrored = false;

    bool operator==(const PuppetGhost&) const = default;
};

/// One of a puppet's motions. Its frames are an ordinary animation of the project, which has the same id.
struct PuppetClip {
    QString id{};
    QString name{};     ///< that its animation is first given
    PuppetMove move{};  ///< its file is an asset's id
    PuppetGhost ghost{};
    QString drawnFrom{};  ///< the drawingKeyOf() that its animation's frames have; empty until it has any

    bool operator==(const PuppetClip&) const = default;
};

/// A puppet as the project holds it: a picture, which never changes, a recipe, and its motions.
struct PuppetEntry {
    QString id{};         ///< stays the same through every edit
    QString character{};  ///< the id of the one that gets its animations, and has no other puppet
    QString source{};     ///< an asset's id
    PuppetRecipe recipe{};
    QList<PuppetClip> clips{};
    bool seeksGrid = true;  ///< false takes pixel art for a painting

    /// Null if there is none. It lasts until the entry changes.
    [[nodiscard]] const PuppetClip* clip(const QString& clipId) const {
        const auto found = std::ranges::find(clips, clipId, &PuppetClip::id);
        return found == clips.end() ? nullptr : &*found;
    }
    bool operator==(const PuppetEntry&) const = default;
};

struct Puppets {
    QList<PuppetEntry> entries{};

    /// Null if there is none. Each lasts until the project changes.
    [[nodiscard]] const PuppetEntry* find(const QString& id) const {
        return first([&](const PuppetEntry& each) { return each.id == id; });
    }
    [[nodiscard]] const PuppetEntry* ofCharacter(const QString& id) const {
        return first([&](const PuppetEntry& each) { return each.character == id; });
    }
    [[nodiscard]] const PuppetEntry* ofAnimation(const QString& id) const {
        return first([&](const PuppetEntry& each) { return each.clip(id) != nullptr; });
    }
    template <class Test> [[nodiscard]] const PuppetEntry* first(Test test) const {
        const auto found = std::ranges::find_if(entries, test);
        return found == entries.end() ? nullptr : &*found;
    }
    bool operator==(const Puppets&) const = default;
};

}  // namespace cw
