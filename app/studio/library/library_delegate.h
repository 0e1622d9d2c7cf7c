#pragma once

#include <QStyledItemDelegate>

namespace cw {

class LibraryTree;
class Session;

/// Paints and renames the library's lines. It asks for thumbnails as it paints, so only those in view are made.
class LibraryDelegate : public QStyledItemDelegate {
    Q_OBJECT
public:
    LibraryDelegate(Session& session, LibraryTree& tree);

    /// Where, in the rectangle of a line, a click opens its menu or folds its group.
    [[nodiscard]] static QRect dotsIn(const QRect& line);
    [[nodiscard]] static QRect arrowIn(const QRect& line);

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

private:
    void paintGroup(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index, QRect words) const;
    void paintMember(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                     QRect words) const;

    Session& m_session;
    LibraryTree& m_tree;
    QIcon m_open, m_folded, m_missing, m_blank, m_blankMesh;
};

}  // namespace cw
