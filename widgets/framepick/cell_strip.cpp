#include "widgets/framepick/cell_strip.h"

#include "widgets/common/player.h"
#include "widgets/common/shrink.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QPixmapCache>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace cw {
namespace {

constexpr QSize tileSize(88, 102);  // twelve, the most that are picked unasked, fit a 1366 px window
constexpr int tileGap = 2, tilePadding = 5, scrollBarRoom = 10;

int millisecondsOf(const Cell& cell) {
    return int(std::chrono::round<std::chrono::milliseconds>(cell.duration).count());
}

QPixmap thumbnail(const QImage& picture, QSize room, double ratio) {
    const QString key = QString("cell %1 %2").arg(picture.cacheKey()).arg(ratio);
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap)) return pixmap;
    const QSize fitted = picture.size().scaled(room * ratio, Qt::KeepAspectRatio);
    const int zoom = fitted.width() / picture.width();
    pixmap = QPixmap::fromImage(zoom >= 1 ? picture.scaled(picture.size() * zoom) : shrinkForScreen(picture, fitted));
    pixmap.setDevicePixelRatio(ratio);
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

class Tile : public QStyledItemDelegate {
public:
    Tile(const Player& player, QObject* owner) : QStyledItemDelegate(owner), m_player(player) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return tileSize; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Cell& cell = m_player.animation().cells[index.row()];
        const bool current = index.row() == m_player.cell();
        const QRect tile = QRect(option.rect.topLeft(), tileSize).adjusted(tileGap, 0, -tileGap, 0);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(current ? colours().accent : Qt::transparent);
        painter->setBrush(option.state.testFlag(QStyle::State_MouseOver) ? colours().hover : colours().raised);
        painter->drawRoundedRect(QRectF(tile).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        QFont font = option.font;
        font.setPixelSize(10);
        const QRect inner = tile.adjusted(tilePadding, tilePadding, -tilePadding, -tilePadding);
        const QRect room = inner.adjusted(0, 0, 0, -QFontMetrics(font).height() - tileGap);
        const QPixmap picture = thumbnail(cell.picture, room.size(), painter->device()->devicePixelRatioF());
        const QSize spare = room.size() - picture.deviceIndependentSize().toSize();
        painter->drawPixmap(room.topLeft() + QPoint(spare.width() / 2, spare.height() / 2), picture);

        const QString hold = CellStrip::tr("%1 ms").arg(millisecondsOf(cell));
        QString source = CellStrip::tr("#%1").arg(cell.sourceFrame);
        if (QFontMetrics(font).horizontalAdvance(source + ' ' + hold) > inner.width()) source.setNum(cell.sourceFrame);
        painter->setFont(font);
        painter->setPen(current ? colours().glow : colours().text);
        painter->drawText(inner, Qt::AlignLeft | Qt::AlignBottom, source);
        painter->setPen(colours().muted);
        painter->drawText(inner, Qt::AlignRight | Qt::AlignBottom, hold);
        painter->restore();
    }

private:
    const Player& m_player;
};

}  // namespace

CellStrip::CellStrip(Player& player) : m_player(player) {
    setAccessibleName(tr("Picked frames"));
    setItemDelegate(new Tile(player, this));
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setAutoScroll(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(tileSize.height() + scrollBarRoom);
    setFocusPolicy(Qt::NoFocus);  // the transport's keys step through it from anywhere
    viewport()->setAttribute(Qt::WA_Hover);
    connect(&player, &Player::animationChanged, this, &CellStrip::fill);
    connect(&player, &Player::cellChanged, this, &CellStrip::follow);
    connect(&player, &Player::playingChanged, this, &CellStrip::follow);
    const auto showCell = [&player](const QModelIndex& index) { player.showCell(index.row()); };
    connect(this, &QListWidget::pressed, &player, showCell);
    connect(this, &QListWidget::entered, &player, showCell);  // without mouse tracking, only during a drag
}

void CellStrip::fill() {
    const QList<Cell>& cells = m_player.animation().cells;
    while (count() > cells.size()) delete takeItem(count() - 1);
    while (count() < cells.size()) addItem(QString());
    for (int row = 0; row < count(); ++row) {
        const QString words =
            tr("Source frame %1, held for %2 ms").arg(cells[row].sourceFrame).arg(millisecondsOf(cells[row]));
        item(row)->setText(words);
        item(row)->setToolTip(words);
    }
    viewport()->update();
}

void CellStrip::follow() {
    setCurrentRow(m_player.cell());
    // A strip that scrolled during play could be neither read nor clicked.
    if (!m_player.isPlaying()) scrollTo(currentIndex());
}

void CellStrip::wheelEvent(QWheelEvent* event) {
    const int turn = event->angleDelta().x() + event->angleDelta().y();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() -
                                    turn * tileSize.width() / QWheelEvent::DefaultDeltasPerStep);
}

}  // namespace cw
