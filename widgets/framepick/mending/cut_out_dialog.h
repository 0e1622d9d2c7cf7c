#pragma once

#include "widgets/framepick/mending/mending_dialog.h"

class QLabel;
class QVBoxLayout;

namespace cw {

class Mender;
class ModelChoice;
class OrderBar;
class Outfitter;

/// Orders the removal of the background of the clip in view, and offers those that have been paid for already.
class CutOutDialog : public MendingDialog {
    Q_OBJECT
public:
    CutOutDialog(Mender& mender, Outfitter& outfitter, QWidget* parent);

private:
    [[nodiscard]] QList<Order> orders() const;
    [[nodiscard]] std::optional<Order> standing() const;
    void refresh();
    void listResults();
    void askThenOrder();
    void order();

    Mender& m_mender;
    Outfitter& m_outfitter;
    QString m_source;
    QStringList m_listed;
    QAction* m_order;
    ModelChoice* m_choice = nullptr;
    OrderBar* m_bar;
    QVBoxLayout* m_results;
    QLabel* m_news;
};

}  // namespace cw
