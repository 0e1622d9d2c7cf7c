#pragma once

#include "core/media/file_kind.h"

#include <QFile>
#include <QImageReader>

namespace cw {

[[nodiscard]] bool isPictureKind(FileKind kind);

/// Qt's picture reader, held to the format that the content shows, silent, and with failures as Error.
class PictureFile {
public:
    PictureFile(const QString& path, FileKind kind);

    /// Upright, from the header alone.
    [[nodiscard]] QSize size();
    /// The picture, or an animation's next frame, upright.
    [[nodiscard]] QImage read();

private:
    QFile m_file;
    QImageReader m_reader;
};

}  // namespace cw
