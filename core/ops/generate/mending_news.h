#pragma once

#include "core/generate/queue/order.h"
#include "core/project/project.h"

/// Which cut-outs and redrawn frames an animation should offer. It all follows from the journal and the project, so a
/// result that was taken and then undone, or taken and never saved, is offered again.
namespace cw {

class AssetShelf;
class OrderQueue;

/// Those that are on their way, have failed, or have a result that is not in use, unless the artist has passed over
/// them. Only the newest for the clip, and for each frame, counts. Oldest first.
[[nodiscard]] QList<Order> mendingNews(const OrderQueue& queue, const AssetShelf& assets, const Project& project,
                                       const AnimationEntry& entry);

/// It is no longer news. Its result stays in the project.
void passOver(OrderQueue& queue, const Order& order);
/// Some result for the frame of the order `redraw` is about to be taken, into the recipe `before`.
void noteTaken(OrderQueue& queue, const Order& redraw, const Recipe& before);

}  // namespace cw
