#include "widgets/storyboard/story_page.h"
#include "widgets/storyboard/storyboard_workspace.h"

namespace cw {

void StoryboardWorkspace::addPages() {
    // The plan.

    // Pixel scenes.

    // The cut.
}

}  // namespace cw
