#pragma once

class QKeyEvent;
class QWidget;

namespace cw {

/// Whether the control that has the keyboard needs this key for itself, although a shortcut has it too. Qt already
/// leaves letters and the keys that move the cursor to a text field.
[[nodiscard]] bool needsKey(const QWidget* focus, const QKeyEvent& press);

}  // namespace cw
