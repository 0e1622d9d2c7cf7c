#include "tests/session/sitting.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

TEST_CASE("In whatever order and haste the artist edits, saves and closes, the last edit is there on opening") {
    const Room room;
    QString home = room.savedProject();
    QRandomGenerator dice(4);
    Sitting session;
    session.openNow(home);
    for (int step = 0; step < 400; ++step) {
        CAPTURE(step);
        const int move = dice.bounded(16);
        if (move < 5) session.rename(QString("edit %1").arg(step));
        if (move == 5 || move == 6) session.history().undo();
        if (move == 7) session.history().redo();
        if (move == 8 || move == 9) session.save();
        if (move == 10) session.saveAs(home = room.path(QString::number(step)));
        if (move == 11) session.removeUnusedAssets();
        if (move == 12) QTest::qWait(dice.bounded(4));
        if (move == 13) session.waitForWrites();
        if (move < 14) continue;
        const Project last = session.project();
        session.close();
        session.openNow(home, Opening::Recovered);
        REQUIRE(session.project() == last);
        REQUIRE(session.problems() == "");
    }
    CHECK(session.errors == QStringList());
}
