#include "widgets/common/viewport/drawing/mesh_buffers.h"

#include <QOpenGLFunctions>

#include <algorithm>

namespace cw::viewing {
namespace {

bool showsWeights(const Scene& scene) {
    return !scene.skin.isEmpty() && (scene.look == MeshLook::Weights || scene.look == MeshLook::AllWeights);
}

/// In rising order.
std::vector<int> differing(const Skin& old, const Skin& next) {
    std::vector<int> vertices;
    if (old.constData() == next.constData()) return vertices;
    for (int vertex = 0; vertex < next.size(); ++vertex)
        if (old[vertex] != next[vertex]) vertices.push_back(vertex);
    return vertices;
}

float usualEdgeOf(const Mesh& mesh) {
    constexpr qsizetype samples = 1000;
    std::vector<float> edges;
    for (qsizetype index = 0; index < mesh.triangles.size(); index += 1 + mesh.triangles.size() / samples)
        edges.push_back((mesh.positions[mesh.triangles[index][0]] - mesh.positions[mesh.triangles[index][1]]).length());
    std::ranges::sort(edges);
    return edges.empty() ? 0 : edges[edges.size() / 2];
}

}  // namespace

MeshBuffers::MeshBuffers(Gl& gl) : m_gl(gl) {
    GLuint arrays = 0;
    gl.glGenVertexArrays(1, &arrays);
    gl.glBindVertexArray(arrays);
    gl.glGenBuffers(BufferCount, m_buffers.data());
}

template <class Value> void MeshBuffers::fill(Buffer buffer, const QList<Value>& values, GLenum type) {
    m_gl.glBindBuffer(GL_ARRAY_BUFFER, m_buffers[buffer]);
    m_gl.glBufferData(GL_ARRAY_BUFFER, values.size() * qsizetype(sizeof(Value)), values.constData(), GL_DYNAMIC_DRAW);
    if (values.isEmpty()) {
        m_gl.glDisableVertexAttribArray(buffer);
        QOpenGLContext::currentContext()->functions()->glVertexAttrib4f(buffer, 1, 1, 1, 1);  // Gl lacks it
        return;
    }
    const auto parts = GLint(sizeof(Value) / (type == GL_FLOAT ? sizeof(float) : 1));
    m_gl.glVertexAttribPointer(buffer, parts, type, GL_TRUE, 0, nullptr);
    m_gl.glEnableVertexAttribArray(buffer);
}

template <class Value>
void MeshBuffers::refill(Buffer buffer, const QList<Value>& values, const std::vector<int>& vertices) {
    constexpr auto size = qsizetype(sizeof(Value));
    m_gl.glBindBuffer(GL_ARRAY_BUFFER, m_buffers[buffer]);
    m_gl.glBufferSubData(GL_ARRAY_BUFFER, vertices.front() * size, (vertices.back() - vertices.front() + 1) * size,
                         &values[vertices.front()]);
}

void MeshBuffers::load(const Mesh& mesh) {
    m_chunked = chunked(mesh);
    m_usualEdge = usualEdgeOf(mesh);
    m_gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_buffers[Corners]);
    m_gl.glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(m_chunked.triangles.size() * sizeof(Triangle)),
                      m_chunked.triangles.data(), GL_STATIC_DRAW);
    fill(Uvs, mesh.uvs);
    fill(Colours, mesh.colours);
    m_paint.clear();
    fill(Weights, m_paint);
}

void MeshBuffers::pose(const Scene& scene) {
    const Mesh shown = m_isPosed ? deformed(scene.mesh, scene.skin, scene.moves) : scene.mesh;
    m_positions = shown.positions;
    m_normals = shown.normals;
    fill(Positions, m_positions);
    fill(Normals, m_normals);
    for (Chunk& chunk : m_chunked.chunks) chunk.bounds = boundsOf(m_chunked.trianglesOf(chunk), m_positions);
}

void MeshBuffers::repose(const Scene& scene, const std::vector<int>& vertices) {
    Mesh some;
    Skin skin;
    for (const int vertex : vertices) {
        some.positions.append(scene.mesh.positions[vertex]);
        some.normals.append(scene.mesh.normals[vertex]);
        skin.append(scene.skin[vertex]);
    }
    const Mesh moved = deformed(std::move(some), skin, scene.moves);
    for (qsizetype index = 0; const int vertex : vertices) {
        m_positions[vertex] = moved.positions[index];
        m_normals[vertex] = moved.normals[index++];
    }
    refill(Positions, m_positions, vertices);
    refill(Normals, m_normals, vertices);
}

