#include "app/studio/library/library_tree.h"

#include "app/studio/library/library_delegate.h"
#include "app/studio/search_field.h"
#include "core/ops/animate/rotation_scale.h"
#include "core/ops/bake/baked_frames.h"
#include "core/project/edits.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace cw {
namespace {

using Kind = LibraryRow::Kind;
constexpr int kindRole = Qt::UserRole, idRole = Qt::UserRole + 1;

LibraryRow rowOf(const QTreeWidgetItem& item) {
    return {Kind(item.data(0, kindRole).toInt()), item.data(0, idRole).toString()};
}

}  // namespace

LibraryTree::LibraryTree(Session& session) : m_session(session) {
    setAccessibleName(tr("Library"));
    setHeaderHidden(true);
    setIndentation(0);
    setMouseTracking(true);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new LibraryDelegate(session, *this));

    for (const auto signal : {&Session::changed, &Session::assetsChanged, &Session::projectReplaced})
        connect(&session, signal, this, &LibraryTree::refresh);
    for (const auto signal : {&Session::thumbnailsChanged, &Session::stateChanged})
        connect(&session, signal, viewport(), qOverload<>(&QWidget::update));
    connect(&session, &Session::currentAnimationChanged, this, &LibraryTree::showMarked);
    refresh();
}

LibraryRow LibraryTree::rowAt(const QModelIndex& index) {
    return {Kind(index.data(kindRole).toInt()), index.data(idRole).toString()};
}

void LibraryTree::choose(const LibraryRow& row) {
    for (QTreeWidgetItemIterator each(this); *each; ++each)
        if (rowOf(**each) == row) return setCurrentItem(*each);
}

void LibraryTree::setSearch(const QString& words) {
    m_search = words;
    refresh();
}

void LibraryTree::moveAnimation(const QString& id, const QString& characterId) {
    m_session.apply(tr("Move animation"), withAnimationMoved(m_session.project(), id, characterId));
    choose({Kind::Animation, id});
}

void LibraryTree::refresh() {
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    const LibraryRow before = chosen();
    QList<Line> groups;
    QHash<QString, QList<Line>> members;  // by the group's id, which is empty for the shelf
    for (const Character& character : m_session.project().characters)
        groups.append({{Kind::Character, character.id}, character.name});
    for (const AnimationEntry& entry : m_session.project().animations)
        members[entry.character].append({{Kind::Animation, entry.id}, entry.name});
    const LibraryRow rigs{Kind::Rigs, "/rigs"};  // no character has such an id
    for (const RigEntry& entry : m_session.project().rigs) members[rigs.id].append({{Kind::Rig, entry.id}, entry.name});
    if (members.contains(rigs.id)) groups.append({rigs, tr("3D characters")});
    for (const Asset& asset : m_session.assets())
        if (!isSentCopy(asset) && !bakeRecordOf(asset) && scalingOf(asset).value_or(MotionScaling()).scale == 1)
            members[{}].append({{Kind::Asset, asset.id}, asset.name});
    if (members.contains({})) groups.append({{Kind::Shelf, {}}, tr("Assets")});

    setChildren(*invisibleRootItem(), groups);
    for (int top = 0; top < groups.size(); ++top) setChildren(*topLevelItem(top), members.value(groups[top].first.id));
    m_hasRows = filterTree(*this, m_search, [this](const QTreeWidgetItem& item) {
        if (m_search.isEmpty() || rowOf(item).kind != Kind::Asset) return item.text(0);
        return item.text(0) + ' ' + LibraryWords(m_session).detail(rowOf(item));
    });
    if (chosen() != before || !currentItem()) showMarked();
    viewport()->update();
}

/// Touches only the lines that differ, so the scroll position, folded groups and a half-typed name outlive an edit.
void LibraryTree::setChildren(QTreeWidgetItem& parent, const QList<Line>& lines) {
    QSet<QString> wanted;
    for (const auto& [row, name] : lines) wanted.insert(row.id);
    for (int index = parent.childCount() - 1; index >= 0; --index)
        if (!wanted.contains(rowOf(*parent.child(index)).id)) delete parent.child(index);

    for (int index = 0; index < lines.size(); ++index) {
        const auto& [row, name] = lines[index];
        if (index == parent.childCount() || rowOf(*parent.child(index)) != row) {
            auto* item = new QTreeWidgetItem;
            item->setData(0, kindRole, int(row.kind));
            item->setData(0, idRole, row.id);
            if (row.canBeEdited()) item->setFlags(item->flags() | Qt::ItemIsEditable);
            parent.insertChild(index, item);
            if (row.isGroup()) item->setExpanded(true);
        }
        parent.child(index)->setText(0, name);
    }
    while (parent.childCount() > lines.size()) delete parent.child(parent.childCount() - 1);
}

