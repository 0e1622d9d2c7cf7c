#pragma once

#include <QAction>

namespace cw {

/// The keys of every action with an id under a window. The artist's changes take effect at once and are remembered.
class Keymap : public QObject {
    Q_OBJECT
public:
    struct Command {
        QAction* action;
        QString group, title;  ///< as the menus had them at the start
        QList<QKeySequence> defaults;
    };

    /// Make it once the window is complete. It gives the actions their remembered keys.
    explicit Keymap(QWidget& window);

    /// In the order of the menus, and then those that are in none.
    [[nodiscard]] const QList<Command>& commands() const { return m_commands; }
    /// The other command that `key` would clash with if `command` had it, or null.
    [[nodiscard]] const Command* rivalOf(const Command& command, const QKeySequence& key) const;

    /// The title of the menu that has `key` for itself, as File has Alt+F; or empty.
    [[nodiscard]] QString menuOpenedBy(const QKeySequence& key) const { return m_menus.value(key); }

    /// Takes the keys from any rivals.
    void assign(const Command& command, const QList<QKeySequence>& keys);
    void resetAll();

signals:
    void changed();

private:
    void collect(const QList<QAction*>& actions, const QString& group);
    void give(const Command& command, const QList<QKeySequence>& keys);
    void remember();

    QList<Command> m_commands;
    QMap<QKeySequence, QString> m_menus;
};

}  // namespace cw
