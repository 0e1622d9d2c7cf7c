#include "app/studio/preferences/keymap.h"

#include "widgets/common/controls.h"
#include "widgets/common/workspace.h"

#include <QMenuBar>
#include <QSettings>

namespace cw {
namespace {

QString settingOf(const QAction& action) {
    return "shortcuts/" + action.objectName();
}

/// The widget that must have the keyboard for the action's keys to work; null if they work all over the window.
const QWidget* scopeOf(const QAction& action) {
    if (action.shortcutContext() != Qt::WidgetShortcut) return nullptr;
    return qobject_cast<QWidget*>(action.associatedObjects().value(0));
}

/// The one that must be shown for the action's keys to work, or null.
const Workspace* workspaceOf(const QAction& action) {
    const QList<QObject*> places = action.associatedObjects();
    for (const QObject* place : places)
        if (const auto* workspace = dynamic_cast<const Workspace*>(place)) return workspace;
    // Or it is on nothing but one part of a workspace, as a tool's keys are.
    for (const QObject* part = places.size() == 1 ? places.first() : nullptr; part; part = part->parent())
        if (const auto* workspace = dynamic_cast<const Workspace*>(part)) return workspace;
    return nullptr;
}

bool canWorkAtOnce(const QAction& one, const QAction& other) {
    const Workspace *first = workspaceOf(one), *second = workspaceOf(other);
    return scopeOf(one) == scopeOf(other) && (!first || !second || first == second);
}

}  // namespace

Keymap::Keymap(QWidget& window) : QObject(&window) {
    for (const QMenuBar* bar : window.findChildren<QMenuBar*>())
        for (const QAction* title : bar->actions()) {
            collect(title->menu()->actions(), title->iconText());
            m_menus.insert(QKeySequence::mnemonic(title->text()), title->iconText());
        }
    for (const QWidget* widget : window.findChildren<QWidget*>()) collect(widget->actions(), tr("Other"));
    collect(window.findChildren<QAction*>(), tr("Other"));

    const QSettings settings;
    for (const Command& command : commands()) {
        if (!settings.contains(settingOf(*command.action))) continue;
        QList<QKeySequence> keys;
        for (const QString& text : settings.value(settingOf(*command.action)).toStringList()) {
            const QKeySequence key(text, QKeySequence::PortableText);
            if (!key.toString().isEmpty() && !keys.contains(key)) keys.append(key);
        }
        give(command, keys);
    }
}

void Keymap::collect(const QList<QAction*>& actions, const QString& group) {
    for (QAction* action : actions) {
        if (const QMenu* menu = action->menu()) collect(menu->actions(), group);
        const bool hasId = action->objectName().contains('.');  // Qt names some actions of its own, without a dot
        if (!hasId || std::ranges::count(commands(), action, &Command::action) > 0) continue;
        const QWidget* scope = scopeOf(*action);
        m_commands.append(
            {action, scope ? scope->accessibleName() : group, action->iconText().remove(u'…'), action->shortcuts()});
    }
}

const Keymap::Command* Keymap::rivalOf(const Command& command, const QKeySequence& key) const {
    for (const Command& other : m_commands)
        if (other.action != command.action && canWorkAtOnce(*other.action, *command.action) &&
            other.action->shortcuts().contains(key))
            return &other;
    return nullptr;
}

void Keymap::assign(const Command& command, const QList<QKeySequence>& keys) {
    give(command, keys);
    remember();
}

void Keymap::resetAll() {
    for (const Command& command : commands()) setKeys(*command.action, command.defaults);
    remember();
}

void Keymap::give(const Command& command, const QList<QKeySequence>& keys) {
    for (const QKeySequence& key : keys)
        while (const Command* rival = rivalOf(command, key)) {
            QList<QKeySequence> left = rival->action->shortcuts();
            left.removeAll(key);
            setKeys(*rival->action, left);
        }
    setKeys(*command.action, keys);
}

void Keymap::remember() {
    QSettings settings;
    for (const Command& command : commands()) {
        QStringList texts;
        for (const QKeySequence& key : command.action->shortcuts()) texts.append(key.toString());
        if (command.action->shortcuts() == command.defaults)
            settings.remove(settingOf(*command.action));
        else
            settings.setValue(settingOf(*command.action), texts);
    }
    emit changed();
}

}  // namespace cw
