#pragma once

class QAction;
class QObject;
class QUndoGroup;

namespace cw {

/// Undo and Redo, which name their step. Unlike Qt's own they have ids, and tool tips that show their keys.
struct HistoryActions {
    QAction *undo, *redo;
};

[[nodiscard]] HistoryActions makeHistoryActions(QUndoGroup& history, QObject* owner);

}  // namespace cw
