#pragma once

#include "core/sprite/score/score.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QStackedWidget;

namespace cw {

class Atelier;
class UnderlayButton;
class WallCommands;
class WallModel;
class WallView;

/// The character's clips, ordered or the artist's own, as playing loops with their scores.
class Wall : public QWidget {
    Q_OBJECT
public:
    explicit Wall(Atelier& atelier);

    /// Empty for all. `facing` is as wordOf() gives it.
    void showOnly(const QString& action, const QString& facing);
    /// False if none of them is a clip.
    bool takeFiles(const QStringList& paths);

signals:
    void remedyWanted(cw::Remedy remedy);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void makeActions();
    [[nodiscard]] QWidget* makeBar();
    [[nodiscard]] QWidget* makeInvitationPage();
    void follow();

    void refreshSoon();
    void refresh(bool mayHoldStill);
    void refreshLook();
    void hurry();
    void compare(bool isOn);
    [[nodiscard]] QStringList pairToCompare() const;
    void showMenu(QPoint place);
    void browse();
    /// Widens the filter, if it hides a clip that has just been added.
    void reveal(const QString& assetId);
    void takeChosen(const QStringList& paths);

    Atelier& m_atelier;
    WallModel* m_model;
    WallView* m_view;
    WallCommands* m_commands;
    UnderlayButton* m_underlay;
    QStackedWidget* m_pages;
    QLabel* m_summary;
    QAction *m_all = nullptr, *m_rejected = nullptr, *m_compare = nullptr, *m_play = nullptr, *m_inStyle = nullptr,
            *m_gameSize = nullptr, *m_add = nullptr;
    QString m_action, m_facing;
    QStringList m_compared;  // entrants' ids
    QTimer m_delay;
};

}  // namespace cw
