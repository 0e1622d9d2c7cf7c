#pragma once

#include "core/sprite/animation.h"

#include <QFrame>

class QTabWidget;

namespace cw {

class Commands;
class Editor;
class Form;
class SpriteView;

/// All to the right of the picture: the preview at actual size, the settings in tabs, and the way out.
class SidePanel : public QFrame {
    Q_OBJECT
public:
    SidePanel(Editor& editor, const Commands& commands, SpriteView* preview, QAction* exportSheet);

    [[nodiscard]] QTabWidget& tabs() const { return *m_tabs; }

signals:
    /// See LoopMapView::pointedAt().
    void rangePointedAt(std::optional<cw::FrameRange> range);
    /// See Form::entered().
    void entered();
    /// The artist has turned to the Style tab.
    void styleShown();

private:
    QLayout* makePreviewTitle();
    QWidget* makeLoopPage();
    void addStyleTab(SpriteView& preview);
    QWidget* pageFor(Form* form);
    void follow(Form* form);

    Editor& m_editor;
    QTabWidget* m_tabs;
};

}  // namespace cw
