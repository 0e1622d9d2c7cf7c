#include "core/recipe/proxies.h"

#include "core/recipe/study.h"

#include <QBuffer>

namespace cw {
namespace {

// Bytes for the whole clip.
constexpr double jpegBudget = 128 << 20, thumbnailBudget = 24 << 20, cutoutBudget = 128 << 20;
constexpr double mostJpegPixels = 960 * 540;  // decodes in 3 ms
constexpr double jpegBytesPerPixel = 0.2;     // of a busy scene
constexpr int jpegQuality = 80;
constexpr double mostThumbnailPixels = 128 * 128;
constexpr double mostConvertedPixels = 2048 * 1152;  // more cannot be turned to RGB between two paints

double pixelsOf(QSize size) {
    return double(size.width()) * size.height();
}

/// The least power of two that shrinks `size` to `mostPixels`.
int factorFor(QSize size, double mostPixels) {
    int factor = 1;
    while (pixelsOf(size) > mostPixels * factor * factor && std::min(size.width(), size.height()) >= 2 * factor)
        factor *= 2;
    return factor;
}

/// Hands `pass` the frames from `first` to the end, and then those before.
template <class Pass> void goRound(int first, int count, const Job& job, Pass pass) {
    const double turn = 1 - double(first) / count;
    pass(sampleOf({first, count}, count), job.part(0, turn));
    pass(sampleOf({0, first}, count), job.part(turn, 1));
}

}  // namespace

Proxies::Proxies(std::shared_ptr<const Clip> clip)
    : m_clip(std::move(clip)),
      m_jpegFactor(
          factorFor(m_clip->size(), std::min(mostJpegPixels, jpegBudget / jpegBytesPerPixel / m_clip->frameCount()))),
      m_thumbnailFactor(factorFor(
          m_clip->size(), std::min(mostThumbnailPixels, thumbnailBudget / sizeof(QRgb) / m_clip->frameCount()))),
      m_entries(m_clip->frameCount()) {}

void Proxies::addSource(int number, const Frame& frame) {
    QByteArray jpeg;
    if (!m_clip->fitsCache() && !frame.hasAlpha()) {
        QBuffer buffer(&jpeg);
        frame.shrunk(m_jpegFactor).save(&buffer, "JPEG", jpegQuality);
        jpeg.squeeze();
    }
    const QImage thumbnail = frame.shrunk(m_thumbnailFactor);
    const std::scoped_lock lock(m_mutex);
    m_entries[number].jpeg = jpeg;
    m_entries[number].thumbnail = thumbnail;
}

void Proxies::fill(const Cutouts* cutouts, int first, const Job& job) {
    constexpr double sourceShare = 0.2;  // of the time
    const int count = m_clip->frameCount();
    // The sources first, which are quick, so that the whole clip can be scrubbed long before it is cut out.
    goRound(first, count, job.part(0, sourceShare), [&](std::vector<int> numbers, const Job& share) {
        std::erase_if(numbers, [&](int number) { return !thumbnail(number).isNull(); });
        m_clip->forEachFrame(numbers, share, [&](int place, const Frame& frame) { addSource(numbers[place], frame); });
    });
    if (!cutouts) return;
    goRound(first, count, job.part(sourceShare, 1), [&](const std::vector<int>& numbers, const Job& share) {
        cutouts->forEach(numbers, share, [&](int place, const Patch& cutout) {
            Still still{cutout, factorFor(cutout.picture.size(), cutoutBudget / sizeof(QRgb) / count)};
            if (still.factor > 1) still.patch.picture = Frame(cutout.picture).shrunk(still.factor);
            const std::scoped_lock lock(m_mutex);
            m_entries[numbers[place]].cutout = still;
        });
    });
}

Proxies::Entry Proxies::entry(int frame) const {
    const std::scoped_lock lock(m_mutex);
    return m_entries.at(frame);
}

Still Proxies::source(int frame) const {
    if (const std::optional<Frame> decoded = m_clip->cachedFrame(frame)) {
        const int factor = factorFor(decoded->size(), mostConvertedPixels);
        return {{decoded->shrunk(factor), {}}, factor, factor == 1};
    }
    const Entry kept = entry(frame);
    if (!kept.jpeg.isEmpty()) return {{QImage::fromData(kept.jpeg, "JPEG"), {}}, m_jpegFactor};
    return kept.cutout ? *kept.cutout : Still{{kept.thumbnail, {}}, m_thumbnailFactor};
}

std::optional<Still> Proxies::cutout(int frame) const {
    return entry(frame).cutout;
}

QImage Proxies::thumbnail(int frame) const {
    return entry(frame).thumbnail;
}

}  // namespace cw
