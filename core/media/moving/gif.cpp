#include "core/media/colour_table.h"
#include "core/media/moving/gif_palette.h"
#include "core/media/moving/moving_picture.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

namespace cw {
namespace {

int appendTo(GifFileType* gif, const GifByteType* bytes, int count) {
    try {
        static_cast<QByteArray*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
        return count;
    } catch (const std::bad_alloc&) {
        return 0;  // nothing may be thrown through C
    }
}

struct GifDeleter {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    void operator()(ColorMapObject* map) const { GifFreeMapObject(map); }
};

class GifWriter {
public:
    explicit GifWriter(QString name) : m_name(std::move(name)), m_gif(EGifOpen(&m_bytes, appendTo, nullptr)) {
        if (!m_gif) throw std::bad_alloc();
        EGifSetGifVersion(m_gif.get(), true);
    }

    /// The first entry that is 0 stands for clear.
    void start(QSize size, std::span<const QRgb> colours) {
        if (const auto clear = std::ranges::find(colours, QRgb(0)); clear != colours.end())
            m_clearEntry = int(clear - colours.begin());
        constexpr int channelBits = 8;
        std::vector<GifColorType> table(std::bit_ceil(std::max<size_t>(colours.size(), 2)));
        std::ranges::transform(colours, table.begin(), [](QRgb colour) {
            return GifColorType{GifByteType(qRed(colour)), GifByteType(qGreen(colour)), GifByteType(qBlue(colour))};
        });
        const std::unique_ptr<ColorMapObject, GifDeleter> map(GifMakeMapObject(int(table.size()), table.data()));
        if (!map) throw std::bad_alloc();
        require(EGifPutScreenDesc(m_gif.get(), size.width(), size.height(), channelBits, std::max(0, m_clearEntry),
                                  map.get()));
    }

    /// A GIF plays once only if it has no such block: a count of 1 plays twice.
    void loopForEver() {
        constexpr QByteArrayView application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> noCount{1, 0, 0};
        require(EGifPutExtensionLeader(m_gif.get(), APPLICATION_EXT_FUNC_CODE));
        require(EGifPutExtensionBlock(m_gif.get(), int(application.size()), application.data()));
        require(EGifPutExtensionBlock(m_gif.get(), int(noCount.size()), noCount.data()));
        require(EGifPutExtensionTrailer(m_gif.get()));
    }

    void add(std::vector<uchar> entries, QSize size, int delay) {
        const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, delay, m_clearEntry};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        require(EGifPutExtension(m_gif.get(), GRAPHICS_EXT_FUNC_CODE, int(block.size()), block.data()));
        require(EGifPutImageDesc(m_gif.get(), 0, 0, size.width(), size.height(), false, nullptr));
        require(EGifPutLine(m_gif.get(), entries.data(), int(entries.size())));
    }

    [[nodiscard]] QByteArray finish() {
        m_gif.reset();
        return m_bytes;
    }

private:
    void require(int outcome) const {
        if (outcome != GIF_OK) throw encodingFailed(m_name, "GIF", GifErrorString(m_gif->Error));
    }

    QString m_name;
    int m_clearEntry = NO_TRANSPARENT_COLOR;
    QByteArray m_bytes;
    std::unique_ptr<GifFileType, GifDeleter> m_gif;
};

template <class Indexer>
QByteArray gifOf(const MovingPicture& moving, std::span<const QRgb> colours, Indexer entriesOf, const Job& job) {
    const QSize size = moving.pictures.first().size();
    GifWriter writer(moving.name);
    writer.start(size, colours);
    if (moving.loops) writer.loopForEver();
    for (qsizetype index = 0; index < moving.pictures.size(); ++index) {
        job.checkpoint(double(index) / double(moving.pictures.size()));
        writer.add(entriesOf(moving.pictures[index]), size, moving.delays[index]);
    }
    return writer.finish();
}

}  // namespace

QByteArray encodeGif(const MovingPicture& moving, const Job& job) {
    const auto table = moving.palette ? ColourTable::of(moving.pictures, *moving.palette) : std::nullopt;
    if (table && table->isHard())
        return gifOf(moving, table->entries(), [&](const QImage& picture) { return table->indicesOf(picture); }, job);
    const GifPalette palette(moving.pictures, job.part(0, 0.5));
    const auto entriesOf = [&](const QImage& picture) { return palette.entriesOf(picture); };
    return gifOf(moving, palette.colours(), entriesOf, job.part(0.5, 1));
}

}  // namespace cw
