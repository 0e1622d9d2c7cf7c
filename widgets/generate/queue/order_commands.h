#pragma once

#include "core/generate/queue/order.h"

#include <QAction>

namespace cw {

class Atelier;

/// What the artist can do to orders. Each action is enabled while it applies to any of its orders.
class OrderCommands : public QObject {
    Q_OBJECT
public:
    /// Questions are asked over `page`.
    OrderCommands(Atelier& atelier, QWidget& page);

    [[nodiscard]] QList<QAction*> forChosen() const { return m_actions.first(actionsForChosen); }
    [[nodiscard]] QList<QAction*> forAll() const { return m_actions.sliced(actionsForChosen); }
    void refresh(const QList<Order>& chosen);

private:
    using Applies = std::function<bool(const Order&)>;
    static constexpr int actionsForChosen = 5;

    void add(const QString& text, const Applies& applies, const std::function<void(const QList<Order>&)>& work);
    [[nodiscard]] QList<Order> subjectsOf(qsizetype action) const;
    /// Does `work` at once, or if the artist agrees when there is a `question`.
    void confirm(const QString& title, const QString& question, const QString& yes, const std::function<void()>& work);
    void cancel(const QList<Order>& orders);
    void resume(const QList<Order>& orders);
    void orderAgain(const QList<Order>& orders);
    void markNotBilled(const QList<Order>& orders);

    Atelier& m_atelier;
    QWidget& m_page;
    QList<QAction*> m_actions;
    QList<Applies> m_applies;
    QList<Order> m_chosen;
};

}  // namespace cw
