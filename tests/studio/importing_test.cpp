#include "core/story/story.h"
#include "tests/support/desk/desk.h"

#include "core/project/puppet_entry.h"
#include "tests/support/desk/drop.h"
#include "tests/support/files.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QThread>

using namespace cw;
using namespace cw::test;

namespace {

/// Adds a job that ends only when it is cancelled, and waits for its progress to show.
void startEndlessJob(const Desk& desk) {
    const auto work = [](const Job& job) -> int {
        job.beginStage("read", "Reading for ever");
        for (;; QThread::msleep(1)) job.checkpoint(0.5);
    };
    desk.session().jobs().add("Import long.mp4", work, [](int) {});
    waitUntil([&] { return desk.words().contains("Import long.mp4"); });
}

}  // namespace

TEST_CASE("A clip dropped on the start page becomes an animation of an untitled project") {
    const Desk desk;
    CHECK(desk.words().contains("Drop a drawing or a clip here"));
    desk.drop(walkClip());
    CHECK(desk.project().animations.isEmpty());  // the drop itself did none of the work
    CHECK(desk.words().contains("Making your first animation"));
    desk.settle();

    CHECK(desk.window->framePick().isVisible());
    CHECK_FALSE(desk.editor().animation().cells.isEmpty());
    CHECK_FALSE(desk.words().contains("Drop a drawing"));
    CHECK(desk.window->windowHandle()->title() == "Untitled*");
}

TEST_CASE("Try the sample opens the fox on every road, and leaves no temporary copy of it") {
    Desk desk;
    desk.click("Try the sample");
    desk.settle();
    CHECK(desk.editor().entry().name == "fox-walk");
    CHECK(desk.session().assets().first().origin == Asset::Origin::Sample);
    REQUIRE(desk.project().puppets->entries.size() == 1);
    for (const PuppetClip& clip : desk.project().puppets->entries.first().clips)
        CHECK(desk.project().animation(clip.id));
    REQUIRE(desk.project().rigs.size() == 1);
    CHECK(std::ranges::count(desk.project().animations, desk.project().rigs.first().bake.character,
                             &AnimationEntry::character) == 8);
    CHECK(desk.project().storyboard->shots.size() == 3);
    CHECK(desk.session().isUntitled());
    CHECK(desk.editor().animation().loops);
    const QString copy = desk.session().assets().first().from;
    desk.window.reset();
    CHECK_FALSE(QFile::exists(copy));
}

TEST_CASE("Import clips takes the chosen file") {
    const Desk desk;
    desk.click("Import clips…");
    desk.answerFileDialog(walkClip());
    desk.settle();
    CHECK(desk.project().animations.size() == 1);
}

TEST_CASE("Files may be dropped even on a text field, and a link is not taken at all") {
    const Desk desk;
    CHECK(drop(*desk.window, {QUrl("about:blank")}, {300, 300}) == Qt::IgnoreAction);
    desk.click("New project");
    const auto& field = desk.named<QLineEdit>("Search");
    const QPoint place = field.mapTo(desk.window.get(), field.rect().center());
    const QList<QUrl> files{QUrl::fromLocalFile(stillPicture()), QUrl::fromLocalFile(jumpFolder())};
    REQUIRE(drop(*desk.window, files, place) == Qt::CopyAction);
    desk.settle();
    CHECK(desk.project().animations.size() == 2);
    CHECK(field.text().isEmpty());
}

TEST_CASE("Ctrl+V imports a copied file or picture, and says so if there is neither") {
    const Desk desk;
    QClipboard& clipboard = *QGuiApplication::clipboard();
    clipboard.setText("some words");
    desk.press(Qt::Key_V, Qt::ControlModifier);
    CHECK(desk.words().contains("no file and no picture"));
    CHECK_FALSE(desk.session().hasProject());

    desk.click("New project");
    const bool asPicture = GENERATE(true, false);
    auto* content = new QMimeData;
    if (asPicture)
        content->setImageData(QImage(stillPicture()));
    else
        content->setUrls({QUrl::fromLocalFile(stillPicture())});
    clipboard.setMimeData(content);
    desk.press(Qt::Key_V, Qt::ControlModifier);
    desk.settle();
    REQUIRE(desk.session().assets().size() == 1);
    CHECK(desk.session().assets().first().origin == (asPicture ? Asset::Origin::Pasted : Asset::Origin::Imported));
}

TEST_CASE("A bad file is named beside the work, and can be tried again once it is mended") {
    const Desk desk;
    desk.open(stillPicture());
    const QString bad = desk.folder.filePath("b & <i>" + QString(90, 'w') + ".mp4");
    writeBytes(bad, "not a clip");
    desk.open(bad);
    const Error error = desk.session().jobs().entries().last().error.value();
    for (const QString& part : {QFileInfo(bad).fileName(), error.cause, error.remedy})
        CHECK(desk.words().contains(part));
    const QWidget& notice = desk.named(QFileInfo(bad).fileName());
    CHECK(notice.mapToGlobal(notice.rect().topRight()).x() < desk.window->framePick().mapToGlobal(QPoint()).x());
    CHECK(notice.height() >= notice.heightForWidth(notice.width()));
    CHECK(desk.project().animations.size() == 1);
    desk.click("Dismiss");
    CHECK_FALSE(desk.words().contains(error.cause));

    desk.click("Jobs");
    CHECK(desk.words().contains(error.cause));
    writeBytes(bad, bytesOf(walkClip()));
    desk.click("Try again");
    desk.settle();
    CHECK(desk.project().animations.size() == 2);
    desk.click("Clear ended jobs");
    CHECK(desk.session().jobs().entries().isEmpty());
}

TEST_CASE("Running work shows while the jobs panel is closed, and a click or a key cancels it") {
    const Desk desk;
    desk.click("New project");
    if (GENERATE(true, false)) desk.open(stillPicture());
    startEndlessJob(desk);
    if (GENERATE(true, false))
        desk.click("Cancel");
    else
        desk.press(Qt::Key_Period, Qt::ControlModifier);
    desk.settle();
    CHECK_FALSE(desk.words().contains("long.mp4"));
    CHECK(desk.window->framePick().isVisible());
}

TEST_CASE("The window closes cleanly during an import") {
    Desk desk;
    desk.drop(walkClip());
    CHECK(desk.window->close());
    desk.restart();
    CHECK(findRecoverable({}).isEmpty());
}
