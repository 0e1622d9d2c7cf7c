#pragma once

#include "widgets/common/workspace.h"
#include "widgets/rig/rig_editor.h"
#include "widgets/rig/rig_kit.h"

class QStackedLayout;

namespace cw {

class BakeEditor;
class ClipCommands;
class ClipEditor;
class RigCommands;
class RigFiles;
class RigView;

/// Where a mesh gets a skeleton and weights. Its pages are made, and its meshes read, when it is first shown.
class RigWorkspace : public Workspace {
    Q_OBJECT
public:
    RigWorkspace(Session& session, const QList<QAction*>& waysToBegin);
    ~RigWorkspace() override;

    [[nodiscard]] Menus menus() const override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

    [[nodiscard]] RigEditor& editor() { return m_editor; }
    [[nodiscard]] ClipEditor& clips() { return *m_clips; }
    [[nodiscard]] BakeEditor& bakes() { return *m_bakes; }
    /// Writes the character in hand as a GLB with its clips, under a name that is asked for.
    [[nodiscard]] QAction* saveAction() const;
    /// Each becomes a character, rigged automatically.
    void importFiles(const QStringList& paths, Asset::Origin origin);
    /// The same for a mesh that the project has, unless it is rigged already.
    void rigAsset(const QString& assetId);
    /// Gives the clips of a motion that the project has to the character in hand, which there must be.
    void addMotion(const QString& assetId);
    /// Whether dropped files are motions, which it then gives to the character in hand.
    [[nodiscard]] bool takeMotions(const QStringList& paths);

signals:
    /// It should come into view.
    void wanted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showPage();
    void drawThumbnail();

    RigEditor m_editor;
    RigKit m_kit;
    QList<QAction*> m_waysToBegin;
    // These are there from the start, since their keys are gathered with the window's.
    RigCommands* m_commands;
    RigFiles* m_files;
    RigView* m_view;
    std::unique_ptr<ClipEditor> m_clips;
    ClipCommands* m_clipCommands;
    std::unique_ptr<BakeEditor> m_bakes;
    QStackedLayout* m_pages = nullptr;
    QMap<QString, QQuaternion> m_drawnTurns;  // of the thumbnails, by asset
    JobRunner m_drawer;
};

}  // namespace cw
