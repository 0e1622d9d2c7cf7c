#include "widgets/export/views/frame_strip.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/player.h"
#include "widgets/common/theme.h"

#include <QLocale>
#include <QMouseEvent>
#include <QtMath>

namespace cw {
namespace {

constexpr int stripHeight = 68, mostPitch = 68, leastPictured = 22, numberHeight = 16;  // logical px

}  // namespace

FrameStrip::FrameStrip(Player& player) : m_player(player) {
    setAccessibleName(tr("Frames"));
    setFixedHeight(stripHeight);
    connect(&player, &Player::cellChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::animationChanged, this, [this] {
        // Pixel art has no size between 1x and a half, so the strip grows a little where that lets it show at 1x.
        constexpr int tallest = 124, frame = numberHeight + 4;
        const Animation& animation = m_player.animation();
        if (animation.cells.isEmpty()) return;
        const int wanted = qCeil(animation.cells.first().picture.height() / devicePixelRatioF()) + frame;
        setFixedHeight(animation.isPixelArt && wanted <= tallest ? std::max(wanted, stripHeight) : stripHeight);
    });
}

void FrameStrip::setSwaps(const QMap<QRgb, QRgb>& swaps) {
    m_swaps = swaps;
    update();
}

void FrameStrip::setFlagged(const QList<int>& cells) {
    m_flagged = cells;
    update();
}

double FrameStrip::pitch() const {
    constexpr int frame = 9;  // logical px round a picture
    const Animation& animation = m_player.animation();
    const double atOwnSize = animation.isPixelArt && !animation.cells.isEmpty()
                                 ? animation.cells.first().picture.width() / devicePixelRatioF() + frame
                                 : 0;
    return std::min(std::max<double>(mostPitch, atOwnSize), double(width()) / std::max(1, int(animation.cells.size())));
}

void FrameStrip::paintEvent(QPaintEvent*) {
    const QList<Cell>& cells = m_player.animation().cells;
    const bool hasRoom = pitch() >= leastPictured;
    const auto tileOf = [&](int cell) {
        return QRectF(cell * pitch() + 0.5, 0.5, pitch() - (hasRoom ? 4 : 1), height() - 1);
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int cell = 0; cell < cells.size(); ++cell) {
        const bool isShown = cell == m_player.cell(), isFlagged = m_flagged.contains(cell) || cells[cell].overflows;
        painter.setPen(isShown ? QPen(colours().accent) : isFlagged ? QPen(colours().danger) : QPen(Qt::NoPen));
        painter.setBrush(isShown ? colours().picked : colours().raised);
        painter.drawRoundedRect(tileOf(cell), 5, 5);
        if (!hasRoom) continue;
        painter.setPen(isFlagged ? colours().danger : colours().muted);
        painter.drawText(tileOf(cell), Qt::AlignBottom | Qt::AlignHCenter, locale().toString(cell + 1));
    }
    if (!hasRoom) return;
    const auto roomOf = [&](int cell) { return tileOf(cell).adjusted(2, 3, -2, -numberHeight); };
    if (m_player.animation().isPixelArt) {
        for (int cell = 0; cell < cells.size(); ++cell)
            drawWhole(painter, roomOf(cell), cells[cell].picture, {.swaps = m_swaps});
        return;
    }
    useScreenPixels(painter);
    const double ratio = devicePixelRatioF();
    for (int cell = 0; cell < cells.size(); ++cell) {
        const QRectF room = roomOf(cell);
        const QSizeF size = cells[cell].picture.size();
        const double zoom = ratio * std::min(room.width() / size.width(), room.height() / size.height());
        const QPointF corner = room.center() * ratio - QPointF(size.width(), size.height()) * zoom / 2;
        drawArt(painter, {zoom, corner.toPoint(), {{}, this->size() * ratio}, ratio}, cells[cell].picture, {});
    }
}

void FrameStrip::mousePressEvent(QMouseEvent* event) {
    const int last = int(m_player.animation().cells.size()) - 1;
    if (last >= 0) m_player.showCell(std::clamp(int(event->position().x() / pitch()), 0, last));
}

void FrameStrip::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

}  // namespace cw
