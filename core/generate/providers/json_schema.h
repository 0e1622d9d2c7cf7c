#pragma once

#include <QJsonObject>

namespace cw {

/// The first way in which `value` breaks the JSON Schema, translated; empty if in none. It knows types, constants,
/// bounds, patterns, objects, lists, combinations and references within the schema. Other keywords pass.
[[nodiscard]] QString breachOf(const QJsonValue& value, const QJsonValue& schema);

/// Whether OpenAI's strict mode takes it: every object is closed and requires all of its fields.
[[nodiscard]] bool isStrictSchema(const QJsonObject& schema);

}  // namespace cw
