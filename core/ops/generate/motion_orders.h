#pragma once

#include "core/generate/catalogue/model.h"
#include "core/generate/queue/order.h"
#include "core/project/project.h"

/// Text to motion: from words to an order, and from its result to a clip of the 3D character that asked.
namespace cw {

class Animator;
class AssetShelf;
class Job;
class OrderQueue;
class Store;

inline constexpr auto motionKind = "motion";

struct MotionWish {
    static constexpr double secondsStep = 0.5;  // whole frames at 24, 30 and 60 a second
    static constexpr double mostSeconds = 10;

    QString prompt{};  ///< as typed
    double seconds = 3;
    double guidance = 5;
    int seed = -1;  ///< below 0 for a new one
    double rotationScale = 1;

    [[nodiscard]] static const Fields<MotionWish>& fields();
};

/// The nearest length that is on offer.
[[nodiscard]] double cleanLength(double seconds);
[[nodiscard]] bool makesMotionFromWords(const Model& model);
[[nodiscard]] bool takesGuidance(const Model& model);

/// Throws UsageError if the prompt cannot be sent, or the model does not take the rest.
[[nodiscard]] Draft motionDraft(const Model& model, const MotionWish& wish, const QString& rig);
/// Throws Error, before money is spent, if the character could not play a person's motion.
void requirePerson(const Animator& animator, const RigEntry& entry, const AssetShelf& assets, const Job& job);
/// An order with the same request and seed that has its result, or may yet have it. To send `request` is to pay twice.
[[nodiscard]] std::optional<Order> orderLike(const QList<Order>& orders, const Request& request);

/// The id of the 3D character that asked; empty for an order of another kind.
[[nodiscard]] QString rigOf(const Order& order);
/// With its seed, so that it gives the same request.
[[nodiscard]] MotionWish wishOf(const Order& order);

/// That of the clip which the order becomes, so that it never becomes two.
[[nodiscard]] QString clipIdOf(const Order& order);
/// Of an order that has its result. It plays in place. Throws Error.
[[nodiscard]] RigClip clipFromOrder(const Order& order, double rotationScale, Store& store, const Job& job);

/// The orders for 3D characters of `project` that are on their way, have failed, or have a result that no saved
/// project has had. So a clip that was never saved comes again, and one that was deleted does not. Oldest first.
[[nodiscard]] QList<Order> openMotionOrders(const OrderQueue& queue, const Project& project);
/// It is no longer open. Its result stays in the project.
void closeMotionOrder(OrderQueue& queue, const QString& id);

}  // namespace cw
