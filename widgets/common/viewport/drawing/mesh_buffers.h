#pragma once

#include "widgets/common/viewport/drawing/chunks.h"
#include "widgets/common/viewport/drawing/scene.h"
#include "widgets/common/viewport/drawing/shading.h"

namespace cw::viewing {

/// The mesh as OpenGL holds it: posed, and coloured by its weights. Its objects go with the context.
class MeshBuffers {
public:
    struct Change {
        bool isWhole = false;  ///< the whole frame is out of date
        bool hasMoved = false;
        QList<QRect> areas{};                    ///< otherwise only these are
        std::vector<const Chunk*> recoloured{};  ///< if nothing else has changed in those areas
    };

    explicit MeshBuffers(Gl& gl);

    /// Goes from `old`, which it was last given, to `next`, and pays only for what differs.
    Change update(const Scene& old, const Scene& next);

    /// In the pose on view.
    [[nodiscard]] const QList<QVector3D>& positions() const { return m_positions; }
    /// In m; 0 if there is no triangle.
    [[nodiscard]] float usualEdge() const { return m_usualEdge; }
    [[nodiscard]] std::vector<const Chunk*> chunksIn(const QRect& area) const;
    void draw(std::span<const Chunk* const> chunks) const;
    [[nodiscard]] std::span<const Triangle> trianglesOf(const Chunk& chunk) const {
        return m_chunked.trianglesOf(chunk);
    }
    void drawOnly(std::span<const Triangle> triangles) const;

private:
    /// The first five are the shader's locations.
    enum Buffer : std::uint8_t { Positions, Normals, Uvs, Colours, Weights, Corners, SomeCorners, BufferCount };
    using Paint = std::array<std::uint8_t, 4>;

    template <class Value> void fill(Buffer buffer, const QList<Value>& values, GLenum type = GL_FLOAT);
    template <class Value> void refill(Buffer buffer, const QList<Value>& values, const std::vector<int>& vertices);
    void load(const Mesh& mesh);
    void pose(const Scene& scene);
    void repose(const Scene& scene, const std::vector<int>& vertices);
    [[nodiscard]] Paint paintOf(const Influence& influence, int bone);
    void retouch(const Scene& scene, const std::vector<int>& vertices, Change& change);

    Gl& m_gl;
    std::array<GLuint, BufferCount> m_buffers{};
    ChunkedMesh m_chunked;
    QList<QVector3D> m_positions, m_normals;
    QList<Paint> m_paint;
    std::vector<QVector3D> m_boneColours;
    float m_usualEdge = 0;
    bool m_isPosed = false;
};

}  // namespace cw::viewing
