#pragma once

#include "widgets/framepick/easel/outside_editor.h"

#include <QAction>

namespace cw {

class Sight;

/// The touch-up that needs no pointer: clearing it, and editing a frame outside.
class TouchUpCommands : public QObject {
    Q_OBJECT
public:
    TouchUpCommands(Sight& sight, QWidget& owner);

    /// Null is a separator.
    [[nodiscard]] const QList<QAction*>& actions() const { return m_actions; }
    [[nodiscard]] QAction* sendAction() const { return m_send; }

private:
    void addClearing();
    void addOutside();

    Sight& m_sight;
    QWidget& m_owner;
    OutsideEditor m_outside;
    QList<QAction*> m_actions;
    QAction* m_send = nullptr;
};

}  // namespace cw
