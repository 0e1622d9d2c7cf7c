#pragma once

#include <QJsonObject>

namespace cw {

struct CatalogueFile {
    QByteArray text{};  ///< as UTF-8
    QJsonObject root{};
};

/// One that is missing or blank has no entries. Throws Error if it is damaged or is some other JSON.
[[nodiscard]] CatalogueFile readCatalogueFile(const QString& path);

}  // namespace cw
