#include "app/studio/preferences/preferences_dialog.h"

#include "app/studio/preferences/providers_page.h"
#include "app/studio/preferences/shortcut_editor.h"
#include "core/generate/accounts.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QRadioButton>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>

namespace cw {
namespace {

constexpr auto themeSetting = "theme";
constexpr int providersTab = 1;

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

QWidget* makeGeneralPage(Keymap& keymap) {
    auto* themes = new QHBoxLayout;
    themes->setSpacing(18);
    themes->addWidget(makeThemeButton(PreferencesDialog::tr("Dark"), Theme::Dark));
    themes->addWidget(makeThemeButton(PreferencesDialog::tr("Light"), Theme::Light));
    themes->addStretch();

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 12, 0, 0);
    column->setSpacing(8);
    column->addWidget(makeLabel(PreferencesDialog::tr("Theme"), "heading"));
    column->addLayout(themes);
    column->addSpacing(10);
    column->addWidget(makeLabel(PreferencesDialog::tr("Shortcuts"), "heading"));
    column->addWidget(new ShortcutEditor(keymap), 1);
    return page;
}

}  // namespace

void applyChosenTheme() {
    applyTheme(QSettings().value(themeSetting).toString() == "light" ? Theme::Light : Theme::Dark);
}

PreferencesDialog::PreferencesDialog(Keymap& keymap, Accounts& accounts, QWidget* parent)
    : QDialog(parent), m_tabs(new QTabWidget) {
    setWindowTitle(tr("Preferences"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_tabs->setAccessibleName(tr("Preferences"));
    m_tabs->tabBar()->setAccessibleName(tr("Groups of preferences"));
    m_tabs->addTab(makeGeneralPage(keymap), tr("General"));
    m_tabs->addTab(makeProvidersPage(accounts), tr("Providers"));

    QAction* resetAll = makeAction("", tr("Reset all shortcuts"), {}, {}, this);
    QAction* done = makeAction("", tr("Done"), {}, {}, this);
    connect(resetAll, &QAction::triggered, &keymap, &Keymap::resetAll);
    connect(done, &QAction::triggered, this, [this] {
        finishTyping(*this);
        accept();
    });
    QPushButton* reset = makeButton(resetAll);
    connect(m_tabs, &QTabWidget::currentChanged, this, [reset, &accounts](int tab) {
        reset->setVisible(tab != providersTab);
        if (tab == providersTab) accounts.load();
    });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(reset);
    buttons->addStretch();
    buttons->addWidget(makeButton(done, "primary"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 10, 18, 16);
    column->setSpacing(18);
    column->addWidget(m_tabs, 1);
    column->addLayout(buttons);
    // Enter in a field or the list must not press a button that resets keys.
    for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);
    resize(620, 620);
}

void PreferencesDialog::showProviders() {
    m_tabs->setCurrentIndex(providersTab);
}

}  // namespace cw
