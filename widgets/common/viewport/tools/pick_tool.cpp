#include "widgets/common/viewport/tools/pick_tool.h"

#include "widgets/common/theme.h"

#include <QPainter>
#include <QWidget>

namespace cw {

PickTool::PickTool(QWidget& host, Quarry quarry) : ViewTool(host), m_quarry(quarry) {}

void PickTool::hover(const std::optional<ViewPointer>& pointer) {
    const bool hadSpot = m_spot.has_value();
    const int oldBone = m_bone;
    m_bone = pointer && m_quarry == Quarry::Bone ? boneAt(*pointer) : -1;
    m_spot = pointer && m_quarry == Quarry::Point ? surfaceAt(pointer->at) : std::nullopt;
    if (m_bone != oldBone || m_spot || hadSpot) host().update();
}

bool PickTool::press(const ViewPointer& pointer) {
    if (pointer.isSecondary) return false;
    hover(pointer);
    const bool isTaken = m_bone >= 0 || m_spot;
    if (m_bone >= 0)
        emit bonePicked(m_bone);
    else if (m_spot)
        emit pointPicked(m_spot->resting, vantage().sightThrough(m_spot->shown));
    return isTaken;
}

void PickTool::paint(QPainter& painter) const {
    constexpr double radius = 5;  // logical px
    const std::optional<QPointF> place = m_spot ? vantage().placeOf(m_spot->shown) : std::nullopt;
    if (!place) return;
    painter.setPen(QPen(QColor::fromRgba(viewing::inkShade), 1.5));
    painter.setBrush(colours().accent);
    painter.drawEllipse(*place, radius, radius);
}

QCursor PickTool::cursor() const {
    return m_quarry == Quarry::Point ? Qt::CrossCursor : m_bone >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor;
}

}  // namespace cw
