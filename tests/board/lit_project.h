#pragma once

#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "tests/board/lit_figure.h"
#include "tests/support/catch.h"

#include <QDir>

namespace cw::test {

/// A folder of numbered pictures in which the figure walks, which it returns.
inline QString litClip(const QString& folder, Portrayal portrayal) {
    portrayal.height = 120;
    REQUIRE(QDir().mkpath(folder));
    const Animation walk = litWalk(portrayal, {}, 8);
    for (int frame = 0; frame < 18; ++frame)
        REQUIRE(walk.cells[frame % 8].picture.save(QString("%1/%2.png").arg(folder).arg(frame, 4, 10, QChar('0'))));
    return folder;
}

template <class Change> Project withBibleChanged(const Project& project, Change change) {
    StyleBible bible = project.bible;
    change(bible);
    return withBible(project, bible);
}

}  // namespace cw::test
