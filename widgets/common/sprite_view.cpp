#include "widgets/common/sprite_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/player.h"

#include <QMouseEvent>

#include <algorithm>

namespace cw {

SpriteView::SpriteView(const Player& player) : m_player(player) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&player, &Player::cellChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::animationChanged, this, [this] {
        setCursor(spare().isValid() ? Qt::ArrowCursor : Qt::OpenHandCursor);
        update();
    });
}

void SpriteView::setUnderlay(const Underlay& underlay) {
    m_underlay = underlay;
    update();
}

void SpriteView::setSwaps(const QMap<QRgb, QRgb>& swaps) {
    m_swaps = swaps;
    update();
}

QSize SpriteView::spare() const {
    const QList<Cell>& cells = m_player.animation().cells;
    return size() * devicePixelRatioF() - (cells.isEmpty() ? QSize(0, 0) : cells.first().picture.size());
}

QPoint SpriteView::panWithinReach(QPoint pan) const {
    const QSize reach = (spare() * -1).expandedTo({0, 0}) / 2;
    return {std::clamp(pan.x(), -reach.width(), reach.width()), std::clamp(pan.y(), -reach.height(), reach.height())};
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
    const Animation& animation = m_player.animation();
    const Lens lens{.origin = QPoint(spare().width() / 2, spare().height() / 2) + panWithinReach(m_pan),
                    .area = {{}, size() * devicePixelRatioF()},
                    .ratio = devicePixelRatioF()};
    m_underlay.paint(painter, lens, QTransform::fromTranslate(animation.pivot.x(), animation.pivot.y()));
    if (!animation.cells.isEmpty())
        drawArt(painter, lens, animation.cells[m_player.cell()].picture, {}, {.swaps = m_swaps});
}

}  // namespace cw
