#include "widgets/framepick/timeline/tile_strip.h"

#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextDocument>
#include <QToolTip>

namespace cw {

TileStrip::TileStrip(QSize tile, Qt::ScrollBarPolicy scrollBar) {
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);  // the workspace's keys reach it from anywhere
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(scrollBar);
    setTileSize(tile);
    viewport()->setAutoFillBackground(false);
    viewport()->setMouseTracking(true);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &TileStrip::viewMoved);
}

void TileStrip::setTileSize(QSize tile) {
    constexpr int scrollBarRoom = 10;
    m_tile = tile;
    setFixedHeight(tile.height() + (horizontalScrollBarPolicy() == Qt::ScrollBarAlwaysOff ? 0 : scrollBarRoom));
    horizontalScrollBar()->setSingleStep(tile.width());
}

void TileStrip::setCount(int count) {
    m_count = count;
    horizontalScrollBar()->setRange(0, std::max(0, count * m_tile.width() - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    viewport()->update();
    emit viewMoved();
}

QRect TileStrip::tileRect(int index) const {
    return {QPoint(index * m_tile.width() - horizontalScrollBar()->value(), 0), m_tile};
}

FrameRange TileStrip::tilesInView() const {
    return m_count == 0 ? FrameRange() : FrameRange{tileNear({}), tileNear(QPointF(viewport()->width() - 1, 0)) + 1};
}

int TileStrip::tileNear(QPointF at) const {
    return std::clamp((int(at.x()) + horizontalScrollBar()->value()) / m_tile.width(), 0, m_count - 1);
}

int TileStrip::tileAt(QPointF at) const {
    return m_count > 0 && tileRect(tileNear(at)).contains(QPoint(int(at.x()), int(at.y()))) ? tileNear(at) : -1;
}

void TileStrip::reveal(int index) {
    const QRect tile = tileRect(index);
    const int shift = tile.left() < 0 ? tile.left() : std::max(0, tile.right() + 1 - viewport()->width());
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + shift);
}

void TileStrip::centreOn(FrameRange tiles) {
    const int spare = std::max(0, viewport()->width() - tiles.length() * m_tile.width());
    horizontalScrollBar()->setValue(tiles.first * m_tile.width() - std::max(spare, m_tile.width()) / 2);
}

void TileStrip::paintBadge(QPainter& painter, QPoint corner, const QString& icon) {
    const QRect badge(corner, QSize(badgeSide, badgeSide));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().veil);
    painter.drawRoundedRect(badge, 4, 4);
    themeIcon(icon).paint(&painter, badge.adjusted(1, 1, -1, -1));
}

void TileStrip::paintFlaws(QPainter& painter, const QRect& tile, const Flaws& flaws) {
    QPoint corner(tile.right() - badgeSide - 1, tile.top() + 2);
    for (const auto& [isSet, icon] : {std::pair(flaws.isDuplicate, "duplicate-frame"),
                                      std::pair(flaws.isSmeared, "smear"), std::pair(flaws.isCutOff, "cut-off")})
        if (isSet) paintBadge(painter, std::exchange(corner, corner + QPoint(0, badgeSide + 1)), icon);
}

QStringList TileStrip::describe(const Flaws& flaws) {
    QStringList lines;
    if (flaws.isDuplicate) lines.append(tr("Nearly the same as the frame before"));
    if (flaws.isSmeared) lines.append(tr("Smeared by motion"));
    if (flaws.isCutOff) lines.append(tr("Cut off by the edge of the clip"));
    return lines;
}

bool TileStrip::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const int now = event->type() == QEvent::Leave ? -1 : tileAt(static_cast<QMouseEvent*>(event)->position());
        if (std::exchange(m_hovered, now) != now) viewport()->update();
    }
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const int index = tileAt(help->pos()); index >= 0)
        QToolTip::showText(help->globalPos(), Qt::convertFromPlainText(tipFor(index)), viewport(), tileRect(index));
    return true;
}

void TileStrip::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    const FrameRange shown = tilesInView();
    for (int index = shown.first; index < shown.end; ++index) paintTile(painter, tileRect(index), index);
}

void TileStrip::resizeEvent(QResizeEvent*) {
    setCount(m_count);
}

void TileStrip::wheelEvent(QWheelEvent* event) {
    const QPoint turn = event->pixelDelta().isNull() ? event->angleDelta() : event->pixelDelta();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - turn.x() - turn.y());
}

}  // namespace cw
