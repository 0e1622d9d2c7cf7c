#include "app/studio/history_commands.h"

#include "widgets/common/controls.h"

#include <QUndoGroup>

namespace cw {

HistoryActions makeHistoryActions(QUndoGroup& history, QObject* owner) {
    QAction* undo = makeAction("edit.undo", QObject::tr("&Undo"), "undo", {Qt::CTRL | Qt::Key_Z}, owner);
    QAction* redo = makeAction("edit.redo", QObject::tr("&Redo"), "redo",
                               {Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z}, owner);
    const auto follow = [&history](QAction* action, auto go, auto canChanged, auto textChanged) {
        action->setEnabled(false);
        QObject::connect(action, &QAction::triggered, &history, go);
        QObject::connect(&history, canChanged, action, &QAction::setEnabled);
        QObject::connect(&history, textChanged, action, [action, verb = action->text()](QString step) {
            action->setText(step.isEmpty() ? verb : QObject::tr("%1: %2").arg(verb, step.replace('&', "&&")));
        });
    };
    follow(undo, &QUndoGroup::undo, &QUndoGroup::canUndoChanged, &QUndoGroup::undoTextChanged);
    follow(redo, &QUndoGroup::redo, &QUndoGroup::canRedoChanged, &QUndoGroup::redoTextChanged);
    return {undo, redo};
}

}  // namespace cw
