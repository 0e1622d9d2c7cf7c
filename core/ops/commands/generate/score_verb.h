#pragma once

#include "core/ops/commands/command.h"
#include "core/ops/generate/appraisal.h"

namespace cw::ops {

[[nodiscard]] Command scoreVerb();

/// A clip's score, for a program and for a person.
[[nodiscard]] QJsonObject jsonOf(const QString& path, const Appraisal& appraisal);
[[nodiscard]] QStringList linesOn(const QString& path, const Appraisal& appraisal);

}  // namespace cw::ops
