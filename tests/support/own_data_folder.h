#pragma once

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace cw::test {

/// While this lasts, untitled projects go to a new folder that no other test or user has.
class OwnDataFolder {
public:
    OwnDataFolder() {
        QStandardPaths::setTestModeEnabled(true);
        QCoreApplication::setApplicationName("cyclewright-test-" + QUuid::createUuid().toString(QUuid::Id128));
    }
    ~OwnDataFolder() {
        QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively();
        QCoreApplication::setApplicationName(m_name);
    }
    Q_DISABLE_COPY_MOVE(OwnDataFolder)

private:
    QString m_name = QCoreApplication::applicationName();
};

}  // namespace cw::test
