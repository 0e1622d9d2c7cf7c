#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/project/asset.h"
#include "core/project/guise.h"

/// Orders for any model at all, whose results are simply kept.
namespace cw {

class Job;
class Store;

/// A place for one file in a model's input.
struct FileSlot {
    QString key{};  ///< the same for like places of different models
    QString label{};
    Medium medium = Medium::Image;
    Control control{};

    bool operator==(const FileSlot&) const = default;
};

/// The main picture comes first.
[[nodiscard]] QList<FileSlot> fileSlotsOf(const Model& model);
/// Whether the asset can go in such a slot.
[[nodiscard]] bool isOfMedium(const Asset& asset, Medium medium);

/// Assets' ids by FileSlot::key.
using SlotFiles = QMap<QString, QString>;

/// `chosen`, in which an empty id means none, with the character's own pictures in the slots that it leaves open. A
/// mesh starts from the front view, and gets the other views for as long as it does.
[[nodiscard]] SlotFiles filesFor(const Model& model, const SlotFiles& chosen, const Guise& guise);
[[nodiscard]] Wish withSlotFiles(Wish wish, const Model& model, const SlotFiles& files);

/// False while the model would leave a file in this slot out, because of one in another.
[[nodiscard]] bool isOpenSlot(const Model& model, const FileSlot& slot, SlotFiles files);

/// Copies in a file for a slot. Throws Error, before copying, if it is not of that medium.
[[nodiscard]] Asset takeInAs(Store& store, const QString& path, Medium medium, const Job& job);

/// Those that no other step shows, and those that train a style. Oldest first.
[[nodiscard]] QList<Order> sundryOrders(const QList<Order>& orders);

}  // namespace cw
