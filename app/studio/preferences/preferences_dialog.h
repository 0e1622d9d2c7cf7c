#pragma once

#include <QDialog>

namespace cw {

class Keymap;

/// Gives the application the theme that the artist chose last.
void applyChosenTheme();

/// The theme and the shortcuts. Each change takes effect at once and is remembered.
class PreferencesDialog : public QDialog {
    Q_OBJECT
public:
    PreferencesDialog(Keymap& keymap, QWidget* parent);
};

}  // namespace cw
