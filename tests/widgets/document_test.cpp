#include "tests/support/catch.h"

#include "widgets/common/document.h"

#include <QRandomGenerator>

using namespace cw;

TEST_CASE("Random edits, all undone, give the starting value, and all redone the last") {
    QRandomGenerator random(GENERATE(range(0, 20)));
    Document<int> document([] {});
    document.reset(3);
    int gesture = document.newGesture();
    for (int edit = 0; edit < 200; ++edit) {
        if (random.bounded(3) == 0) gesture = document.newGesture();
        if (random.bounded(5) == 0) document.history().undo();
        document.apply("edit", random.bounded(6), gesture);
    }
    const int last = document.value(), steps = document.history().index();
    document.history().setIndex(0);
    CHECK(document.value() == 3);
    document.history().setIndex(steps);
    CHECK(document.value() == last);
}

TEST_CASE("One gesture is one undo step, and none if it ends where it began") {
    Document<int> document([] {});
    const int drag = document.newGesture();
    for (const int value : {1, 2, 3}) document.apply("drag", value, drag);
    CHECK(document.history().count() == 1);
    document.apply("drag", 0, drag);
    CHECK(document.history().count() == 0);
}
