#include "core/formats/mesh/assimp_calls.h"
#include "core/formats/mesh/assimp_reader.h"
#include "core/media/png.h"

#include <QRegularExpression>

#include <assimp/scene.h>

#include <cmath>

namespace cw::scene {
namespace {

QString textOf(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    aiString text;
    return aiGetMaterialString(&material, key, type, index, &text) == aiReturn_SUCCESS ? nameFrom(text.C_Str())
                                                                                       : QString();
}

std::optional<float> numberOf(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    ai_real number = 0;
    if (aiGetMaterialFloatArray(&material, key, type, index, &number, nullptr) != aiReturn_SUCCESS) return {};
    return float(number);
}

std::optional<QVector3D> colourOf(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    aiColor4D colour;
    if (aiGetMaterialColor(&material, key, type, index, &colour) != aiReturn_SUCCESS) return {};
    return QVector3D(colour.r, colour.g, colour.b);
}

/// The picture of the first of `types` that the material has.
QString mapOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types)
        if (QString name = textOf(material, AI_MATKEY_TEXTURE(type, 0)); !name.isEmpty()) return name;
    return {};
}

QString lastStepOf(QString path) {
    return path.replace('\\', '/').section('/', -1);
}

class Pictures {
public:
    Pictures(const aiScene& source, Companions& companions) : m_source(source), m_companions(companions) {}

    int operator()(const QString& written) {
        if (written.isEmpty()) return -1;
        if (!m_places.contains(written)) m_places.insert(written, read(written));
        return m_places.value(written);
    }

private:
    int read(const QString& written) {
        const aiTexture* found = nullptr;
        for (unsigned index = 0; index < m_source.mNumTextures; ++index) {
            const QString name = nameFrom(m_source.mTextures[index]->mFilename.C_Str());
            const bool isExact = written == '*' + QString::number(index) || written == name;
            if (isExact || (!found && lastStepOf(written) == lastStepOf(name))) found = m_source.mTextures[index];
        }
        if (!found || !found->pcData || found->mWidth == 0) return m_companions.textureFrom(written);
        const QString name = lastStepOf(found->mFilename.length > 0 ? nameFrom(found->mFilename.C_Str()) : written);
        const auto* bytes = reinterpret_cast<const uchar*>(found->pcData);
        if (found->mHeight == 0)
            return m_companions.textureOf(name, QByteArray(reinterpret_cast<const char*>(bytes), found->mWidth));
        const QImage picture(bytes, int(found->mWidth), int(found->mHeight), QImage::Format_ARGB32);
        return m_companions.textureOf(name, encodePng(picture, PngEffort::Fast));
    }

    const aiScene& m_source;
    Companions& m_companions;
    QHash<QString, int> m_places;
};

/// An OBJ's "bump" is a normal map from Blender and a height map from others, and only its name tells.
QString normalMapOf(const aiMaterial& material) {
    static const QRegularExpression normalName(R"(norm|nrm|[_-]n(or)?[._-])",
                                               QRegularExpression::CaseInsensitiveOption);
    const QString named = mapOf(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
    const QString bump = mapOf(material, {aiTextureType_HEIGHT});
    return named.isEmpty() && lastStepOf(bump).contains(normalName) ? bump : named;
}

/// Blender's rule, since most such files come from it. Its highest shininess is 1000 in an OBJ, and else 100.
float roughnessOf(const aiMaterial& material, Format format) {
    constexpr float smoothest = 0.3F;  // exporters' defaults for shininess would make skin and cloth a mirror
    const float shininess = std::max(numberOf(material, AI_MATKEY_SHININESS).value_or(0), 0.0F);
    return std::max(smoothest, 1 - std::sqrt(shininess / (format == Format::Obj ? 1000 : 100)));
}

Material materialOf(const aiMaterial& source, Format format, Pictures& pictures, Companions& companions) {
    Material material{.name = textOf(source, AI_MATKEY_NAME)};
    material.colourMap = pictures(mapOf(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}));
    // A picture takes the place of the colour. These two formats have none, but for what Assimp makes up.
    if (material.colourMap < 0 && format != Format::Ply && format != Format::Stl &&
        material.name != AI_DEFAULT_MATERIAL_NAME)
        material.colour = {colourOf(source, AI_MATKEY_COLOR_DIFFUSE).value_or(QVector3D(1, 1, 1)), 1};
    material.normalMap = pictures(normalMapOf(source));
    const QString glowMap = mapOf(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
    material.glowMap = pictures(glowMap);
    if (glowMap.isEmpty()) material.glow = colourOf(source, AI_MATKEY_COLOR_EMISSIVE).value_or(QVector3D());
    if (material.glowMap >= 0) material.glow = {1, 1, 1};
    material.metallic = numberOf(source, AI_MATKEY_METALLIC_FACTOR).value_or(0);
    material.roughness = roughnessOf(source, format);
    material.isTwoSided = true;  // these formats do not say, and editors show both sides

    // Some exporters write how clear a surface is in place of how solid, and nobody means a character to be invisible.
    const float opacity = numberOf(source, AI_MATKEY_OPACITY).value_or(1);
    if (opacity > 0 && opacity < 1) {
        material.colour.setW(opacity);
        material.alpha = Material::Alpha::Blend;
    }
    if (const int mask = pictures(mapOf(source, {aiTextureType_OPACITY})); mask >= 0) {
        material.colourMap = companions.withOpacity(material.colourMap, mask);
        material.colour.setW(1);
        material.alpha = Material::Alpha::Mask;
    }
    return material;
}

}  // namespace

QList<Material> materialsOf(const aiScene& source, const QList<unsigned>& used, Format format, Companions& companions) {
    Pictures pictures(source, companions);
    QList<Material> materials;
    for (const unsigned index : used)
        materials.append(index < source.mNumMaterials
                             ? materialOf(*source.mMaterials[index], format, pictures, companions)
                             : Material());
    return materials;
}

}  // namespace cw::scene
