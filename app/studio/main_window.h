#pragma once

#include "app/studio/sample_clip.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QUndoGroup>

class QLabel;

namespace cw {

class FramePickWorkspace;

/// The shell: menus, a tab for each workspace, and the ways in for a clip.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    /// Opens the one path given. Several are refused with a message, and none is no request.
    void open(const QStringList& paths);
    [[nodiscard]] FramePickWorkspace& framePick() const { return *m_framePick; }

protected:
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeActions();
    void makeMenus();
    QWidget* makeCorner();
    void browse(QFileDialog::FileMode mode);
    void openSample();
    void showAbout();

    SampleClip m_sample;
    QUndoGroup m_histories;
    QString m_browsedFolder;
    QAction* m_openClip = nullptr;
    QAction* m_openFolder = nullptr;
    QAction* m_openSample = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    FramePickWorkspace* m_framePick = nullptr;
    QLabel* m_dropVeil = nullptr;
};

}  // namespace cw
