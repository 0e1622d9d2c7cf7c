#pragma once

#include "widgets/rig/animate/clip_editor.h"

class QAction;
class QMenu;

namespace cw {

class Wordsmith;

/// The actions of the Animate step, for its menu, keys and buttons alike, and the way in for motion files.
class ClipCommands : public QObject {
    Q_OBJECT
public:
    ClipCommands(ClipEditor& editor, QWidget& workspace);

    QMenu* const addMenu;  ///< what the character is offered, and then `sources`
    Wordsmith* const wordsmith;
    /// Ways to a clip that every character has. One that is appended shows in the menu and on the empty page.
    QList<QAction*> sources;
    QAction *play{}, *previous{}, *next{}, *markIn{}, *markOut{}, *untrim{};
    QAction *setKey{}, *removeKey{}, *clearBone{}, *clearKeys{}, *previousKey{}, *nextKey{};

    [[nodiscard]] QAction* menuAction() const;
    void add(const MotionSource& source);
    /// Each file's clips go to the character in hand. With `mayBeMeshes`, a mesh with no motion is handed on.
    void importFiles(const QStringList& paths, bool mayBeMeshes);
    /// The same for a motion that the project has.
    void addAsset(const QString& assetId);

signals:
    void meshGiven(const QString& path);

private:
    void makePlayActions();
    void makeKeyActions();
    void fillAddMenu();
    void browse();
    void stepClip(int by);
    void stepKey(int by);
    void refresh();

    ClipEditor& m_editor;
    QWidget& m_workspace;
    QMenu *m_menu, *m_ownMenu, *m_othersMenu;
    QList<QAction*> m_frameSteps, m_clipSteps;
};

}  // namespace cw
