#pragma once

#include "tests/mending/props.h"
#include "tests/support/desk/generate_desk.h"

namespace cw::test {

/// A desk with a clip open in Frame-pick.
struct MendingDesk : GenerateDesk {
    explicit MendingDesk(const QString& clip, Start start = Start::Ready) : GenerateDesk(start) {
        action("workspace.frame-pick").trigger();
        open(clip);
    }

    [[nodiscard]] int steps() const { return session().history().index(); }
    [[nodiscard]] bool canClick(const QString& text) const { return button(text) && button(text)->isEnabled(); }
    void clickWhenReady(const QString& text) const {
        waitUntil([&] { return canClick(text); });
        click(text);
    }
    /// In another window, as after a crash.
    void reopen(const QString& path) {
        restart();
        session().open(path);
        settle();
        action("workspace.frame-pick").trigger();
    }
};

}  // namespace cw::test
