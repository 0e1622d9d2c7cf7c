#pragma once

#include "tests/support/files.h"
#include "tests/support/own_data_folder.h"

#include "core/project/edits.h"
#include "widgets/common/session.h"

#include <QTest>

namespace cw::test {

template <class Condition> void waitUntil(Condition condition) {
    REQUIRE(QTest::qWaitFor(condition, 60'000));
}

/// A session, with what it has told the artist.
struct Sitting : Session {
    Sitting() {
        connect(this, &Session::reported, [this](const Error& error) { errors.append(error.message()); });
        connect(this, &Session::told, [this](const QString& headline) { news.append(headline); });
    }

    void settle() {
        waitUntil([this] { return !jobs().isBusy(); });
        waitForWrites();
    }
    void drop(const QStringList& paths) {
        importFiles(paths);
        settle();
    }
    void openNow(const QString& path, Opening opening = Opening::Saved) {
        open(path, opening);
        waitForWrites();
    }
    void saveNow(const QString& newFolder = {}) {
        newFolder.isEmpty() ? save() : saveAs(newFolder);
        waitForWrites();
    }
    void closeNow() {
        close();
        waitForWrites();
    }
    void rename(const QString& to) { apply("Rename", withAnimationName(project(), currentAnimation(), to)); }
    [[nodiscard]] QString firstName() const { return project().animations.value(0).name; }
    [[nodiscard]] QString problems() const {
        QStringList messages;
        for (const Error& problem : standingProblems()) messages.append(problem.message());
        return messages.join('\n');
    }

    QStringList errors, news;
};

/// A short walk that is filmed once for all tests.
const QString& walkClip();

/// A folder to work in, and one for untitled projects.
struct Room {
    /// The folder of a saved and closed project with one animation, "walk".
    [[nodiscard]] QString savedProject() const;
    [[nodiscard]] QString path(const QString& name) const { return folder.filePath(name); }

    OwnDataFolder data;
    QTemporaryDir folder;
};

}  // namespace cw::test
