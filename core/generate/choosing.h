#pragma once

#include "core/generate/catalogue/model.h"

namespace cw {

class Accounts;
struct Generating;

/// Those of `offered` that `refs` name. If there are none, the first whose provider is ready, or else the first.
[[nodiscard]] QList<Model> chosenAmong(const QList<Model>& offered, const QStringList& refs, const Accounts& accounts);

/// The artist's values, without those for controls that the model's entry has since lost.
[[nodiscard]] QJsonObject settingsOf(const Model& model, const Generating& generating);

/// Of several runs. It is a guess if any of them is.
[[nodiscard]] Cost totalOf(const QList<Cost>& costs);

}  // namespace cw
