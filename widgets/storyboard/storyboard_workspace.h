#pragma once

#include "widgets/common/workspace.h"
#include "widgets/storyboard/director.h"

#include <QMap>

class QActionGroup;
class QHBoxLayout;
class QStackedWidget;

namespace cw {

class ShotCommands;
class StoryCourier;
class StoryPage;

/// Where a script becomes a cutscene.
class StoryboardWorkspace : public Workspace {
    Q_OBJECT
public:
    explicit StoryboardWorkspace(Outfitter& outfitter);
    ~StoryboardWorkspace() override;

    [[nodiscard]] Menus menus() const override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

    [[nodiscard]] Director& director() { return m_director; }
    /// Whether dropped files are for it.
    [[nodiscard]] bool takeFiles(const QStringList& paths);
    [[nodiscard]] bool takePicture(const QImage& picture);
    /// Pasted text is taken for a script while the workspace invites one.
    [[nodiscard]] bool takeText(const QString& text);
    /// Whether they are one script, which it then takes, in view or not.
    [[nodiscard]] bool takeScript(const QStringList& paths);

signals:
    /// The consistency board should come into view.
    void comparisonWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Page {
        StoryPage* widget = nullptr;
        QAction* action = nullptr;
        QWidget* bar = nullptr;
    };

    void addPages();
    void addPage(Director::Step step, StoryPage* page);
    void showPage();

    Director m_director;
    std::unique_ptr<StoryCourier> m_courier;
    ShotCommands* m_commands;
    QActionGroup* m_steps;
    QMap<Director::Step, Page> m_pages;
    QList<QAction*> m_menu;
    QHBoxLayout* m_bar = nullptr;
    QStackedWidget* m_stack = nullptr;
    QWidget* m_empty = nullptr;
};

}  // namespace cw
