#pragma once

#include "widgets/common/player.h"
#include "widgets/storyboard/scene/stagehand.h"

class QAction;
class QActionGroup;

namespace cw::staging {

/// The Scene step's actions, each enabled while it can do something.
class SceneCommands : public QObject {
public:
    /// `page` owns them.
    SceneCommands(Stagehand& hand, QWidget& page);

    QActionGroup* tools;  ///< in the order of StageView::Tool
    QList<QAction*> transport, keying, layering;
    QAction *addScenery, *addSprite, *follow, *previousShot, *nextShot;

    [[nodiscard]] QList<QAction*> all() const;
    void stop() { m_player.setPlaying(false); }

private:
    QAction* add(const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                 const std::function<bool()>& applies, const std::function<void()>& act);
    void addTools();
    void addTransport();
    void addKeying();
    void addLayering();
    void addChoosing();
    void addMenus();
    void askForScenery();
    void refresh();

    Stagehand& m_hand;
    QWidget& m_page;
    Player m_player;
    QList<std::pair<QAction*, std::function<bool()>>> m_actions;
};

}  // namespace cw::staging
