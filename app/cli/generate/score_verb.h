#pragma once

#include "app/cli/command.h"
#include "core/ops/generate/appraisal.h"

namespace cw::cli {

[[nodiscard]] Command scoreVerb();

/// A clip's score, for a program and for a person.
[[nodiscard]] QJsonObject jsonOf(const QString& path, const Appraisal& appraisal);
[[nodiscard]] QStringList linesOn(const QString& path, const Appraisal& appraisal);

}  // namespace cw::cli
