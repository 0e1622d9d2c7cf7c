#include "app/studio/history_list.h"

#include "widgets/common/theme.h"

#include <QStyledItemDelegate>
#include <QUndoStack>

namespace cw {
namespace {

/// Dims the steps that have been undone, which the next edit will replace.
class StepDelegate : public QStyledItemDelegate {
public:
    StepDelegate(const QUndoStack& history, QObject* parent) : QStyledItemDelegate(parent), m_history(history) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.row() <= m_history.index()) return;
        option->palette.setColor(QPalette::Text, colours().muted);
        option->font.setItalic(true);
    }

private:
    const QUndoStack& m_history;
};

}  // namespace

HistoryList::HistoryList(QUndoStack& history) : QUndoView(&history) {
    setProperty("role", "choices");
    setAccessibleName(tr("Undo history"));
    setEmptyLabel(tr("Start"));
    setItemDelegate(new StepDelegate(history, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportMargins(6, 0, 6, 6);
}

}  // namespace cw
