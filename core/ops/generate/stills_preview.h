#pragma once

#include "core/generate/catalogue/catalogue.h"
#include "core/ops/generate/stills.h"

namespace cw {

class Accounts;

/// The first of the models that would make the design's clips from a still.
[[nodiscard]] Model modelForStill(const Catalogue& catalogue, const Generating& generating, const Design& design,
                                  const Accounts& accounts);

/// What that model would be sent for the brief's action and direction, with its warnings. Throws Error.
[[nodiscard]] PreparedStill stillAsSent(const Design& design, const Model& model, const QJsonObject& settings,
                                        const Store& store, const Job& job);

}  // namespace cw
