#include "app/studio/recent_projects.h"

#include <QSettings>

namespace cw {
namespace {

constexpr auto setting = "recentProjects";
constexpr int mostRemembered = 10;

QStringList allBut(const QString& folder) {
    QStringList folders = recentProjects();
    folders.removeAll(folder);
    return folders;
}

}  // namespace

QStringList recentProjects() {
    return QSettings().value(setting).toStringList();
}

void rememberProject(const QString& folder) {
    QSettings().setValue(setting, (QStringList{folder} + allBut(folder)).mid(0, mostRemembered));
}

void forgetProject(const QString& folder) {
    QSettings().setValue(setting, allBut(folder));
}

}  // namespace cw