void LibraryTree::markRig(const QString& id) {
    if (std::exchange(m_rig, id) == id) return;
    refresh();  // a new character may be marked before the tree has heard of it
    showMarked();
}

LibraryRow LibraryTree::marked() const {
    return m_rig.isEmpty() ? LibraryRow{Kind::Animation, m_session.currentAnimation()} : LibraryRow{Kind::Rig, m_rig};
}

void LibraryTree::showMarked() {
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    if (state() != EditingState) choose(marked());
    viewport()->update();
}

void LibraryTree::open(const LibraryRow& row) {
    if (row.kind == Kind::Animation) m_session.setCurrentAnimation(row.id);
    emit opened(row);
}

void LibraryTree::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeWidget::currentChanged(current, previous);
    const LibraryRow row = rowAt(current);
    if (!m_isRefreshing) open(row);
    emit chosenChanged();
}

void LibraryTree::mousePressEvent(QMouseEvent* event) {
    QTreeWidget::mousePressEvent(event);
    m_pressedAt = event->position().toPoint();
    const QModelIndex index = indexAt(m_pressedAt);
    const LibraryRow row = rowAt(index);
    if (event->button() != Qt::LeftButton || !index.isValid()) return;
    open(row);
    const QRect dots = LibraryDelegate::dotsIn(visualRect(index));
    if (dots.contains(m_pressedAt))
        emit menuWanted(viewport()->mapToGlobal(dots.bottomLeft()));
    else if (row.isHeading() || (row.isGroup() && LibraryDelegate::arrowIn(visualRect(index)).contains(m_pressedAt)))
        setExpanded(index, !isExpanded(index));
    else if (row.kind == Kind::Animation && !m_session.isReadOnly())
        m_dragged = row.id;
}

void LibraryTree::mouseMoveEvent(QMouseEvent* event) {
    const QPoint place = event->position().toPoint();
    if (event->buttons() == Qt::NoButton) return QTreeWidget::mouseMoveEvent(event);
    if (!m_dragged.isEmpty() && (place - m_pressedAt).manhattanLength() >= QApplication::startDragDistance())
        dragTo(place);
}

void LibraryTree::dragTo(QPoint place) {
    const QModelIndex index = viewport()->rect().contains(place) ? indexAt(place) : QModelIndex();
    const LibraryRow group = rowAt(index.parent().isValid() ? index.parent() : index);
    const AnimationEntry* entry = m_session.project().animation(m_dragged);
    m_dropTarget = entry && group.kind == Kind::Character && group.id != entry->character ? group.id : QString();
    viewport()->setCursor(m_dropTarget.isEmpty() ? Qt::ClosedHandCursor : Qt::DragMoveCursor);
    viewport()->update();
    if (place.y() < autoScrollMargin() || place.y() > viewport()->height() - autoScrollMargin()) startAutoScroll();
}

void LibraryTree::mouseReleaseEvent(QMouseEvent* event) {
    QTreeWidget::mouseReleaseEvent(event);
    viewport()->unsetCursor();
    viewport()->update();
    const QString dragged = std::exchange(m_dragged, {}), target = std::exchange(m_dropTarget, {});
    if (!target.isEmpty()) moveAnimation(dragged, target);
}

void LibraryTree::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPoint place = event->position().toPoint();
    const QModelIndex index = indexAt(place);
    const LibraryRow row = rowAt(index);
    const bool isOnArrow = row.isGroup() && LibraryDelegate::arrowIn(visualRect(index)).contains(place);
    if (index != currentIndex() || isOnArrow || row.isHeading()) return mousePressEvent(event);
    if (event->button() == Qt::LeftButton) emit doubleClicked(index);
}

void LibraryTree::contextMenuEvent(QContextMenuEvent* event) {
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    if (!byKey && !indexAt(event->pos()).isValid()) setCurrentItem(nullptr);
    emit menuWanted(byKey ? viewport()->mapToGlobal(visualRect(currentIndex()).center()) : event->globalPos());
}

void LibraryTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    // The style would paint a square highlight under the delegate's round one.
    QStyleOptionViewItem row = option;
    row.rect = visualRect(index);
    row.state.setFlag(QStyle::State_Selected, index == currentIndex());
    row.state.setFlag(QStyle::State_HasFocus, index == currentIndex() && hasFocus());
    row.state.setFlag(QStyle::State_Open, isExpanded(index));
    row.state.setFlag(QStyle::State_MouseOver,
                      viewport()->underMouse() && row.rect.contains(viewport()->mapFromGlobal(QCursor::pos())));
    itemDelegate()->paint(painter, row, index);
}

void LibraryTree::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_hasRows) return;
    QPainter painter(viewport());
    painter.setPen(colours().muted);
    painter.drawText(viewport()->rect().adjusted(16, 24, -16, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                     m_search.isEmpty() ? tr("The clips and meshes that you add are listed here.")
                                        : tr("Nothing matches."));
}

}  // namespace cw
