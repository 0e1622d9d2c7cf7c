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

/// Without bytes if it is no data URI.
[[nodiscard]] Parcel parcelOfDataUri(const QString& uri);

/// The files of an input that takes one or a list.
[[nodiscard]] QStringList filesIn(const QJsonValue& value);

/// A multipart form. A parcel with no name is a plain field.
using FormFields = QList<std::pair<QString, Parcel>>;
[[nodiscard]] HttpCall formOf(const QUrl& url, const FormFields& fields);

}  // namespace cw
