#include "tests/support/desk/rig_desk.h"

#include "tests/support/desk/generate_desk.h"
#include "tests/support/toy.h"
#include "widgets/rig/animate/clip_editor.h"
#include "widgets/rig/bake/bake_editor.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>

using namespace cw;
using namespace cw::test;

namespace {

QString saved(const Desk& desk, const QImage& picture, const QString& name) {
    REQUIRE(picture.save(desk.folder.filePath(name)));
    return desk.folder.filePath(name);
}

}  // namespace

TEST_CASE("A picture that is dropped on Rig is lifted, said to be a toy, and goes on to a baked walk") {
    const RigDesk desk;
    desk.click("Rig a 3D character");
    desk.openMesh(saved(desk, toy::inTPose(), "toy.png"));
    CHECK(desk.rig().entry().name == "toy");
    CHECK(desk.project().animations.isEmpty());
    CHECK(desk.words().contains("soft toy"));
    CHECK(desk.marker("left_wrist").x() > 0.55F);

    RigWorkspace& workspace = desk.window->rigWorkspace();
    const auto catchUp = [&] {
        desk.settle();
        waitUntil([&] { return workspace.clips().isSettled() && workspace.bakes().isSettled(); });
    };
    for (const char* button : {"Animate", "Walk", "Bake", "Bake 8 animations"}) {
        desk.click(button);
        catchUp();
    }
    CHECK(desk.project().animations.size() == 8);
}

TEST_CASE("A picture is also lifted from the menu and the clipboard, and a blank one is refused") {
    const RigDesk desk;
    desk.action("file.lift").trigger();
    desk.answerFileDialog(saved(desk, toy::Drawing().picture(), "blank.png"));
    desk.settle();
    CHECK(desk.words().contains("blank.png"));
    CHECK(desk.session().assets().isEmpty());

    desk.action("file.lift").trigger();
    desk.answerFileDialog(saved(desk, toy::inTPose(), "toy.png"));
    desk.rest();
    CHECK(desk.window->rigWorkspace().isVisible());
    QGuiApplication::clipboard()->setImage(toy::facingRight());
    desk.action("edit.paste").trigger();
    desk.rest();
    CHECK(desk.project().rigs.size() == 2);
    desk.session().history().undo();
    CHECK(desk.project().rigs.size() == 1);
}

TEST_CASE("With no key, Lift is the choice for a mesh, and takes the back from the character's turnaround") {
    const GenerateDesk desk(GenerateDesk::Start::NoKey);
    desk.workspace().showMeshes();
    CHECK(desk.named<QComboBox>("Made by").currentText().startsWith("Lift"));
    CHECK(desk.words().contains("soft toy"));
    CHECK_FALSE(desk.button("Lift and rig")->isEnabled());

    for (const QString view : {"s", "n"}) {
        desk.atelier().takeFile(saved(desk, toy::inTPose(view == "n"), view + ".png"), [&](const Asset& asset) {
            desk.atelier().edit("Approve", [&](Design& design) { design.guise.views[view] = asset.id; });
        });
        desk.settle();
    }
    CHECK(desk.named<QComboBox>("Back").currentText() == "n.png");
    desk.click("Lift and rig");
    desk.settle();
    CHECK(desk.window->rigWorkspace().isVisible());
    CHECK(desk.project().rigs.size() == 1);
    CHECK(desk.words().contains("soft toy"));
    CHECK_FALSE(desk.words().contains("back is plain"));
    CHECK(desk.orders().orders().isEmpty());

    desk.show(Atelier::Step::More);
    desk.pickFrom("Made by", Qt::Key_A);
    CHECK(desk.button("Generate"));
    CHECK_FALSE(desk.button("Lift and rig"));
}
