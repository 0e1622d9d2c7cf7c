#pragma once

#include <QAction>

namespace cw {

class Editor;

/// What menus, keys and buttons do to the playhead and the picks. Each is enabled whenever it can act.
class Commands : public QObject {
    Q_OBJECT
public:
    explicit Commands(Editor& editor);

    /// Picks the source frame, or drops it if it is picked.
    void toggleFrame(int frame);

    QAction *play = nullptr, *previous = nullptr, *next = nullptr, *looping = nullptr;
    QAction *markIn = nullptr, *markOut = nullptr;
    QAction *togglePick = nullptr, *duplicate = nullptr, *remove = nullptr, *reverse = nullptr, *mirror = nullptr;
    QAction *usePrevious = nullptr, *useNext = nullptr, *setHold = nullptr;
    QAction *splitJump = nullptr, *copyAnimation = nullptr;
    /// The Mender enables and answers these.
    QAction *redraw = nullptr, *cutByModel = nullptr, *useOriginal = nullptr;
    QList<QAction*> nudges;  ///< left, up, down, right
    /// For menus, with null for a separator.
    QList<QAction*> playMenu, framesMenu;

private:
    enum class Needs : quint8 { Clip, Picks, EditablePicks, Selection };

    QAction* add(QList<QAction*>& menu, Needs needs, QAction* action, const std::function<void()>& act);
    void makePlayMenu();
    void makeRangeCommands();
    void makePickCommands();
    void makeNudges();
    void makeMendingCommands();
    void makeAnimationCommands();
    void refresh();

    Editor& m_editor;
    QList<std::pair<QAction*, Needs>> m_needs;
};

}  // namespace cw
