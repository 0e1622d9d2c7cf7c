#pragma once

#include "core/base/job.h"
#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/project/guise.h"
#include "core/sprite/direction.h"

/// Ordering a character's pictures. Approving them is in guises_approval.h.
namespace cw {

class Store;

/// Each is a Purpose::kind, and the key of the models that were chosen for it.
inline constexpr auto guiseKind = "guise", viewKind = "view";
constexpr int usualPictureCount = 4, mostPictureCount = 16;

/// From front to back. The other three directions are their mirror images.
inline constexpr std::array turnaround{Direction::South, Direction::SouthEast, Direction::East, Direction::NorthEast,
                                       Direction::North};

/// One click's pictures: main pictures if there are no `views`.
struct PicturePlan {
    QString character{};  ///< its id
    Guise guise{};
    Model model{};
    QJsonObject settings{};  ///< the artist's, for that model
    QList<Direction> views{};
    int count = 1;  ///< of each view, or of main pictures
    StyleBible bible{};
};

/// With references, only models that follow them suit. With the bible's alone, those suit as well.
[[nodiscard]] bool suitsGuise(const Model& model, const Guise& guise, const StyleBible& bible = {});
[[nodiscard]] bool suitsViews(const Model& model, const Guise& guise, const StyleBible& bible = {});

/// What is asked for that view, or else for a main picture. The pictures in it are not yet prepared. `keyName`, of a
/// view, is as in PreparedStill.
[[nodiscard]] Wish pictureWish(const PicturePlan& plan, std::optional<Direction> view, const QString& keyName = {});
/// What the bible has put into that.
[[nodiscard]] BibleShare bibleShareOf(const PicturePlan& plan, std::optional<Direction> view);

/// One for each order.
[[nodiscard]] QList<Cost> costsOf(const PicturePlan& plan);
/// What must be done before it can be ordered.
[[nodiscard]] std::optional<Error> obstacleTo(const PicturePlan& plan);
/// With the pictures that they need put in the store, and seeds that none of the project's `earlier` orders has used
/// for the same thing. Throws Error.
[[nodiscard]] QList<Draft> pictureDrafts(const PicturePlan& plan, const QList<Order>& earlier, Store& store,
                                         const Job& job);

/// The approved picture that the model turns, and the colour that it is laid on. That throws Error.
[[nodiscard]] QString sourceOfViews(const Guise& guise, const Model& model);
[[nodiscard]] QString keyNameOfViews(const Guise& guise, const Model& model, const Store& store, const Job& job);

/// Those of `orders` that are for that view of this version.
[[nodiscard]] QList<Order> viewOrders(const Guise& guise, Direction facing, const QList<Order>& orders);
/// The views of the turnaround that are neither approved, nor on their way, nor waiting to be approved.
[[nodiscard]] QList<Direction> missingViews(const Guise& guise, const QList<Order>& orders);

/// What a main picture was ordered with, as a version that has it as its picture. Empty for the artist's own.
[[nodiscard]] std::optional<Guise> guiseAsOrdered(const QString& picture, const QList<Order>& orders);

}  // namespace cw
