#pragma once

#include <QDialog>

class QTabWidget;

namespace cw {

class Accounts;
class Keymap;

/// Gives the application the theme that the artist chose last.
void applyChosenTheme();

/// The theme, the shortcuts and the providers. Each change takes effect at once and is remembered.
class PreferencesDialog : public QDialog {
    Q_OBJECT
public:
    PreferencesDialog(Keymap& keymap, Accounts& accounts, QWidget* parent);

    void showProviders();

private:
    QTabWidget* m_tabs;
};

}  // namespace cw
