#include "core/sprite/still/key_colour.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

#include <QColor>

#include <opencv2/imgproc.hpp>

#include <map>

namespace cw {
namespace {

cv::Vec3f labOf(QRgb colour, float gain = 1) {
    const auto linear = [&](int level) { return std::pow(gain * float(level) / 255, 2.2F); };
    const cv::Matx33f toXyz(0.434F, 0.376F, 0.19F, 0.213F, 0.715F, 0.072F, 0.018F, 0.109F, 0.873F);  // over white's
    cv::Vec3f xyz = toXyz * cv::Vec3f(linear(qRed(colour)), linear(qGreen(colour)), linear(qBlue(colour)));
    for (float& value : xyz.val) value = value > 0.008856F ? std::cbrt(value) : 7.787F * value + 16.F / 116;
    return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

}  // namespace

const QList<KeyColour>& keyColours() {
    static const QList<KeyColour> keys{{0xff00ff00, "green", QT_TRANSLATE_NOOP("Options", "Green")},
                                       {0xffff00ff, "magenta", QT_TRANSLATE_NOOP("Options", "Magenta")},
                                       {0xff0040ff, "blue", QT_TRANSLATE_NOOP("Options", "Blue")},
                                       {0xff00ffff, "cyan", QT_TRANSLATE_NOOP("Options", "Cyan")},
                                       {0xffffff00, "yellow", QT_TRANSLATE_NOOP("Options", "Yellow")}};
    return keys;
}

KeyColour blackKey() {
    return {0xff000000, "black", QT_TRANSLATE_NOOP("Options", "Black")};
}

QString keyNameOf(QRgb key) {
    constexpr int leastChroma = 40, darkest = 50, lightest = 215;  // levels
    const auto [low, high] = std::minmax({qRed(key), qGreen(key), qBlue(key)});
    if (high - low < leastChroma) return high < darkest ? "black" : low > lightest ? "white" : "grey";
    constexpr std::array byHue{"red",  "orange", "yellow", "green",  "green",   "green",
                               "cyan", "blue",   "blue",   "purple", "magenta", "pink"};
    constexpr int step = 360 / byHue.size();
    return byHue.at((QColor(key).hsvHue() + step / 2) / step % byHue.size());
}

Colouring::Colouring(const QImage& cutout) {
    constexpr int leastAlpha = 128, largeSide = 128;
    constexpr int partsInFigure = 4000;  // an iris is about this part of a figure; less is noise
    constexpr QRgb coarse = 0xfff8f8f8, halfStep = 0x040404;
    const cv::Mat4b pixels = matView(cutout);
    const cv::Mat1b solid = alphaOf(pixels) >= leastAlpha;
    // The outline of a large picture may be tinted by its old backdrop. In a small one every pixel is meant.
    const cv::Mat1b inner = std::max(pixels.cols, pixels.rows) > largeSide ? shrunk(solid, 1) : solid;
    std::map<QRgb, int> counts;
    forEachSetPixel(inner, [&](cv::Point at) { ++counts[(cutout.pixel(at.x, at.y) & coarse) | halfStep]; });
    for (const auto& [colour, count] : counts) {
        m_colours.append(colour);
        m_counts.append(count);
    }
    m_leastPart = std::max(1, cv::countNonZero(inner) / partsInFigure);
}

float Colouring::distanceTo(QRgb key) const {
    // Models dull a backdrop and cast shadows on it, and the matte takes those shades as backdrop too.
    const std::array shades{labOf(key), labOf(key, 0.85F), labOf(key, 0.7F), labOf(key, 0.55F), labOf(key, 0.4F)};
    std::vector<std::pair<float, int>> parts;
    for (int index = 0; index < m_colours.size(); ++index) {
        const cv::Vec3f colour = labOf(m_colours[index]);
        double nearest = std::numeric_limits<float>::max();
        for (const cv::Vec3f& shade : shades) nearest = std::min(nearest, cv::norm(colour - shade));
        parts.emplace_back(float(nearest), m_counts[index]);
    }
    std::ranges::sort(parts);
    int seen = 0;
    for (const auto& [distance, count] : parts) {
        seen += count;
        if (seen >= m_leastPart) return distance;
    }
    return std::numeric_limits<float>::max();
}

bool Colouring::holds(QRgb key) const {
    constexpr float alike = 12;  // CIELAB; compression moves a small part's colour about this far
    return distanceTo(key) < alike;
}

QRgb Colouring::bestKey() const {
    constexpr float wellClear = 35;  // CIELAB; another hue, and not a duller tone of the same one
    constexpr float perRank = 3;     // by which a less usual key must be clearer
    QRgb best = 0;
    float most = std::numeric_limits<float>::lowest(), handicap = 0;
    for (const KeyColour& key : keyColours()) {
        const float merit = std::min(distanceTo(key.rgb), wellClear) - handicap;
        if (merit > most) std::tie(best, most) = std::pair(key.rgb, merit);
        handicap += perRank;
    }
    return best;
}

}  // namespace cw
