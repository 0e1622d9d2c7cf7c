#include "tests/support/desk/rig_desk.h"

#include "app/studio/library/library_tree.h"
#include "tests/support/desk/drop.h"
#include "tests/support/desk/generate_desk.h"
#include "widgets/common/viewport/tools/marker_tool.h"

#include <QAccessible>
#include <QComboBox>
#include <QListWidget>

using namespace cw;
using namespace cw::test;

namespace {

QByteArray objOf(const Mesh& mesh) {
    QByteArray text = "mtllib hero.mtl\nusemtl skin\nvt 0 0\n";
    for (const QVector3D& point : mesh.positions)
        text += QString("v %1 %2 %3\n").arg(point.x()).arg(point.y()).arg(point.z()).toLatin1();
    for (const Triangle& corners : mesh.triangles)
        text += QString("f %1/1 %2/1 %3/1\n").arg(corners[0] + 1).arg(corners[1] + 1).arg(corners[2] + 1).toLatin1();
    return text;
}

void clickLine(const Desk& desk, const LibraryRow& row) {
    auto& tree = desk.named<LibraryTree>("Library");
    for (QTreeWidgetItemIterator each(&tree); *each; ++each)
        if (LibraryTree::rowAt(tree.indexFromItem(*each)) == row)
            return desk.clickAt(*tree.viewport(), tree.visualItemRect(*each).center());
    FAIL("The library has no such line");
}

}  // namespace

TEST_CASE("The empty page invites a mesh, and a bad one is refused in plain words") {
    const RigDesk desk;
    CHECK(desk.window->rigWorkspace().findChildren<QListWidget*>().isEmpty());  // no panel is made at the start
    desk.click("Rig a 3D character");
    writeBytes(desk.folder.filePath("cut.glb"), bytesOf(desk.hero()).left(900));
    desk.openMesh(desk.folder.filePath("cut.glb"));
    CHECK(desk.words().contains("cut.glb"));
    CHECK(desk.words().contains("Drop a 3D character here"));
    CHECK(desk.session().assets().isEmpty());

    desk.click("Import a mesh…");
    desk.answerFileDialog(desk.folder.filePath("hero.glb"));
    desk.rest();
    CHECK(desk.result().content.skeleton.find("Hips") >= 0);
}

TEST_CASE("A mesh that is dropped with its material names its missing texture, and is rigged all the same") {
    const RigDesk desk;
    const QString mesh = desk.folder.filePath("héros 1.OBJ"), material = desk.folder.filePath("hero.mtl");
    writeBytes(mesh, objOf(makeHumanoid().mesh));
    writeBytes(material, "newmtl skin\nmap_Kd lost-skin.png\n");
    drop(*desk.window, {QUrl::fromLocalFile(material), QUrl::fromLocalFile(mesh)}, desk.window->rect().center());
    desk.rest();
    CHECK(desk.rig().entry().name == "héros 1");
    CHECK(desk.session().jobs().entries().size() <= 1);
    CHECK(desk.words().contains("lost-skin.png"));
    desk.click("Dismiss");
    CHECK_FALSE(desk.words().contains("lost-skin.png"));
    desk.act("Mesh");
    CHECK(desk.words().contains("lost-skin.png"));

    desk.act("Reload the file");
    CHECK(desk.words().contains("has not changed"));
    desk.enter("Height", "150");
    const RigEntry bare = desk.rig().entry();
    REQUIRE(QFile::copy(stillPicture(), desk.folder.filePath("lost-skin.png")));
    desk.act("Reload the file");
    CHECK_FALSE(desk.words().contains("lost-skin.png"));
    CHECK(desk.result().content.mesh.textures.size() == 1);
    CHECK((desk.recipe() == bare.recipe));
    desk.session().history().undo();
    desk.rest();
    CHECK((desk.project().rigs == QList{bare}));
    CHECK(desk.result().content.mesh.textures.isEmpty());
}

TEST_CASE("A file that comes back at another size is rigged afresh, and one that is gone changes nothing") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    const QString path = desk.hero({.height = 1});
    desk.action("rig.reload").trigger();
    desk.rest();
    CHECK(desk.words().contains("rigged afresh"));
    CHECK(desk.marker("chin").y() < desk.result().bounds.high.y());

    const Project before = desk.project();
    REQUIRE(QFile::remove(path));
    desk.act("Reload the file");
    CHECK(desk.words().contains("hero.glb"));
    CHECK((desk.project() == before));
}

TEST_CASE("The sample is rigged with its tail and ears, and its tail does not bury the pelvis") {
    const RigDesk desk;
    desk.click("Rig a 3D character");
    desk.act("Try the sample");
    for (const char* bone : {"LeftForeArm", "Tail1", "LeftEar1"}) CHECK(desk.result().content.skeleton.find(bone) >= 0);
    CHECK(desk.result().doubts == QStringList());
    CHECK_FALSE(desk.action("rig.reload").isEnabled());
    const auto pinCount = [&] { return desk.view().findChild<MarkerTool*>()->pins().size(); };
    const Anatomy anatomy = desk.recipe().anatomy;
    CHECK(pinCount() == anatomy.markers.size() + anatomy.chains.size());
    desk.clickAt(desk.view(), desk.placeOf(anatomy.chains.last().points.last()));
    CHECK(pinCount() > anatomy.markers.size() + anatomy.chains.size());
}

