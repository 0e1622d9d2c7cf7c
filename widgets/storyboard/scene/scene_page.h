#pragma once

#include "widgets/storyboard/scene/scene_commands.h"
#include "widgets/storyboard/story_page.h"

namespace cw::staging {

class StageView;

/// The Scene step, where a shot is composed from scenery, sprites and keys.
class ScenePage : public StoryPage {
public:
    explicit ScenePage(Director& director);
    ~ScenePage() override;

    void build() override;
    bool takeFiles(const QStringList& paths) override;
    [[nodiscard]] QWidget* makeBar() override;

    [[nodiscard]] Stagehand& hand() { return m_hand; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeInvitation();
    [[nodiscard]] QWidget* makeToolBar();
    [[nodiscard]] QWidget* makeTimeline();

    Stagehand m_hand;
    SceneCommands m_commands;
    StageView* m_view;
};

}  // namespace cw::staging
