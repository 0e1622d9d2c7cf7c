#pragma once

#include "core/generate/queue/order.h"
#include "core/ops/import.h"

/// The clips that compete for the places of a move set, however they came.
namespace cw {

class OrderQueue;

struct Entrant {
    QString id{};     ///< of its order, or else of its asset
    QString asset{};  ///< empty for an order that has brought nothing
    QString name{};   ///< of the artist's own clip
    Order order{};    ///< for the artist's own clip, one that is done, and has only a purpose
    bool isOwn = false;

    /// Its key in Generating::verdicts.
    [[nodiscard]] QString verdictKey() const { return asset.isEmpty() ? id : asset; }
    /// Empty words stand for any, and so does a facing that is not known.
    [[nodiscard]] bool isFor(const QString& action, const QString& facing) const;
    [[nodiscard]] Casting casting() const;
};

/// The character's orders for clips, oldest first, and then its own clips. Cancelled orders that cost nothing and
/// finished art are left out.
[[nodiscard]] QList<Entrant> entrantsOf(const Project& project, const QString& character, const OrderQueue& orders,
                                        const QList<Asset>& assets);

/// Whether the file, by its kind, is a clip that could compete.
[[nodiscard]] bool isFootage(const QString& path);

/// Notes in the journal that one of the artist's own clips competes: for the action and facing that its name tells,
/// or else for these, which may be empty.
void enterOwnClip(OrderQueue& orders, const Asset& clip, const QString& character, const QString& action,
                  const QString& facing);

/// Rejected, or no longer so. What was cut from a rejected clip stays in the project, as a spare take.
[[nodiscard]] Project withRejection(Project project, const Entrant& entrant, bool isRejected);

}  // namespace cw
