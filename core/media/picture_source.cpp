#include "core/media/picture_source.h"

#include "core/base/parallel.h"
#include "core/media/file_outline.h"
#include "core/media/natural_order.h"
#include "core/media/picture_file.h"
#include "core/media/refusal.h"

#include <QDir>

#include <algorithm>

namespace cw {
namespace {

struct Still {
    QString path;
    FileKind kind = FileKind::Unknown;
    QSize size;
};

Still examine(const QString& path) {
    const FileKind kind = outlineOf(path).kind;
    if (!isPictureKind(kind)) throw refusal::damaged(path);
    return {path, kind, PictureFile(path, kind).size()};
}

class StillsReader : public FrameReader {
public:
    explicit StillsReader(QList<Still> stills) : m_stills(std::move(stills)) {}

    PendingFrame read(std::span<const int> wanted) override {
        return [still = m_stills.at(wanted.front())] {
            const QImage picture = PictureFile(still.path, still.kind).read();
            if (picture.size() != still.size) throw refusal::damaged(still.path);
            return Frame(picture);
        };
    }

private:
    QList<Still> m_stills;
};

class MemoryReader : public FrameReader {
public:
    explicit MemoryReader(QList<QImage> pictures) : m_pictures(std::move(pictures)) {}

    PendingFrame read(std::span<const int> wanted) override {
        return [picture = m_pictures.at(wanted.front())] { return Frame(picture); };
    }

private:
    QList<QImage> m_pictures;
};

FrameSource sourceOf(const QList<Still>& stills) {
    return {startsFromDelays(std::vector(stills.size(), defaultFrameTime)),
            [stills] { return std::make_unique<StillsReader>(stills); }};
}

/// A file that is only named like a picture counts too: it is a spoilt frame, and to pass over it would leave a gap.
bool belongsToRun(const QFileInfo& file) {
    if (file.fileName().startsWith('.')) return false;
    return isNamedAsPicture(file.fileName()) || (file.isReadable() && isPictureKind(kindOfFile(file.filePath())));
}

}  // namespace

bool isNamedAsPicture(const QString& path) {
    static const QStringList pictureSuffixes{"png", "jpg", "jpeg", "webp", "gif", "bmp"};
    return pictureSuffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

FrameSource openStill(const QString& path) {
    const Still still = examine(path);
    refusal::checkLimits(path, still.size, 1);
    return sourceOf({still});
}

QStringList picturesIn(const QString& path) {
    const QDir folder(path);
    if (!folder.isReadable()) throw refusal::unreadable(path, QObject::tr("Permission denied"));
    QStringList names;
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files, QDir::Unsorted))
        if (belongsToRun(file)) names.append(file.fileName());
    if (names.isEmpty()) throw refusal::emptyFolder(path);
    refusal::checkLimits(path, {}, names.size());
    std::sort(names.begin(), names.end(), naturallyBefore);
    for (QString& name : names) name = folder.filePath(name);
    return names;
}

FrameSource openPictureRun(const QStringList& paths) {
    const Still first = examine(paths.first());
    refusal::checkLimits(first.path, first.size, paths.size());
    std::vector<Still> stills(paths.size());
    parallelFor(int(paths.size()), Job(), [&](int index) {
        const Still& still = stills[index] = examine(paths.at(index));
        if (still.size != first.size)
            throw refusal::otherSize(still.path, still.size, QFileInfo(first.path).fileName(), first.size);
    });
    return sourceOf({stills.begin(), stills.end()});
}

FrameSource sourceInMemory(const QList<QImage>& pictures) {
    return {startsFromDelays(std::vector(pictures.size(), defaultFrameTime)),
            [pictures] { return std::make_unique<MemoryReader>(pictures); }};
}

}  // namespace cw
