#include "core/media/picture_file.h"

#include "core/base/size_limits.h"
#include "core/media/png_decoding.h"
#include "core/media/refusal.h"

#include <QBuffer>
#include <QColorSpace>
#include <QFile>
#include <QScopedValueRollback>

#include <atomic>
#include <mutex>

namespace cw {
namespace {

thread_local bool readingPicture = false;
std::atomic<QtMessageHandler> earlierHandler = nullptr;

/// Qt's codecs log remarks on colour profiles and stray bytes that mean nothing to an artist.
void dropCodecRemarks(QtMsgType type, const QMessageLogContext& context, const QString& text) {
    const QtMessageHandler next = earlierHandler;
    if (next && (!readingPicture || type == QtFatalMsg)) next(type, context, text);
}

void prepareQt() {
    constexpr int deepestPixel = 8;  // bytes, at 16 bits a channel
    constexpr int largestPicture = limits::pictureSide / 1024 * (limits::pictureSide / 1024) * deepestPixel;  // MiB
    QImageReader::setAllocationLimit(largestPicture);
    earlierHandler = qInstallMessageHandler(dropCodecRemarks);
}

QByteArray qtFormatOf(FileKind kind) {
    switch (kind) {
    case FileKind::Png:
        return "png";
    case FileKind::Jpeg:
        return "jpeg";
    case FileKind::Webp:
        return "webp";
    case FileKind::Gif:
        return "gif";
    case FileKind::Bmp:
        return "bmp";
    default:
        return {};
    }
}

std::unique_ptr<QIODevice> bufferOf(const QByteArray& content) {
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(content);
    return buffer;
}

}  // namespace

bool isPictureKind(FileKind kind) {
    return !qtFormatOf(kind).isEmpty();
}

PictureFile::PictureFile(const QString& path, FileKind kind) : PictureFile(path, kind, std::make_unique<QFile>(path)) {}

PictureFile::PictureFile(const QString& path, FileKind kind, const QByteArray& content)
    : PictureFile(path, kind, bufferOf(content)) {}

PictureFile::PictureFile(QString path, FileKind kind, std::unique_ptr<QIODevice> device)
    : m_path(std::move(path)), m_device(std::move(device)), m_reader(m_device.get(), qtFormatOf(kind)) {
    static std::once_flag prepared;
    std::call_once(prepared, prepareQt);
    if (!m_device->open(QIODevice::ReadOnly)) throw refusal::unreadable(m_path, m_device->errorString());
    m_reader.setAutoDetectImageFormat(false);
    m_reader.setAutoTransform(true);
}

QSize PictureFile::size() {
    const QScopedValueRollback quiet(readingPicture, true);
    const QSize stored = m_reader.size();
    if (m_reader.error() == QImageReader::UnsupportedFormatError)
        throw refusal::unreadable(m_path, m_reader.errorString());
    if (stored.isEmpty()) throw refusal::damaged(m_path);
    return m_reader.transformation().testFlag(QImageIOHandler::TransformationRotate90) ? stored.transposed() : stored;
}

QImage PictureFile::read() {
    if (auto* file = qobject_cast<QFile*>(m_device.get()); file && m_reader.format() == "png")
        if (const uchar* mapped = file->map(0, file->size()))
            if (QImage quick = png::decodedQuickly({mapped, qsizetype(file->size())}); !quick.isNull()) return quick;
    const QScopedValueRollback quiet(readingPicture, true);
    QImage picture = m_reader.read();
    if (picture.isNull()) throw refusal::damaged(m_path);
    picture.setColorSpace({});  // the numbers are taken as sRGB, so that a palette's colours come through unchanged
    return picture;
}

}  // namespace cw
