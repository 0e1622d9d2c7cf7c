#pragma once

#include "core/rig/mesh.h"

#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>

#include <map>
#include <memory>

namespace cw::viewing {

using Gl = QOpenGLFunctions_3_3_Core;

/// The shaders of resources/shaders, each compiled when it is first used.
class Programs {
public:
    /// Binds NAME.vert and NAME.frag, with each of `switches` defined. Throws Error.
    QOpenGLShaderProgram& use(const QByteArray& name, const QByteArrayList& switches);

private:
    std::map<QByteArray, std::unique_ptr<QOpenGLShaderProgram>> m_programs;
};

[[nodiscard]] QVector3D rgbOf(const QColor& colour);

/// A mesh's materials as shaders and textures. A texture is read when it is first drawn.
class Materials {
public:
    /// What can be seen through is drawn twice: where it is solid, and then, far to near, where it is not.
    enum class Pass : std::uint8_t { Solid, Sheer };

    explicit Materials(Gl& gl) : m_gl(gl) {}

    void setTextures(const QList<Texture>& textures);
    /// Binds the material's program and maps, and sets the culling of back faces.
    QOpenGLShaderProgram& use(const Material& material, bool hasUvs, Pass pass, Programs& programs);

private:
    /// 0 if it is missing or cannot be read.
    GLuint textureOf(int map, bool isSrgb);

    Gl& m_gl;
    QList<Texture> m_files;
    std::map<std::pair<int, bool>, GLuint> m_textures;
};

}  // namespace cw::viewing
