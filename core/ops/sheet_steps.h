#pragma once

#include "core/ops/spritify.h"

/// The first and last steps of every command that writes one sheet, whatever its frames are made from.
namespace cw {

/// A plan with no items yet, named after `input` unless the options give a name. It throws all that can be refused
/// without reading anything.
[[nodiscard]] SetPlan emptyPlanFor(const QString& input, const QString& folder, const SpritifyOptions& options);

[[nodiscard]] Packed packPlan(const SetPlan& plan, const QString& folder, const SpritifyOptions& options,
                              Renderer& renderer, const Job& job);

/// It replaces an untouched sheet of the same name; any other file in the way is an Error. The result has no cuts.
[[nodiscard]] SpritifyResult deliverPlan(const SetPlan& plan, const Packed& packed, const QStringList& inputs,
                                         const QString& folder, const SpritifyOptions& options, const Job& job);

}  // namespace cw
