#include "widgets/common/viewport/drawing/scene_drawer.h"

#include "core/base/error.h"

#include <algorithm>

namespace cw::viewing {
namespace {

constexpr QRgb clay = 0xbfb2a4, underWire = 0xbec2ca, wire = 0x14161c;
constexpr QRgb xRayOnDark = 0xa9cdf5, xRayOnLight = 0x24466e;

[[noreturn]] void failToDraw() {
    throw Error({}, QObject::tr("The graphics card could not draw this mesh."),
                QObject::tr("Reduce its triangles, or close other programs that use the card."));
}

/// Whether it has only the white or grey that files give to a mesh with no colour, in which its shape would wash out.
bool isBare(const Mesh& mesh) {
    return mesh.colours.isEmpty() && mesh.textures.isEmpty() &&
           std::ranges::all_of(mesh.materials, [&](const Material& material) {
               const float grey = mesh.materials[0].colour.x();
               return grey >= 0.5F && material.colour == QVector4D(grey, grey, grey, 1) && material.glow.isNull();
           });
}

QColor withAlpha(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

}  // namespace

SceneDrawer::SceneDrawer(Gl& gl) : m_gl(gl), m_buffers(gl), m_materials(gl), m_ground(gl) {
    gl.glEnable(GL_DEPTH_TEST);
    gl.glFrontFace(GL_CW);  // the frame is drawn upside down
    gl.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl.glPolygonOffset(1, 2);
    m_ground.castShadow(m_scene, {});
}

QList<QRect> SceneDrawer::setScene(Scene next) {
    const Scene old = std::exchange(m_scene, std::move(next));
    const MeshBuffers::Change change = m_buffers.update(old, m_scene);
    m_materials.setTextures(m_scene.mesh.textures);
    if (change.hasMoved) m_ground.castShadow(m_scene, m_buffers.positions());
    const bool isWhole = change.isWhole || old.look != m_scene.look || old.showsGrid != m_scene.showsGrid ||
                         old.isDark != m_scene.isDark;
    m_recoloured = change.recoloured;
    if (isWhole) {
        m_hasRoughDepth = false;
        m_depths.rows.clear();
        m_seen.clear();
    }
    return isWhole ? QList<QRect>{QRect({}, m_scene.pixels)} : change.areas;
}

int SceneDrawer::trianglesIn(const QRect& area) const {
    int count = 0;
    for (const Chunk* chunk : m_buffers.chunksIn(area)) count += chunk->count;
    return count;
}

QOpenGLFramebufferObject& SceneDrawer::target(bool isSmooth) {
    constexpr int samples = 4;  // every OpenGL 3.3 has this many
    std::unique_ptr<QOpenGLFramebufferObject>& buffer = isSmooth ? m_smooth : m_rough;
    if (!buffer || buffer->size() != m_scene.pixels) {
        QOpenGLFramebufferObjectFormat format;
        format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);  // Depth alone may have only 16 bits
        format.setSamples(isSmooth ? samples : 0);
        buffer.reset();
        buffer = std::make_unique<QOpenGLFramebufferObject>(m_scene.pixels, format);
        if (!buffer->isValid()) failToDraw();
    }
    return *buffer;
}

Patch SceneDrawer::draw(const QRect& area, bool isSmooth) {
    QImage picture(area.size(), QImage::Format_RGB32);
    if (picture.isNull() || m_gl.glGetError() == GL_OUT_OF_MEMORY) failToDraw();
    QOpenGLFramebufferObject& plain = target(false);
    QOpenGLFramebufferObject& drawn = target(isSmooth);
    drawn.bind();
    m_gl.glViewport(0, 0, m_scene.pixels.width(), m_scene.pixels.height());
    m_gl.glEnable(GL_SCISSOR_TEST);
    m_gl.glScissor(area.x(), area.y(), area.width(), area.height());
    m_gl.glDisable(GL_CULL_FACE);
    setSheer(false);
    // New colours on a still mesh go over the old ones, and the depth that is there keeps hidden parts hidden.
    if (!isSmooth && m_hasRoughDepth && !m_recoloured.empty()) {
        recolour(area);
    } else {
        m_ground.draw(m_scene, m_programs);
        if (const Chunks chunks = m_buffers.chunksIn(area); !chunks.empty()) drawMesh(chunks);
    }
    if (!isSmooth && area.size() == m_scene.pixels) m_hasRoughDepth = true;

    if (isSmooth) QOpenGLFramebufferObject::blitFramebuffer(&plain, area, &drawn, area);
    plain.bind();
    m_gl.glReadPixels(area.x(), area.y(), area.width(), area.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                      picture.bits());
    if (m_gl.glGetError() == GL_OUT_OF_MEMORY) failToDraw();
    return {area.topLeft(), picture};
}

void SceneDrawer::setSheer(bool isSheer) {
    m_gl.glDepthMask(!isSheer);
    if (isSheer)
        m_gl.glEnable(GL_BLEND);
    else
        m_gl.glDisable(GL_BLEND);
}

void SceneDrawer::aim(QOpenGLShaderProgram& program) const {
    program.setUniformValue("toClip", m_scene.toClip());
    program.setUniformValue("toEye", m_scene.vantage.toEye());
}

QOpenGLShaderProgram& SceneDrawer::useLook(const char* name, const QColor& colour) {
    QOpenGLShaderProgram& program = m_programs.use("mesh", {name});
    aim(program);
    program.setUniformValue("plainColour", colour);
    return program;
}

void SceneDrawer::useWeightsLook() {
    if (m_scene.look == MeshLook::AllWeights) {
        useLook("ALL_WEIGHTS");
        return;
    }
    std::array<QVector3D, 5> ramp;
    for (size_t stop = 0; stop < ramp.size(); ++stop) ramp[stop] = rgbOf(heatColour(float(stop) / (ramp.size() - 1)));
    useLook("WEIGHTS").setUniformValueArray("ramp", ramp.data(), int(ramp.size()));
}

/// A software renderer pays for each triangle, and most lie behind others or between the pixels.
void SceneDrawer::recolour(const QRect& area) {
    if (m_depths.rows.empty()) {
        m_depths.pixels = m_scene.pixels;
        const int width = m_depths.pixels.width(), height = m_depths.pixels.height();
        m_depths.rows.resize(size_t(width) * height);
        m_gl.glReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, m_depths.rows.data());
    }
    const QMatrix4x4 toClip = m_scene.toClip();
    std::vector<Triangle> triangles;
    for (const Chunk* chunk : m_recoloured) {
        if (!chunk->area.intersects(area)) continue;
        const auto [seen, isNew] = m_seen.try_emplace(chunk);
        if (isNew) seen->second = seenAmong(m_buffers.trianglesOf(*chunk), m_buffers.positions(), toClip, m_depths);
        triangles.insert(triangles.end(), seen->second.begin(), seen->second.end());
    }
    useWeightsLook();
    m_buffers.drawOnly(triangles);
}

