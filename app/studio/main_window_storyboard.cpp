#include "app/studio/import_commands.h"
#include "app/studio/main_window.h"
#include "app/studio/top_bar.h"
#include "widgets/export/output/exporter.h"
#include "widgets/framepick/framepick_workspace.h"
#include "widgets/storyboard/cut/cut_page.h"
#include "widgets/storyboard/storyboard_workspace.h"
#include "widgets/style/style_workspace.h"

#include <QTabBar>

namespace cw {

void MainWindow::addStoryboardWorkspace(QAction* begin) {
    m_story = new StoryboardWorkspace(*m_outfitter);
    addWorkspace(m_story, "storyboard", tr("Storyboard"), Qt::ALT | Qt::Key_6);
    connect(&m_story->director(), &Director::stepWanted, this, [this] { showWorkspace(m_story); });
    // The Rig workspace has taken the export back by then.
    connect(&m_topBar->tabs(), &QTabBar::currentChanged, m_exporter, [this](int tab) {
        if (m_workspaces[tab] == m_story) m_exporter->yieldTo(m_story->findChild<CutPage*>()->exportAction());
    });
    m_imports->offerTextTo([this](const QString& text) { return m_story->takeText(text); });
    connect(begin, &QAction::triggered, this, [this] {
        m_session.createUntitled();
        m_story->director().showStep(Director::Step::Board);
    });
    connect(m_story, &StoryboardWorkspace::comparisonWanted, this, [this] {
        m_style->choosePage("style.page.board");
        showWorkspace(m_style);
    });
    connect(&m_session, &Session::projectReplaced, this, [this] {
        const Project& project = m_session.project();
        const bool hasStory = !project.storyboard->shots.isEmpty();
        if (hasStory && project.animations.isEmpty())
            showWorkspace(m_story);
        else if (m_workspaces[m_topBar->tabs().currentIndex()] == m_story && !hasStory &&
                 (!m_session.hasProject() || !project.animations.isEmpty()))
            showWorkspace(m_framePick);  // where a dropped clip is expected
    });
}

}  // namespace cw
