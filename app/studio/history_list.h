#pragma once

#include <QUndoView>

namespace cw {

/// Every step that can be undone or redone. A click goes to the project as it was after that step.
class HistoryList : public QUndoView {
    Q_OBJECT
public:
    explicit HistoryList(QUndoGroup& history);
};

}  // namespace cw
