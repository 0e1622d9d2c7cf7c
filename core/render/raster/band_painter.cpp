#include "core/render/raster/band_painter.h"

#include "core/base/wide.h"

#include <bit>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace cw::raster {
namespace {

/// The samples of one mask.
struct Spot {
    QVector2D middle{};  ///< px from the pixel's corner
    int count = 0;
};

constexpr std::array<Spot, allSamples + 1> spots = [] {
    std::array<Spot, allSamples + 1> all{};
    for (unsigned mask = 1; mask <= allSamples; ++mask) {
        int x = 0, y = 0;
        for (int sample = 0; sample < sampleCount; ++sample)
            if ((mask >> sample & 1) != 0) x += sampleXs[sample], y += sampleYs[sample];
        const int count = std::popcount(mask);
        all[mask] = {{float(x) / float(count * subpixels), float(y) / float(count * subpixels)}, count};
    }
    return all;
}();

QVector2D middleOf(unsigned mask, int x, int y) {
    return QVector2D(float(x), float(y)) + spots[mask].middle;
}

unsigned maskOf(const Lanes& owners, std::int32_t owner) {
#ifdef __SSE2__
    const auto half = [&](size_t first) {
        const __m128i four = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&owners[first]));
        return unsigned(_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(four, _mm_set1_epi32(owner)))));
    };
    return half(0) | half(4) << 4;
#else
    unsigned mask = 0;
    for (int sample = 0; sample < sampleCount; ++sample) mask |= unsigned(owners[sample] == owner) << sample;
    return mask;
#endif
}

template <class Visitor> void forEachSample(unsigned mask, Visitor visit) {
    for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

int triangleOf(std::int32_t owner) {
    return (owner & ~inkBit) - 1;
}

Sight sightOf(std::int32_t owner, unsigned mask, int x, int y) {
    return {triangleOf(owner), middleOf(mask, x, y), (owner & inkBit) != 0};
}

/// The least step in depth that gets a line.
std::int32_t gapFor(const Projection& projection, int outline) {
    constexpr float figureShare = 0.022F;  // an arm before the chest, but not a buckle on a belt
    constexpr float leastWidths = 2.5F;    // or the lines of a small sprite would leave no room for its colours
    constexpr float half = greatestDepth / 2.F;
    return std::int32_t(
        std::clamp(leastWidths * float(outline) / projection.pixelsPerDepth, figureShare * half, half / 2));
}

/// Red to the right and green up, as OpenGL has them.
QRgb encodedNormal(QVector3D normal, int alpha) {
    const auto levelOf = [](float part) { return LinearLight::stepOf(0.5F + 0.5F * part, 255); };
    const QVector3D seen = unit({normal.x(), -normal.y(), std::max(0.F, normal.z())});
    return qRgba(levelOf(seen.x()), levelOf(seen.y()), levelOf(seen.z()), alpha);
}

}  // namespace

BandPainter::BandPainter(const Mesh& mesh, const Coats& coats, const Projection& projection, const QMatrix4x4& toScreen,
                         const RasterLook& look)
    : m_mesh(mesh), m_coats(coats), m_projection(projection), m_look(look),
      m_shader(mesh, coats, projection, toScreen, look),
      m_outliner(look.outline, gapFor(projection, look.outline), projection.box.width()),
      m_shared(size_t(projection.box.width())), m_sights(m_shared.size() * sampleCount), m_portions(m_sights.size()) {}

void BandPainter::lay(std::span<const int> triangles) {
    const auto hasAlpha = [this](int triangle) {
        return m_coats.on(triangle).material.alpha != Material::Alpha::Opaque;
    };
    for (auto next = triangles.begin(); next != triangles.end();) {
        const auto opaqueEnd = std::find_if(next, triangles.end(), hasAlpha);
        m_grid.fillEach(m_projection.corners, m_mesh.triangles, {next, opaqueEnd});
        for (next = opaqueEnd; next != triangles.end() && hasAlpha(*next); ++next)
            layWithAlpha(*next, m_coats.on(*next).material);
    }
}

