#pragma once

#include "widgets/common/viewport/drawing/ground.h"
#include "widgets/common/viewport/drawing/mesh_buffers.h"
#include "widgets/common/viewport/drawing/shading.h"

#include <QOpenGLFramebufferObject>

#include <map>

namespace cw::viewing {

/// Draws any part of a scene, with the same pixels as it would have in the whole. Its context stays current for all of
/// its life. Members throw Error, after which it is of no more use.
class SceneDrawer {
public:
    explicit SceneDrawer(Gl& gl);

    /// Returns the parts of the frame that are now out of date.
    QList<QRect> setScene(Scene next);
    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] int trianglesIn(const QRect& area) const;
    [[nodiscard]] Patch draw(const QRect& area, bool isSmooth);

private:
    using Chunks = std::vector<const Chunk*>;

    [[nodiscard]] QOpenGLFramebufferObject& target(bool isSmooth);
    void aim(QOpenGLShaderProgram& program) const;
    QOpenGLShaderProgram& useLook(const char* name, const QColor& colour = {});
    void useWeightsLook();
    void recolour(const QRect& area);
    void drawMesh(const Chunks& chunks);
    void drawTextured(const Chunks& chunks);
    void drawWire(const Chunks& chunks);
    void setSheer(bool isSheer);

    Gl& m_gl;
    Scene m_scene;
    Programs m_programs;
    MeshBuffers m_buffers;
    Materials m_materials;
    Ground m_ground;
    std::unique_ptr<QOpenGLFramebufferObject> m_rough, m_smooth;
    Chunks m_recoloured;                                   // by the last change of scene
    bool m_hasRoughDepth = false;                          // of the whole scene
    Depths m_depths;                                       // a copy of that, once it has been needed
    std::map<const Chunk*, std::vector<Triangle>> m_seen;  // by those depths
};

}  // namespace cw::viewing
