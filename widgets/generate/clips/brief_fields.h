#pragma once

#include "core/project/brief.h"

class QWidget;

namespace cw {

class Atelier;
class Form;

/// `key` is one of Brief::fields().
[[nodiscard]] const FieldInfo& briefField(std::string_view key);

/// Adds the control that edits that field of the character in hand.
QWidget* addBriefField(Form& form, Atelier& atelier, std::string_view key, const QString& suffix = {});
/// Adds a control of the caller's own, with the field's label and help.
void addBriefRow(Form& form, std::string_view key, QWidget* control);

}  // namespace cw
