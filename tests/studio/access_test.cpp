#include "tests/support/desk/desk.h"

#include "app/studio/preferences/keymap.h"

#include <QAccessible>
#include <QLineEdit>

using namespace cw;
using namespace cw::test;

namespace {

/// Where the widget is, for the message of a failure.
QString pathTo(const QObject* object) {
    return object ? pathTo(object->parent()) + '/' + object->metaObject()->className() : QString();
}

bool isControl(const QWidget& widget) {
    const bool isPartOfAnother = widget.focusProxy() || widget.objectName().startsWith("qt_") ||
                                 widget.window()->windowType() == Qt::Popup || widget.inherits("QHeaderView") ||
                                 (widget.parent() && widget.parent()->inherits("QTabBar"));
    return !isPartOfAnother &&
           (widget.focusPolicy() & Qt::TabFocus || widget.inherits("QAbstractButton") || widget.inherits("QSlider") ||
            widget.inherits("QAbstractItemView") || widget.inherits("QComboBox") || widget.inherits("QTabBar") ||
            widget.inherits("QProgressBar"));
}

}  // namespace

TEST_CASE("Every control of the window, in view or not, has a name for a screen reader") {
    const Desk desk;
    desk.open(stillPicture());
    desk.open(desk.folder.filePath("absent.mp4"));
    desk.press(Qt::Key_Comma, Qt::ControlModifier);
    int controls = 0;
    QStringList nameless;
    for (QWidget* widget : desk.window->findChildren<QWidget*>()) {
        if (!isControl(*widget)) continue;
        ++controls;
        if (widget->accessibleName().isEmpty() &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
            nameless.append(pathTo(widget));
    }
    CHECK(controls > 20);
    CHECK(nameless.join('\n') == QString());
}

TEST_CASE("Every key can be remapped, and no two actions share a key or an id") {
    const Desk desk;
    desk.open(stillPicture());
    const auto* keymap = desk.window->findChild<Keymap*>();
    QStringList faults, ids;
    for (QAction* action : desk.window->findChildren<QAction*>())
        if (!action->shortcuts().isEmpty() &&
            std::ranges::count(keymap->commands(), action, &Keymap::Command::action) == 0)
            faults.append(action->text() + " cannot be remapped");
    for (const Keymap::Command& command : keymap->commands()) {
        const QString id = command.action->objectName();
        if (ids.contains(id)) faults.append(id + " is used twice");
        ids.append(id);
        const auto isPlace = [](const QObject* place) { return place->isWidgetType(); };
        if (std::ranges::none_of(command.action->associatedObjects(), isPlace))
            faults.append(id + " is on no widget, so no key reaches it");
        for (const QKeySequence& key : command.action->shortcuts())
            if (const Keymap::Command* rival = keymap->rivalOf(command, key))
                faults.append(id + " shares " + key.toString() + " with " + rival->action->objectName());
        for (const QKeySequence& key : command.action->shortcuts())
            if (!keymap->menuOpenedBy(key).isEmpty()) faults.append(id + " shares " + key.toString() + " with a menu");
    }
    CHECK(ids.size() > 20);
    CHECK(faults.join('\n') == QString());
}

TEST_CASE("What is typed into a field triggers no command") {
    const Desk desk;
    desk.open(stillPicture());
    QStringList triggered;
    const QObject listener;
    for (const QAction* action : desk.window->findChildren<QAction*>())
        QObject::connect(action, &QAction::triggered, &listener,
                         [&triggered, action] { triggered.append(action->text()); });
    QString everything;
    for (char letter = ' '; letter <= '~'; ++letter) everything += letter;
    desk.type("Search", everything);
    for (const Qt::Key key :
         {Qt::Key_Home, Qt::Key_Right, Qt::Key_Left, Qt::Key_End, Qt::Key_Delete, Qt::Key_Up, Qt::Key_Return})
        desk.press(key);
    CHECK(desk.named<QLineEdit>("Search").text() == everything);
    CHECK(triggered.join(' ') == QString());
}

TEST_CASE("The start page can be worked with the keyboard alone") {
    const Desk desk;
    for (int tabs = 0; tabs < 10 && !desk.button("New project")->hasFocus(); ++tabs) desk.press(Qt::Key_Tab);
    desk.press(GENERATE(Qt::Key_Space, Qt::Key_Return));
    waitUntil([&] { return desk.session().hasProject(); });
}

TEST_CASE("The window fits a 1366 x 768 screen, and the workspace has most of it") {
    const Desk desk;
    desk.open(stillPicture());
    desk.click("Keep it still");
    desk.saveAs(QString(150, 'w'));
    CHECK(desk.window->size() == QSize(1366, 700));
    CHECK(desk.window->framePick().width() >= 1100);
    CHECK(desk.window->framePick().height() >= 660);
}
