#include "widgets/common/viewport/drawing/shading.h"

#include "core/base/error.h"

#include <QColor>
#include <QImage>
#include <QResource>

namespace cw::viewing {
namespace {

struct MapUse {
    int Material::* map;
    const char* sampler;
    const char* shaderSwitch;
    bool isSrgb;
};

constexpr std::array mapUses{MapUse{&Material::colourMap, "colourMap", "COLOUR_MAP", true},
                             MapUse{&Material::normalMap, "normalMap", "NORMAL_MAP", false},
                             MapUse{&Material::metalMap, "metalMap", "METAL_MAP", false},
                             MapUse{&Material::occlusionMap, "occlusionMap", "OCCLUSION_MAP", false},
                             MapUse{&Material::glowMap, "glowMap", "GLOW_MAP", true}};

}  // namespace

QOpenGLShaderProgram& Programs::use(const QByteArray& name, const QByteArrayList& switches) {
    std::unique_ptr<QOpenGLShaderProgram>& program = m_programs[name + ' ' + switches.join(' ')];
    if (!program) {
        QByteArray head = "#version 330 core\n";
        for (const QByteArray& each : switches) head += "#define " + each + '\n';
        const auto source = [&](const char* stage) -> QByteArray {
            return head + QResource(QString::fromLatin1(":/shaders/" + name + stage)).uncompressedData();
        };
        auto made = std::make_unique<QOpenGLShaderProgram>();
        if (!made->addShaderFromSourceCode(QOpenGLShader::Vertex, source(".vert")) ||
            !made->addShaderFromSourceCode(QOpenGLShader::Fragment, source(".frag")) || !made->link())
            throw Error({}, QObject::tr("The graphics driver could not prepare the 3D view."),
                        QObject::tr("Update the driver."));
        program = std::move(made);
    }
    program->bind();
    return *program;
}

QVector3D rgbOf(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

void Materials::setTextures(const QList<Texture>& textures) {
    if (std::exchange(m_files, textures) == textures) return;
    for (const auto& [key, texture] : m_textures) m_gl.glDeleteTextures(1, &texture);
    m_textures.clear();
}

GLuint Materials::textureOf(int map, bool isSrgb) {
    const auto [entry, isNew] = m_textures.try_emplace({map, isSrgb}, 0);
    if (!isNew) return entry->second;
    QImage picture = QImage::fromData(m_files.value(map).file);
    if (picture.isNull()) return 0;

    constexpr GLint enough = 4096;  // px a side: more than a view shows, and 90 MB with its smaller copies
    GLint most = 0;
    m_gl.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    const QSize size = picture.size().boundedTo({std::min(most, enough), std::min(most, enough)});
    picture = picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    picture.convertTo(QImage::Format_RGBA8888);
    m_gl.glGenTextures(1, &entry->second);
    m_gl.glBindTexture(GL_TEXTURE_2D, entry->second);
    m_gl.glTexImage2D(GL_TEXTURE_2D, 0, isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, size.width(), size.height(), 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, picture.constBits());
    m_gl.glGenerateMipmap(GL_TEXTURE_2D);
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};  // by TextureSampling::Edge
    const TextureSampling sampling = m_files[map].sampling;
    m_gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    m_gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling.isSharp ? GL_NEAREST : GL_LINEAR);
    m_gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[size_t(sampling.across)]);
    m_gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[size_t(sampling.down)]);
    return entry->second;
}

QOpenGLShaderProgram& Materials::use(const Material& material, bool hasUvs, Pass pass, Programs& programs) {
    QByteArrayList switches{"TEXTURED"};
    for (GLenum unit = GL_TEXTURE0; const MapUse& each : mapUses) {
        m_gl.glActiveTexture(unit++);
        const GLuint texture = hasUvs ? textureOf(material.*each.map, each.isSrgb) : 0;
        m_gl.glBindTexture(GL_TEXTURE_2D, texture);
        if (texture != 0) switches.append(each.shaderSwitch);
    }
    if (material.isUnlit) switches.append("UNLIT");
    if (material.alpha == Material::Alpha::Mask) switches.append("MASK");
    if (material.alpha != Material::Alpha::Opaque) switches.append(pass == Pass::Solid ? "SOLID_PASS" : "SHEER_PASS");

    QOpenGLShaderProgram& program = programs.use("mesh", switches);
    for (GLint unit = 0; const MapUse& each : mapUses) program.setUniformValue(each.sampler, unit++);
    program.setUniformValue("baseColour", material.colour);
    // A glow that has lost its map would flood the whole material.
    program.setUniformValue("glow",
                            material.glowMap < 0 || switches.contains("GLOW_MAP") ? material.glow : QVector3D());
    program.setUniformValue("metallic", material.metallic);
    program.setUniformValue("roughness", material.roughness);
    program.setUniformValue("alphaCutoff", material.alphaCutoff);
    if (material.isTwoSided)
        m_gl.glDisable(GL_CULL_FACE);
    else
        m_gl.glEnable(GL_CULL_FACE);
    return program;
}

}  // namespace cw::viewing
