#include "widgets/common/sprite_view.h"

#include "widgets/common/player.h"
#include "widgets/common/shrink.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int fitMargin = 8;     // logical px kept clear round a fitted cell
constexpr int checkerSide = 12;  // logical px
constexpr int pivotReach = 7;    // logical px

/// Makes the painter's unit one screen pixel. At a fractional ratio a child widget may start between two of them.
void useScreenPixels(QPainter& painter) {
    const QTransform toScreen = painter.deviceTransform();
    const QTransform snapped = QTransform::fromTranslate(std::round(toScreen.dx()), std::round(toScreen.dy()));
    painter.setWorldTransform(snapped * toScreen.inverted());
}

QBrush checker(int side) {
    QImage tile(2 * side, 2 * side, QImage::Format_RGB32);
    tile.fill(colours().checkerDark);
    QPainter painter(&tile);
    for (const int corner : {0, side}) painter.fillRect(corner, corner, side, side, colours().checkerLight);
    painter.end();
    return tile;
}

}  // namespace

SpriteView::SpriteView(const Player& player, Scale scale) : m_player(player), m_scale(scale) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&player, &Player::cellChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::animationChanged, this, [this] {
        const bool overflows = !QRect({}, screenSize()).contains(QRect({}, cellSize()));
        setCursor(m_scale == Scale::Native && overflows ? Qt::OpenHandCursor : Qt::ArrowCursor);
    });
}

void SpriteView::setBackdrop(Backdrop backdrop) {
    m_backdrop = backdrop;
    update();
}

void SpriteView::setGuidesVisible(bool visible) {
    m_guidesVisible = visible;
    update();
}

QSize SpriteView::cellSize() const {
    const QList<Cell>& cells = m_player.animation().cells;
    return cells.isEmpty() ? QSize(0, 0) : cells.first().picture.size();
}

QSize SpriteView::screenSize() const {
    return size() * devicePixelRatioF();
}

double SpriteView::zoom() const {
    const QSize cell = cellSize();
    const QSizeF room = QSizeF(size() - 2 * QSize(fitMargin, fitMargin)) * devicePixelRatioF();
    if (m_scale == Scale::Native || cell.isEmpty() || room.isEmpty()) return 1;
    const double fit = std::min(room.width() / cell.width(), room.height() / cell.height());
    return fit >= 1 ? std::floor(fit) : 1 / std::ceil(1 / fit);
}

QPoint SpriteView::panWithinReach(QPoint pan) const {
    const QSize reach = (cellSize() * zoom() - screenSize()).expandedTo({0, 0}) / 2;
    return {std::clamp(pan.x(), -reach.width(), reach.width()), std::clamp(pan.y(), -reach.height(), reach.height())};
}

QRect SpriteView::cellPlace() const {
    const QSize shown = cellSize() * zoom(), spare = screenSize() - shown;
    return {QPoint(spare.width() / 2, spare.height() / 2) + panWithinReach(m_pan), shown};
}

void SpriteView::mousePressEvent(QMouseEvent* event) {
    m_grip = (event->position() * devicePixelRatioF()).toPoint() - panWithinReach(m_pan);
}

void SpriteView::mouseMoveEvent(QMouseEvent* event) {
    m_pan = panWithinReach((event->position() * devicePixelRatioF()).toPoint() - m_grip);
    update();
}

void SpriteView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    useScreenPixels(painter);
    paintBackdrop(painter, QRect({}, screenSize()).adjusted(-1, -1, 1, 1));
    if (cellSize().isEmpty()) return;
    const QRect place = cellPlace();
    paintCell(painter, place);
    if (m_guidesVisible) paintGuides(painter, place);
    // Qt 6.4 sends no event when the display ratio changes, but it does paint again.
    if (std::exchange(m_paintedZoom, zoom()) != zoom()) emit zoomChanged(m_paintedZoom);
}

void SpriteView::paintBackdrop(QPainter& painter, const QRect& area) const {
    if (m_backdrop == Backdrop::Checker)
        painter.fillRect(area, checker(qRound(checkerSide * devicePixelRatioF())));
    else
        painter.fillRect(area, m_backdrop == Backdrop::Black ? Qt::black : Qt::white);
}

void SpriteView::paintCell(QPainter& painter, const QRect& place) const {
    const QImage& picture = m_player.animation().cells[m_player.cell()].picture;
    if (zoom() < 1)
        painter.drawImage(place.topLeft(), shrinkForScreen(picture, place.size()));
    else
        painter.drawImage(place, picture);
}

void SpriteView::paintGuides(QPainter& painter, const QRect& place) const {
    const QPoint pivot = place.topLeft() + m_player.animation().pivot * zoom();
    const int reach = qRound(pivotReach * devicePixelRatioF()), weight = qRound(devicePixelRatioF());
    QColor ground = colours().guide;
    ground.setAlpha(ground.alpha() / 2);
    painter.fillRect(0, pivot.y(), screenSize().width(), weight, ground);
    painter.fillRect(pivot.x() - reach, pivot.y(), 2 * reach + weight, weight, colours().guide);
    painter.fillRect(pivot.x(), pivot.y() - reach, weight, 2 * reach + weight, colours().guide);
}

}  // namespace cw
