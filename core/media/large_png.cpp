#include "core/media/large_png.h"

#include "core/base/parallel.h"
#include "core/media/png_chunks.h"
#include "core/media/png_rows.h"
#include "core/media/run_deflate.h"

#include <QScopeGuard>

#include <libdeflate.h>
#include <zlib.h>

#include <atomic>
#include <cmath>
#include <numbers>
#include <utility>

namespace cw {
namespace {

/// Bands that are deflated apart make one stream if each ends on a flush, which zlib offers and libdeflate does not.
QByteArray deflateBand(std::vector<uchar> rows, png::Filter filter, bool isLast) {
    // The differences of shaded art repeat only as runs of zeros, so a search for more is time lost.
    if (filter == png::Paeth) return deflateZeroRuns(rows, isLast);
    constexpr int level = 3, rawWindow = -MAX_WBITS, usualMemory = 8;
    constexpr int flushBytes = 16;  // deflateBound() leaves them out
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, rawWindow, usualMemory, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const auto release = qScopeGuard([&] { deflateEnd(&stream); });
    QByteArray packed(qsizetype(deflateBound(&stream, uLong(rows.size())) + flushBytes), Qt::Uninitialized);
    stream.next_in = rows.data();
    stream.avail_in = uInt(rows.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = uInt(packed.size());
    deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH);
    packed.chop(stream.avail_out);
    return packed;
}

/// Pixel art packs best as it is and shaded art as differences, so both are tried on a few rows.
png::Filter betterFilter(const QImage& argb, const Job& job) {
    constexpr int sampleRows = 4, rowsForEachSample = 256;
    std::atomic<qsizetype> saving = 0;
    parallelFor(1 + argb.height() / rowsForEachSample, job, [&](int sample) {
        // No grid's pitch falls into step with the golden ratio.
        const int first = int(std::fmod(0.5 + sample * std::numbers::phi, 1) * argb.height());
        const auto sizeWith = [&](png::Filter filter) {
            return deflateBand(png::filteredRows(argb, filter, first, sampleRows), filter, false).size();
        };
        saving += sizeWith(png::None) - sizeWith(png::Paeth);
    });
    return saving > 0 ? png::Paeth : png::None;
}

struct Band {
    QByteArray chunk;
    uLong adler = 0;
    z_off_t length = 0;  ///< before deflating
};

}  // namespace

QByteArray encodeLargePng(const QImage& picture, const Job& job) {
    constexpr qsizetype bandBytes = 1 << 19;  // they stay in a core's cache
    const QImage argb = picture.convertToFormat(QImage::Format_ARGB32);
    const png::Filter filter = betterFilter(argb, job.part(0, 0));
    const int bandRows = int(1 + bandBytes / argb.bytesPerLine()), count = (argb.height() + bandRows - 1) / bandRows;
    std::vector<Band> bands(count);
    parallelFor(count, job, [&](int index) {
        std::vector<uchar> rows = png::filteredRows(argb, filter, index * bandRows, bandRows);
        bands[index] = {{}, libdeflate_adler32(1, rows.data(), rows.size()), z_off_t(rows.size())};
        QByteArray packed = deflateBand(std::move(rows), filter, index == count - 1);
        if (index == 0) packed.prepend("\x78\x01");  // zlib's header
        png::appendChunk(bands[index].chunk, "IDAT", packed);
    });

    qsizetype size = 0;
    for (const Band& band : bands) size += band.chunk.size();
    QByteArray file = png::startOfFile(argb.size(), size);
    uLong adler = 1;
    for (Band& band : bands) {
        file.append(std::exchange(band.chunk, {}));
        adler = adler32_combine(adler, band.adler, band.length);
    }
    png::appendChunk(file, "IDAT", png::bigEndian(quint32(adler)));
    png::appendChunk(file, "IEND", {});
    return file;
}

}  // namespace cw
