#pragma once

#include "core/generate/providers/provider.h"

namespace cw {

/// Whether a string that is only base64 may be a file.
enum class BareBase64 : std::uint8_t { IsText, IsFile };

/// The files at Request::outputs, each once. With none listed: every file, those of the request's medium first. If
/// those listed are all missing, as when a model renames a field: the files that are plainly of the medium.
[[nodiscard]] QList<Output> outputsIn(const QJsonValue& answer, const Request& request,
                                      BareBase64 base64 = BareBase64::IsText);

/// The same for an answer whose result is its "output". A path may begin with that word or leave it out.
[[nodiscard]] QList<Output> outputsUnderOutput(const QJsonObject& answer, Request request,
                                               BareBase64 base64 = BareBase64::IsText);
/// Empty if it is none, or is damaged.
[[nodiscard]] QByteArray bytesOfDataUri(const QString& uri);
[[nodiscard]] QByteArray bytesOfBase64(const QString& text);
[[nodiscard]] std::optional<qint64> seedIn(const QJsonValue& answer);

}  // namespace cw
