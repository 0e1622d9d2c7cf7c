#include "tests/studio/desk.h"

#include "tests/studio/drop.h"
#include "tests/support/stage/writers.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTest>

namespace cw::test {
namespace {

constexpr int patience = 120'000;  // ms; only a hang should ever use it up

const QTemporaryDir& scratch() {
    static const QTemporaryDir folder;
    return folder;
}

void clickAt(const QWidget& widget, QPoint place) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {}, widget.mapTo(widget.window(), place));
}

}  // namespace

QString walkClip() {
    const QString path = scratch().filePath("walk.mp4");
    if (!QFile::exists(path)) writeMp4(Stage({.faults = {.shadow = Shadow::Soft}}), path);
    return path;
}

QString jumpFolder() {
    const QString path = scratch().filePath("jump");
    // The top of the jump leaves the frame.
    const Shot shot{.move = Move::Jump, .frameCount = 30, .height = 200, .ground = QPointF(160, 212)};
    if (!QFile::exists(path)) writePngs(Stage(shot), path);
    return path;
}

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    REQUIRE(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

void writeFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    REQUIRE(file.open(QIODevice::WriteOnly));
    REQUIRE(file.write(bytes) == bytes.size());
}

void waitUntil(const std::function<bool()>& condition) {
    REQUIRE(QTest::qWaitFor(condition, patience));
}

Desk::Desk() {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    // Qt's file dialog keeps its history in the user's settings.
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch().path());
    applyTheme();
    window = std::make_unique<MainWindow>();
    window->resize(1366, 700);
    window->show();
    REQUIRE(QTest::qWaitForWindowExposed(window.get(), patience));
    waitForKeyboard();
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
    drop(path);
    waitForCut();
}

void Desk::waitForCut() const {
    waitUntil([this] { return !editor().runner().isBusy(); });
    QCoreApplication::processEvents();
}

void Desk::waitForKeyboard() const {
    // Without a window manager nothing hands the keyboard back when a dialog closes.
    waitUntil([this] {
        window->activateWindow();
        return QGuiApplication::focusWindow() == window->windowHandle();
    });
}

void Desk::click(const QString& buttonText) const {
    const QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window.get();
    for (const QAbstractButton* button : top->findChildren<QAbstractButton*>())
        if (button->isVisible() && button->text().remove('&') == buttonText)
            return clickAt(*button, button->rect().center());
    FAIL("No button reads " << buttonText.toStdString());
}

void Desk::clickRow(const QString& listName, int row) const {
    auto& list = named<QListWidget>(listName);
    REQUIRE(row < list.count());
    list.scrollToItem(list.item(row));
    clickAt(*list.viewport(), list.visualItemRect(list.item(row)).center());
}

void Desk::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(window->windowHandle(), key, modifiers);
}

void Desk::type(const QString& fieldName, const QString& text) const {
    const QWidget& field = named(fieldName);
    clickAt(field, field.rect().center());
    press(Qt::Key_A, Qt::ControlModifier);
    for (const QChar letter : text) QTest::keyClick(window->windowHandle(), letter.toLatin1());
}

void Desk::answerFileDialog(const QString& path) const {
    auto* files = dialog<QFileDialog>();
    REQUIRE(files);
    REQUIRE(QTest::qWaitForWindowExposed(files, patience));
    auto* name = files->findChild<QLineEdit*>();
    name->setText(path);  // key by key, the completer's popup would race with Enter
    QTest::keyClick(name, Qt::Key_Return);
    REQUIRE_FALSE(dialog<QFileDialog>());
}

void Desk::exportAs(const QString& name) const {
    press(Qt::Key_E, Qt::ControlModifier);
    answerFileDialog(folder.filePath(name));
    waitUntil([this] { return window->framePick().exportAction()->isEnabled(); });
    waitForKeyboard();
}

bool Desk::matchesSpritify(const QString& clip, const SpritifyOptions& options) const {
    const QTemporaryDir elsewhere;
    const SheetFiles wanted = spritify({clip}, elsewhere.path(), options, Job()).files;
    const SheetFiles written = sheetFiles(folder.path(), options.name);
    return bytesOf(written.image) == bytesOf(wanted.image) && bytesOf(written.json) == bytesOf(wanted.json);
}

}  // namespace cw::test
