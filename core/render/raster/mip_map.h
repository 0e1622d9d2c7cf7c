#pragma once

#include "core/render/raster/batch.h"
#include "core/render/raster/linear_light.h"
#include "core/rig/mesh.h"

#include <QImage>
#include <QVector2D>

#include <vector>

namespace cw::raster {

/// A texture, with copies at a half, a quarter and so on of its size.
class MipMap {
public:
    enum class Kind : std::uint8_t {
        Colour,          ///< sRGB; alpha is ignored
        ColourAndAlpha,  ///< clear texels lend no colour
        Numbers,         ///< such as normals, which are not light
    };

    /// `picture` is not null.
    MipMap(const QImage& picture, Kind kind, TextureSampling sampling);

    /// Whether every texel is opaque.
    [[nodiscard]] bool isSolid() const { return m_kind != Kind::ColourAndAlpha; }
    /// The level for pixels that each cover 2^`spread` of the texture's area. Below 0 it is enlarged.
    [[nodiscard]] float levelFor(float spread) const { return (spread + m_log2Area) / 2; }
    /// In linear light, with straight alpha. A sharp texel is blended with no other of its level.
    [[nodiscard]] QVector4D at(QVector2D uv, float level, bool isSharp) const;
    /// Multiplies the colours from `first` up to `end` by what at() gives.
    void tint(Swatches& swatches, int first, int end, bool isSharp) const;

private:
    struct Level {
        QImage picture;
        const QRgb* texels;
        int width, height;
    };

    void add(QImage picture);
    [[nodiscard]] QImage halved(const Level& level) const;
    /// With its alpha multiplied in.
    [[nodiscard]] QVector4D valueOf(QRgb texel) const;
    [[nodiscard]] QVector4D blendedAt(const Level& level, QVector2D uv) const;

    const LinearLight* m_light = &LinearLight::tables();
    Kind m_kind;
    TextureSampling m_sampling;
    float m_log2Area;
    std::vector<Level> m_levels;
};

}  // namespace cw::raster
