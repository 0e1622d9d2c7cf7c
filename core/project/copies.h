#pragma once

#include "core/project/project.h"

/// Edits that duplicate a part of the project. One that names an id which the project lacks returns it unchanged.
namespace cw {

/// `name`, with a number after it if a character has it already.
[[nodiscard]] QString freeCharacterName(const Project& project, const QString& name);

/// The copy follows the original.
[[nodiscard]] Project withAnimationCopy(const Project& project, const QString& id, const QString& copyId);
/// With copies of all its animations.
[[nodiscard]] Project withCharacterCopy(const Project& project, const QString& id, const QString& copyId);

}  // namespace cw
