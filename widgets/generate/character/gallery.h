#pragma once

#include "widgets/generate/character/approvals.h"

#include <QStackedWidget>

class QLabel;

namespace cw {

class Form;
class PictureView;
class StyledGlimpse;
class TileList;

/// The main picture and the five views as slots, the candidates of one slot, and one of those large.
class Gallery : public QStackedWidget {
    Q_OBJECT
public:
    explicit Gallery(Atelier& atelier);

    [[nodiscard]] PictureSlot slot() const;
    void refresh();
    /// Turns to the slot at that place on the screen, if there is one.
    void chooseSlotAt(QPoint place);
    /// Turns to the first of these orders.
    void showOrders(const QStringList& ids);

signals:
    void slotChanged();
    void descriptionWanted();

private:
    void makeActions();
    [[nodiscard]] QWidget* makeBar();
    void chooseSlot(const QString& key);
    void showCandidate();
    void approve();
    void goToWaitingView();

    Atelier& m_atelier;
    TileList *m_slots, *m_candidates;
    PictureView* m_view;
    StyledGlimpse* m_glimpse;
    Form* m_facing;
    QLabel* m_title;
    QAction *m_approve = nullptr, *m_onward = nullptr, *m_own = nullptr, *m_refer = nullptr, *m_mirror = nullptr,
            *m_clear = nullptr;
    QList<std::pair<QAction*, QWidget*>> m_buttons;  // each is shown while its action is enabled
    QString m_shownSlot, m_shownApproval;
};

}  // namespace cw
