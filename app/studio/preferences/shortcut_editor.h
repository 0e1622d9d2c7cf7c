#pragma once

#include "app/studio/preferences/keymap.h"

#include <QWidget>

class QBoxLayout;
class QKeySequenceEdit;
class QLabel;
class QTreeWidget;

namespace cw {

/// Lists every command with its keys, and changes those of the chosen one.
class ShortcutEditor : public QWidget {
    Q_OBJECT
public:
    explicit ShortcutEditor(Keymap& keymap);

private:
    void fillList();
    QLayout* makeKeyRow();
    QWidget* makeClashCard();
    [[nodiscard]] const Keymap::Command* chosen() const;
    void filter(const QString& words);
    void refresh();
    /// Gives the chosen command these keys, after asking if another has any of them.
    void propose(const QList<QKeySequence>& keys);

    Keymap& m_keymap;
    QTreeWidget* m_list;
    QBoxLayout* m_chips = nullptr;
    QKeySequenceEdit* m_recorder = nullptr;
    QAction* m_reset = nullptr;
    QAction* m_take = nullptr;
    QWidget* m_clash = nullptr;
    QLabel* m_clashWords = nullptr;
    QList<QKeySequence> m_proposed;
};

}  // namespace cw
