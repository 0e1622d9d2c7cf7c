#include "tests/support/desk/desk.h"

#include "app/studio/preferences/preferences_dialog.h"
#include "tests/support/desk/drop.h"
#include "widgets/export/export_workspace.h"
#include "widgets/export/output/exporter.h"
#include "widgets/rig/rig_workspace.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QSettings>
#include <QStandardPaths>
#include <QTabBar>
#include <QTest>

namespace cw::test {
namespace {

constexpr int patience = 120'000;  // ms
constexpr int dragSteps = 6;       // between two points of a path

/// Lays out first, so that the place is where the artist would see it.
std::pair<QWindow*, QPoint> aim(const QWidget& widget, QPoint place) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    return {widget.window()->windowHandle(), widget.mapTo(widget.window(), place)};
}

QAction& itemOf(const QWidget& menu, const QString& text) {
    const QList<QAction*> items = menu.actions();
    const auto found =
        std::ranges::find_if(items, [&](const QAction* item) { return item->text().remove('&') == text; });
    INFO(text.toStdString());
    REQUIRE(found != items.end());
    REQUIRE((*found)->isEnabled());
    return **found;
}

}  // namespace

void waitUntil(const std::function<bool()>& condition) {
    REQUIRE(QTest::qWaitFor(condition, patience));
}

Desk::Desk() {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QCoreApplication::setOrganizationName("Cyclewright tests");
    // Test mode keeps clear of the user's folders everywhere. Where it builds on HOME, each desk also has its own.
    qputenv("HOME", QFile::encodeName(m_home.path()));
    QStandardPaths::setTestModeEnabled(true);
    QDir(untitledRoot()).removeRecursively();
    QSettings::setDefaultFormat(QSettings::IniFormat);
    for (const auto format : {QSettings::IniFormat, QSettings::NativeFormat})
        QSettings::setPath(format, QSettings::UserScope, m_home.path());
    restart();
}

Desk::~Desk() {
    window.reset();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Desk::restart() {
    window.reset();
    applyChosenTheme();
    window = std::make_unique<MainWindow>();
    if (!QSettings().contains("layout/geometry")) window->resize(1366, 700);
    window->show();
    REQUIRE(QTest::qWaitForWindowExposed(window.get(), patience));
    waitForKeyboard();
}

QWidget& Desk::front() const {
    return QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : *window;
}

QAction& Desk::action(const QString& id) const {
    auto* found = window->findChild<QAction*>(id);
    INFO(id.toStdString());
    REQUIRE(found);
    return *found;
}

QAbstractButton* Desk::button(const QString& text) const {
    for (QAbstractButton* each : front().findChildren<QAbstractButton*>())
        if (each->isVisible() && (each->text().remove('&') == text || each->accessibleName() == text)) return each;
    return nullptr;
}

QString Desk::words() const {
    QString text;
    for (const QLabel* label : window->findChildren<QLabel*>())
        if (label->isVisible()) text += label->text().remove(QChar(0x200b)) + '\n';
    return text;
}

void Desk::drop(const QString& path) const {
    REQUIRE(test::drop(*window, {QUrl::fromLocalFile(path)}, window->rect().center()) == Qt::CopyAction);
}

void Desk::open(const QString& path) const {
    if (path.endsWith(".png") && !session().hasProject()) session().createUntitled();  // or it would be a puppet
    drop(path);
    settle();
}

void Desk::settle() const {
    QCoreApplication::processEvents();
    waitUntil([this] {
        return !session().isOpening() && !session().isSaving() && !session().jobs().isBusy() &&
               !session().isEditPending() && (!editor().isOpen() || editor().isSettled()) &&
               window->exportWorkspace().assembly().isSettled() && !window->exporter().automatic().isBusy() &&
               window->rigWorkspace().editor().isSettled();
    });
    QCoreApplication::processEvents();
}

void Desk::waitForKeyboard() const {
    // Without a window manager nothing hands the keyboard to a dialog, or back.
    waitUntil([this] {
        front().activateWindow();
        return !front().isVisible() || QGuiApplication::focusWindow() == front().windowHandle();
    });
}

void Desk::click(const QString& buttonText) const {
    const QAbstractButton* found = button(buttonText);
    INFO(buttonText.toStdString());
    REQUIRE(found);
    const QWidget* before = &front();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    clickAt(*found, found->rect().center());
    QCoreApplication::processEvents();
    if (&front() != before) waitForKeyboard();
}

void Desk::clickAt(const QWidget& widget, QPoint place, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) const {
    const auto [target, point] = aim(widget, place);
    QTest::mouseClick(target, button, modifiers, point);
}

void Desk::doubleClickAt(const QWidget& widget, QPoint place) const {
    const auto [target, point] = aim(widget, place);
    QTest::mouseDClick(target, Qt::LeftButton, {}, point);
}

void Desk::drag(const QWidget& widget, const QList<QPoint>& path, Qt::KeyboardModifiers modifiers,
                Qt::MouseButton button) const {
    const auto [target, origin] = aim(widget, {});
    QTest::mousePress(target, button, modifiers, origin + path.first());
    for (qsizetype leg = 1; leg < path.size(); ++leg)
        for (int step = 1; step <= dragSteps; ++step)
            QTest::mouseEvent(QTest::MouseMove, target, Qt::NoButton, modifiers,
                              origin + path[leg - 1] + (path[leg] - path[leg - 1]) * step / dragSteps);
    QTest::mouseRelease(target, button, modifiers, origin + path.last());
}

void Desk::clickRow(const QString& listName, int row) const {
    auto& list = named<QAbstractItemView>(listName);
    const QModelIndex index = list.model()->index(row, 0);
    REQUIRE(index.isValid());
    list.scrollTo(index);
    clickAt(*list.viewport(), list.visualRect(index).center());
}

void Desk::choose(const QStringList& path) const {
    for (const QString& text : path) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        auto* bar = window->findChild<QMenuBar*>();
        QAction& item = itemOf(menu ? static_cast<QWidget&>(*menu) : *bar, text);
        const QMenu* opened = item.menu();
        if (menu) {
            // A menu heeds no click until the pointer has moved in it.
            const QPoint place = menu->actionGeometry(&item).center();
            for (int step = 8; step >= 0; --step) QTest::mouseMove(menu->windowHandle(), place + QPoint(step, 0));
            clickAt(*menu, place);
        } else {
            clickAt(*bar, bar->actionGeometry(&item).center());
        }
        waitUntil([opened] { return QApplication::activePopupWidget() == opened; });
    }
    waitForKeyboard();
}

