#include "tests/support/desk/desk.h"

#include "app/studio/library/library_delegate.h"
#include "app/studio/library/library_tree.h"
#include "core/project/edits.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QSignalSpy>

using namespace cw;
using namespace cw::test;

namespace {

/// A project with the character Fox, its animations idle and run, and the asset still.png.
struct Library : Desk {
    Library() {
        open(stillPicture());
        Project next = withCharacterName(project(), project().characters[0].id, "Fox");
        AnimationEntry entry = next.animations[0];
        next = withAnimationName(next, entry.id, "idle");
        entry.id = "run-id";
        entry.name = "run";
        session().apply("Set up", withAnimation(next, entry));
    }

    [[nodiscard]] LibraryTree& tree() const { return named<LibraryTree>("Library"); }

    /// The names in view, from the top down.
    [[nodiscard]] QString lines() const {
        QStringList names;
        for (QModelIndex index = tree().indexAt({20, 5}); index.isValid(); index = tree().indexBelow(index))
            names.append(index.data().toString());
        return names.join(' ');
    }

    [[nodiscard]] QRect placeOf(const QString& name) const {
        const QList<QTreeWidgetItem*> items = tree().findItems(name, Qt::MatchRecursive);
        REQUIRE_FALSE(items.isEmpty());
        return tree().visualItemRect(items.first());
    }

    void clickLine(const QString& name) const { clickAt(*tree().viewport(), placeOf(name).center()); }

    void chooseFor(const QString& name, const QStringList& path) const {
        clickAt(*tree().viewport(), LibraryDelegate::dotsIn(placeOf(name)).center());
        choose(path);
    }
};

}  // namespace

TEST_CASE("A click in the library makes an animation the current one, and is no edit") {
    const Library desk;
    CHECK(desk.lines() == "Fox idle run Assets still.png");
    const int steps = desk.session().history().count();
    desk.clickLine("run");
    CHECK(desk.session().currentAnimation() == "run-id");
    desk.press(Qt::Key_Up);
    CHECK(desk.session().currentAnimation() == desk.project().animations[0].id);
    CHECK(desk.session().history().count() == steps);
}

TEST_CASE("A name is typed in place with letters that are also shortcuts, and Escape leaves it as it was") {
    const Library desk;
    desk.doubleClickAt(*desk.tree().viewport(), desk.placeOf("run").center());
    const Recipe before = desk.project().animations[1].recipe;
    desk.write("jog 1, ok.");
    desk.press(Qt::Key_Return);
    CHECK(desk.lines() == "Fox idle jog 1, ok. Assets still.png");
    CHECK(desk.project().animations[1].recipe == before);

    desk.clickLine("Fox");
    desk.press(Qt::Key_F2);
    desk.write("Wolf");
    desk.press(Qt::Key_Escape);
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.lines() == "Fox idle run Assets still.png");
}

TEST_CASE("A half-typed name outlives an import, and is part of a save") {
    const Library desk;
    const QString folder = desk.saveAs("fox");
    desk.clickLine("run");
    desk.press(Qt::Key_F2);
    desk.write("spr");
    desk.session().addAnimationFrom(desk.session().assets().first().id);
    desk.settle();
    desk.write("int");
    desk.press(Qt::Key_S, Qt::ControlModifier);
    desk.settle();
    CHECK(desk.project().animation("run-id")->name == "sprint");
    CHECK_FALSE(desk.session().isModified());
}

TEST_CASE("Duplicate and Delete work on an animation or a whole character, one undo step each") {
    const Library desk;
    const Project before = desk.project();
    desk.clickLine("idle");
    desk.press(Qt::Key_D, Qt::ControlModifier);
    REQUIRE(desk.project().animations.size() == 3);
    CHECK(desk.session().currentAnimation() == desk.project().animations[1].id);
    CHECK(desk.project().animations[1].recipe == before.animations[0].recipe);
    desk.press(Qt::Key_Delete);
    CHECK(desk.project() == before);

    desk.chooseFor("Fox", {"Duplicate"});
    CHECK(desk.project().characters.size() == 2);
    CHECK(desk.project().animations.size() == 4);
    desk.chooseFor("Fox", {"Delete"});
    CHECK(desk.project().animations.size() == 2);
    for (int step = 0; step < 2; ++step) desk.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.project() == before);
    CHECK(desk.lines() == "Fox idle run Assets still.png");
}

TEST_CASE("After a step to another frame, Delete no longer means the whole animation") {
    const Library desk;
    desk.clickLine("run");
    desk.settle();
    desk.press(Qt::Key_Right);
    desk.press(Qt::Key_Delete);
    CHECK(desk.project().animations.size() == 2);
}

