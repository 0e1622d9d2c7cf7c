#pragma once

#include "core/generate/providers/http.h"

namespace cw {

/// A file on its way to a provider.
struct Parcel {
    QString name{};  ///< says nothing of the artist's folders, and is safe in a header
    QString type{};  ///< as "image/png"
    QByteArray bytes{};

    [[nodiscard]] QString dataUri() const;
};

/// Without the bytes.
[[nodiscard]] Parcel labelledParcel(const QString& path);
/// Throws Error if the file cannot be read or has more than `mostMiB`.
[[nodiscard]] Parcel parcelOf(const QString& path, int mostMiB);
/// Without bytes if it is no data URI.
[[nodiscard]] Parcel parcelOfDataUri(const QString& uri);

/// A multipart form. A parcel with no name is a plain field.
using FormFields = QList<std::pair<QString, Parcel>>;
[[nodiscard]] HttpCall formOf(const QUrl& url, const FormFields& fields);

}  // namespace cw
