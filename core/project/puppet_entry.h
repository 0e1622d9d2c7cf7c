#pragma once

#include "core/render/puppet/puppet_recipe.h"

namespace cw {

/// A puppet as the project holds it: a picture, which never changes, and a recipe.
struct PuppetEntry {
    QString id{};  ///< stays the same through every edit
    QString name{};
    QString source{};  ///< an asset's id
    PuppetRecipe recipe{};

    bool operator==(const PuppetEntry&) const = default;
};

struct Puppets {
    QList<PuppetEntry> entries{};

    bool operator==(const Puppets&) const = default;
};

}  // namespace cw
