#pragma once

#include "core/sprite/action.h"

#include <QListWidget>

namespace cw {

class ClipEditor;

/// The actions that the clip offers, best first. Selecting one cuts it.
class CandidateList : public QListWidget {
    Q_OBJECT
public:
    explicit CandidateList(ClipEditor& editor);

private:
    void refresh();
    void chooseRow(int row);

    ClipEditor& m_editor;
    QList<Action> m_listed;
    bool m_refreshing = false;
};

}  // namespace cw
