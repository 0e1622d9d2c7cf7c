#pragma once

#include "app/studio/library/library_rows.h"

#include <QTreeWidget>

namespace cw {

/// The characters with their animations, the 3D characters, and then the assets. A click on an animation makes it the
/// current one, and a drag gives it to another character.
class LibraryTree : public QTreeWidget {
    Q_OBJECT
public:
    explicit LibraryTree(Session& session);

    [[nodiscard]] static LibraryRow rowAt(const QModelIndex& index);
    [[nodiscard]] LibraryRow chosen() const { return rowAt(currentIndex()); }
    void choose(const LibraryRow& row);
    void setSearch(const QString& words);
    void moveAnimation(const QString& id, const QString& characterId);
    /// The 3D character that is being worked on. While there is one, it is marked in place of the current animation.
    void markRig(const QString& id);
    [[nodiscard]] LibraryRow marked() const;
    /// The character that would get the dragged animation; empty if there is none.
    [[nodiscard]] const QString& dropTarget() const { return m_dropTarget; }

signals:
    void chosenChanged();
    /// The artist wants to work on it.
    void opened(const cw::LibraryRow& row);
    void menuWanted(const QPoint& globalPlace);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void keyboardSearch(const QString&) override {}  // a stray letter must not change the animation

private:
    using Line = std::pair<LibraryRow, QString>;  // with its name

    void refresh();
    void setChildren(QTreeWidgetItem& parent, const QList<Line>& lines);
    void showMarked();
    void open(const LibraryRow& row);
    void dragTo(QPoint place);

    Session& m_session;
    QString m_search, m_dragged, m_dropTarget, m_rig;
    QPoint m_pressedAt;
    bool m_isRefreshing = false, m_hasRows = false;
};

}  // namespace cw