TEST_CASE("An animation goes to a new character by a drag, and back by the menu") {
    const Library desk;
    desk.click("Library");  // folded away, the panel must come back for the name
    desk.choose({"Edit", "New character"});
    desk.write("Wolf");
    desk.press(Qt::Key_Return);
    const QWidget& view = *desk.tree().viewport();
    desk.drag(view, {desk.placeOf("run").center(), desk.placeOf("Assets").center()});
    CHECK(desk.lines() == "Fox idle run Wolf Assets still.png");
    desk.drag(view, {desk.placeOf("run").center(), desk.placeOf("Wolf").center()});
    CHECK(desk.lines() == "Fox idle Wolf run Assets still.png");
    desk.chooseFor("run", {"Move to", "Fox"});
    CHECK(desk.lines() == "Fox idle run Wolf Assets still.png");
}

TEST_CASE("Search finds animations by their name and their character's") {
    const Library desk;
    desk.press(Qt::Key_F, Qt::ControlModifier);
    desk.write("RU fox");
    CHECK(desk.lines() == "Fox run");
    desk.type("Search", "png");
    CHECK(desk.lines() == "Assets still.png");
    desk.click("Clear the search");
    CHECK(desk.lines() == "Fox idle run Assets still.png");
}

TEST_CASE("An asset tells its origin, and a double click cuts a new animation from it") {
    const Library desk;
    const LibraryRow asset{LibraryRow::Kind::Asset, desk.session().assets().first().id};
    CHECK(LibraryWords(desk.session()).origin(asset).contains(QDir::toNativeSeparators(stillPicture())));
    desk.doubleClickAt(*desk.tree().viewport(), desk.placeOf("still.png").center());
    desk.settle();
    CHECK(desk.project().animations.size() == 3);
    CHECK(desk.session().assets().size() == 1);
}

TEST_CASE("Unused assets go only after a question that names them") {
    const Library desk;
    desk.open(jumpFolder());
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    desk.session().waitForWrites();
    desk.choose({"Edit", "Remove unused assets…"});
    CHECK(desk.words().contains("No asset is unused"));  // Redo still needs it

    desk.chooseFor("run", {"Delete"});
    desk.session().waitForWrites();
    for (const QString answer : {"Cancel", "Remove"}) {
        CHECK(desk.session().assets().size() == 2);
        desk.choose({"Edit", "Remove unused assets…"});
        CHECK(desk.words().contains("\njump\n"));
        desk.click(answer);
        desk.settle();
    }
    CHECK(desk.lines() == "Fox idle Assets still.png");
}

TEST_CASE("A missing asset is marked with its animations, until the file is dropped again") {
    Library desk;
    const QString folder = desk.saveAs("fox");
    const QString file = desk.session().pathOf(desk.session().assets().first().id);
    desk.restart();
    REQUIRE(QFile::remove(file));
    desk.drop(folder);
    waitUntil([&] { return desk.words().contains("still.png"); });
    waitUntil([&] { return desk.editor().isUnread(); });
    CHECK_FALSE(desk.words().contains(QFileInfo(file).baseName()));
    const LibraryRow run{LibraryRow::Kind::Animation, "run-id"};
    CHECK(LibraryWords(desk.session()).detail(run) == "Its clip is missing");
    desk.open(stillPicture());
    CHECK_FALSE(LibraryWords(desk.session()).isMissing(run));
    CHECK(desk.session().standingProblems().isEmpty());
}

TEST_CASE("With 200 animations, editing one leaves the library's lines and scroll position alone") {
    const Library desk;
    Project many = desk.project();
    for (AnimationEntry entry = many.animations[0]; many.animations.size() < 200; many.animations.append(entry))
        entry.id = entry.name = QString::number(many.animations.size());
    desk.session().apply("Add many", many);
    desk.session().setCurrentAnimation("150");
    desk.settle();
    CHECK(desk.tree().viewport()->rect().contains(desk.placeOf("150").center()));
    desk.tree().verticalScrollBar()->setValue(500);

    const QAbstractItemModel* model = desk.tree().model();
    const QSignalSpy added(model, &QAbstractItemModel::rowsInserted), changed(model, &QAbstractItemModel::dataChanged);
    Recipe faster = many.animations[0].recipe;
    faster.speed = 2;
    desk.session().apply("Speed", withRecipe(many, "150", faster));
    desk.settle();
    CHECK(added.size() + changed.size() == 0);
    CHECK(desk.tree().verticalScrollBar()->value() == 500);
}

TEST_CASE("A click in the history goes back to that step, and another comes forward") {
    const Library desk;
    const Project last = desk.project();
    desk.click("History");
    desk.clickRow("Undo history", 1);
    CHECK(desk.project().animations.size() == 1);
    desk.clickRow("Undo history", 0);
    CHECK(desk.project() == Project());
    desk.clickRow("Undo history", 2);
    CHECK(desk.project() == last);
}