void BandPainter::layWithAlpha(int triangle, const Material& material) {
    constexpr float unseen = 0.5F / 255;
    const auto [a, b, c] = m_mesh.triangles[triangle];
    const std::vector<Corner>& corners = m_projection.corners;
    m_grid.visit(corners[a], corners[b], corners[c], [&](int x, int y, unsigned mask, const Lanes& depths) {
        Samples& pixel = m_grid.at(x, y);
        const auto claim = [&](int sample) {
            pixel.depths[sample] = depths[sample];
            pixel.owners[sample] = triangle + 1;
        };
        if (material.alpha == Material::Alpha::Mask) {
            forEachSample(mask, [&](int sample) {
                if (m_shader.alphaAt(triangle, middleOf(1U << sample, x, y)) >= material.alphaCutoff) claim(sample);
            });
        } else if (const float alpha = m_shader.alphaAt(triangle, middleOf(mask, x, y)); alpha > 1 - unseen) {
            forEachSample(mask, claim);
        } else if (alpha > unseen) {
            m_veils.add(m_grid.placeOf(x, y), {depths, depths[std::countr_zero(mask)], triangle + 1, mask});
        }
    });
}

/// Whether two triangles are of one smooth surface, so that within a pixel either may stand for both.
inline bool BandPainter::areJoined(std::int32_t owner, std::int32_t other) const {
    if (((owner ^ other) & inkBit) != 0) return false;
    if ((owner & inkBit) != 0) return true;  // all lines are nearly black
    const int one = triangleOf(owner), two = triangleOf(other);
    const Triangle &first = m_mesh.triangles[one], &second = m_mesh.triangles[two];
    int shared = 0;
    for (const std::uint32_t vertex : first)
        shared += int(vertex == second[0]) + int(vertex == second[1]) + int(vertex == second[2]);
    return shared > 0 && m_coats.ofTriangle[one] == m_coats.ofTriangle[two];
}

template <class Taker> void BandPainter::forEachSurface(const Lanes& owners, int x, int y, Taker take) {
    struct Surface {
        std::int32_t owner;  // the triangle that has the most of it
        int ownCount;
        unsigned mask;
    };
    std::array<Surface, sampleCount> surfaces;
    int count = 0;
    for (unsigned left = allSamples & ~maskOf(owners, 0); left != 0;) {
        const std::int32_t owner = owners[std::countr_zero(left)];
        const unsigned mask = maskOf(owners, owner);
        left &= ~mask;
        int place = 0;
        while (place < count && !areJoined(surfaces[place].owner, owner)) ++place;
        if (place == count) surfaces[count++] = {owner, 0, 0};
        Surface& surface = surfaces[place];
        surface.mask |= mask;
        if (spots[mask].count > surface.ownCount) surface = {owner, spots[mask].count, surface.mask};
    }
    for (const Surface& surface : std::span(surfaces.data(), size_t(count)))
        take(surface.mask, sightOf(surface.owner, surface.mask, x, y));
}

BandPainter::Mix BandPainter::mixOf(const Samples& pixel, const std::vector<Veil>& veils, int x, int y) {
    std::array<Mix, sampleCount> samples{};
    forEachSurface(pixel.owners, x, y, [&](unsigned mask, const Sight& sight) {
        const Shaded shaded = m_shader.at(sight);
        forEachSample(mask, [&](int sample) { samples[sample] = {shaded.light, shaded.normal, 1}; });
    });
    for (const Veil& veil : veils) {
        const Shaded shaded = m_shader.at(sightOf(veil.owner, veil.mask, x, y));
        forEachSample(veil.mask, [&](int sample) {
            if (std::tie(veil.depths[sample], veil.owner) < std::tie(pixel.depths[sample], pixel.owners[sample]))
                return;
            Mix& under = samples[sample];
            under = {under.light + (shaded.light - under.light) * shaded.alpha,
                     under.normal + (shaded.normal - under.normal) * shaded.alpha,
                     under.alpha + (1 - under.alpha) * shaded.alpha};
        });
    }
    Mix mix;
    for (const Mix& sample : samples)
        mix = {mix.light + sample.light, mix.normal + sample.normal, mix.alpha + sample.alpha};
    return mix;
}

