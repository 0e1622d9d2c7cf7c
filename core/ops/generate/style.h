#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/project/project.h"

/// Training a style on the artist's pictures.
namespace cw {

class Job;
class Store;

constexpr auto styleKind = "style";
constexpr int advisedStylePictures = 10, mostStylePictures = 200;

/// An asset, or else a frame of an animation.
struct StylePicture {
    QString asset{};
    QString caption{};    ///< if empty, the caption for all
    QString animation{};  ///< its id
    int frame = 0;        ///< of its source

    bool operator==(const StylePicture&) const = default;
};

struct StyleLesson {
    QList<StylePicture> pictures{};
    QString caption{};  ///< for all that have none

    bool operator==(const StyleLesson&) const = default;
};

/// Why it cannot be ordered yet, if so.
[[nodiscard]] std::optional<UsageError> faultIn(const StyleLesson& lesson);
/// Puts a ZIP of the pictures and their captions in the store, and drafts the order. Frames are those of `project`.
/// Throws Error.
[[nodiscard]] Draft draftStyle(Store& store, const StyleLesson& lesson, const QString& character, const Model& model,
                               Wish wish, const Job& job, const Project& project = {});
/// What an order of that kind was trained on.
[[nodiscard]] StyleLesson lessonOf(const Order& order);

/// The character's later pictures are drawn with the asset `weights`, or with none if that is empty.
[[nodiscard]] Project withStyle(Project project, const QString& character, const QString& weights);
/// The same for all the project's pictures, with the result of `training`, which has one. Its caption, which calls the
/// style up, joins the style words, and the model that it was trained for is chosen for new characters.
[[nodiscard]] Project withAdapter(Project project, const Order& training);
[[nodiscard]] Project withoutAdapter(Project project);

/// The order among these that the weights came of, or null.
[[nodiscard]] const Order* trainingOf(const QString& weights, const QList<Order>& orders);
/// The Model::ref() of the model that takes its result. Empty if the catalogue did not say.
[[nodiscard]] QString drawerOf(const Order& training);

}  // namespace cw
