#include "core/project/thumbnails.h"

#include "core/base/safe_files.h"
#include "core/base/task.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/media/clip.h"
#include "core/media/png.h"
#include "core/project/content_id.h"

#include <QFileInfo>
#include <QImageReader>

namespace cw {
namespace {

QImage shrunk(const QImage& picture) {
    const QSize box(Thumbnails::side, Thumbnails::side);
    const QSize size = picture.size().scaled(picture.size().boundedTo(box), Qt::KeepAspectRatio).expandedTo({1, 1});
    return picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_ARGB32);
}

QImage cached(const QString& path) {
    QImageReader reader(path, "png");
    const QSize size = reader.size();
    return size.isValid() && std::max(size.width(), size.height()) <= Thumbnails::side ? reader.read() : QImage();
}

/// The cache may fail or vanish at any time: its pictures are made again.
QImage keep(const Store& store, const QString& path, const QImage& picture) {
    if (store.whyReadOnly() || picture.isNull()) return picture;
    try {
        makeFolder(QFileInfo(path).path());
        writeAtomically(path, encodePng(picture, PngEffort::Fast));
    } catch (const Error&) {
        removeEntry(path);
    }
    return picture;
}

}  // namespace

Thumbnails::Thumbnails() {
    m_pool.setMaxThreadCount(1);
    m_pool.setThreadPriority(QThread::LowPriority);
}

Thumbnails::~Thumbnails() {
    m_pool.clear();
    m_pool.waitForDone();
}

void Thumbnails::reset(std::shared_ptr<const Store> store) {
    m_pool.clear();
    m_store = std::move(store);
    m_pictures.clear();
}

QString Thumbnails::cachePath(const QString& id) const {
    return m_store->cacheFolder() + '/' + id + ".png";
}

void Thumbnails::make(const QString& id, std::function<QImage()> work) {
    const auto take = [this, id, store = m_store](const QImage& picture) {
        if (store != m_store || picture.isNull()) return;
        m_pictures[id] = picture;
        emit changed();
    };
    m_pool.start([this, id, task = makeTask([work](const Job&) { return work(); }, take)] {
        // An asset that cannot be read has no thumbnail, and is named among the project's problems.
        if (const Ending ending = attempt(id, task, Job()); ending.delivery)
            QMetaObject::invokeMethod(this, ending.delivery, Qt::QueuedConnection);
    });
}

QImage Thumbnails::of(const QString& id, const QString& source) {
    if (!m_store || !isPlainId(id) || !isPlainId(source)) return {};
    if (m_pictures.contains(id)) return m_pictures[id];
    const std::optional<Asset> asset = m_store->assets().find(source);
    const bool isMesh = asset && isMeshPath(m_store->assets().pathOf(source));  // whoever shows it sets its picture
    if (asset && asset->frameCount == 0 && !asset->making.isEmpty() && !isMesh) return {};
    make(id, [store = m_store, source, isMesh, own = cachePath(id), ofSource = cachePath(source)] {
        for (const QString& path : {own, ofSource})
            if (const QImage picture = cached(path); !picture.isNull()) return picture;
        if (isMesh) return QImage();
        return keep(*store, ofSource, shrunk(Clip(store->assets().pathOf(source)).frame(0).picture()));
    });
    return m_pictures[id] = {};
}

void Thumbnails::set(const QString& id, const QImage& picture) {
    if (!m_store || !isPlainId(id) || picture.isNull()) return;
    make(id, [store = m_store, path = cachePath(id), picture] { return keep(*store, path, shrunk(picture)); });
}

void Thumbnails::refresh() {
    m_pictures.removeIf([](QHash<QString, QImage>::iterator each) { return each->isNull(); });
    for (auto each = m_pictures.cbegin(); each != m_pictures.cend(); ++each)
        m_pool.start([store = m_store, path = cachePath(each.key()), picture = *each] {
            if (!QFileInfo::exists(path)) keep(*store, path, picture.convertToFormat(QImage::Format_ARGB32));
        });
    emit changed();
}

}  // namespace cw
