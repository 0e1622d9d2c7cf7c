#include "core/ops/drawn_cache.h"

#include "core/base/safe_files.h"
#include "core/project/project_members.h"

#include <QDataStream>
#include <QDir>
#include <QJsonDocument>

namespace cw {
namespace {

/// Rises with any change that gives a frame other pixels, as the program's version does with a release.
constexpr int drawingVersion = 2;
constexpr qint64 mostBytes = qint64(512) << 20;  // of all files together

QString folderIn(const QString& cacheFolder) {
    return cacheFolder + "/frames";
}

QByteArray pixelsOf(const QImage& picture) {
    return QByteArray::fromRawData(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
}

void makeRoom(const QString& folder) {
    qint64 total = 0;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Time)) {
        total += file.size();
        if (total > mostBytes) QFile::remove(file.filePath());
    }
}

}  // namespace

QString drawingKey(const SheetItem& item) {
    Recipe recipe = drawingPart(item.entry.recipe);
    for (Layer& layer : recipe.touchUp.layers)
        layer.lostAsset = contentId(pixelsOf(layer.picture)) + QString::number(layer.picture.width());
    const QJsonArray all{CYCLEWRIGHT_VERSION,
                         drawingVersion,
                         item.entry.source.isEmpty() ? item.sourcePath : item.entry.source,
                         json::Struct().write(item.matte),
                         json::Struct().write(recipe),
                         recipe.style.options.isPixelArt};
    return contentId(QJsonDocument(all).toJson(QJsonDocument::Compact));
}

DrawnFrames readDrawnFrames(const QString& cacheFolder, const QString& key) {
    QFile file(folderIn(cacheFolder) + '/' + key);
    if (cacheFolder.isEmpty() || !file.open(QIODevice::ReadOnly)) return {};
    QDataStream stream(&file);
    DrawnFrames frames;
    while (!stream.atEnd()) {
        QByteArray record;
        stream >> record;
        record = qUncompress(record);
        QDataStream head(record);
        qint32 number = 0;
        QRect box;
        bool isCutOff = false;
        head >> number >> box >> isCutOff;
        const QByteArrayView pixels = QByteArrayView(record).sliced(head.device()->pos());
        QImage picture(box.size(), QImage::Format_ARGB32);
        if (head.status() != QDataStream::Ok || pixels.size() != picture.sizeInBytes()) return {};
        std::ranges::copy(pixels, picture.bits());
        frames[number] = {{picture, box.topLeft()}, isCutOff};
    }
    return frames;
}

void keepDrawnFrames(const QString& cacheFolder, const QString& key, const DrawnFrames& frames) {
    constexpr int storedOnly = 0;  // zlib's checksum is wanted, and not its slowness
    if (cacheFolder.isEmpty()) return;
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    for (const auto& [number, frame] : frames) {
        QByteArray head;
        QDataStream(&head, QIODevice::WriteOnly) << qint32(number) << frame.patch.box() << frame.isCutOff;
        stream << qCompress(head + pixelsOf(frame.patch.picture), storedOnly);
        if (bytes.size() > mostBytes / 2) return;
    }
    try {
        makeFolder(cacheFolder);
        makeFolder(folderIn(cacheFolder));
        writeAtomically(folderIn(cacheFolder) + '/' + key, bytes);
    } catch (const Error&) {
        return;  // they are drawn again when they are next needed
    }
    makeRoom(folderIn(cacheFolder));
}

}  // namespace cw
