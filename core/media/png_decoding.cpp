#include "core/media/png_decoding.h"

#include "core/base/size_limits.h"
#include "core/media/png_rows.h"

#include <QtEndian>

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

namespace cw::png {
namespace {

struct Stored {
    QSize size{};
    int channels = 0;
    QByteArray stream{};
};

std::optional<Stored> storedIn(QByteArrayView file) {
    constexpr qsizetype signatureBytes = 8, framing = 12, headerBytes = 13;
    constexpr QByteArrayView rgb("\x08\x02\0\0\0", 5), rgba("\x08\x06\0\0\0", 5);
    Stored stored;
    stored.stream.reserve(file.size());
    for (qsizetype at = signatureBytes; at + framing <= file.size();) {
        const qsizetype length = qFromBigEndian<quint32>(file.data() + at);
        if (length > file.size() - at - framing) break;
        const QByteArray type = file.sliced(at + 4, 4).toByteArray();
        const QByteArrayView content = file.sliced(at + 8, length);
        if (at == signatureBytes) {
            if (type != "IHDR" || length != headerBytes || !(content.endsWith(rgb) || content.endsWith(rgba))) break;
            stored.size = {qFromBigEndian<qint32>(content.data()), qFromBigEndian<qint32>(content.data() + 4)};
            stored.channels = content.endsWith(rgb) ? 3 : 4;
        }
        if (type == "tRNS" || type == "eXIf") break;  // a key colour, and perhaps a turn
        if (type == "IDAT") stored.stream += content;
        if (type == "IEND") return stored;
        at += framing + length;
    }
    return std::nullopt;
}

/// Paeth's guess by masks, since a branch on noisy pixels is mispredicted half the time.
inline int nearestToPlane(int left, int above, int corner) {
    const int low = std::min(left, above), high = std::max(left, above), turn = 3 * corner - left - above;
    const int unlessHigh = corner ^ ((corner ^ low) & -int(turn >= high));
    return unlessHigh ^ ((unlessHigh ^ high) & -int(turn <= low));
}

template <int Channels, class Guess>
void addGuesses(const uchar* filtered, const uchar* above, uchar* __restrict row, qsizetype length, Guess guess) {
    std::array<int, Channels> left{}, corner{};
    for (qsizetype at = 0; at < length; at += Channels)
        for (int channel = 0; channel < Channels; ++channel) {
            const int over = above[at + channel];
            row[at + channel] = uchar(filtered[at + channel] + guess(left[channel], over, corner[channel]));
            left[channel] = row[at + channel];
            corner[channel] = over;
        }
}

template <int Channels> void unfilter(const uchar* stored, const uchar* above, uchar* row, qsizetype length) {
    const uchar* filtered = stored + 1;
    switch (*stored) {
    case Sub:
        addGuesses<Channels>(filtered, above, row, length, [](int left, int, int) { return left; });
        break;
    case Up:
        std::transform(filtered, filtered + length, above, row, std::plus<uchar>());
        break;
    case Average:
        addGuesses<Channels>(filtered, above, row, length, [](int left, int over, int) { return (left + over) >> 1; });
        break;
    case Paeth:
        addGuesses<Channels>(filtered, above, row, length,
                             [](int left, int over, int corner) { return nearestToPlane(left, over, corner); });
        break;
    default:
        std::copy_n(filtered, length, row);
    }
}

/// `pixels` may overlap the stored rows that have been read.
template <int Channels> bool unpack(const uchar* stored, QSize size, QRgb* pixels) {
    const qsizetype width = size.width(), length = width * Channels;
    std::vector<uchar> above(length + 1), row(length + 1);  // the last pixel is read as four bytes too
    for (int y = 0; y < size.height(); ++y, stored += length + 1, pixels += width) {
        if (*stored > Paeth) return false;
        unfilter<Channels>(stored, above.data(), row.data(), length);
        const uchar* levels = row.data();
        for (qsizetype x = 0; x < width; ++x) {
            const auto abgr = qFromLittleEndian<quint32>(levels + x * Channels);
            const QRgb argb = (abgr & 0xff00ff00) | (abgr >> 16 & 0xff) | (abgr & 0xff) << 16;
            pixels[x] = Channels == 4 ? argb : argb | 0xff000000;
        }
        row.swap(above);
    }
    return true;
}

}  // namespace

QImage decodedQuickly(QByteArrayView file) {
    const std::optional<Stored> stored = storedIn(file);
    if (!stored) return {};
    const auto& [size, channels, stream] = *stored;
    if (size.isEmpty() || std::max(size.width(), size.height()) > limits::pictureSide) return {};

    // The rows are inflated into the end of the picture's own memory, and the pixels never catch up with them.
    const size_t rowsBytes = (size_t(size.width()) * channels + 1) * size.height();
    const size_t allBytes = (size_t(size.width()) * sizeof(QRgb) + 1) * size.height();
    std::unique_ptr<uchar, decltype(&std::free)> memory(static_cast<uchar*>(std::malloc(allBytes)), std::free);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!memory || !inflater) return {};
    uchar* rows = memory.get() + allBytes - rowsBytes;
    if (libdeflate_zlib_decompress(inflater.get(), stream.constData(), stream.size(), rows, rowsBytes, nullptr) !=
        LIBDEFLATE_SUCCESS)
        return {};
    auto* pixels = reinterpret_cast<QRgb*>(memory.get());
    if (!(channels == 3 ? unpack<3>(rows, size, pixels) : unpack<4>(rows, size, pixels))) return {};
    uchar* owned = memory.release();
    return {owned,     size.width(), size.height(), channels == 3 ? QImage::Format_RGB32 : QImage::Format_ARGB32,
            std::free, owned};
}

}  // namespace cw::png
