#pragma once

#include "widgets/common/form.h"
#include "widgets/storyboard/scene/stagehand.h"

namespace cw::staging {

/// The chosen layer's settings, its key at the playhead, and its tiles.
class LayerForm : public QWidget {
public:
    /// `follow` has the camera follow the chosen layer.
    LayerForm(Stagehand& hand, QAction* follow);

private:
    Form* addSection(const QString& heading, const std::function<bool()>& applies);
    void addLayerRows();
    void addTileRows();
    void addKeyRows(QAction* follow);
    void addSceneRows();
    void refresh();

    Stagehand& m_hand;
    QList<std::pair<Form*, std::function<bool()>>> m_sections;
    QList<std::function<void()>> m_refreshers;
    int m_tileSide = 16;  // px, for the next cut
};

/// "Fox: walk", by the project's order, with their ids. Those that have no frames yet are left out.
[[nodiscard]] QList<std::pair<QString, QString>> spritesOf(const Project& project);

}  // namespace cw::staging
