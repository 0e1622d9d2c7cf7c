#include "app/studio/history_list.h"

#include "widgets/common/theme.h"

#include <QStyledItemDelegate>
#include <QUndoGroup>
#include <QUndoStack>

namespace cw {
namespace {

/// Dims the steps that have been undone, which the next edit will replace.
class StepDelegate : public QStyledItemDelegate {
public:
    StepDelegate(const QUndoGroup& history, QObject* parent) : QStyledItemDelegate(parent), m_history(history) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (!m_history.activeStack() || index.row() <= m_history.activeStack()->index()) return;
        option->palette.setColor(QPalette::Text, colours().muted);
        option->font.setItalic(true);
    }

private:
    const QUndoGroup& m_history;
};

}  // namespace

HistoryList::HistoryList(QUndoGroup& history) : QUndoView(&history) {
    setProperty("role", "choices");
    setAccessibleName(tr("Undo history"));
    setEmptyLabel(tr("Start"));
    setItemDelegate(new StepDelegate(history, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(6, 0, 6, 6);
}

}  // namespace cw
