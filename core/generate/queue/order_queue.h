#pragma once

#include "core/generate/queue/order.h"

#include <chrono>
#include <limits>
#include <memory>

namespace cw {

class Accounts;
class Store;

/// How long the queue keeps trying. The defaults suit a window, which may stay open through any outage.
struct Patience {
    std::chrono::milliseconds firstWait{250};       ///< after a setback; it doubles with each
    std::chrono::milliseconds longestWait{30'000};  ///< unless the provider asks for more
    int tries = 12;  ///< of a poll or an upload that gets no usable answer: about 3 minutes
    int triesOffline = std::numeric_limits<int>::max();  ///< while there is no network, or no room on the disk
    std::chrono::milliseconds longestRun =
        std::chrono::hours(6);  ///< out of the provider's queue; no model takes this long
};

/// Carries a project's orders from intent to stored asset, with at most one submit each, whenever the program dies.
/// All members belong to the thread that made it, and none waits for the disk or the network.
class OrderQueue : public QObject {
    Q_OBJECT
public:
    explicit OrderQueue(Accounts& accounts, Patience patience = {});
    /// Waits for the answers to submits that are on the wire.
    ~OrderQueue() override;

    /// Lets go of the project in hand, reads this one's journal and takes up its open orders. Null for none.
    void attach(std::shared_ptr<Store> store);
    /// The journal has been read, as it has once attach() returns with a store. changed() follows.
    [[nodiscard]] bool isReady() const;

    /// Returns their ids. Throws Error, and places none, if they would take the project past `budget` dollars, if a
    /// provider is not ready, or if the project cannot be written.
    QStringList place(const QList<Draft>& drafts, double budget);
    /// One that has been sent is followed to its end, and a result that comes all the same is kept.
    void cancel(const QString& id);
    /// Lets a paused order be sent, or asks at once after one whose key was refused.
    void resume(const QString& id);
    /// Costs nothing: for an order that canFetchAgain, or to look once more for one that is unknown.
    void fetchAgain(const QString& id);
    /// The artist has seen that an order which ended without a result is not on the bill.
    void markNotBilled(const QString& id);

    /// Oldest first.
    [[nodiscard]] const QList<Order>& orders() const;
    /// Null if there is none. It lasts until the event loop runs.
    [[nodiscard]] const Order* find(const QString& id) const;
    /// Some order is on its way, and needs no word from the artist.
    [[nodiscard]] bool isBusy() const;
    /// The same of one order.
    [[nodiscard]] bool isOnItsWay(const Order& order) const;
    /// Why nothing can be sent: the project is read-only, or its journal cannot be written.
    [[nodiscard]] std::optional<Error> obstacle() const;
    /// The one member that waits, until all that has happened is on the disk. Throws Error.
    void flush();

    /// A memo stands in the journal, where undo cannot reach it. A later one with the same key replaces it.
    void setMemo(const QString& key, const QJsonObject& memo);
    [[nodiscard]] QJsonObject memo(const QString& key) const;

signals:
    /// At most ten times a second, however many orders there are.
    void changed();
    /// With its results in the store, if it has any. Not for those that had ended before attach().
    void ended(const cw::Order& order);
    /// At once, ahead of the other two: the store has a new asset.
    void stored();
    /// Work for an earlier project has ended, so that its folder may now be free.
    void letGo();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
