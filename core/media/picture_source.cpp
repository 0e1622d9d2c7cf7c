#include "core/media/picture_source.h"

#include "core/base/parallel.h"
#include "core/media/natural_order.h"
#include "core/media/picture_file.h"
#include "core/media/read_errors.h"

#include <QDir>

#include <algorithm>
#include <optional>

namespace cw {
namespace {

struct Still {
    QString path;
    FileKind kind = FileKind::Unknown;
    QSize size;
};

Still examine(const QString& path) {
    const FileKind kind = outlineOf(path).kind;
    if (!isPictureKind(kind)) throw readError::damaged(path);
    return {path, kind, PictureFile(path, kind).size()};
}

class StillsReader : public FrameReader {
public:
    explicit StillsReader(QList<Still> stills) : m_stills(std::move(stills)) {}

    PendingFrame read(std::span<const int> wanted) override {
        return [still = m_stills.at(wanted.front())] {
            const QImage picture = PictureFile(still.path, still.kind).read();
            if (picture.size() != still.size) throw readError::damaged(still.path);
            return Frame(picture);
        };
    }

private:
    QList<Still> m_stills;
};

/// Each frame is painted over the last, so the only way back is from the start.
class WebpReader : public FrameReader {
public:
    explicit WebpReader(QString path) : m_path(std::move(path)) {}

    PendingFrame read(std::span<const int> wanted) override {
        if (!m_file || wanted.front() < m_next) {
            m_file.emplace(m_path, FileKind::Webp);
            m_next = 0;
        }
        for (; m_next < wanted.front(); ++m_next) std::ignore = m_file->read();
        ++m_next;
        return [picture = m_file->read()] { return Frame(picture); };
    }

private:
    QString m_path;
    std::optional<PictureFile> m_file;
    int m_next = 0;
};

FrameSource sourceOf(const QList<Still>& stills) {
    return {startsFromDelays(std::vector(stills.size(), defaultFrameTime)),
            [stills] { return std::make_unique<StillsReader>(stills); }};
}

/// A file that is only named like a picture counts too: it is a spoilt frame, and to pass over it would leave a gap.
bool belongsToRun(const QFileInfo& file) {
    static const QStringList pictureSuffixes{"png", "jpg", "jpeg", "webp", "gif", "bmp"};
    if (file.fileName().startsWith('.')) return false;
    if (pictureSuffixes.contains(file.suffix(), Qt::CaseInsensitive)) return true;
    return file.isReadable() && isPictureKind(kindOfFile(file.filePath()));
}

}  // namespace

FrameSource openStill(const QString& path) {
    const Still still = examine(path);
    readError::checkLimits(path, still.size, 1);
    return sourceOf({still});
}

FrameSource openPictureFolder(const QString& path) {
    const QDir folder(path);
    if (!folder.isReadable()) throw readError::unreadable(path, QObject::tr("Permission denied"));
    QStringList names;
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files, QDir::Unsorted))
        if (belongsToRun(file)) names.append(file.fileName());
    if (names.isEmpty()) throw readError::emptyFolder(path);
    readError::checkLimits(path, {}, names.size());
    std::sort(names.begin(), names.end(), naturallyBefore);

    const Still first = examine(folder.filePath(names.first()));
    readError::checkLimits(first.path, first.size, names.size());
    std::vector<Still> stills(names.size());
    parallelFor(int(names.size()), Job(), [&](int index) {
        const Still& still = stills[index] = examine(folder.filePath(names.at(index)));
        if (still.size != first.size) throw readError::otherSize(still.path, still.size, names.at(0), first.size);
    });
    return sourceOf({stills.begin(), stills.end()});
}

FrameSource openWebpAnimation(const QString& path, const FileOutline& outline) {
    readError::checkLimits(path, PictureFile(path, FileKind::Webp).size(), std::ssize(outline.delays));
    return {startsFromDelays(outline.delays), [path] { return std::make_unique<WebpReader>(path); }};
}

}  // namespace cw
