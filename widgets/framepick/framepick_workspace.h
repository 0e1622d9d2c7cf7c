#pragma once

#include "widgets/common/player.h"
#include "widgets/framepick/clip_editor.h"
#include "widgets/framepick/sheet_dialog.h"

#include <QWidget>

namespace cw {

class Notice;
class SpriteView;

/// Where a clip becomes an animation: it plays the cut, offers the choices and writes the sheet.
class FramePickWorkspace : public QWidget {
    Q_OBJECT
public:
    /// `waysToBegin` are offered while there is no clip.
    explicit FramePickWorkspace(const QList<QAction*>& waysToBegin);
    ~FramePickWorkspace() override;

    void showError(const Error& error);

    [[nodiscard]] ClipEditor& editor() { return m_editor; }
    [[nodiscard]] const Player& player() const { return m_player; }
    [[nodiscard]] QAction* exportAction() const { return m_export; }
    [[nodiscard]] const QList<QAction*>& playActions() const { return m_playActions; }
    [[nodiscard]] const QList<QAction*>& viewActions() const { return m_viewActions; }

private:
    QWidget* makeStage(const QList<QAction*>& waysToBegin);
    QWidget* makeTimeline();
    QWidget* makeSidePanel();
    void refreshActions();
    void exportSheet();
    void write(const std::function<Cut(const Job&)>& cutter, const SheetPlace& place);
    [[nodiscard]] SheetPlace suggestedPlace() const;

    ClipEditor m_editor;
    Player m_player;
    JobRunner m_writer{JobRunner::AtExit::Finish};  // closing the window must not lose a sheet that was asked for
    SheetPlace m_lastPlace;                         // its name is forgotten with the clip
    SpriteView* m_view;
    SpriteView* m_preview;
    Notice* m_notice;
    QAction* m_export;
    QList<QAction*> m_playActions, m_viewActions;
};

}  // namespace cw
