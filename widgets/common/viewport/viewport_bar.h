#pragma once

#include <QWidget>

class QHBoxLayout;
class QMenu;

namespace cw {

class Viewport;

/// A viewport's buttons: its views at the left, and its looks, grid and skeleton at the right. It also gives the
/// viewport the keys that move the view and change the look.
class ViewportBar : public QWidget {
    Q_OBJECT
public:
    /// The actions' ids start with `idPrefix`, such as "rig.".
    explicit ViewportBar(Viewport& viewport, const QByteArray& idPrefix = {});

    /// All its commands, for a menu of the workspace.
    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// What is added goes to the right of the buttons.
    [[nodiscard]] QHBoxLayout* row() const { return m_row; }

private:
    QMenu* m_menu;
    QHBoxLayout* m_row = nullptr;
};

}  // namespace cw
