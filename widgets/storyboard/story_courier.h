#pragma once

#include "core/ops/story/story_results.h"

#include <QTimer>

class QWidget;

namespace cw {

class Director;

/// Follows the storyboard's orders, and puts each result on the board as an edit.
class StoryCourier : public QObject {
    Q_OBJECT
public:
    explicit StoryCourier(Director& given);

    Director& director;

    /// Those that are on their way or have failed, and then answers that were set aside for the artist's own words.
    [[nodiscard]] QList<Order> awaited() const { return m_awaited + m_setAside; }
    /// Uses one that was set aside after all.
    void use(const Order& order);
    void dismiss(const QString& orderId);

signals:
    /// awaited() may have.
    void changed();

private:
    void follow();
    void deliver();

    StoryInbox m_inbox;
    QList<Order> m_awaited, m_setAside;
    QDateTime m_opened;
    QTimer m_soon;
};

/// In a few translated words, as "Take: being made".
[[nodiscard]] QString storyStateOf(const Order& order);

/// A row for each awaited order of the task, with what can be done about it. Those of a shot show while it is current.
[[nodiscard]] QWidget* makeAwaitedOrders(StoryCourier& courier, StoryTask task);

}  // namespace cw
