#include "widgets/common/style/swatch_grid.h"

#include "widgets/common/theme.h"

#include <QAction>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace cw {
namespace {

constexpr int side = 24, mostRows = 8;
constexpr int ownRole = Qt::UserRole, shownRole = Qt::UserRole + 1, lockedRole = Qt::UserRole + 2;

QColor inkOn(QRgb colour) {
    return qGray(colour) > 128 ? Qt::black : Qt::white;
}

void drawPadlock(QPainter& painter, QPointF corner, const QColor& ink) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, 1.2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(corner + QPointF(1.5, 0.5), QSizeF(4, 6)), 2, 2);
    painter.fillRect(QRectF(corner + QPointF(0, 4), QSizeF(7, 5)), ink);
}

class SwatchPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return {side, side};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int corner = 9;
        const QRgb own = index.data(ownRole).toUInt(), shown = index.data(shownRole).toUInt();
        const bool isChosen = option.state.testFlag(QStyle::State_Selected);
        const bool hasKeys = option.state.testFlag(QStyle::State_HasFocus);
        const auto inset = [&](int by) { return option.rect.adjusted(by, by, -by, -by); };
        painter->save();
        if (isChosen || hasKeys) {
            painter->fillRect(option.rect, hasKeys ? colours().text : colours().accent);
            painter->fillRect(inset(2), colours().panel);
        } else {
            painter->fillRect(inset(1),
                              option.state.testFlag(QStyle::State_MouseOver) ? colours().text : colours().line);
        }
        const QRect face = inset(isChosen ? 3 : 2);
        painter->fillRect(face, QColor(shown));
        if (shown != own) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(QColor(own));
            painter->drawPolygon(
                QPolygon({face.topLeft(), face.topLeft() + QPoint(corner, 0), face.topLeft() + QPoint(0, corner)}));
        }
        if (index.data(lockedRole).toBool()) drawPadlock(*painter, face.bottomRight() - QPoint(8, 10), inkOn(shown));
        painter->restore();
    }
};

}  // namespace

QString hexOf(QRgb colour) {
    return QColor(colour).name();
}

SwatchGrid::SwatchGrid(const QString& name) {
    setAccessibleName(name);
    setItemDelegate(new SwatchPainter(this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setMouseTracking(true);
    connect(this, &QListWidget::itemSelectionChanged, this, &SwatchGrid::choiceChanged);
    connect(this, &QListWidget::currentRowChanged, this, &SwatchGrid::choiceChanged);
}

void SwatchGrid::showColours(const Palette& shown, const QMap<QRgb, QRgb>& swaps) {
    const Colours wasChosen = chosen();
    const std::optional<QRgb> wasLead = lead();
    const Colours before = std::exchange(m_colours, shown.colours);
    const QSignalBlocker quiet(this);
    while (count() > m_colours.size()) delete item(count() - 1);
    while (count() < m_colours.size()) addItem(new QListWidgetItem);
    for (int row = 0; row < count(); ++row) {
        const QRgb own = m_colours[row], to = swaps.value(own, own);
        const bool isLocked = shown.locked.contains(own);
        const QString words = to != own  ? tr("%1 becomes %2").arg(hexOf(own), hexOf(to))
                              : isLocked ? tr("%1, locked").arg(hexOf(own))
                                         : hexOf(own);
        item(row)->setData(ownRole, own);
        item(row)->setData(shownRole, to);
        item(row)->setData(lockedRole, isLocked);
        item(row)->setData(Qt::AccessibleTextRole, words);
        item(row)->setToolTip(words);
    }
    if (before != m_colours && wasLead && m_colours.contains(*wasLead)) choose(wasChosen, *wasLead);
    fitRows();
}

Colours SwatchGrid::chosen() const {
    Colours found;
    for (int row = 0; row < count(); ++row)
        if (item(row)->isSelected()) found.append(m_colours[row]);
    return found;
}

std::optional<QRgb> SwatchGrid::lead() const {
    if (currentItem() && currentItem()->isSelected()) return m_colours[currentRow()];
    const Colours all = chosen();
    return all.isEmpty() ? std::nullopt : std::optional(all.first());
}

void SwatchGrid::choose(const Colours& wanted, QRgb lead) {
    QItemSelection places;
    for (int row = 0; row < count(); ++row)
        if (wanted.contains(m_colours[row])) places.select(model()->index(row, 0), model()->index(row, 0));
    setCurrentRow(int(m_colours.indexOf(lead)), QItemSelectionModel::NoUpdate);
    selectionModel()->select(places, QItemSelectionModel::ClearAndSelect);
}

void SwatchGrid::bindKey(Qt::Key key, QAction* action) {
    m_keys.insert(key, action);
    if (actions().contains(action)) return;
    action->setToolTip(tr("%1 (%2)").arg(action->toolTip(), QKeySequence(key).toString(QKeySequence::NativeText)));
    addAction(action);
}

bool SwatchGrid::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const bool moves = press->key() >= Qt::Key_Home && press->key() <= Qt::Key_PageDown;
        const bool isPlain = !(press->modifiers() & ~Qt::KeypadModifier);
        if (moves || press->matches(QKeySequence::SelectAll) || (isPlain && m_keys.contains(press->key()))) {
            event->accept();
            return true;
        }
    }
    return QListWidget::event(event);
}

void SwatchGrid::keyPressEvent(QKeyEvent* event) {
    QAction* action = event->modifiers() & ~Qt::KeypadModifier ? nullptr : m_keys.value(event->key());
    if (action) return action->trigger();
    const int before = currentRow();
    QListWidget::keyPressEvent(event);
    if (currentRow() != before && chosen().size() == 1) emit chosenAlone();
}

void SwatchGrid::mouseReleaseEvent(QMouseEvent* event) {
    QListWidget::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !event->modifiers() && chosen().size() == 1) emit chosenAlone();
}

void SwatchGrid::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    fitRows();
}

void SwatchGrid::fitRows() {
    const int columns = std::max(1, (width() - 1) / side), rows = (count() + columns - 1) / columns;
    // Left to itself, a list keeps room for a bar that it does not show.
    setVerticalScrollBarPolicy(rows > mostRows ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::clamp(rows, 1, mostRows) * side);
}

}  // namespace cw