void Desk::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    const QWidget* before = &front();
    QTest::keyClick(front().windowHandle(), key, modifiers);
    QCoreApplication::processEvents();
    if (&front() != before) waitForKeyboard();
}

void Desk::write(const QString& text) const {
    for (const QChar letter : text) QTest::keyClick(front().windowHandle(), letter.toLatin1());
}

void Desk::type(const QString& fieldName, const QString& text) const {
    const QWidget& field = named(fieldName);
    clickAt(field, field.rect().center());
    press(Qt::Key_A, Qt::ControlModifier);
    write(text);
}

void Desk::enter(const QString& fieldName, const QString& text) const {
    type(fieldName, text);
    press(Qt::Key_Return);
    settle();
}

void Desk::pickFrom(const QString& list, Qt::Key letter) const {
    const auto& box = named<QComboBox>(list);
    clickAt(box, box.rect().center());
    for (const Qt::Key key : {letter, Qt::Key_Return}) QTest::keyClick(box.view(), key);
    settle();
}

void Desk::showTab(const QString& title) const {
    const auto& bar = named<QTabBar>("Groups of settings");
    for (int index = 0; index < bar.count(); ++index)
        if (bar.tabText(index) == title) clickAt(bar, bar.tabRect(index).center());
}

void Desk::answerFileDialog(const QString& path) const {
    auto* files = shown<QFileDialog>();
    REQUIRE(files);
    REQUIRE(QTest::qWaitForWindowExposed(files, patience));
    auto* name = files->findChild<QLineEdit*>();
    name->setText(path);  // key by key, the completer's popup would race with Enter
    QTest::keyClick(name, Qt::Key_Return);
    REQUIRE_FALSE(shown<QFileDialog>());
    QCoreApplication::processEvents();
    waitForKeyboard();
}

QString Desk::saveAs(const QString& name) const {
    press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    answerFileDialog(folder.filePath(name));
    settle();
    return folder.filePath(name);
}

QString Desk::exportAs(const QString& name) const {
    press(Qt::Key_E, Qt::ControlModifier);
    waitUntil([this] { return shown<QFileDialog>() != nullptr; });
    answerFileDialog(folder.filePath(name));
    settle();
    return folder.filePath(name);
}

}  // namespace cw::test
