#pragma once

#include "core/generate/catalogue/model.h"

/// The artist's own values for a model's controls. Each of these throws UsageError.
namespace cw {

[[nodiscard]] const Control& controlNamed(const Model& model, const QString& key);
void checkValue(const QString& subject, const Control& control, const QJsonValue& value);

/// What is typed, as it goes on the wire: "5" may be 5, "5" or "5s".
[[nodiscard]] QJsonValue parseSetting(const Control& control, const QString& text);
/// Wish::settings, from texts such as "resolution=720p".
[[nodiscard]] QJsonObject settingsFrom(const Model& model, const QStringList& pairs);

}  // namespace cw
