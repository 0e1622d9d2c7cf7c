#pragma once

#include <QByteArray>
#include <QList>

namespace cw {

struct ZipEntry {
    QByteArray name;  ///< ASCII
    QByteArray bytes;
};

/// Entries are stored as they are, with one fixed date, so the same files give the same bytes. There are fewer than
/// 65,535, of under 4 GiB in all.
[[nodiscard]] QByteArray storedZip(const QList<ZipEntry>& entries);

}  // namespace cw
