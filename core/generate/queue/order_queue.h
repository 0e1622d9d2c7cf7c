#pragma once

#include "core/generate/queue/order.h"

#include <memory>

namespace cw {

class Accounts;
class Store;

/// Carries a project's orders from intent to stored asset, with at most one submit each, whenever the program dies.
/// All members belong to the thread that made it, and none waits for the disk or the network.
class OrderQueue : public QObject {
    Q_OBJECT
public:
    explicit OrderQueue(Accounts& accounts);
    ~OrderQueue() override;

    /// Lets go of the project in hand, reads this one's journal and takes up its open orders. Null for none.
    void attach(std::shared_ptr<Store> store);
    /// The journal has been read. changed() comes when it has.
    [[nodiscard]] bool isReady() const;

    /// Returns their ids. Throws Error, and places none, if they would take the project past `budget` dollars, if a
    /// provider is not ready, or if the project cannot be written.
    QStringList place(const QList<Draft>& drafts, double budget);
    /// One that has been sent is followed to its end, and a result that comes all the same is kept.
    void cancel(const QString& id);

    /// Oldest first.
    [[nodiscard]] const QList<Order>& orders() const;
    /// Null if there is none. It lasts until the event loop runs.
    [[nodiscard]] const Order* find(const QString& id) const;
    /// Some order is on its way, and needs no word from the artist.
    [[nodiscard]] bool isBusy() const;

    /// A memo stands in the journal, where undo cannot reach it. A later one with the same key replaces it.
    void setMemo(const QString& key, const QJsonObject& memo);
    [[nodiscard]] QJsonObject memo(const QString& key) const;

signals:
    /// At most ten times a second, however many orders there are.
    void changed();
    /// With its results in the store, if it has any. Not for those that had ended before attach().
    void ended(const cw::Order& order);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
