#include "core/render/raster/mip_map.h"

#include "core/base/wide.h"

#include <span>

namespace cw::raster {
namespace {

constexpr QRgb alphaBits = 0xff000000;

bool isOpaque(const QImage& picture) {
    QRgb inAll = alphaBits;
    for (const QRgb texel : std::span(reinterpret_cast<const QRgb*>(picture.constBits()), picture.sizeInBytes() / 4))
        inAll &= texel;
    return inAll == alphaBits;
}

QVector4D straight(QVector4D value) {
    return value.w() > 0 ? QVector4D(value.toVector3D() * (1 / value.w()), value.w()) : QVector4D();
}

/// A texel with 16 bits for each channel, so that one product weighs all four.
using Spread = std::uint64_t;
constexpr Spread lowBytes = 0x00ff00ff00ff00ff;

Spread spreadOut(QRgb texel) {
    return (texel | Spread(texel) << 24) & lowBytes;
}

Spread mixOf(Spread one, Spread other, float share) {
    constexpr Spread halves = 0x0080008000800080;
    const auto weight = Spread(int(share * 256));
    return (one * (256 - weight) + other * weight + halves) >> 8 & lowBytes;
}

/// From 0 to 1, whatever the file holds.
float repeated(float place) {
    constexpr float farthest = 1 << 22;  // beyond it a float has no fraction left
    if (!(std::abs(place) < farthest)) return 0;
    const float fraction = place - float(int(place));
    return fraction < 0 ? fraction + 1 : fraction;
}

float within(float place, TextureSampling::Edge edge) {
    if (edge == TextureSampling::Edge::Repeat) return repeated(place);
    if (edge == TextureSampling::Edge::Mirror) return 1 - std::abs(2 * repeated(place / 2) - 1);
    return place > 0 ? std::min(place, 1.F) : 0;
}

/// The texels on either side of the border that has `border` texels before it.
std::pair<int, int> astride(int border, int count, TextureSampling::Edge edge) {
    if (border > 0 && border < count) return {border - 1, border};
    if (edge == TextureSampling::Edge::Repeat) return {count - 1, 0};
    return border > 0 ? std::pair(count - 1, count - 1) : std::pair(0, 0);
}

}  // namespace

MipMap::MipMap(const QImage& picture, Kind kind, TextureSampling sampling)
    : m_kind(kind), m_sampling(sampling), m_log2Area(std::log2(float(picture.width()) * float(picture.height()))) {
    add(picture.format() == QImage::Format_RGB32 ? picture : picture.convertToFormat(QImage::Format_ARGB32));
    if (kind == Kind::ColourAndAlpha && isOpaque(m_levels.front().picture)) m_kind = Kind::Colour;
    while (m_levels.back().width > 1 || m_levels.back().height > 1) add(halved(m_levels.back()));
}

void MipMap::add(QImage picture) {
    if (picture.isNull()) throw std::bad_alloc();
    const auto* texels = reinterpret_cast<const QRgb*>(picture.constBits());
    const QSize size = picture.size();
    m_levels.push_back({std::move(picture), texels, size.width(), size.height()});
}

inline QVector4D MipMap::valueOf(QRgb texel) const {
    if (m_kind == Kind::Numbers)
        return QVector4D(float(qRed(texel)), float(qGreen(texel)), float(qBlue(texel)), 255) * (1.F / 255);
    const QVector4D value = m_light->of(texel), opaque(value.toVector3D(), 1);
    return m_kind == Kind::Colour ? opaque : opaque * value.w();
}

QImage MipMap::halved(const Level& level) const {
    const int width = (level.width + 1) / 2, height = (level.height + 1) / 2;
    QImage half(width, height, QImage::Format_ARGB32);
    if (half.isNull()) return half;
    for (int y = 0; y < height; ++y) {
        const QRgb* upper = level.texels + qsizetype(2 * y) * level.width;
        const QRgb* lower = level.texels + qsizetype(std::min(2 * y + 1, level.height - 1)) * level.width;
        auto* row = reinterpret_cast<QRgb*>(half.scanLine(y));
        for (int x = 0; x < width; ++x) {
            const int left = 2 * x, right = std::min(left + 1, level.width - 1);
            row[x] = upper[left];
            if (upper[right] == row[x] && lower[left] == row[x] && lower[right] == row[x]) continue;
            QVector4D mean =
                (valueOf(upper[left]) + valueOf(upper[right]) + valueOf(lower[left]) + valueOf(lower[right])) * 0.25F;
            if (!isSolid()) mean = straight(mean);
            const auto numberOf = [&](int axis) { return LinearLight::stepOf(mean[axis], 255); };
            row[x] = m_kind == Kind::Numbers ? qRgb(numberOf(0), numberOf(1), numberOf(2))
                                             : m_light->encoded(mean.toVector3D(), mean.w());
        }
    }
    return half;
}

inline QVector4D MipMap::blendedAt(const Level& level, QVector2D uv) const {
    // Counted from the texel before the first, so that nothing is negative.
    const float x = uv.x() * float(level.width) + 0.5F, y = uv.y() * float(level.height) + 0.5F;
    const int column = int(x), row = int(y);
    const auto [left, right] = astride(column, level.width, m_sampling.across);
    const auto [above, below] = astride(row, level.height, m_sampling.down);
    const QRgb* upper = level.texels + qsizetype(above) * level.width;
    const QRgb* lower = level.texels + qsizetype(below) * level.width;
    const float across = x - float(column), down = y - float(row);
    // Much of a stylised texture is one flat colour.
    if (const QRgb any = upper[left]; ((upper[right] ^ any) | (lower[left] ^ any) | (lower[right] ^ any)) == 0)
        return valueOf(any);
    if (isSolid()) {
        // Neighbours are mixed as they are stored, which takes a third of the time and hardly shows.
        const Spread mix = mixOf(mixOf(spreadOut(upper[left]), spreadOut(upper[right]), across),
                                 mixOf(spreadOut(lower[left]), spreadOut(lower[right]), across), down);
        return valueOf(QRgb(mix | mix >> 24));
    }
    return (valueOf(upper[left]) * (1 - across) + valueOf(upper[right]) * across) * (1 - down) +
           (valueOf(lower[left]) * (1 - across) + valueOf(lower[right]) * across) * down;
}

QVector4D MipMap::at(QVector2D uv, float level, bool isSharp) const {
    constexpr float steepness = 3;  // two levels are mixed only in the middle third between them, which few can tell
    uv = {within(uv.x(), m_sampling.across), within(uv.y(), m_sampling.down)};
    level = std::min(std::max(0.F, level), float(m_levels.size() - 1));
    const auto finer = size_t(level);
    const float coarseness = (level - float(finer) - 0.5F) * steepness + 0.5F;
    QVector4D value;
    if (isSharp || m_sampling.isSharp) {
        const Level& only = m_levels[finer];
        const int x = std::min(int(uv.x() * float(only.width)), only.width - 1);
        const int y = std::min(int(uv.y() * float(only.height)), only.height - 1);
        value = valueOf(only.texels[qsizetype(y) * only.width + x]);
    } else {
        value = blendedAt(m_levels[finer + size_t(coarseness >= 1)], uv);
        if (coarseness > 0 && coarseness < 1) value += (blendedAt(m_levels[finer + 1], uv) - value) * coarseness;
    }
    return isSolid() ? value : straight(value);
}

CW_FLAT void MipMap::tint(Swatches& swatches, int first, int end, bool isSharp) const {
    for (int index = first; index < end; ++index) {
        const QVector4D texel =
            at({swatches.us[index], swatches.vs[index]}, levelFor(swatches.spreads[index]), isSharp);
        swatches.colours.set(index, swatches.colours.at(index) * texel.toVector3D());
        swatches.alphas[index] *= texel.w();
    }
}

}  // namespace cw::raster
