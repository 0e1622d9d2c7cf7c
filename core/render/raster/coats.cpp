#include "core/render/raster/coats.h"

#include "core/base/parallel.h"
#include "core/media/picture_file.h"
#include "core/media/png_decoding.h"
#include "core/media/refusal.h"
#include "core/rig/mesh_vertices.h"

#include <map>
#include <numeric>

namespace cw::raster {
namespace {

/// Null if it is damaged or too large.
QImage pictureOf(const Texture& texture) {
    const bool isPng = texture.file.startsWith("\x89PNG");
    try {
        PictureFile file(texture.name, isPng ? FileKind::Png : FileKind::Jpeg, texture.file);
        refusal::checkLimits(texture.name, file.size(), 1);
        const QImage quick = isPng ? png::decodedQuickly(texture.file) : QImage();
        return quick.isNull() ? file.read() : quick;
    } catch (const Error&) {
        return {};
    }
}

float glossOf(const Material& material) {
    constexpr float ofPolish = 0.3F, ofMetal = 0.15F;
    constexpr float ofMapped = 0.06F;  // a map's factors are both 1 as a rule, and say nothing
    const float polish = 1 - std::clamp(material.roughness, 0.F, 1.F);
    return material.metalMap >= 0 ? ofMapped : polish * (ofPolish * polish + ofMetal * material.metallic);
}

/// Blender makes every material two-sided unless asked, which doubles the work. A closed, opaque shell needs no backs.
std::vector<std::uint8_t> backsOf(const Mesh& mesh, const Coats& coats) {
    std::vector<std::uint8_t> backs(size_t(mesh.triangles.size()));
    for (int index = 0; index < std::ssize(backs); ++index) backs[index] = coats.on(index).material.isTwoSided;
    if (std::ranges::count(backs, 1) == 0) return backs;

    const std::vector<std::uint32_t> sites = siteNumbersOf(mesh.positions);
    std::vector<std::uint32_t> links(sites.size());
    std::iota(links.begin(), links.end(), 0U);
    const auto shellOf = [&](std::uint32_t vertex) {
        std::uint32_t site = sites[vertex];
        while (links[site] != site) site = links[site] = links[links[site]];
        return site;
    };
    for (const auto& [a, b, c] : mesh.triangles)
        for (const std::uint32_t other : {b, c}) {
            const std::uint32_t root = shellOf(a);
            links[shellOf(other)] = root;
        }
    struct Shell {
        size_t rim = 0;  // a sum of hashes, in which an edge and its reverse cancel
        double volume = 0;
        bool isOpaque = true;
    };
    std::vector<Shell> shells(sites.size());
    const auto hashOf = [&](std::uint32_t from, std::uint32_t to) {
        return qHash(quint64(sites[from]) << 32 | sites[to]);
    };
    for (int index = 0; index < std::ssize(backs); ++index) {
        const auto [a, b, c] = mesh.triangles[index];
        Shell& shell = shells[shellOf(a)];
        shell.rim += hashOf(a, b) + hashOf(b, c) + hashOf(c, a) - hashOf(b, a) - hashOf(c, b) - hashOf(a, c);
        const QVector3D place = mesh.positions[a];
        shell.volume +=
            QVector3D::dotProduct(place, QVector3D::crossProduct(mesh.positions[b] - place, mesh.positions[c] - place));
        shell.isOpaque &= coats.on(index).material.alpha == Material::Alpha::Opaque;
    }
    for (int index = 0; index < std::ssize(backs); ++index)
        if (const Shell& shell = shells[shellOf(mesh.triangles[index][0])];
            shell.rim == 0 && shell.volume > 0 && shell.isOpaque)
            backs[index] = 0;
    return backs;
}

}  // namespace

Coats::Coats(const Mesh& mesh, const Job& job) : all(mesh.materials.size() + 1) {
    const int plain = int(mesh.materials.size());
    all.back().material.isTwoSided = true;
    ofTriangle.assign(mesh.triangles.size(), plain);
    std::vector<bool> isUsed(all.size());
    for (const MeshPart& part : mesh.parts) {
        if (part.material < 0 || part.material >= plain) continue;
        std::fill_n(ofTriangle.begin() + part.first, part.count, part.material);
        isUsed[part.material] = true;
    }

    using Use = std::pair<int, MipMap::Kind>;
    std::map<Use, std::vector<std::shared_ptr<const MipMap>*>> users;
    for (int index = 0; index < plain; ++index) {
        Coat& coat = all[index];
        const Material& material = coat.material = mesh.materials[index];
        coat.gloss = glossOf(material);
        const auto want = [&](int texture, MipMap::Kind kind, std::shared_ptr<const MipMap>& map) {
            if (isUsed[index] && !mesh.uvs.isEmpty() && texture >= 0 && texture < mesh.textures.size())
                users[{texture, kind}].push_back(&map);
        };
        want(material.colourMap,
             material.alpha == Material::Alpha::Opaque ? MipMap::Kind::Colour : MipMap::Kind::ColourAndAlpha,
             coat.colourMap);
        if (!material.glow.isNull()) want(material.glowMap, MipMap::Kind::Colour, coat.glowMap);
        want(material.normalMap, MipMap::Kind::Numbers, coat.normalMap);
    }
    parallelFor(int(users.size()), job, [&](int index) {
        const auto& [use, maps] = *std::next(users.begin(), index);
        const QImage picture = pictureOf(mesh.textures[use.first]);
        if (picture.isNull()) return;
        const auto made = std::make_shared<const MipMap>(picture, use.second, mesh.textures[use.first].sampling);
        for (std::shared_ptr<const MipMap>* map : maps) *map = made;
    });
    for (const auto& [use, maps] : users)
        if (!*maps.front())
            notes.append(
                QObject::tr("The texture \"%1\" cannot be read, and is left out.").arg(mesh.textures[use.first].name));
    notes.removeDuplicates();

    const bool hasClearColours = std::ranges::any_of(mesh.colours, [](QVector4D colour) { return colour.w() < 1; });
    for (Coat& coat : all) {
        Material& material = coat.material;
        if (!hasClearColours && material.colour.w() >= 1 && (!coat.colourMap || coat.colourMap->isSolid()))
            material.alpha = Material::Alpha::Opaque;
        if (material.glowMap >= 0 && !coat.glowMap) material.glow = {};  // or all of it would glow
    }
    showsBack = backsOf(mesh, *this);
}

}  // namespace cw::raster
