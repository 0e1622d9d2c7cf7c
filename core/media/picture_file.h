#pragma once

#include "core/media/file_kind.h"

#include <QImageReader>

#include <memory>

namespace cw {

[[nodiscard]] bool isPictureKind(FileKind kind);

/// Qt's picture reader, held to the format that the content shows, silent, and with failures as Error.
class PictureFile {
public:
    PictureFile(const QString& path, FileKind kind);
    /// Reads `content` in place of the file, which errors still name.
    PictureFile(const QString& path, FileKind kind, const QByteArray& content);

    /// Upright, from the header alone.
    [[nodiscard]] QSize size();
    /// Upright. Of an animation, the first frame.
    [[nodiscard]] QImage read();

private:
    PictureFile(QString path, FileKind kind, std::unique_ptr<QIODevice> device);

    QString m_path;
    std::unique_ptr<QIODevice> m_device;
    QImageReader m_reader;
};

}  // namespace cw
