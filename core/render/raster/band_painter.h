#pragma once

#include "core/render/raster/outline.h"
#include "core/render/raster/shader.h"
#include "core/render/raster/veils.h"

#include <span>

namespace cw::raster {

/// Draws one picture a band of rows at a time, so that its samples take little memory whatever its size. All that it is
/// given outlives it.
class BandPainter {
public:
    /// The projection has a margin of twice the outline.
    BandPainter(const Mesh& mesh, const Coats& coats, const Projection& projection, const QMatrix4x4& toScreen,
                const RasterLook& look);

    /// Paints the rows from `top` up to `end` of pictures that are clear and as large as the projection's box.
    /// `triangles` are all that come within the outline's width of them. `normals` may be null.
    void paint(std::span<const int> triangles, int top, int end, QImage& colours, QImage& normals);

private:
    /// Sums over samples, each by its alpha.
    struct Mix {
        QVector3D light{}, normal{};
        float alpha = 0;
    };
    /// What a sight stands for.
    struct Portion {
        int x = 0, samples = 0;
    };

    void lay(std::span<const int> triangles);
    void layWithAlpha(int triangle, const Material& material);
    /// Calls `take(mask, sight)` for each surface among the samples.
    template <class Taker> void forEachSurface(const Lanes& owners, int x, int y, Taker take);
    [[nodiscard]] bool areJoined(std::int32_t owner, std::int32_t other) const;
    [[nodiscard]] Mix mixOf(const Samples& pixel, const std::vector<Veil>& veils, int x, int y);
    /// Lists what can be seen in a row's pixels, from the outline's width on, and returns the number of sights.
    [[nodiscard]] size_t listSights(const Samples* pixels, int y);
    /// Fills `m_row`.
    void mixRow(int y);

    const Mesh& m_mesh;
    const Coats& m_coats;
    const Projection& m_projection;
    const RasterLook& m_look;
    Shader m_shader;
    Outliner m_outliner;
    SampleGrid m_grid;
    Veils m_veils;
    std::vector<Mix> m_row;
    std::vector<Samples> m_redone;  // the row with its lines, and without its pixels that have veils
    std::vector<int> m_shared;      // the places of pixels that have several triangles, or a gap
    std::vector<Sight> m_sights;
    std::vector<Portion> m_portions;  // by sight
};

}  // namespace cw::raster
