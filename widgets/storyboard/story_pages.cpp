#include "widgets/storyboard/cut/cut_page.h"
#include "widgets/storyboard/scene/scene_page.h"
#include "widgets/storyboard/story_page.h"
#include "widgets/storyboard/storyboard_workspace.h"

namespace cw {

void StoryboardWorkspace::addPages() {
    // The plan.

    addPage(Director::Step::Scene, new staging::ScenePage(m_director));

    // The cut.
    addPage(Director::Step::Cut, new CutPage(m_director));
}

}  // namespace cw
