#include "tests/support/desk/desk.h"

#include "app/studio/preferences/keymap.h"
#include "widgets/common/theme.h"

#include <QSplitter>
#include <QTreeWidget>

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

/// Opens the preferences on the command.
void editKeysOf(const Desk& desk, const QString& command) {
    desk.press(Qt::Key_Comma, Qt::ControlModifier);
    desk.type("Search commands and keys", command);
    const auto& list = desk.named<QTreeWidget>("Commands");
    desk.clickAt(*list.viewport(), list.visualItemRect(list.findItems(command, Qt::MatchRecursive).value(0)).center());
}

void record(const Desk& desk, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    desk.clickAt(desk.named("New key"), {20, 10});
    desk.press(key, modifiers);
}

QString keysOf(const Desk& desk, const QString& id) {
    return QKeySequence::listToString(desk.action(id).shortcuts());
}

double contrast(const QColor& one, const QColor& other) {
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double value) {
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF()) +
               0.05;
    };
    return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

}  // namespace

TEST_CASE("A new key works at once, shows in the tool tip and is remembered") {
    Desk desk;
    editKeysOf(desk, "New project");
    record(desk, Qt::Key_F11);
    CHECK(keysOf(desk, "file.new") == "Ctrl+N; F11");
    desk.click("Remove Ctrl+N");
    desk.click("Done");
    CHECK(desk.button("New project")->toolTip() == "New project (F11)");

    desk.restart();
    desk.press(Qt::Key_N, Qt::ControlModifier);
    CHECK_FALSE(desk.session().hasProject());
    desk.press(Qt::Key_F11);
    CHECK(desk.session().hasProject());
}

TEST_CASE("A key that another command has is moved only on request, and Reset brings both back") {
    Desk desk;
    editKeysOf(desk, "New project");
    record(desk, Qt::Key_S, Qt::ControlModifier);
    CHECK(desk.words().contains("Ctrl+S belongs to “Save”"));
    desk.click("Leave it");
    record(desk, Qt::Key_F, Qt::AltModifier);
    CHECK(desk.words().contains("Alt+F opens the File menu"));
    desk.click("Move it here");
    CHECK(keysOf(desk, "file.new") == "Ctrl+N");
    record(desk, Qt::Key_S, Qt::ControlModifier);
    desk.click("Move it here");

    desk.restart();
    CHECK(keysOf(desk, "file.new") == "Ctrl+N; Ctrl+S");
    CHECK(keysOf(desk, "file.save").isEmpty());
    CHECK(desk.action("file.save").toolTip() == "Save");
    editKeysOf(desk, "New project");
    desk.click("Reset");
    CHECK(keysOf(desk, "file.new") == "Ctrl+N");
    desk.click("Reset all shortcuts");
    desk.restart();
    CHECK(keysOf(desk, "file.save") == "Ctrl+S");
}

TEST_CASE("No run of changes leaves two commands on one key, and all are remembered") {
    Desk desk;
    const auto allKeys = [&] {
        QStringList keys;
        const auto* keymap = desk.window->findChild<Keymap*>();
        for (const Keymap::Command& command : keymap->commands()) {
            keys.append(QKeySequence::listToString(command.action->shortcuts()));
            for (const QKeySequence& key : command.action->shortcuts()) CHECK_FALSE(keymap->rivalOf(command, key));
        }
        return keys.join('|');
    };
    auto* keymap = desk.window->findChild<Keymap*>();
    const QList<QKeySequence> pool{Qt::Key_Comma, Qt::Key_Semicolon, Qt::Key_Plus,         Qt::CTRL | Qt::Key_Plus,
                                   Qt::Key_Space, Qt::Key_Delete,    Qt::CTRL | Qt::Key_S, Qt::Key_At};
    std::mt19937 chance(1);
    for (int change = 0; change < 60; ++change)
        keymap->assign(keymap->commands()[chance() % keymap->commands().size()],
                       pool.mid(chance() % pool.size(), chance() % 3));
    const QString before = allKeys();
    desk.restart();
    CHECK(allKeys() == before);
}

TEST_CASE("The theme changes at once, icons and all, and is remembered") {
    Desk desk;
    desk.click("New project");
    const QIcon icon = desk.action("panel.library").icon();
    const auto isLight = [&] {
        const QImage drawing = icon.pixmap(60).toImage();
        const bool isWindowLight = desk.window->grab().toImage().pixelColor(2, 300).lightness() > 128;
        CHECK((drawing.pixelColor(9, 18).lightness() < 128) == isWindowLight);
        for (const QWidget* widget : desk.window->findChildren<QWidget*>())
            if (widget->isVisible() && widget->inherits("QLabel"))
                CHECK((widget->palette().color(QPalette::WindowText).lightness() < 128) == isWindowLight);
        return isWindowLight;
    };
    CHECK_FALSE(isLight());
    desk.press(Qt::Key_Comma, Qt::ControlModifier);
    desk.clickAt(*desk.button("Light"), {8, 8});
    CHECK(isLight());
    applyTheme(Theme::Dark);
    CHECK_FALSE(isLight());
    desk.restart();
    CHECK(currentTheme() == Theme::Light);
}

TEST_CASE("Text can be read in both themes") {
    constexpr double leastContrast = 4.5;  // WCAG 2, level AA
    applyTheme(GENERATE(Theme::Light, Theme::Dark));
    const ThemeColours& theme = colours();
    for (const QColor& ground : {theme.well, theme.panel, theme.raised, theme.picked})
        for (const QColor& ink : {theme.text, theme.muted, theme.glow, theme.good, theme.caution, theme.danger}) {
            CAPTURE(ground.name(), ink.name());
            CHECK(contrast(ground, ink) >= leastContrast);
        }
    CHECK(contrast(theme.accent, theme.ink) >= leastContrast);
}

TEST_CASE("The window's size and its side panel are as they were left") {
    Desk desk;
    desk.click("New project");
    desk.window->resize(1300, 690);
    desk.click("History");
    const QWidget& handle = *desk.shown<QSplitter>()->handle(1);
    desk.drag(handle, {handle.rect().center(), handle.rect().center() + QPoint(60, 0)});
    const int width = desk.named("Undo history").width();
    CHECK(width == Approx(278).margin(2));
    const auto startAgain = [&] {
        REQUIRE(desk.window->close());
        desk.restart();
        desk.click("New project");
    };
    startAgain();
    CHECK(desk.window->size() == QSize(1300, 690));
    CHECK(desk.named("Undo history").width() == width);

    desk.click("History");
    startAgain();
    CHECK(desk.window->framePick().width() > 1250);
    desk.click("History");
    CHECK(desk.named("Undo history").width() == width);
}