TEST_CASE("The library renames, copies and deletes a 3D character, and leads between meshes and clips") {
    const RigDesk desk;
    desk.window->open({desk.hero()});
    desk.rest();
    const QString first = desk.rig().current();
    desk.openMesh(desk.glb("other.glb", {makeHumanoid({}, {.triangles = 2000}).mesh}));
    CHECK(desk.named<LibraryTree>("Library").chosen().id == desk.rig().current());
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    waitUntil([&] { return !desk.session().thumbnail(desk.rig().entry().source).isNull(); });
    clickLine(desk, {LibraryRow::Kind::Rig, first});
    desk.press(Qt::Key_F2);
    desk.write("knight");
    desk.press(Qt::Key_Return);
    waitUntil([&] { return desk.rig().entry().name == "knight"; });
    desk.press(Qt::Key_D, Qt::ControlModifier);
    REQUIRE(desk.project().rigs.size() == 2);
    CHECK(desk.rig().current() != first);
    desk.press(Qt::Key_Delete);
    REQUIRE(desk.project().rigs.size() == 1);
    CHECK(desk.rig().current() == first);
    desk.rest();
    desk.act("Add a tail");
    desk.press(Qt::Key_Delete);
    REQUIRE(desk.project().rigs.size() == 1);
    CHECK(desk.recipe().anatomy.chains.isEmpty());
    CHECK(desk.action("file.export").iconText().startsWith("Save rigged GLB"));

    desk.open(smallClip("walk"));
    CHECK(desk.window->framePick().isVisible());
    CHECK(desk.action("file.export").iconText().startsWith("Export sheet"));
    clickLine(desk, {LibraryRow::Kind::Rig, first});
    CHECK(desk.window->rigWorkspace().isVisible());
    clickLine(desk, {LibraryRow::Kind::Animation, desk.session().currentAnimation()});
    CHECK(desk.window->framePick().isVisible());
}

TEST_CASE("A lost mesh is named, and dropping it again brings the edits back") {
    RigDesk desk;
    const QString mesh = desk.hero();
    desk.openMesh(mesh);
    desk.action("rig.hips").trigger();
    const QString saved = desk.saveAs("game"), copy = desk.session().pathOf(desk.rig().entry().source);
    const QList<RigEntry> rigs = desk.project().rigs;
    desk.restart();
    REQUIRE(QFile::remove(copy));
    desk.openMesh(saved);
    REQUIRE(desk.rig().trouble());
    CHECK(desk.rig().trouble()->subject == "hero.glb");
    CHECK(desk.button("Try again"));
    CHECK_FALSE(desk.action("file.export").isEnabled());

    desk.openMesh(mesh);
    CHECK((desk.project().rigs == rigs));
    CHECK((desk.result().recipe == rigs.first().recipe));
    CHECK(desk.action("file.export").isEnabled());
}

TEST_CASE("The empty page leads to ordering a mesh, whose result is rigged with one click") {
    GenerateDesk desk;
    desk.fal.serve(glbOf({makeHumanoid().mesh}, Job()));
    desk.press(Qt::Key_5, Qt::AltModifier);
    desk.click("Order from a model");
    CHECK(desk.named<QComboBox>("Kind").currentText() == "Mesh");
    desk.open(stillPicture());
    desk.click("Generate");
    desk.waitForOrders(1);
    for (int time = 0; time < 2; ++time) {
        desk.show(Atelier::Step::More);
        waitUntil([&] { return desk.button("Rig"); });
        desk.click("Rig");
        desk.settle();
        CHECK(desk.window->rigWorkspace().isVisible());
        CHECK(desk.project().rigs.size() == 1);
    }
    CHECK(desk.window->rigWorkspace().editor().result());
}

TEST_CASE("Every control of each step has a name, and the steps fit a 1366 x 768 screen") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    desk.act("Add a tail");
    for (const char* step : {"Mesh", "Skeleton", "Weights"}) {
        desk.act(step);
        CHECK(desk.window->size() == QSize(1366, 700));
        for (QWidget* widget : desk.window->rigWorkspace().findChildren<QWidget*>()) {
            if (!widget->isVisible() || !(widget->focusPolicy() & Qt::TabFocus) || widget->focusProxy()) continue;
            INFO(widget->metaObject()->className());
            CHECK_FALSE(QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty());
        }
    }
}

TEST_CASE("A job does not widen a narrow window") {
    const RigDesk desk;
    desk.openMesh(desk.hero({}, {.triangles = 2000}));
    const int least = desk.window->minimumSizeHint().width();
    const auto endless = [](const Job& job) {
        for (;;) job.checkpoint(0.5);
    };
    const int id = desk.session().jobs().add("A job with a long name", endless, [] {}, AtExit::Cancel);
    waitUntil([&] { return desk.button("Cancel"); });
    QCoreApplication::processEvents();
    CHECK(desk.window->minimumSizeHint().width() == least);
    desk.session().jobs().cancel(id);
}

TEST_CASE("Without OpenGL the tab says so, and a mesh is still rigged and saved", "[.][no-opengl]") {
    const RigDesk desk;
    desk.openMesh(desk.hero());
    CHECK(desk.view().fault().contains("OpenGL 3.3"));
    CHECK(desk.words().contains("rigged without the view"));
    desk.act("Add a tail");
    const RiggedMesh written = readMeshFile(desk.exportAs("out.glb"), MeshNeed::Shape, Job()).content;
    CHECK(written.skeleton.find("Tail1") >= 0);
    desk.open(smallClip("walk"));
    CHECK(desk.window->framePick().isVisible());
}