CW_WIDE size_t BandPainter::listSights(const Samples* pixels, int y) {
    const int end = m_projection.box.width() - m_look.outline;
    size_t count = 0, shared = 0;
    // No branch could foresee which kind a pixel is, so it is written to both lists and counted in one.
    for (int x = m_look.outline; x < end; ++x) {
        const Lanes& owners = pixels[x].owners;
        const bool isWhole = maskOf(owners, owners[0]) == allSamples;
        m_sights[count] = sightOf(owners[0], allSamples, x, y);
        m_portions[count] = {x, sampleCount};
        count += size_t(isWhole) & size_t(owners[0] != 0);
        m_shared[shared] = x;
        shared += size_t(!isWhole);
    }
    for (const int x : std::span(m_shared).first(shared))
        forEachSurface(pixels[x].owners, x, y, [&](unsigned mask, const Sight& sight) {
            m_sights[count] = sight;
            m_portions[count++] = {x, spots[mask].count};
        });
    return count;
}

void BandPainter::mixRow(int y) {
    const int width = m_projection.box.width(), apron = m_look.outline;
    m_row.clear();
    m_row.resize(size_t(width));
    const Samples* pixels = &m_grid.at(0, y);
    if (apron > 0 || !m_veils.isEmpty()) {
        m_redone.resize(size_t(width));
        for (int x = apron; x < width - apron; ++x) {
            m_redone[x] = apron > 0 ? m_outliner.inked(pixels + x) : pixels[x];
            if (const std::vector<Veil>* veils = m_veils.over(m_grid.placeOf(x, y)))
                m_row[x] = mixOf(std::exchange(m_redone[x], {}), *veils, x, y);
        }
        pixels = m_redone.data();
    }
    const std::span<const Shaded> shaded = m_shader.shade(std::span(m_sights).first(listSights(pixels, y)));
    for (size_t index = 0; index < shaded.size(); ++index) {
        Mix& mix = m_row[m_portions[index].x];
        const auto count = float(m_portions[index].samples);
        mix = {mix.light + shaded[index].light * count, mix.normal + shaded[index].normal * count, mix.alpha + count};
    }
}

void BandPainter::paint(std::span<const int> triangles, int top, int end, QImage& colours, QImage& normals) {
    const int width = m_projection.box.width(), apron = m_look.outline;
    m_grid.cover(width, top - apron, end - top + 2 * apron);
    m_veils.cover(size_t(width) * m_grid.height());
    lay(triangles);
    if (m_look.hasHardEdges) harden(m_grid);

    const LinearLight& tables = LinearLight::tables();
    for (int y = top; y < end; ++y) {
        auto* colourRow = reinterpret_cast<QRgb*>(colours.scanLine(y));
        auto* normalRow = normals.isNull() ? nullptr : reinterpret_cast<QRgb*>(normals.scanLine(y));
        mixRow(y);
        for (int x = apron; x < width - apron; ++x) {
            const Mix& mix = m_row[x];
            const float alpha = mix.alpha / sampleCount;
            if (alpha < (m_look.hasHardEdges ? 0.5F : 0.5F / 255)) continue;
            colourRow[x] = tables.encoded(mix.light * (1 / mix.alpha), m_look.hasHardEdges ? 1 : alpha);
            if (normalRow) normalRow[x] = encodedNormal(mix.normal, qAlpha(colourRow[x]));
        }
    }
}

}  // namespace cw::raster
