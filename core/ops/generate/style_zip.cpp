#include "core/ops/generate/style_zip.h"

#include <zlib.h>

namespace cw {
namespace {

QByteArray little(quint64 number, int bytes) {
    QByteArray stored;
    for (int index = 0; index < bytes; ++index) stored += char(number >> (8 * index));
    return stored;
}

/// The fields that an entry's own header and the directory's both have.
QByteArray fieldsOf(const ZipEntry& entry) {
    constexpr int versionNeeded = 10, newYear1980 = 0x21;
    const QByteArray flagsMethodAndTime(6, '\0'), size = little(entry.bytes.size(), 4), noExtra(2, '\0');
    const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>(entry.bytes.constData()), uInt(entry.bytes.size()));
    return little(versionNeeded, 2) + flagsMethodAndTime + little(newYear1980, 2) + little(checksum, 4) + size + size +
           little(entry.name.size(), 2) + noExtra;
}

}  // namespace

QByteArray storedZip(const QList<ZipEntry>& entries) {
    constexpr int madeByVersion = 20;
    const QByteArray commentDiskAndAttributes(10, '\0'), firstDisks(4, '\0'), noComment(2, '\0');
    QByteArray file, directory;
    for (const ZipEntry& entry : entries) {
        const QByteArray fields = fieldsOf(entry);
        directory += "PK\1\2" + little(madeByVersion, 2) + fields + commentDiskAndAttributes + little(file.size(), 4) +
                     entry.name;
        file += "PK\3\4" + fields + entry.name + entry.bytes;
    }
    const QByteArray count = little(entries.size(), 2);
    return file + directory + "PK\5\6" + firstDisks + count + count + little(directory.size(), 4) +
           little(file.size(), 4) + noComment;
}

}  // namespace cw
