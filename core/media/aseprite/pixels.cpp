#include "core/media/aseprite/pixels.h"

#include "core/media/refusal.h"

#include <QFile>

#include <libdeflate.h>

#include <memory>

namespace cw::ase {
namespace {

QImage clearPicture(QSize size) {
    QImage picture(size, QImage::Format_ARGB32);
    if (picture.isNull()) throw std::bad_alloc();
    picture.fill(0);
    return picture;
}

std::span<QRgb> rowOf(QImage& picture, int y) {
    return {reinterpret_cast<QRgb*>(picture.scanLine(y)), size_t(picture.width())};
}

class Flattener {
public:
    Flattener(const Document& document, int frame)
        : m_document(document), m_frame(frame), m_page(document.frames.at(frame)), m_file(document.path) {
        if (!m_file.open(QIODevice::ReadOnly)) throw refusal::unreadable(document.path, m_file.errorString());
        for (auto cel = m_page.cels.begin(); cel != m_page.cels.end(); ++cel) {
            if (!document.layers[cel.key()].isShown || cel->size.isEmpty()) continue;
            for (int layer = cel.key(); layer >= 0;) {
                const int group = document.composesGroups ? document.layers[layer].group : -1;
                const int zIndex = layer == cel.key() ? cel->zIndex : 0;
                m_stacks[group][{document.layers[layer].order + zIndex, zIndex}] = layer;
                layer = group;
            }
        }
    }

    /// -1 is the whole sprite.
    QImage pictureOf(int group) {
        QImage canvas = clearPicture(m_document.size);
        for (const int index : m_stacks.value(group)) {
            const Layer& layer = m_document.layers[index];
            if (layer.kind != Layer::Kind::Group) {
                drawCel(canvas, layer, m_page.cels[index]);
                continue;
            }
            QImage inner = pictureOf(index);
            for (int y = 0; y < canvas.height(); ++y)
                blendRow(rowOf(canvas, y), rowOf(inner, y).data(), layer.blend, layer.opacity);
        }
        return canvas;
    }

private:
    /// Holds at least `length` bytes.
    QByteArray unpacked(const Block& block, qint64 length) {
        const QByteArray stored = m_file.seek(block.position) ? m_file.read(block.length) : QByteArray();
        if (stored.size() != block.length) throw refusal::cutOff(m_document.path);
        if (!block.isPacked) return stored;
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!decompressor) throw std::bad_alloc();
        QByteArray bytes(length, Qt::Uninitialized);
        if (libdeflate_zlib_decompress(decompressor.get(), stored.data(), stored.size(), bytes.data(), bytes.size(),
                                       nullptr) != LIBDEFLATE_SUCCESS)
            throw refusal::damagedAt(m_document.path, m_frame);
        return bytes;
    }

    [[nodiscard]] QRgb colourAt(const QByteArray& pixels, qint64 index, const Layer& layer) const {
        const auto* bytes = reinterpret_cast<const uchar*>(pixels.data()) + index * m_document.pixelBytes;
        if (m_document.pixelBytes == 4) return qRgba(bytes[0], bytes[1], bytes[2], bytes[3]);
        if (m_document.pixelBytes == 2) return qRgba(bytes[0], bytes[0], bytes[0], bytes[1]);
        return bytes[0] == m_document.clearIndex && !layer.isBackground ? 0 : m_page.palette[bytes[0]];
    }

    /// `colourOf` takes px from the cel's corner, and is asked only for those on the canvas.
    template <class Colours>
    static void drawArea(QImage& canvas, const Layer& layer, const Cel& cel, QSize size, Colours colourOf) {
        const QRect area = QRect(cel.place, size) & canvas.rect();
        std::vector<QRgb> row(area.width());
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = 0; x < area.width(); ++x) row[x] = colourOf(QPoint(area.left() + x, y) - cel.place);
            blendRow(rowOf(canvas, y).subspan(area.left(), area.width()), row.data(), layer.blend,
                     times(cel.opacity, layer.opacity));
        }
    }

    void drawCel(QImage& canvas, const Layer& layer, const Cel& cel) {
        if (layer.kind == Layer::Kind::Tilemap) return drawTiles(canvas, layer, cel);
        const qint64 width = cel.size.width();
        const QByteArray pixels = unpacked(cel.block, width * cel.size.height() * m_document.pixelBytes);
        drawArea(canvas, layer, cel, cel.size,
                 [&](QPoint at) { return colourAt(pixels, at.y() * width + at.x(), layer); });
    }

    void drawTiles(QImage& canvas, const Layer& layer, const Cel& cel) {
        const Tileset tileset = m_document.tilesets[layer.tileset];
        if (tileset.count == 0) return;
        const TileCoding& coding = cel.tiles;
        const qint64 width = tileset.tileSize.width(), height = tileset.tileSize.height(), columns = cel.size.width();
        const QByteArray pixels = unpacked(*tileset.block, width * height * tileset.count * m_document.pixelBytes);
        const QByteArray map = unpacked(cel.block, columns * cel.size.height() * coding.bytes);
        constexpr qint64 longest = 1 << 20;  // px; more than reaches from any cel's corner across any canvas
        const QSize size(int(std::min(longest, columns * width)), int(std::min(longest, cel.size.height() * height)));
        drawArea(canvas, layer, cel, size, [&](QPoint at) -> QRgb {
            const qint64 start = (at.y() / height * columns + at.x() / width) * coding.bytes;
            quint32 entry = 0;
            for (int place = 0; place < coding.bytes; ++place) entry |= quint32(uchar(map[start + place])) << 8 * place;
            const qint64 tile = entry & coding.number;
            qint64 x = at.x() % width, y = at.y() % height;
            if ((entry & coding.flipsX) != 0) x = width - 1 - x;
            if ((entry & coding.flipsY) != 0) y = height - 1 - y;
            if ((entry & coding.swapsAxes) != 0) std::swap(x, y);
            const bool isEmpty = tile >= tileset.count || (tile == 0 && tileset.startsEmpty);
            return isEmpty || x >= width || y >= height ? 0 : colourAt(pixels, (tile * height + y) * width + x, layer);
        });
    }

    const Document& m_document;
    int m_frame;
    const Page& m_page;
    QFile m_file;
    /// For each group, its layers from the bottom up. A cel's z-index moves it by that many layers, and breaks a tie.
    QMap<int, QMap<std::pair<int, int>, int>> m_stacks;
};

}  // namespace

QImage flattened(const Document& document, int frame) {
    return Flattener(document, frame).pictureOf(-1);
}

QByteArray packedPixels(const QImage& picture) {
    const QImage rgba = picture.convertToFormat(QImage::Format_RGBA8888);
    return packedPixels(std::span(rgba.constBits(), size_t(rgba.sizeInBytes())));
}

QByteArray packedPixels(std::span<const uchar> bytes) {
    constexpr int level = 1;  // the file is saved again by whoever polishes it, so speed counts most
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    QByteArray packed(qsizetype(libdeflate_zlib_compress_bound(compressor.get(), bytes.size())), Qt::Uninitialized);
    return packed.first(qsizetype(
        libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size())));
}

}  // namespace cw::ase
