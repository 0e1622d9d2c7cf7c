#include "core/base/parallel.h"
#include "core/media/moving/moving_picture.h"
#include "core/media/png_chunks.h"
#include "core/media/png_rows.h"

namespace cw {
namespace {

using png::bigEndian;

QByteArray frameControl(quint32 sequence, QSize size, int delay) {
    const QByteArray atCorner(8, '\0'), staysAndReplaces(2, '\0');
    return bigEndian(sequence) + bigEndian<quint32>(size.width()) + bigEndian<quint32>(size.height()) + atCorner +
           bigEndian(quint16(delay)) + bigEndian(quint16(apngDelays.unitsPerSecond)) + staysAndReplaces;
}

}  // namespace

QByteArray encodeApng(const MovingPicture& moving, const Job& job) {
    const QSize size = moving.pictures.first().size();
    const int count = int(moving.pictures.size());
    std::vector<QByteArray> streams(count);
    const auto table = moving.palette ? ColourTable::of(moving.pictures, *moving.palette) : std::nullopt;
    parallelFor(count, job, [&](int index) {
        const QImage& picture = moving.pictures[index];
        streams[index] =
            table ? png::compressIndexed(picture, *table, PngEffort::Small) : png::compressSmall(picture, {}, size);
    });

    QByteArray file = table ? png::startOfIndexedFile(size, table->entries(), 0) : png::startOfFile(size, 0);
    png::appendChunk(file, "acTL", bigEndian<quint32>(count) + bigEndian<quint32>(moving.loops ? 0 : 1));
    quint32 sequence = 0;
    for (int index = 0; index < count; ++index) {
        png::appendChunk(file, "fcTL", frameControl(sequence++, size, moving.delays[index]));
        if (index == 0)
            png::appendChunk(file, "IDAT", streams[index]);
        else
            png::appendChunk(file, "fdAT", bigEndian(sequence++) + streams[index]);
    }
    png::appendChunk(file, "IEND", {});
    return file;
}

}  // namespace cw
