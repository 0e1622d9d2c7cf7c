#pragma once

#include "app/studio/history_commands.h"
#include "app/studio/sample_clip.h"
#include "widgets/common/session.h"

#include <QMainWindow>
#include <QUndoGroup>

class QStackedWidget;

namespace cw {

class Banners;
class Exporter;
class ExportWorkspace;
class FramePickWorkspace;
class GenerateWorkspace;
class ImportCommands;
class Keymap;
class LibraryPanel;
class Outfitter;
class ProjectCommands;
class RailPanel;
class RigWorkspace;
class StoryboardWorkspace;
class StyleWorkspace;
class TopBar;
class Workspace;

/// The shell: the start page, or one project with its side panel and a tab for each workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    /// Opens a project, or imports clips and meshes.
    void open(const QStringList& paths);
    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] FramePickWorkspace& framePick() const { return *m_framePick; }
    [[nodiscard]] ExportWorkspace& exportWorkspace() const { return *m_export; }
    [[nodiscard]] GenerateWorkspace& generateWorkspace() const { return *m_generate; }
    [[nodiscard]] StyleWorkspace& styleWorkspace() const { return *m_style; }
    [[nodiscard]] RigWorkspace& rigWorkspace() const { return *m_rig; }
    [[nodiscard]] StoryboardWorkspace& storyboardWorkspace() const { return *m_story; }
    [[nodiscard]] Exporter& exporter() const { return *m_exporter; }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addWorkspace(Workspace* workspace, const char* id, const QString& title, const QKeySequence& key);
    void showWorkspace(Workspace* workspace);
    void addGenerateWorkspace(QAction* begin);
    void addStyleWorkspace(QAction* pixelate);
    void addRigWorkspace(QAction* begin);
    void addStoryboardWorkspace(QAction* begin);
    void joinRigToLibrary();
    void joinPuppets(QAction* begin, const Banners& banners);
    void makeSidePanel();
    void makeMenus(QAction* pixelate);
    void makeMessages();
    void showPage();
    void saveLayout() const;
    void restoreLayout();

    SampleClip m_sample;  // before the session, whose jobs may be reading it
    Session m_session;
    QUndoGroup m_histories;  // the project's, and that of a page whose settings are no part of it
    Outfitter* m_outfitter;
    ProjectCommands* m_projects;
    ImportCommands* m_imports;
    Exporter* m_exporter;
    HistoryActions m_history;
    TopBar* m_topBar;
    QStackedWidget* m_pages;  // the start page, or the side panel with the work
    QStackedWidget* m_work;   // the workspaces in the order of their tabs, and then the waiting page
    QList<Workspace*> m_workspaces;
    FramePickWorkspace* m_framePick = nullptr;
    ExportWorkspace* m_export = nullptr;
    GenerateWorkspace* m_generate = nullptr;
    StyleWorkspace* m_style = nullptr;
    RigWorkspace* m_rig = nullptr;
    StoryboardWorkspace* m_story = nullptr;
    QList<QAction*> m_tabActions;
    RailPanel* m_side = nullptr;
    LibraryPanel* m_library = nullptr;
    Keymap* m_keymap = nullptr;
};

}  // namespace cw
