#pragma once

#include "widgets/common/workspace.h"

namespace cw {

/// One step of the Storyboard. It is made with the window, so its constructor makes only its actions. It shows only
/// while the board has shots, unless it is the script's, and does no work while it is hidden.
class StoryPage : public QWidget {
public:
    /// Makes its widgets, just before it is first shown.
    virtual void build() = 0;
    /// They join the Story menu, as a submenu if there is a title. Their keys work in every step, so give one
    /// that means something else elsewhere (Space, Delete, arrows) to addLocalActions() in the constructor.
    [[nodiscard]] virtual Workspace::Menu menu() const { return {}; }
    /// Files were dropped or pasted while it was in view. False leaves them to the board, and then to the usual import.
    virtual bool takeFiles(const QStringList&) { return false; }
    /// Null, or a widget for the right of the bar of steps. It is asked for once, after build().
    [[nodiscard]] virtual QWidget* makeBar() { return nullptr; }
};

}  // namespace cw
