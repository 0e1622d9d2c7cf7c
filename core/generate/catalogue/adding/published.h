#pragma once

#include "core/base/job.h"
#include "core/generate/catalogue/model.h"
#include "core/generate/providers/service.h"

/// Models of fal and Replicate, from the schemas that they publish.
namespace cw {

/// The ref that a pasted id, ref or page address stands for. A bare id is `provider`'s, unless only fal's can look so.
/// Throws UsageError.
[[nodiscard]] QString refFromPaste(const QString& text, const QString& provider);

/// `likely` is its medium if the document gives no sign of that. Throws Error.
[[nodiscard]] Model modelFromSchema(const QString& ref, const QJsonObject& document, Medium likely);

/// Asks the provider, which costs nothing. Throws Error.
[[nodiscard]] Model lookUpModel(const QString& ref, const Account& account, Medium likely, const Job& job);

}  // namespace cw
