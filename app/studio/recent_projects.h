#pragma once

#include <QStringList>

/// The folders of the projects that were last opened or saved, newest first. They are kept in the settings.
namespace cw {

[[nodiscard]] QStringList recentProjects();
void rememberProject(const QString& folder);
void forgetProject(const QString& folder);

}  // namespace cw
