#pragma once

#include "tests/support/catch.h"

#include "app/studio/main_window.h"
#include "widgets/framepick/framepick_workspace.h"

#include <QAbstractButton>
#include <QListWidget>
#include <QTemporaryDir>

#include <functional>

namespace cw::test {

/// Short clips of the fox, filmed once for the whole run.
[[nodiscard]] QString walkClip();
[[nodiscard]] QString jumpFolder();

[[nodiscard]] QByteArray bytesOf(const QString& path);
void writeFile(const QString& path, const QByteArray& bytes);
void waitUntil(const std::function<bool()>& condition);

/// The studio's window, worked as an artist does: by drops, clicks and keys sent to the native window.
struct Desk {
    Desk();

    [[nodiscard]] ClipEditor& editor() const { return window->framePick().editor(); }
    [[nodiscard]] const Player& player() const { return window->framePick().player(); }

    /// The visible widget with this accessible name.
    template <class Widget = QWidget> [[nodiscard]] Widget& named(const QString& name) const {
        const QList<Widget*> widgets = window->findChildren<Widget*>();
        const auto found = std::ranges::find_if(
            widgets, [&](const Widget* widget) { return widget->isVisible() && widget->accessibleName() == name; });
        INFO(name.toStdString());
        REQUIRE(found != widgets.end());
        return **found;
    }

    /// The dialog of this kind that is open, if any.
    template <class Dialog> [[nodiscard]] Dialog* dialog() const {
        for (Dialog* each : window->findChildren<Dialog*>())
            if (each->isVisible()) return each;
        return nullptr;
    }

    /// The text of all visible labels.
    [[nodiscard]] QString words() const;

    void drop(const QString& path) const;
    /// Drops, and waits for the result.
    void open(const QString& path) const;
    void waitForCut() const;
    void waitForKeyboard() const;
    void click(const QString& buttonText) const;
    void clickRow(const QString& listName, int row) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Clicks into the field and types over its value, without entering it.
    void type(const QString& fieldName, const QString& text) const;
    /// Types a path into the open file dialog and enters it.
    void answerFileDialog(const QString& path) const;
    /// Ctrl+E, a name in `folder`, and the wait for the message.
    void exportAs(const QString& name) const;
    /// Whether NAME.png and NAME.json in `folder` are what the command line writes with these options.
    [[nodiscard]] bool matchesSpritify(const QString& clip, const SpritifyOptions& options) const;

    QTemporaryDir folder;
    std::unique_ptr<MainWindow> window;
};

}  // namespace cw::test
