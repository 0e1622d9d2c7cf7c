#pragma once

#include "widgets/generate/step_page.h"

class QFrame;
class QLabel;
class QStackedLayout;

namespace cw {

class PuppetEditor;
class PuppetIntake;
class Wordsmith;

/// The Puppet step: a picture with its joints beside the motion that it plays, or an invitation to bring one.
class PuppetPage : public StepPage {
    Q_OBJECT
public:
    PuppetPage(PuppetEditor& editor, PuppetIntake& intake, Wordsmith& wordsmith);

    bool takeFiles(const QStringList& paths) override;

signals:
    /// The Export workspace should come into view.
    void exportWanted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeInvitationPage();
    [[nodiscard]] QWidget* makeBench(Wordsmith& wordsmith);
    [[nodiscard]] QFrame* makeDoubts();
    [[nodiscard]] QWidget* makeFoot();
    void refresh();

    PuppetEditor& m_editor;
    PuppetIntake& m_intake;
    QStackedLayout* m_stack;
    QWidget *m_useApproved = nullptr, *m_moveWhole = nullptr;
    QFrame* m_doubts = nullptr;
    QLabel* m_doubtWords = nullptr;
    QList<QAction*> m_waysOn;
    QStringList m_dismissed;  // the puppets whose doubts have been read
};

}  // namespace cw
