#pragma once

#include "widgets/common/workspace.h"
#include "widgets/framepick/commands.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/mending/mender.h"

class QStackedLayout;

namespace cw {

class Easel;
class SidePanel;
class SpriteView;

/// Where a clip becomes an animation, and every part of the automatic cut can be overruled by hand.
class FramePickWorkspace : public Workspace {
    Q_OBJECT
public:
    /// `waysToBegin` are offered while there is no animation.
    FramePickWorkspace(Session& session, const QList<QAction*>& waysToBegin, QAction* exportSheet);
    ~FramePickWorkspace() override;

    [[nodiscard]] Menus menus() const override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

    [[nodiscard]] Editor& editor() { return m_editor; }
    /// The clock of the preview at actual size, which always plays.
    [[nodiscard]] const Player& previewPlayer() const { return m_previewPlayer; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void playIfDue();
    QWidget* makeBench(QAction* exportSheet);
    QWidget* withCards(QWidget* picture);
    QWidget* makeUnreadPage();
    void showPage();

    Editor m_editor;
    Commands m_commands{m_editor};
    Mender m_mender{m_editor, m_commands, *this};
    Player m_previewPlayer;
    SpriteView* m_preview;
    Easel* m_easel = nullptr;
    SidePanel* m_side = nullptr;
    QStackedLayout* m_pages;
    bool m_playsWhenReady = false;
};

}  // namespace cw
