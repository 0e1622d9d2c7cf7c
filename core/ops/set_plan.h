#pragma once

#include "core/project/project.h"

#include <functional>

namespace cw {

/// An animation of a project with all that it takes to evaluate it, so that a job needs nothing else.
struct SheetItem {
    AnimationEntry entry;
    QString sourcePath;
    Matte matte;
    QString cacheFolder{};  ///< where its cells may be kept; empty for nowhere

    bool operator==(const SheetItem&) const = default;
};

/// The same for a character's move set.
struct SetPlan {
    Character character{};
    QList<SheetItem> items{};
    StyleBible bible{};
    QString still{}, stillPath{};             ///< the asset that is its approved picture; empty if it has none
    QMap<QString, QString> referencePaths{};  ///< of the bible's references, by kind

    bool operator==(const SetPlan&) const = default;
};

/// Where a project's files are.
struct ProjectPaths {
    std::function<QString(const QString& assetId)> ofAsset;
    QString cacheFolder{};
};

[[nodiscard]] SheetItem itemOf(const Project& project, const AnimationEntry& entry, const ProjectPaths& paths);
/// The character's shipped animations, in the project's order. Empty if there is no such character.
[[nodiscard]] SetPlan planOf(const Project& project, const QString& characterId, const ProjectPaths& paths);
/// A plan of no character.
[[nodiscard]] SetPlan planOfBible(const StyleBible& bible, const ProjectPaths& paths);
/// Takes over what `after` has changed in `before`, wherever the project still is as `before` had it.
[[nodiscard]] Project withPlanChanges(Project project, const SetPlan& before, const SetPlan& after);

/// Gives each recipe the style that the plan's bible and livery make.
[[nodiscard]] SetPlan inStyle(SetPlan plan);
/// For measuring a body, which no style should change.
[[nodiscard]] SheetItem unstyled(SheetItem item);

[[nodiscard]] SetPlan withSetHeight(SetPlan plan, int height);

/// What the artist has set, or else what its name says.
[[nodiscard]] QString actionOf(const AnimationEntry& entry);
[[nodiscard]] std::optional<Direction> statedFacing(const AnimationEntry& entry);

}  // namespace cw
