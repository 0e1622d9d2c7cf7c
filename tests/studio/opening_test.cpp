#include "tests/studio/desk.h"

#include "tests/studio/drop.h"

#include <QLabel>
#include <QSpinBox>
#include <QThread>

using namespace cw;
using namespace cw::test;

namespace {

/// Starts a job that ends only when it is cancelled, and waits for its progress to show.
void startEndlessJob(const Desk& desk) {
    const auto work = [](const Job& job) -> int {
        job.beginStage("read", "Reading for ever");
        for (;; QThread::msleep(1)) job.checkpoint(0.5);
    };
    desk.editor().runner().start("long.mp4", work, [](int) {});
    waitUntil([&] { return desk.words().contains("long.mp4\nReading for ever"); });
}

}  // namespace

TEST_CASE("A dropped clip plays") {
    const Desk desk;
    CHECK(desk.words().contains("Drop a clip"));
    CHECK_FALSE(desk.window->framePick().exportAction()->isEnabled());
    desk.drop(walkClip());
    CHECK_FALSE(desk.editor().hasClip());  // the drop itself did none of the work
    desk.waitForCut();

    CHECK(desk.player().isPlaying());
    CHECK(desk.player().animation().loops);
    waitUntil([&] { return desk.player().cell() == 2; });
    CHECK_FALSE(desk.words().contains("Drop a clip"));
    CHECK(desk.window->windowTitle() == "walk.mp4");
    CHECK(desk.named<QListWidget>("Picked frames").count() == desk.player().animation().cells.size());
}

TEST_CASE("Try the sample plays the fox's walk") {
    const Desk desk;
    desk.click("Try the sample");
    desk.waitForCut();
    CHECK(desk.player().animation().name == "fox-walk");
    CHECK(desk.player().isPlaying());
}

TEST_CASE("Open clip opens the chosen picture") {
    const Desk desk;
    desk.click("Open clip…");
    desk.answerFileDialog(jumpFolder() + "/0000.png");
    desk.waitForCut();
    CHECK(desk.player().animation().name == "0000");
}

TEST_CASE("A folder may be dropped anywhere, even on a field, and its notes show") {
    const Desk desk;
    desk.open(walkClip());
    const QWidget& field = desk.named("Height");
    const QPoint place = field.mapTo(desk.window.get(), field.rect().center());
    REQUIRE(drop(*desk.window, {QUrl::fromLocalFile(jumpFolder())}, place) == Qt::CopyAction);
    desk.waitForCut();
    CHECK(desk.player().animation().name == "jump");
    REQUIRE_FALSE(desk.editor().cut().notes.isEmpty());
    for (const QString& note : desk.editor().cut().notes) CHECK(desk.words().contains(note));
}

TEST_CASE("A newer drop takes the place of one that is still being cut") {
    const Desk desk;
    QStringList shown;
    QObject::connect(&desk.editor(), &ClipEditor::cutChanged,
                     [&] { shown.append(desk.editor().cut().animation.name); });
    desk.drop(walkClip());
    desk.open(jumpFolder());
    CHECK(shown == QStringList{"jump"});
}

TEST_CASE("A drop is opened even while a value is half typed") {
    const Desk desk;
    desk.open(walkClip());
    desk.type("Height", "30");
    desk.open(jumpFolder());
    CHECK(desk.player().animation().name == "jump");
    CHECK(desk.named<QSpinBox>("Height").value() == desk.editor().choices().height);
}

TEST_CASE("A bad file is named with its cause and remedy, and the last result plays on") {
    const Desk desk;
    desk.open(walkClip());
    const QString bad = desk.folder.filePath("broken.mp4");
    const QByteArray whole = bytesOf(walkClip());
    writeFile(bad, GENERATE_COPY(QByteArray(), QByteArray("not a clip"), whole.left(whole.size() / 2)));
    const Error error = errorFrom([&] { std::ignore = studyClip(bad, Job()); });

    desk.open(bad);
    for (const QString& part : {error.subject, error.cause, error.remedy}) CHECK(desk.words().contains(part));
    CHECK(desk.player().animation().name == "walk");
    CHECK(desk.player().isPlaying());
    CHECK(desk.window->framePick().exportAction()->isEnabled());

    desk.click("Dismiss");
    CHECK_FALSE(desk.words().contains(error.cause));
}

TEST_CASE("Several files at once are refused with advice, and text is not taken at all") {
    const Desk desk;
    CHECK(drop(*desk.window, {QUrl("about:blank")}, {300, 300}) == Qt::IgnoreAction);
    drop(*desk.window,
         {QUrl::fromLocalFile(jumpFolder() + "/0000.png"), QUrl::fromLocalFile(jumpFolder() + "/0001.png")},
         {300, 300});
    CHECK(desk.words().contains("open their folder"));
    CHECK_FALSE(desk.editor().runner().isBusy());
}

TEST_CASE("Cancel or Escape stops a job, and the last result stays") {
    const Desk desk;
    desk.open(walkClip());
    startEndlessJob(desk);
    if (GENERATE(true, false))
        desk.click("Cancel");
    else
        desk.press(Qt::Key_Escape);
    desk.waitForCut();
    CHECK_FALSE(desk.words().contains("long.mp4"));
    CHECK(desk.player().animation().name == "walk");
}

TEST_CASE("A cancelled drop leaves the last clip with its choices and history") {
    const Desk desk;
    desk.open(walkClip());
    desk.type("Height", "64");
    desk.press(Qt::Key_Return);
    desk.waitForCut();
    JobRunner& runner = desk.editor().runner();
    QObject::connect(&runner, &JobRunner::started, &runner, &JobRunner::cancel, Qt::SingleShotConnection);
    desk.drop(jumpFolder());
    CHECK_FALSE(desk.named("Height").isEnabled());
    desk.waitForCut();

    CHECK(desk.player().animation().name == "walk");
    CHECK(desk.named<QSpinBox>("Height").value() == 64);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.named<QSpinBox>("Height").value() == 128);
}

TEST_CASE("Closing during a job is clean, and leaves no copy of the sample") {
    Desk desk;
    QString sample;
    QObject::connect(&desk.editor().runner(), &JobRunner::started, [&](const QString& path) { sample = path; });
    desk.click("Try the sample");
    REQUIRE(QFile::exists(sample));
    CHECK(desk.window->close());
    desk.window.reset();
    QCoreApplication::processEvents();
    CHECK_FALSE(QFile::exists(sample));
}

TEST_CASE("The window fits a 1366 x 768 screen, no message is cut off, and every control has a name") {
    const Desk desk;
    desk.open(jumpFolder());
    desk.open(desk.folder.filePath(QString(120, 'w') + ".mp4"));
    CHECK(QRect(0, 0, 1366, 700).contains(QRect({}, desk.window->minimumSizeHint())));
    for (const QWidget* widget : desk.window->framePick().findChildren<QWidget*>()) {
        if (!widget->isVisible()) continue;
        CAPTURE(widget->metaObject()->className());
        if (qobject_cast<const QLabel*>(widget)) CHECK(widget->height() >= widget->heightForWidth(widget->width()));
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        if (widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy())
            CHECK_FALSE((button ? button->text() : widget->accessibleName()).isEmpty());
    }
}