void SceneDrawer::drawMesh(const Chunks& chunks) {
    const MeshLook look = m_scene.look == MeshLook::Textured && isBare(m_scene.mesh) ? MeshLook::Clay : m_scene.look;
    if (look == MeshLook::Textured) return drawTextured(chunks);
    if (look == MeshLook::Wire) return drawWire(chunks);
    if (look == MeshLook::XRay) {
        setSheer(true);  // one colour throughout, so the order does not matter
        useLook("X_RAY", withAlpha(m_scene.isDark ? xRayOnDark : xRayOnLight, 0.5F));
    } else if (look == MeshLook::Clay || m_scene.skin.isEmpty()) {
        useLook("CLAY", clay);
    } else {
        useWeightsLook();
    }
    m_buffers.draw(chunks);
}

void SceneDrawer::drawTextured(const Chunks& chunks) {
    const Mesh& mesh = m_scene.mesh;
    const auto drawRuns = [&](const Chunks& some, Materials::Pass pass) {
        for (auto first = some.begin(); first != some.end();) {
            const int material = (*first)->material;
            const auto end = std::find_if(first, some.end(), [&](auto* chunk) { return chunk->material != material; });
            aim(m_materials.use(mesh.materials.value(material), !mesh.uvs.isEmpty(), pass, m_programs));
            m_buffers.draw({first, end});
            first = end;
        }
    };
    drawRuns(chunks, Materials::Pass::Solid);

    Chunks sheer = chunks;
    std::erase_if(sheer, [&](const Chunk* chunk) {
        return mesh.materials.value(chunk->material).alpha == Material::Alpha::Opaque;
    });
    const QVector3D forward = m_scene.vantage.forward();
    std::ranges::sort(sheer, std::greater(), [forward](const Chunk* chunk) {
        return std::pair(QVector3D::dotProduct(chunk->bounds.middle(), forward), chunk->first);
    });
    setSheer(true);
    drawRuns(sheer, Materials::Pass::Sheer);
}

void SceneDrawer::drawWire(const Chunks& chunks) {
    constexpr float clearEdge = 44;  // px; lines round smaller triangles are paler, or a dense mesh would be black
    const float edge = m_buffers.usualEdge() / m_scene.vantage.span * float(m_scene.pixels.height());
    useLook("CLAY", underWire);
    m_gl.glEnable(GL_POLYGON_OFFSET_FILL);
    m_buffers.draw(chunks);
    m_gl.glDisable(GL_POLYGON_OFFSET_FILL);

    setSheer(true);
    useLook("LINES", withAlpha(wire, std::clamp(edge / clearEdge, 0.03F, 0.45F)));
    m_gl.glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    m_buffers.draw(chunks);
    m_gl.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace cw::viewing
