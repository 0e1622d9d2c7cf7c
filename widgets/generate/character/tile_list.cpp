#include "widgets/generate/character/tile_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/shrink.h"
#include "widgets/common/theme.h"
#include "widgets/generate/atelier.h"

#include <QPainter>
#include <QPixmapCache>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cw {
namespace {

constexpr int padding = 5, iconSide = 16;  // px
constexpr int wider = 28;                  // px for a caption beyond its picture, in a column

class TilePainter : public QStyledItemDelegate {
public:
    TilePainter(Atelier& atelier, TileList& list, int side)
        : QStyledItemDelegate(&list), m_atelier(atelier), m_list(list), m_side(side) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        return {m_side + 2 * padding + (m_list.flow() == QListView::TopToBottom ? wider : 0),
                m_side + 2 * padding + m_list.fontMetrics().height() +
                    headingHeight(m_list.tiles().value(index.row()))};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const PictureTile tile = m_list.tiles().value(index.row());
        const bool isCurrent = index == m_list.currentIndex();
        const QRect cell = option.rect.adjusted(0, headingHeight(tile), 0, 0);
        painter->save();
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(colours().muted);
        painter->drawText(QRect(option.rect.topLeft(), cell.topRight()), Qt::AlignCenter, tile.heading);
        painter->setFont(option.font);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(isCurrent && m_list.hasFocus() ? QPen(colours().accent) : QPen(Qt::NoPen));
        painter->setBrush(isCurrent                                ? colours().picked
                          : option.state & QStyle::State_MouseOver ? colours().hover
                                                                   : QColor(Qt::transparent));
        painter->drawRoundedRect(QRectF(cell).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        const QRect frame(cell.center().x() + 1 - m_side / 2, cell.top() + padding, m_side, m_side);
        drawPicture(*painter, tile, frame);
        painter->setPen(isCurrent ? colours().glow : colours().muted);
        const QRect words(cell.left(), frame.bottom() + 2, cell.width(), option.fontMetrics.height() + 2);
        painter->drawText(words, Qt::AlignCenter,
                          option.fontMetrics.elidedText(tile.caption, Qt::ElideRight, words.width()));
        painter->restore();
    }

private:
    [[nodiscard]] int headingHeight(const PictureTile& tile) const {
        return tile.heading.isEmpty() ? 0 : m_list.fontMetrics().height() + 2 * padding;
    }

    [[nodiscard]] QPixmap thumbnailOf(const PictureTile& tile) const {
        const double ratio = m_list.devicePixelRatioF();
        const QString key = QString("tile %1 %2 %3 %4").arg(tile.asset).arg(m_side).arg(ratio).arg(tile.isMirrored);
        QPixmap thumbnail;
        if (QPixmapCache::find(key, &thumbnail)) return thumbnail;
        const QImage picture = m_atelier.picture(tile.asset);
        if (picture.isNull()) return {};
        const QSize size = picture.size().scaled(QSize(m_side, m_side) * ratio, Qt::KeepAspectRatio);
        const QImage small = size.width() > picture.width() ? picture.scaled(size) : shrinkForScreen(picture, size);
        thumbnail = QPixmap::fromImage(small.transformed(QTransform::fromScale(tile.isMirrored ? -1 : 1, 1)));
        thumbnail.setDevicePixelRatio(ratio);
        QPixmapCache::insert(key, thumbnail);
        return thumbnail;
    }

    void drawPicture(QPainter& painter, const PictureTile& tile, const QRect& frame) const {
        const bool isEmpty = tile.asset.isEmpty();
        painter.setPen(isEmpty ? QPen(colours().faint, 1, Qt::DashLine) : QPen(Qt::NoPen));
        painter.setBrush(isEmpty ? colours().well : colours().checkerLight);
        painter.drawRoundedRect(QRectF(frame).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        const QPixmap thumbnail = thumbnailOf(tile);
        const QSizeF spare = (QSizeF(frame.size()) - thumbnail.deviceIndependentSize()) / 2;
        painter.setOpacity(tile.isDimmed ? 0.45 : 1);
        painter.drawPixmap(frame.topLeft() + QPoint(int(spare.width()), int(spare.height())), thumbnail);
        painter.setOpacity(1);
        if (tile.icon.isEmpty()) return;
        QRect badge(frame.topLeft() + QPoint(5, 5), QSize(iconSide, iconSide));
        if (isEmpty) badge.moveCenter(frame.center());
        painter.setPen(Qt::NoPen);
        painter.setBrush(isEmpty ? QColor(Qt::transparent) : colours().veil);
        painter.drawRoundedRect(badge.adjusted(-2, -2, 2, 2), 5, 5);
        themeIcon(tile.icon).paint(&painter, badge);
    }

    Atelier& m_atelier;
    TileList& m_list;
    int m_side;
};

}  // namespace

TileList::TileList(Atelier& atelier, const QString& name, Flow flow, int side) {
    constexpr int gap = 2;
    setAccessibleName(name);
    setFlow(flow);
    setSpacing(gap);
    setFrameShape(NoFrame);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    auto* painter = new TilePainter(atelier, *this, side);
    setItemDelegate(painter);
    const QSize cell = painter->sizeHint({}, {}) + QSize(2 * gap, 2 * gap);
    if (flow == LeftToRight) {
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFixedHeight(cell.height() + horizontalScrollBar()->sizeHint().height());
    } else {
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFixedWidth(cell.width());
    }
    connect(&atelier, &Atelier::pictureArrived, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QListWidget::currentRowChanged, this, [this] {
        if (!m_isFilling) emit chosen();
    });
}

void TileList::present(const QList<PictureTile>& tiles) {
    if (tiles == m_tiles) return;
    const QScopedValueRollback filling(m_isFilling, true);
    const QString key = current().key;
    m_tiles = tiles;
    while (count() > tiles.size()) delete takeItem(count() - 1);
    while (count() < tiles.size()) addItem(QString());
    for (int row = 0; row < count(); ++row) {
        item(row)->setText(tiles[row].caption);
        item(row)->setToolTip(plainTip(tiles[row].note));
        item(row)->setData(Qt::AccessibleDescriptionRole, tiles[row].note);
    }
    choose(key);
    viewport()->update();
}

void TileList::choose(const QString& key) {
    const QScopedValueRollback filling(m_isFilling, true);
    const auto found = std::ranges::find(std::as_const(m_tiles), key, &PictureTile::key);
    setCurrentRow(found == m_tiles.cend() ? 0 : int(found - m_tiles.cbegin()));
}

}  // namespace cw
