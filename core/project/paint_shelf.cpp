#include "core/project/paint_shelf.h"

#include "core/base/parallel.h"
#include "core/base/safe_files.h"
#include "core/media/picture_file.h"
#include "core/media/png.h"
#include "core/project/content_id.h"

#include <QFileInfo>

namespace cw {
namespace {

/// Null unless the file holds what its name says.
QByteArray intactBytes(const QString& id, const QString& path) {
    constexpr qint64 largestPicture = qint64(1100) << 20;  // bytes; the largest sheet, not compressed at all
    try {
        const QByteArray bytes = readWhole(path, largestPicture);
        return contentId(bytes) == id ? bytes : QByteArray();
    } catch (const Error&) {
        return {};
    }
}

QImage intactPicture(const QString& id, const QString& path) {
    try {
        return PictureFile(path, FileKind::Png, intactBytes(id, path)).read().convertToFormat(QImage::Format_ARGB32);
    } catch (const Error&) {
        return {};
    }
}

template <class Visit> void forEachLayer(Project& project, Visit visit) {
    for (AnimationEntry& entry : project.animations)
        for (Layer& layer : entry.recipe.touchUp.layers) visit(layer);
}

}  // namespace

QString PaintShelf::pathOf(const QString& id, const QString& folder) {
    return folder + '/' + id + ".png";
}

QString PaintShelf::put(const QImage& picture, const QString& folder) {
    if (const QString known = m_ids.value(picture.cacheKey());
        !known.isEmpty() && QFileInfo::exists(pathOf(known, folder)))
        return known;
    const QByteArray bytes = encodePng(picture.convertToFormat(QImage::Format_ARGB32), PngEffort::Fast);
    const QString id = contentId(bytes);
    if (intactBytes(id, pathOf(id, folder)).isNull()) {
        makeFolder(QFileInfo(folder).path());
        makeFolder(folder);
        writeAtomically(pathOf(id, folder), bytes);
    }
    return m_ids[picture.cacheKey()] = id;
}

Project PaintShelf::shelved(Project project, const QString& folder) {
    for (AnimationEntry& entry : project.animations)
        entry.recipe.touchUp.layers.removeIf(
            [](const Layer& layer) { return layer.picture.isNull() && layer.lostAsset.isEmpty(); });
    forEachLayer(project, [&](Layer& layer) {
        if (!layer.picture.isNull()) layer.lostAsset = put(std::exchange(layer.picture, {}), folder);
    });
    return project;
}

Project PaintShelf::fetched(Project project, const QString& folder) {
    QSet<QString> named;
    forEachLayer(project, [&](const Layer& layer) { named.insert(layer.lostAsset); });
    QStringList ids = named.values();
    ids.sort();
    std::vector<QImage> pictures(ids.size());
    parallelFor(int(ids.size()), Job(),
                [&](int index) { pictures[index] = intactPicture(ids.at(index), pathOf(ids.at(index), folder)); });
    forEachLayer(project, [&](Layer& layer) {
        layer.picture = pictures[std::lower_bound(ids.cbegin(), ids.cend(), layer.lostAsset) - ids.cbegin()];
        if (!layer.picture.isNull()) m_ids[layer.picture.cacheKey()] = std::exchange(layer.lostAsset, {});
    });
    return project;
}

}  // namespace cw
