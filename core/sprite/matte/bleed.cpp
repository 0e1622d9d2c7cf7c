#include "core/sprite/matte/bleed.h"

#include "core/sprite/matte/despill.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// 0 for a colour with none of the key's hue, and 255 for the key itself.
cv::Mat1b keyness(const Plate& plate) {
    constexpr int hueCost = 11;  // sixteenths, for chroma across the key's: red is far from magenta by this measure
    const Ycc key = colourAt(plate.backdrop, {plate.size().width / 2, plate.size().height / 2}).chroma();
    // In 16-bit fixed point, so that eight pixels go at once. No key is dull enough for this to overflow.
    constexpr int unit = 8;
    const Ycc axis = key * (255 * unit / std::max(key.dot(key), 300.F));
    const auto alongCr = std::int16_t(std::lround(axis.cr)), alongCb = std::int16_t(std::lround(axis.cb));
    const auto acrossCr = std::int16_t(alongCb * hueCost / 16), acrossCb = std::int16_t(-alongCr * hueCost / 16);
    cv::Mat1b result(plate.size());
    const int width = result.cols;
    for (int y = 0; y < result.rows; ++y) {
        const uchar *reds = plate.colour[1][y], *blues = plate.colour[2][y];
        uchar* __restrict out = result[y];
        for (int x = 0; x < width; ++x) {
            const auto cr = std::int16_t(reds[x] - 128), cb = std::int16_t(blues[x] - 128);
            const auto along = std::int16_t(cr * alongCr + cb * alongCb),
                       across = std::int16_t(cr * acrossCr + cb * acrossCb);
            const auto level = std::int16_t(along - std::max(across, std::int16_t(-across)));
            out[x] = uchar(std::clamp(level, std::int16_t(0), std::int16_t(255 * unit)) / unit);
        }
    }
    return result;
}

/// The keyness that the figure's own colours reach; 255 if it is too thin to tell.
float ownKeyness(const cv::Mat1b& key, const cv::Mat1b& depth) {
    constexpr int stride = 3;
    constexpr double ownShare = 0.985;  // the rest may be trapped backdrop
    std::vector<uchar> inside;
    for (int y = 0; y < key.rows; y += stride)
        for (int x = 0; x < key.cols; x += stride)
            if (depth(y, x) >= deepestSpill) inside.push_back(key(y, x));
    return inside.empty() ? 255.F : float(quantile(inside, ownShare));
}

/// An enclosed patch of the key's hue may be a gem or an eye, unless it is close to the key itself.
bool showsBackdrop(const Plate& plate, const Region& region, const cv::Mat1b& key, const cv::Mat1b& depth) {
    constexpr int leastKeyness = 120, mostDistance = 70;
    bool shows = false;
    region.forEachPixel([&](cv::Point at) {
        shows |= depth(at) <= 2 || (key(at) >= leastKeyness && plate.distance(at) < mostDistance);
    });
    return shows;
}

}  // namespace

void unmixKeyBleed(const Plate& plate, const cv::Mat1b& depth, cv::Mat4b& cutout) {
    constexpr float margin = 30;    // keyness; spill alone adds this much
    constexpr float mostOwn = 170;  // likewise; a figure nearer to the key than this leaves nothing to go by
    constexpr float gain = 1.1F;    // most of a figure lies below its own limit
    const cv::Mat1b key = keyness(plate);
    const float own = ownKeyness(key, depth);
    if (own > mostOwn) return;
    for (const Region& region : regionsOf((key > own + margin) & (depth > 0), Joins::SidesAndCorners)) {
        if (!showsBackdrop(plate, region, key, depth)) continue;
        region.forEachPixel([&](cv::Point at) {
            const float byKey = 1 - gain * (float(key(at)) - own) / (255 - own);
            if (255 * byKey >= float(cutout(at)[3])) return;
            const Ycc delta = plate.deltaAt(at), backdrop = colourAt(plate.backdrop, at);
            // No less than the alpha at which the unmixed colour would leave the RGB cube.
            const float alpha = std::max(byKey, delta.length() / reachInGamut(backdrop, delta.unit()));
            if (255 * alpha < float(cutout(at)[3]))
                cutout(at) = (backdrop + delta * (1 / std::max(alpha, 0.02F))).bgra(alpha);
        });
    }
}

}  // namespace cw
