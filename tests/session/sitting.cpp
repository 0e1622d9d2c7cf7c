#include "tests/session/sitting.h"

#include "tests/support/filmed.h"

namespace cw::test {

const QString& walkClip() {
    static const Filmed filmed(Shot{.size = {320, 240}, .frameCount = 40}, "walk.mp4");
    return filmed.path;
}

QString Room::savedProject() const {
    const QString home = path("Héros du jeu");
    Sitting session;
    session.drop({walkClip()});
    session.saveNow(home);
    REQUIRE(session.errors == QStringList());
    return home;
}

}  // namespace cw::test
