#include "tests/easel/at_easel.h"

#include "tests/easel/opener.h"
#include "tests/support/files.h"
#include "widgets/framepick/easel/outside_editor.h"

#include <QBuffer>
#include <QSaveFile>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

struct SentOut : AtEasel {
    SentOut() : AtEasel(Size::Final) {
        press(Qt::Key_F4);
        waitUntil([this] { return !opener.path.isEmpty(); });
        picture = QImage(opener.path);
    }

    /// The file with one more black pixel in its empty corner.
    QByteArray edited() {
        picture.setPixel(dots++, 0, black);
        QBuffer buffer;
        REQUIRE(picture.save(&buffer, "PNG"));
        return buffer.data();
    }

    Opener opener;
    QImage picture;
    int dots = 0;
};

}  // namespace

TEST_CASE("Each outside save is one undo step, whether written in place, by renaming or in pieces") {
    SentOut easel;
    const int frame = easel.editor().playhead().frame();
    easel.press(Qt::Key_Period);
    writeBytes(easel.opener.path, easel.edited());
    waitUntil([&] { return easel.steps() == 1; });

    for (const int step : {2, 3}) {
        QSaveFile file(easel.opener.path);
        REQUIRE(file.open(QIODevice::WriteOnly));
        file.write(easel.edited());
        REQUIRE(file.commit());
        waitUntil([&] { return easel.steps() == step; });
    }

    const QByteArray bytes = easel.edited();
    QFile file(easel.opener.path);
    REQUIRE(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    file.write(bytes.left(bytes.size() / 2));
    QTest::qWait(400);
    CHECK(easel.steps() == 3);
    file.write(bytes.mid(bytes.size() / 2));
    waitUntil([&] { return easel.steps() == 4; });

    REQUIRE(easel.recipe().touchUp.layers.size() == 1);
    const Layer layer = easel.recipe().touchUp.layers[0];
    CHECK(layer.frame == frame);
    CHECK(layer.picture.size() == QSize(4, 1));
    CHECK(easel.cellPixel(2, layer.place) == black);
}

TEST_CASE("An outside save goes to the animation that it came from, and one of another size changes nothing") {
    SentOut easel;
    const QString walk = easel.session().currentAnimation();
    easel.open(stillPicture());
    const Project before = easel.project();
    REQUIRE(easel.picture.scaled(40, 30).save(easel.opener.path));
    waitUntil([&] { return easel.words().contains("40 × 30"); });
    CHECK(easel.project() == before);

    writeBytes(easel.opener.path, easel.edited());
    waitUntil([&] { return easel.project().animation(walk)->recipe.touchUp.layers.size() == 1; });
}

TEST_CASE("The chosen outside editor is given the file as one argument, and a missing one is named") {
    const AtEasel easel(AtEasel::Size::Source);
    const QString program = easel.folder.filePath("my editor; $HOME");
    OutsideEditor::setProgram(program);
    easel.press(Qt::Key_F4);
    waitUntil([&] { return easel.words().contains("could not be started"); });
#ifdef Q_OS_UNIX
    writeBytes(program, "#!/bin/sh\ncp \"$1\" \"$0.png\"\n");
    REQUIRE(QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner));
    easel.press(Qt::Key_F4);
    waitUntil([&] { return !QImage(program + ".png").isNull(); });
#endif
}
