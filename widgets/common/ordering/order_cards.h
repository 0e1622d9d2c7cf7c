#pragma once

#include <QCoreApplication>
#include <QWidget>

class QVBoxLayout;

namespace cw {

class Session;
struct Order;

/// The last few orders that something waits for, each with what can be done about it. It hides while there are none.
class OrderCards : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::OrderCards)
protected:
    /// `role` is the cards' look. `useLabel` is on the button that takes a result which has not been put in place.
    OrderCards(Session& session, const char* role, QString useLabel);

    void showOrders(QList<Order> orders);

    /// What it is and how it stands, without a full stop.
    [[nodiscard]] virtual QString lineOn(const Order& order) const = 0;
    virtual void use(const Order& order) = 0;
    virtual void dismiss(const QString& id) = 0;

private:
    [[nodiscard]] QString textOf(const Order& order) const;
    [[nodiscard]] QWidget* makeCard(const Order& order);

    Session& m_session;
    const char* m_role;
    QString m_useLabel;
    QVBoxLayout* m_column;
    QStringList m_shown;
};

/// Fills a dialog with `form`, which scrolls above the `bar` that orders.
void arrangeOrderDialog(QWidget& dialog, QWidget* form, QWidget* bar);

}  // namespace cw
