#pragma once

#include "widgets/common/viewport/drawing/scene.h"
#include "widgets/common/viewport/drawing/shading.h"

namespace cw::viewing {

/// The backdrop, with a grid and a soft shadow on the ground. A level view without perspective would see the ground
/// edge on, so there the grid stands upright.
class Ground {
public:
    explicit Ground(Gl& gl);

    /// `positions` are the mesh's in the pose on view.
    void castShadow(const Scene& scene, const QList<QVector3D>& positions);
    /// Replaces colour and depth.
    void draw(const Scene& scene, Programs& programs);

private:
    Gl& m_gl;
    GLuint m_shadow = 0;
    QVector3D m_shadowPlace;  // as the shader takes it
};

}  // namespace cw::viewing
