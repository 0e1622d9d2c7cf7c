#include "core/media/png_decoding.h"

#include "core/base/size_limits.h"
#include "core/media/png_rows.h"

#include <QtEndian>

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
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

/// Undoes the filters of several rows at once. A pixel needs those to its left and above it, so with each row one pixel
/// behind the one before, the rows do not wait for each other and go through vector instructions side by side.
template <int Channels> class Unfilterer {
public:
    static constexpr int rows = 16;

    explicit Unfilterer(int width) : m_width(width), m_steps(width + rows + 1), m_above(width) {}

    /// `count` stored rows, at most `rows`. `pixels` may overlap them.
    bool unpack(const uchar* stored, int count, QRgb* pixels) {
        const int width = m_width;
        Masks masks{};
        const qsizetype length = qsizetype(width) * Channels + 1;
        for (int row = 0; row < count; ++row, stored += length) {
            if (*stored > Paeth) return false;
            std::fill_n(&masks[*stored][row * sizeof(QRgb)], sizeof(QRgb), 0xff);
            for (int x = 0; x < width - 1; ++x) at(row, x) = qFromUnaligned<quint32>(stored + 1 + x * Channels);
            std::memcpy(&at(row, width - 1), stored + length - Channels, Channels);
        }
        for (int x = 0; x < width; ++x) at(-1, x) = m_above[x];
        for (size_t step = 2; step < m_steps.size(); ++step)
            addGuesses(bytesOf(step - 2), bytesOf(step - 1), bytesOf(step) + sizeof(QRgb), masks);
        for (int x = 0; x < width; ++x) m_above[x] = at(count - 1, x);
        for (int row = 0; row < count; ++row, pixels += width) {
            for (int x = 0; x < width; ++x) pixels[x] = at(row, x);
            for (int x = 0; x < width; ++x) {
                const auto abgr = qFromLittleEndian(pixels[x]);
                const QRgb argb = (abgr & 0xff00ff00) | (abgr >> 16 & 0xff) | (abgr & 0xff) << 16;
                pixels[x] = Channels == 4 ? argb : argb | 0xff000000;
            }
        }
        return true;
    }

private:
    static constexpr size_t stepBytes = rows * sizeof(QRgb);
    using Masks = std::array<std::array<uchar, stepBytes>, Paeth + 1>;  // by filter, set for the rows that have it

    /// Places to the left of the picture stay 0, as PNG has it: all guesses from 0 are 0.
    quint32& at(int row, int x) { return m_steps[x + row + 2][row + 1]; }
    uchar* bytesOf(size_t step) { return reinterpret_cast<uchar*>(m_steps[step].data()); }

    static void addGuesses(const uchar* __restrict earlier, const uchar* __restrict last, uchar* __restrict now,
                           const Masks& masks) {
        for (size_t place = 0; place < stepBytes; ++place) {
            const uchar left = last[place + sizeof(QRgb)], above = last[place];
            const auto mean = uchar((left & above) + ((left ^ above) >> 1));
            now[place] += (left & masks[Sub][place]) | (above & masks[Up][place]) | (mean & masks[Average][place]) |
                          (paethGuess(left, above, earlier[place]) & masks[Paeth][place]);
        }
    }

    int m_width;
    std::vector<std::array<quint32, rows + 1>> m_steps;  // a pixel of each row, after one of the row above them
    std::vector<quint32> m_above;
};

template <int Channels> bool unpack(const uchar* stored, QSize size, QRgb* pixels) {
    Unfilterer<Channels> unfilterer(size.width());
    const qsizetype width = size.width();
    for (int y = 0; y < size.height(); y += unfilterer.rows)
        if (!unfilterer.unpack(stored + y * (width * Channels + 1), std::min(unfilterer.rows, size.height() - y),
                               pixels + y * width))
            return false;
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
