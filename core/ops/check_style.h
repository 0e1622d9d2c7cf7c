#pragma once

#include "core/ops/renderer.h"
#include "core/sprite/check/checklist.h"

/// What the checklist and the board hold art to, and the fixes that they share.
namespace cw {

[[nodiscard]] StyleRules rulesOf(const StyleBible& bible);

/// The plan's still and the references that say something of a character, without any that cannot be read.
[[nodiscard]] QList<Specimen> modelsOf(const SetPlan& plan, const Job& job);

/// As fixOnPlan(), for the kinds of fix that concern the style.
[[nodiscard]] std::optional<Fix> styleFixOn(const Fix& fix, const SheetItem& item, const SetPlan& plan);
/// Carries out one that styleFixOn() gave for the animation `id`. Throws Error.
[[nodiscard]] SetPlan withStyleFix(SetPlan plan, const QString& id, Fix::Kind kind, Renderer& renderer, const Job& job);

}  // namespace cw
