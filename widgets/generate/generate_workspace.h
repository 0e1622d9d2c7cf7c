#pragma once

#include "widgets/common/workspace.h"
#include "widgets/generate/atelier.h"

class QActionGroup;
class QStackedWidget;
class QTemporaryDir;

namespace cw {

class ChoicesPage;
class PuppetEditor;
class PuppetFollower;
class PuppetIntake;
class StepPage;
class Wordsmith;

/// Where a prompt becomes a character, and a character becomes a puppet or scored clips. Its pages are made when first
/// shown.
class GenerateWorkspace : public Workspace {
    Q_OBJECT
public:
    explicit GenerateWorkspace(Outfitter& outfitter);
    ~GenerateWorkspace() override;

    [[nodiscard]] Menus menus() const override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

    [[nodiscard]] Atelier& atelier() { return m_atelier; }
    [[nodiscard]] PuppetEditor& puppets() const { return *m_puppets; }
    [[nodiscard]] PuppetIntake& puppetIntake() const { return *m_intake; }
    [[nodiscard]] bool showsPuppet() const { return isVisible() && m_step == Atelier::Step::Puppet && !m_isExplaining; }
    /// Turns to where a style is trained.
    void showTraining();
    /// Turns to where a mesh is made from a picture.
    void showMeshes();
    /// Offers dropped files to the step in view. False if they are for the usual import.
    bool takeFiles(const QStringList& paths);
    /// Likewise, for the Character and Puppet steps.
    bool takePicture(const QImage& picture);

signals:
    void rigWanted(const QString& assetId);
    void exportWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addStep(const char* id, const QString& text, Qt::Key key);
    [[nodiscard]] QList<QAction*> stepsAsShown() const;
    void playAsPuppet(const QString& action);
    void chooseStep(Atelier::Step step);
    void showPage();
    [[nodiscard]] bool needsExplaining() const;
    [[nodiscard]] StepPage* page();
    [[nodiscard]] QWidget* choices();

    Atelier m_atelier;
    std::unique_ptr<PuppetFollower> m_follower;
    std::unique_ptr<PuppetEditor> m_puppets;
    std::unique_ptr<PuppetIntake> m_intake;
    Wordsmith* m_wordsmith;  // the puppet editor's child
    QActionGroup* m_steps;
    QAction* m_explain;
    QStackedWidget* m_stack = nullptr;
    QMap<Atelier::Step, StepPage*> m_pages;
    ChoicesPage* m_choices = nullptr;
    QList<std::shared_ptr<QTemporaryDir>> m_pasted;
    Atelier::Step m_step = Atelier::Step::Picture;
    bool m_hasChosen = false;     // a way to go on without a key
    bool m_isExplaining = false;  // on request
};

}  // namespace cw
