#include "core/formats/mesh/gltf_reader.h"
#include "core/formats/mesh/gltf_sampler.h"

#include <QSet>

#include <cmath>

namespace cw::gltf {
namespace {

QJsonValue glossOf(const QJsonObject& material) {
    return material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
}

QJsonValue colourMapOf(const QJsonObject& material) {
    const QJsonValue map = material["pbrMetallicRoughness"]["baseColorTexture"];
    return map.isObject() ? map : glossOf(material)["diffuseTexture"];
}

Mapping mappingOfMap(const QJsonValue& map) {
    const QJsonValue moved = map["extensions"]["KHR_texture_transform"];
    const QVector4D offset = vectorOf(moved["offset"], {}), scale = vectorOf(moved["scale"], {1, 1, 1, 1});
    Mapping mapping{moved["texCoord"].toInt(map["texCoord"].toInt())};
    mapping.transform.translate(offset.x(), offset.y())
        .rotateRadians(-moved["rotation"].toDouble())
        .scale(scale.x(), scale.y());
    return mapping;
}

/// The sets of UVs that differ from the first anywhere. Shops' converters fill the others with copies of it.
QSet<int> ownSetsIn(const File& file) {
    QSet<int> sets;
    for (const QJsonValue& mesh : file.json()["meshes"].toArray())
        for (const QJsonValue& primitive : mesh["primitives"].toArray()) {
            const QJsonValue attributes = primitive["attributes"];
            for (int set = 1; attributes["TEXCOORD_" + QString::number(set)].isDouble(); ++set)
                if (attributes["TEXCOORD_" + QString::number(set)] != attributes["TEXCOORD_0"]) sets.insert(set);
        }
    return sets;
}

/// Reads each picture once, and only if a material uses it.
class Pictures {
public:
    Pictures(File& file, scene::Companions& companions) : m_file(file), m_companions(companions) {}

    int ofTexture(int index) {
        const QJsonValue texture = m_file.json()["textures"][index];
        const TextureSampling sampling = samplingOf(m_file.json()["samplers"][texture["sampler"].toInt(-1)]);
        for (const QJsonValue& holder :
             {texture, texture["extensions"]["EXT_texture_webp"], texture["extensions"]["KHR_texture_basisu"]})
            if (holder["source"].isDouble()) return m_companions.sampled(ofImage(holder["source"].toInt()), sampling);
        return -1;
    }

private:
    int ofImage(int index) {
        if (!m_places.contains(index)) m_places.insert(index, read(index));
        return m_places.value(index);
    }

    int read(int index) {
        const QJsonValue image = m_file.json()["images"][index];
        const QString name = image["name"].toString(QString::number(index + 1)), uri = image["uri"].toString();
        if (image["bufferView"].isDouble())
            return m_companions.textureOf(name, m_file.view(image["bufferView"]).toByteArray());
        if (const std::optional<QByteArray> data = dataOf(uri); data || uri.isEmpty())
            return m_companions.textureOf(name, data.value_or(QByteArray()));
        return m_companions.textureFrom(uri);
    }

    File& m_file;
    scene::Companions& m_companions;
    QHash<int, int> m_places;
};

Material materialOf(const QJsonObject& json, const QSet<int>& ownSets, Pictures& pictures,
                    scene::Companions& companions) {
    const QJsonValue metal = json["pbrMetallicRoughness"], gloss = glossOf(json);
    Material material{.name = json["name"].toString()};
    material.colour = vectorOf(metal["baseColorFactor"], vectorOf(gloss["diffuseFactor"], {1, 1, 1, 1}));
    material.glow = vectorOf(json["emissiveFactor"], {}).toVector3D();
    material.metallic = float(metal["metallicFactor"].toDouble(gloss.isObject() ? 0 : 1));
    material.roughness = float(metal["roughnessFactor"].toDouble(1 - gloss["glossinessFactor"].toDouble()));
    const auto pictureOf = [&, kept = mappingOf(json)](const QJsonValue& map) {
        const Mapping own = mappingOfMap(map);
        const bool isSameSet = own.set == kept.set || !(ownSets.contains(own.set) || ownSets.contains(kept.set));
        if (!map.isObject() || (isSameSet && own.transform == kept.transform))
            return pictures.ofTexture(map["index"].toInt(-1));
        companions.note(
            QObject::tr("A map of the material %1 needs UVs of its own, and is left out.").arg(material.name));
        return -1;
    };
    material.colourMap = pictureOf(colourMapOf(json));
    material.normalMap = pictureOf(json["normalTexture"]);
    material.metalMap = pictureOf(metal["metallicRoughnessTexture"]);
    material.occlusionMap = pictureOf(json["occlusionTexture"]);
    material.glowMap = pictureOf(json["emissiveTexture"]);
    // Without their maps these factors would make the whole surface metal, or make it all glow.
    if (material.metalMap < 0 && metal["metallicRoughnessTexture"].isObject()) material.metallic = 0;
    if (material.glowMap < 0 && json["emissiveTexture"].isObject()) material.glow = {};
    if (json["alphaMode"].toString() == "MASK") material.alpha = Material::Alpha::Mask;
    if (json["alphaMode"].toString() == "BLEND") material.alpha = Material::Alpha::Blend;
    material.alphaCutoff = float(json["alphaCutoff"].toDouble(material.alphaCutoff));
    material.isTwoSided = json["doubleSided"].toBool();
    material.isUnlit = json["extensions"]["KHR_materials_unlit"].isObject();
    return material;
}

}  // namespace

QVector4D vectorOf(const QJsonValue& list, QVector4D absent) {
    for (int place = 0; place < 4; ++place) absent[place] = float(list[place].toDouble(absent[place]));
    return absent;
}

Mapping mappingOf(const QJsonObject& material) {
    for (const QJsonValue& map :
         {colourMapOf(material), material["emissiveTexture"], material["normalTexture"],
          material["pbrMetallicRoughness"]["metallicRoughnessTexture"], material["occlusionTexture"]})
        if (map.isObject()) return mappingOfMap(map);
    return {};
}

QList<Material> materialsOf(File& file, scene::Companions& companions) {
    Pictures pictures(file, companions);
    // Our own files keep their pictures in order, used or not.
    if (file.json()["asset"]["generator"].toString().startsWith("Cyclewright"))
        for (int index = 0; index < file.json()["textures"].toArray().size(); ++index) pictures.ofTexture(index);
    const QSet<int> ownSets = ownSetsIn(file);
    QList<Material> materials;
    for (const QJsonValue& material : file.json()["materials"].toArray())
        materials.append(materialOf(material.toObject(), ownSets, pictures, companions));
    return materials;
}

}  // namespace cw::gltf
