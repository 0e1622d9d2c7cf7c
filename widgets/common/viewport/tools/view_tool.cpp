#include "widgets/common/viewport/tools/view_tool.h"

#include "widgets/common/theme.h"

#include <QAction>
#include <QPainter>
#include <QWidget>

namespace cw {

ViewTool::ViewTool(QWidget& host) : QObject(&host), m_host(host) {}

void ViewTool::setInUse(bool isInUse) {
    m_isInUse = isInUse;
    for (QAction* action : std::as_const(m_actions)) action->setEnabled(isInUse);
}

std::optional<SurfaceSpot> ViewTool::surfaceAt(QPointF place) const {
    return m_finder ? m_finder(place) : std::nullopt;
}

int ViewTool::boneAt(const ViewPointer& pointer) const {
    return pointer.bone >= 0 ? pointer.bone : surfaceAt(pointer.at).value_or(SurfaceSpot()).bone;
}

QAction* ViewTool::keep(QAction* action) {
    action->setEnabled(m_isInUse);
    m_actions.append(action);
    m_host.addAction(action);
    return action;
}

}  // namespace cw

namespace cw::viewing {

void drawInked(QPainter& painter, const QPolygonF& line, const QColor& colour, double width, Qt::PenStyle style) {
    const auto trace = [&](const QPen& pen) {
        painter.setPen(pen);
        painter.drawPolyline(line);
    };
    trace(QPen(QColor(0, 0, 0, colour.alpha() / 2), width + 1.5, Qt::SolidLine, Qt::FlatCap));
    trace(QPen(colour, width, style, Qt::FlatCap));
}

void drawTag(QPainter& painter, QSizeF view, QPointF place, double gap, const QString& text) {
    constexpr int widest = 220, padding = 7;
    const QFontMetrics metrics = painter.fontMetrics();
    const QString fitted = metrics.elidedText(text, Qt::ElideRight, widest);
    QRectF plate(0, 0, metrics.horizontalAdvance(fitted) + 2 * padding, metrics.height() + padding);
    const double needed = std::abs(gap) + plate.width();
    const bool goesLeft = gap < 0 ? place.x() >= needed : place.x() + needed > view.width();
    plate.moveTo(goesLeft ? place.x() - needed : place.x() + std::abs(gap),
                 std::max(0.0, std::min(place.y() - plate.height() / 2, view.height() - plate.height())));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().veil);
    painter.drawRoundedRect(plate.toRect(), 5, 5);
    painter.setPen(colours().text);
    painter.drawText(plate.toRect(), Qt::AlignCenter | Qt::TextSingleLine, fitted);
}

}  // namespace cw::viewing
