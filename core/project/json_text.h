#pragma once

#include <QJsonObject>

namespace cw {

/// UTF-8 with keys in alphabetical order. Whatever is short stays on one line, so that an edit changes few lines.
[[nodiscard]] QByteArray toJsonText(const QJsonObject& object);

/// Takes the text as editors save it. Throws Error, about `subject`, for what is no JSON object.
[[nodiscard]] QJsonObject fromJsonText(const QByteArray& text, const QString& subject);

}  // namespace cw
