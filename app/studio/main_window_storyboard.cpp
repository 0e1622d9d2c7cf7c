#include "app/studio/main_window.h"
#include "app/studio/top_bar.h"
#include "widgets/export/output/exporter.h"
#include "widgets/storyboard/cut/cut_page.h"
#include "widgets/storyboard/storyboard_workspace.h"

#include <QTabBar>

namespace cw {

void MainWindow::addStoryboardWorkspace() {
    m_story = new StoryboardWorkspace(*m_outfitter);
    addWorkspace(m_story, "storyboard", tr("Storyboard"), Qt::ALT | Qt::Key_6);
    connect(&m_story->director(), &Director::stepWanted, this, [this] { showWorkspace(m_story); });
    // The Rig workspace has taken the export back by then.
    connect(&m_topBar->tabs(), &QTabBar::currentChanged, m_exporter, [this](int tab) {
        if (m_workspaces[tab] == m_story) m_exporter->yieldTo(m_story->findChild<CutPage*>()->exportAction());
    });
}

}  // namespace cw
