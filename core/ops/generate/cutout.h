#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/project/asset.h"
#include "core/project/project.h"

/// Background removal by a model. Only its mask is used: the pixels stay the artist's own.
namespace cw {

class AssetShelf;
class Clip;
class Job;
class Store;
class Studies;

constexpr auto cutOutKind = "cutout";

/// The asset that `source` was cut out of by a model, or else `source` itself.
[[nodiscard]] QString originalOf(const AssetShelf& assets, const QString& source);

/// Whether the model removes the background of a source with this many frames.
[[nodiscard]] bool cutsOut(const Model& model, int frameCount);
/// `clip` is the asset `source`, which stands in for the copy that will be sent.
[[nodiscard]] Wish cutOutWish(const Clip& clip, const QString& source);
/// Puts a copy that the model can read in the store, and drafts its order. Throws Error.
[[nodiscard]] Draft draftCutOut(Store& store, const QString& source, const QString& character, const Model& model,
                                Wish wish, const Job& job);

/// Those for `source`, its original or another cut-out of that, oldest first.
[[nodiscard]] QList<Order> cutOutOrders(const QList<Order>& orders, const AssetShelf& assets, const QString& source);
/// The newest of them that is on its way, has a result, or may have been billed. While there is one, another must not
/// be placed unless the artist asks for just that.
[[nodiscard]] std::optional<Order> standingCutOut(const QList<Order>& orders, const AssetShelf& assets,
                                                  const QString& source);
/// Whether `source` was made from that order's result.
[[nodiscard]] bool isCutBy(const AssetShelf& assets, const QString& source, const Order& order);

struct CutClip {
    Asset asset{};                  ///< with alpha, and the original's size, frames and times
    QStringList replaced{};         ///< the ids of the original and of its other cut-outs
    QMap<QString, Recipe> fresh{};  ///< for the animations of those that had no picks, by id
    QStringList notes{};            ///< translated sentences
};

/// Applies the result of an order, which has one, to its original, and keeps the outcome in the store. Throws Error.
[[nodiscard]] CutClip makeCutOut(Store& store, Studies& studies, const Project& project, const Order& order,
                                 const Job& job);
/// Every animation of the clip takes the cut-out as its source, and keeps its picks and paint.
[[nodiscard]] Project withCutOut(Project project, const CutClip& cut);
/// Those of the cut-out `source` go back to its original in the same way.
[[nodiscard]] Project withoutCutOut(Project project, const AssetShelf& assets, const QString& source);

}  // namespace cw
