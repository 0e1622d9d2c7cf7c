#include "widgets/storyboard/cut/cut_page.h"
#include "widgets/storyboard/story_page.h"
#include "widgets/storyboard/storyboard_workspace.h"

namespace cw {

void StoryboardWorkspace::addPages() {
    // The plan.

    // Pixel scenes.

    // The cut.
    addPage(Director::Step::Cut, new CutPage(m_director));
}

}  // namespace cw
