#include "widgets/common/viewport/tools/surface_brush.h"

#include "widgets/common/controls.h"

#include <QPainter>
#include <QQuaternion>
#include <QWidget>

#include <algorithm>
#include <numbers>

namespace cw {
namespace {

constexpr float sizeStep = 1.2F;
/// Of the radius. Dabs this close leave no scallops along a stroke.
constexpr double dabSpacing = 0.25;

}  // namespace

SurfaceBrush::SurfaceBrush(QWidget& host) : ViewTool(host) {
    connect(keep(makeAction("surface-brush.smaller", tr("Smaller weight brush"), {}, {Qt::Key_BracketLeft}, this)),
            &QAction::triggered, this, [this] { resize(1 / sizeStep); });
    connect(keep(makeAction("surface-brush.larger", tr("Larger weight brush"), {}, {Qt::Key_BracketRight}, this)),
            &QAction::triggered, this, [this] { resize(sizeStep); });
}

void SurfaceBrush::setRadius(float radius) {
    if (std::exchange(m_radius, radius) != radius) placeRing();
}

void SurfaceBrush::setRadiusRange(float least, float most) {
    m_leastRadius = least;
    m_mostRadius = most;
}

void SurfaceBrush::resize(float factor) {
    const float radius = std::clamp(m_radius * factor, m_leastRadius, m_mostRadius);
    if (m_hasBegun || radius == m_radius) return;  // a stroke has one radius
    setRadius(radius);
    emit radiusChanged(radius);
}

void SurfaceBrush::placeRing() {
    const auto repaint = [this] {
        constexpr int margin = 3;  // logical px, for the line
        if (m_ring.isEmpty()) return;
        host().update(
            (m_ring.boundingRect() & QRectF(host().rect())).toAlignedRect().adjusted(-margin, -margin, margin, margin));
    };
    repaint();
    m_ring.clear();
    if (!m_pointer) return;

    const std::optional<SurfaceSpot> spot = surfaceAt(*m_pointer);
    m_isOnSurface = spot.has_value();
    const QVector3D middle = spot ? spot->shown : vantage().pointAt(*m_pointer, vantage().target);
    QVector3D normal = spot ? spot->normal : -vantage().forward();
    // One triangle's normal would make the ring wobble on a rough surface.
    const double half = m_radius / vantage().pixelAt(middle) / 2;
    for (const QPointF aside : {QPointF(half, 0), QPointF(-half, 0), QPointF(0, half), QPointF(0, -half)})
        if (const std::optional<SurfaceSpot> other = spot ? surfaceAt(*m_pointer + aside) : std::nullopt)
            if (other->shown.distanceToPoint(middle) < 2 * m_radius) normal += other->normal;

    constexpr int corners = 48;
    const QQuaternion tilt = QQuaternion::rotationTo({0, 0, 1}, normal);
    for (int corner = 0; corner <= corners; ++corner) {
        const float angle = 2 * std::numbers::pi_v<float> * float(corner % corners) / corners;
        const QVector3D reach = tilt.rotatedVector({std::cos(angle), std::sin(angle), 0}) * m_radius;
        if (const std::optional<QPointF> place = vantage().placeOf(middle + reach)) m_ring.append(*place);
    }
    repaint();
}

void SurfaceBrush::hover(const std::optional<ViewPointer>& pointer) {
    m_pointer = pointer ? std::optional(pointer->at) : std::nullopt;
    placeRing();
}

void SurfaceBrush::dabAt(QPointF place, QList<QVector3D>& path) {
    const std::optional<SurfaceSpot> spot = surfaceAt(place);
    m_lastDab = place;
    m_spacing = spot ? std::max(1.0, dabSpacing * m_radius / vantage().pixelAt(spot->shown)) : 1;
    if (spot) path.append(spot->resting);
}

void SurfaceBrush::tell(const QList<QVector3D>& path, Qt::KeyboardModifiers modifiers) {
    if (path.isEmpty()) return;
    if (!std::exchange(m_hasBegun, true)) emit began(modifiers);
    if (m_hasBegun) emit moved(path);
}

bool SurfaceBrush::press(const ViewPointer& pointer) {
    if (pointer.isSecondary) {
        if (const int bone = boneAt(pointer); bone >= 0) emit bonePicked(bone);
        return false;
    }
    hover(pointer);
    QList<QVector3D> path;
    dabAt(pointer.at, path);
    tell(path, pointer.modifiers);
    return true;
}

void SurfaceBrush::drag(const ViewPointer& pointer) {
    QList<QVector3D> path;
    for (QLineF rest(m_lastDab, pointer.at); rest.length() >= m_spacing; rest.setP1(m_lastDab))
        dabAt(rest.pointAt(m_spacing / rest.length()), path);
    hover(pointer);
    tell(path, pointer.modifiers);
}

void SurfaceBrush::release() {
    if (std::exchange(m_hasBegun, false)) emit ended();
}

void SurfaceBrush::abandon() {
    if (std::exchange(m_hasBegun, false)) emit cancelled();
}

void SurfaceBrush::paint(QPainter& painter) const {
    viewing::drawInked(painter, m_ring, QColor(255, 255, 255, m_isOnSurface ? 255 : 110));
}

QCursor SurfaceBrush::cursor() const {
    return Qt::CrossCursor;
}

}  // namespace cw
