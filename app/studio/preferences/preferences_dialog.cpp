#include "app/studio/preferences/preferences_dialog.h"

#include "app/studio/preferences/shortcut_editor.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QRadioButton>
#include <QSettings>

namespace cw {
namespace {

constexpr auto themeSetting = "theme";

QRadioButton* makeThemeButton(const QString& text, Theme theme) {
    auto* button = new QRadioButton(text);
    button->setChecked(currentTheme() == theme);
    QObject::connect(button, &QRadioButton::toggled, button, [theme](bool isChosen) {
        if (!isChosen) return;
        QSettings().setValue(themeSetting, theme == Theme::Light ? "light" : "dark");
        applyTheme(theme);
    });
    return button;
}

}  // namespace

void applyChosenTheme() {
    applyTheme(QSettings().value(themeSetting).toString() == "light" ? Theme::Light : Theme::Dark);
}

PreferencesDialog::PreferencesDialog(Keymap& keymap, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Preferences"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* themes = new QHBoxLayout;
    themes->setSpacing(18);
    themes->addWidget(makeThemeButton(tr("Dark"), Theme::Dark));
    themes->addWidget(makeThemeButton(tr("Light"), Theme::Light));
    themes->addStretch();

    QAction* resetAll = makeAction("", tr("Reset all shortcuts"), {}, {}, this);
    QAction* done = makeAction("", tr("Done"), {}, {}, this);
    connect(resetAll, &QAction::triggered, &keymap, &Keymap::resetAll);
    connect(done, &QAction::triggered, this, &QDialog::accept);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(resetAll));
    buttons->addStretch();
    buttons->addWidget(makeButton(done, "primary"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 16, 18, 16);
    column->setSpacing(8);
    column->addWidget(makeLabel(tr("Theme"), "heading"));
    column->addLayout(themes);
    column->addSpacing(10);
    column->addWidget(makeLabel(tr("Shortcuts"), "heading"));
    column->addWidget(new ShortcutEditor(keymap), 1);
    column->addSpacing(10);
    column->addLayout(buttons);
    // Enter in the search field or the list must not press a button that resets keys.
    for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);
    resize(620, 600);
}

}  // namespace cw
