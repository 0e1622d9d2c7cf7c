#include "app/studio/main_window.h"
#include "widgets/storyboard/storyboard_workspace.h"

namespace cw {

void MainWindow::addStoryboardWorkspace() {
    m_story = new StoryboardWorkspace(*m_outfitter);
    addWorkspace(m_story, "storyboard", tr("Storyboard"), Qt::ALT | Qt::Key_6);
    connect(&m_story->director(), &Director::stepWanted, this, [this] { showWorkspace(m_story); });
}

}  // namespace cw
