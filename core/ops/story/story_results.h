#pragma once

#include "core/ops/story/story_orders.h"
#include "core/project/asset.h"

#include <QSet>

/// What comes back for a storyboard, and all that a shot has had. That is kept in the journal, out of undo's reach.
namespace cw {

class AssetShelf;
class OrderQueue;

/// All of a shot's panels, or its takes: generated or imported, chosen or not. Oldest first.
[[nodiscard]] QList<Asset> assetsOfShot(const Storyboard& board, const QString& shotId, StoryTask task,
                                        const OrderQueue& queue, const AssetShelf& assets);
/// Makes an imported or painted picture the shot's panel, or a clip its take. From now on it is among assetsOfShot().
[[nodiscard]] Storyboard withShotGiven(Storyboard board, const QString& shotId, const Asset& asset, OrderQueue& queue);
/// The ids of those that have panels, takes or orders, whatever they show now.
[[nodiscard]] QSet<QString> shotsInWork(const Storyboard& board, const OrderQueue& queue);

/// The storyboard's orders that are on their way, or have failed and not been dismissed. Oldest first.
[[nodiscard]] QList<Order> awaitedStoryOrders(const OrderQueue& queue);
/// It is no longer awaited, and its result is not delivered again. It stays among its shot's assets.
void closeStoryOrder(OrderQueue& queue, const QString& orderId);

/// The project with the result of an order, whatever has changed since it was placed. Throws Error if it is a
/// malformed answer, or its shot has gone.
[[nodiscard]] Project withStoryResult(Project project, const Order& order, const OrderQueue& queue,
                                      const AssetShelf& assets);

struct StoryDelivery {
    Project project{};        ///< with the results, as one edit
    QStringList news{};       ///< translated sentences
    QList<Error> problems{};  ///< malformed answers, which have changed nothing
    /// Scripts and rewrites that were not used, since the artist has changed those words meanwhile. withStoryResult()
    /// uses one after all.
    QList<Order> setAside{};
};

/// Gives each result to its own shot, once, however late it comes. A panel or a take is chosen unless the artist has
/// chosen another since ordering it. Make a new one for each project that is opened.
class StoryInbox {
public:
    /// Call it when the queue or the project has changed, though not while unsaved edits await recovery. A result whose
    /// shot has been deleted waits for an undo.
    [[nodiscard]] StoryDelivery collect(const Project& project, OrderQueue& queue, const AssetShelf& assets);
    /// The project has been saved as it is. Until then, results come again after a restart.
    void closeDelivered(OrderQueue& queue);

private:
    QSet<QString> m_delivered;  // orders' ids; an undo must not bring a result back
};

}  // namespace cw