MeshBuffers::Paint MeshBuffers::paintOf(const Influence& influence, int bone) {
    QVector3D mixed;
    for (int place = 0; place < Influence::most; ++place) {
        while (m_boneColours.size() <= influence.bones[place])
            m_boneColours.push_back(rgbOf(boneColour(int(m_boneColours.size()))));
        mixed += m_boneColours[influence.bones[place]] * influence.shares[place];
    }
    const auto level = [](float share) { return std::uint8_t(qRound(qBound(0.F, share, 1.F) * 255)); };
    return {level(mixed.x()), level(mixed.y()), level(mixed.z()), level(influence.shareOf(bone))};
}

void MeshBuffers::retouch(const Scene& scene, const std::vector<int>& vertices, Change& change) {
    if (showsWeights(scene)) {
        for (const int vertex : vertices) m_paint[vertex] = paintOf(scene.skin[vertex], scene.bone);
        refill(Weights, m_paint, vertices);
    }
    if (m_isPosed) repose(scene, vertices);

    std::vector<std::uint8_t> isChanged(size_t(m_positions.size()));
    for (const int vertex : vertices) isChanged[size_t(vertex)] = 1;
    const QMatrix4x4 toClip = scene.toClip();
    QList<QRect> areas;
    std::vector<Triangle> touched;
    for (Chunk& chunk : m_chunked.chunks) {
        touched.clear();
        for (const Triangle& corners : m_chunked.trianglesOf(chunk))
            if (isChanged[corners[0]] | isChanged[corners[1]] | isChanged[corners[2]]) touched.push_back(corners);
        if (touched.empty()) continue;
        if (m_isPosed) {
            areas.append(chunk.area);  // where they were
            chunk.bounds = boundsOf(m_chunked.trianglesOf(chunk), m_positions);
            chunk.area = areaOf(chunk.bounds, toClip, scene.pixels);
        } else {
            change.recoloured.push_back(&chunk);
        }
        areas.append(areaOf(boundsOf(touched, m_positions), toClip, scene.pixels));
    }
    change.areas = gathered(areas);
}

MeshBuffers::Change MeshBuffers::update(const Scene& old, const Scene& next) {
    const bool isNew = old.mesh != next.mesh, isNewSkin = isNew || old.skin.size() != next.skin.size();
    const bool wasPosed = std::exchange(m_isPosed, next.isPosed());
    const std::vector<int> vertices =
        isNewSkin || !(m_isPosed || showsWeights(next)) ? std::vector<int>() : differing(old.skin, next.skin);
    const bool isMostly = m_isPosed && std::ssize(vertices) > next.skin.size() / 2;  // so it is all posed afresh

    Change change;
    if (isNew) load(next.mesh);
    change.hasMoved = isNew || wasPosed != m_isPosed || isMostly || (m_isPosed && old.moves != next.moves);
    if (change.hasMoved) pose(next);
    const bool repaints = showsWeights(next) && (isNewSkin || isMostly || !showsWeights(old) || old.bone != next.bone);
    if (repaints) {
        m_paint.resize(next.skin.size());
        std::ranges::transform(next.skin, m_paint.begin(),
                               [&](const Influence& influence) { return paintOf(influence, next.bone); });
        fill(Weights, m_paint, GL_UNSIGNED_BYTE);
    }
    change.isWhole = change.hasMoved || repaints || showsWeights(old) != showsWeights(next) ||
                     old.vantage != next.vantage || old.pixels != next.pixels;
    if (!vertices.empty() && !isMostly) retouch(next, vertices, change);
    if (change.isWhole) {
        const QMatrix4x4 toClip = next.toClip();
        for (Chunk& chunk : m_chunked.chunks) chunk.area = areaOf(chunk.bounds, toClip, next.pixels);
    }
    return change;
}

std::vector<const Chunk*> MeshBuffers::chunksIn(const QRect& area) const {
    std::vector<const Chunk*> found;
    for (const Chunk& chunk : m_chunked.chunks)
        if (chunk.area.intersects(area)) found.push_back(&chunk);
    return found;
}

void MeshBuffers::draw(std::span<const Chunk* const> chunks) const {
    std::vector<GLsizei> counts;
    std::vector<const void*> starts;
    for (int end = -1; const Chunk* chunk : chunks) {
        if (chunk->first != end) {
            counts.push_back(0);
            starts.push_back(reinterpret_cast<const void*>(size_t(chunk->first) * sizeof(Triangle)));
        }
        counts.back() += 3 * chunk->count;
        end = chunk->first + chunk->count;
    }
    m_gl.glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(), GLsizei(counts.size()));
}

void MeshBuffers::drawOnly(std::span<const Triangle> triangles) const {
    m_gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_buffers[SomeCorners]);
    m_gl.glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(triangles.size_bytes()), triangles.data(), GL_STREAM_DRAW);
    m_gl.glDrawElements(GL_TRIANGLES, GLsizei(3 * triangles.size()), GL_UNSIGNED_INT, nullptr);
    m_gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_buffers[Corners]);
}

}  // namespace cw::viewing
