#include "widgets/common/viewport/drawing/ground.h"

#include "widgets/common/viewport/drawing/chunks.h"

#include <QTransform>

#include <algorithm>
#include <cmath>

namespace cw::viewing {
namespace {

constexpr int shadowSide = 96;  // texels

/// Blurs the rows, and returns them as columns. The rim stays clear, since it is repeated beyond the square.
std::vector<float> blurredAcross(const std::vector<float>& shade) {
    std::vector<float> result(shade.size());
    for (int y = 1; y < shadowSide - 1; ++y)
        for (int x = 1; x < shadowSide - 1; ++x) {
            const float* here = &shade[size_t(y * shadowSide + x)];
            result[size_t(x * shadowSide + y)] = (here[-1] + here[0] + here[1]) / 3;
        }
    return result;
}

/// From clip space to the plane through the origin that `across` and `along` span. None if it is seen edge on.
std::optional<QTransform> toPlane(const QMatrix4x4& toClip, QVector3D across, QVector3D along, float unit) {
    const QVector4D u = toClip * QVector4D(across * unit, 0), v = toClip * QVector4D(along * unit, 0);
    const QVector4D origin = toClip.column(3);
    bool isSeen = false;
    const QTransform inverse =
        QTransform(u.x(), u.y(), u.w(), v.x(), v.y(), v.w(), origin.x(), origin.y(), origin.w()).inverted(&isSeen);
    if (!isSeen) return {};
    return inverse * QTransform::fromScale(unit, unit);
}

}  // namespace

Ground::Ground(Gl& gl) : m_gl(gl) {
    gl.glGenTextures(1, &m_shadow);
    gl.glBindTexture(GL_TEXTURE_2D, m_shadow);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Ground::castShadow(const Scene& scene, const QList<QVector3D>& positions) {
    constexpr qsizetype mostTriangles = 20'000;  // a dense mesh casts the same shadow from some of them
    constexpr float contact = 0.06F;             // of the mesh's size: what is this near the ground casts the darkest
    constexpr float farShade = 0.3F;             // of the darkest, for all the rest
    constexpr int blurs = 10;                    // by turns across and down
    const float size = std::max(scene.bounds.size().length(), 1e-6F), side = 1.4F * size;
    const QVector3D corner = scene.bounds.middle() - QVector3D(side, 0, side) / 2;
    m_shadowPlace = {corner.x(), corner.z(), 1 / side};

    std::vector<float> shade(size_t(shadowSide) * shadowSide);
    const QList<Triangle>& triangles = scene.mesh.triangles;
    for (qsizetype index = 0; index < triangles.size(); index += 1 + triangles.size() / mostTriangles) {
        const Bounds box = boundsOf(std::span(&triangles[index], 1), positions);
        const float darkness = std::lerp(farShade, 1.F, std::exp(-std::abs(box.low.y()) / (contact * size)));
        const auto texel = [&](QVector3D point, int axis) {
            return int(qBound(0.F, (point - corner)[axis] / side * shadowSide, shadowSide - 1.F));
        };
        for (int y = texel(box.low, 2); y <= texel(box.high, 2); ++y)
            for (int x = texel(box.low, 0); x <= texel(box.high, 0); ++x) {
                float& here = shade[size_t(y * shadowSide + x)];
                here = std::max(here, darkness);
            }
    }
    for (int pass = 0; pass < blurs; ++pass) shade = blurredAcross(shade);
    m_gl.glActiveTexture(GL_TEXTURE0);
    m_gl.glBindTexture(GL_TEXTURE_2D, m_shadow);
    m_gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, shadowSide, shadowSide, 0, GL_RED, GL_FLOAT, shade.data());
}

void Ground::draw(const Scene& scene, Programs& programs) {
    constexpr float leastCell = 9;  // logical px between the fine lines when they have faded away
    const Vantage& vantage = scene.vantage;
    const bool isWall = !vantage.isPerspective && vantage.pitch == 0;
    const QVector3D across = isWall ? vantage.right() : QVector3D(1, 0, 0);
    const QVector3D along = isWall ? QVector3D(0, 1, 0) : QVector3D(0, 0, 1);
    const std::optional<QTransform> plane = toPlane(scene.toClip(), across, along, vantage.span);
    const bool hasGrid = scene.showsGrid && plane;

    QOpenGLShaderProgram& program = programs.use("backdrop", hasGrid ? QByteArrayList{"GRID"} : QByteArrayList());
    const Backdrop backdrop = backdropOf(scene.isDark);
    program.setUniformValue("middleColour", rgbOf(backdrop.middle));
    program.setUniformValue("rimColour", rgbOf(backdrop.rim));
    if (hasGrid) {
        const float decade = std::log10(leastCell * vantage.pixelAt(vantage.target));
        const auto aspect = float(vantage.size.width() / vantage.size.height());
        const float radius = vantage.span * (vantage.isPerspective ? 1.3F : 0.8F * std::hypot(1.F, aspect));
        const std::array axes{rgbOf(axisColour(std::abs(across.x()) > std::abs(across.z()) ? 0 : 2)),
                              rgbOf(axisColour(isWall ? 1 : 2))};
        program.setUniformValue("toPlane", *plane);
        program.setUniformValue("lineColour", rgbOf(backdrop.lines));
        program.setUniformValueArray("axisColours", axes.data(), int(axes.size()));
        program.setUniformValue("cell", std::pow(10.F, std::ceil(decade)));
        program.setUniformValue("fineStrength", std::ceil(decade) - decade);
        program.setUniformValue("lineWidth", float(scene.pixels.height() / vantage.size.height()));
        program.setUniformValue("fade", QVector3D::dotProduct(vantage.target, across),
                                QVector3D::dotProduct(vantage.target, along), 1 / radius);
        program.setUniformValue("shadowPlace", m_shadowPlace);
        program.setUniformValue("shadowStrength", isWall ? 0.F : scene.isDark ? 0.75F : 0.45F);
        m_gl.glActiveTexture(GL_TEXTURE0);
        m_gl.glBindTexture(GL_TEXTURE_2D, m_shadow);
    }
    m_gl.glDepthFunc(GL_ALWAYS);
    m_gl.glDrawArrays(GL_TRIANGLES, 0, 3);
    m_gl.glDepthFunc(GL_LEQUAL);
}

}  // namespace cw::viewing
