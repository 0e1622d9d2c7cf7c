#pragma once

#include "core/generate/catalogue/model.h"

/// The catalogue's words. Each list is in its enum's order, and is never translated.
namespace cw {

[[nodiscard]] const QStringList& useWords();
[[nodiscard]] const QStringList& roleWords();
[[nodiscard]] const QStringList& typeWords();

/// Translated.
[[nodiscard]] QString labelOf(Role role);
/// "Guidance scale" for "guidance_scale".
[[nodiscard]] QString labelFromKey(const QString& key);

/// What a control is if its entry gives no more than its key and role.
[[nodiscard]] Control plainControl(const QString& key, Role role);
/// That which holds the value.
[[nodiscard]] Control::Type typeOf(const QJsonValue& value);
/// Whether what a Wish has for the role can go into a control of the type.
[[nodiscard]] bool canPlay(Control::Type type, Role role);

/// Into the order of a form: by role, and those with none last.
void sortControls(Model& model);

}  // namespace cw
