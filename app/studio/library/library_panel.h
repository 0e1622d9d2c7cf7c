#pragma once

#include <QWidget>

class QLineEdit;
class QMenu;

namespace cw {

class LibraryTree;
class Session;

/// The library with its search field, and the commands on what it lists.
class LibraryPanel : public QWidget {
    Q_OBJECT
public:
    /// `waysToImport` are offered in the menu of addButtonAction().
    LibraryPanel(Session& session, const QList<QAction*>& waysToImport);

    /// For the panel's title row: opens a menu of what can be added.
    [[nodiscard]] QAction* addButtonAction() const { return m_add; }
    /// For the Edit menu.
    [[nodiscard]] QList<QAction*> menuActions() const { return {m_find, m_newCharacter, m_cleanUp}; }
    /// See LibraryTree::markRig().
    void markRig(const QString& id);

signals:
    /// A command needs the panel to be in view.
    void wanted();
    void animationChosen();
    void rigChosen(const QString& id);
    /// A new 3D character, from this mesh.
    void rigWanted(const QString& assetId);
    /// This motion's clips, for the 3D character in hand.
    void motionWanted(const QString& assetId);
    /// That of this animation, or a new one of its lone picture, or of this asset.
    void puppetWanted(const QString& id);

private:
    void makeActions();
    void refreshActions();
    void showMenu(const QPoint& globalPlace);
    void offerPuppet(QMenu& menu);
    void addCharacter();
    void duplicate();
    void remove();
    void offerCleanUp();

    Session& m_session;
    LibraryTree* m_tree;
    QLineEdit* m_search;
    QAction *m_add{}, *m_find{}, *m_newCharacter{}, *m_cleanUp{};
    QAction *m_rename{}, *m_duplicate{}, *m_delete{}, *m_cutAgain{}, *m_rigAgain{}, *m_addMotion{};
};

}  // namespace cw
