#pragma once

#include "core/ops/renderer.h"
#include "core/sprite/check/checklist.h"

namespace cw {

/// A checklist with the set that its findings point into.
struct CheckedSet {
    MoveSet set;
    Checklist checklist;
    QString name{};                   ///< of the character, or of the sheet
    QList<QList<int>> sheetFrames{};  ///< of a sheet: each cell's place among its frames, counted on over its pages
};

/// `set` is what assemble() gave for the plan. A finding has a fix only if withFix() can carry it out.
[[nodiscard]] Checklist checkSet(const MoveSet& set, const SetPlan& plan, const Job& job);

/// Reads an Aseprite-style sheet from anywhere by its JSON file. Its animations may differ in cell size and pivot,
/// and have no ids. Its fixes are advice, for there is no plan to apply them to. `pattern` is as in CheckContext.
/// It is held to the bible and the references of `style`. Throws Error if the sheet cannot be read.
[[nodiscard]] CheckedSet checkSheet(const QString& path, const QString& pattern, const Job& job,
                                    const SetPlan& style = {});

struct CheckOptions {
    QString character{};  ///< of a project; empty for all
    QString pattern{};    ///< for a project, in place of its own
    QString bible{};      ///< for a sheet: the path of the project whose bible it is held to
    QString palette{};    ///< for a sheet, as paletteNamed() takes it

    static const Fields<CheckOptions>& fields();
};

/// A sheet by its JSON or its picture, or each character of a project as it would be exported. Throws Error.
[[nodiscard]] QList<CheckedSet> checkInput(const QString& path, const CheckOptions& options, const Job& job);

/// The plan after the fix of one of checkSet()'s findings on `set`; withPlanChanges() takes it into the project.
/// Some fixes read the clips. Throws Error.
[[nodiscard]] SetPlan withFix(SetPlan plan, const MoveSet& set, const Finding& finding, Renderer& renderer,
                              const Job& job);

}  // namespace cw
