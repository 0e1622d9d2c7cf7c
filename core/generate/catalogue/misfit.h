#pragma once

#include "core/generate/catalogue/model.h"

namespace cw {

[[nodiscard]] bool takesFiles(const Control& control);

/// The choice that `value` spells, as it goes on the wire; `value` itself if there is none.
[[nodiscard]] QJsonValue asChoice(const QJsonArray& choices, const QJsonValue& value);

/// A translated sentence on what the control takes, or nothing if it takes `value`.
[[nodiscard]] QString misfitOf(const Control& control, const QJsonValue& value);

}  // namespace cw
