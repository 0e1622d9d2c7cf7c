#include "core/render/raster/coats.h"

#include "core/base/parallel.h"
#include "core/media/picture_file.h"
#include "core/media/png_decoding.h"
#include "core/media/refusal.h"

#include <map>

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
        const auto made = std::make_shared<const MipMap>(picture, use.second);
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
}

}  // namespace cw::raster
