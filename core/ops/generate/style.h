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

struct StylePicture {
    QString asset{};
    QString caption{};  ///< if empty, the caption for all

    bool operator==(const StylePicture&) const = default;
};

struct StyleLesson {
    QList<StylePicture> pictures{};
    QString caption{};  ///< for all that have none

    bool operator==(const StyleLesson&) const = default;
};

/// Why it cannot be ordered yet, if so.
[[nodiscard]] std::optional<UsageError> faultIn(const StyleLesson& lesson);
/// Puts a ZIP of the pictures and their captions in the store, and drafts the order. Throws Error.
[[nodiscard]] Draft draftStyle(Store& store, const StyleLesson& lesson, const QString& character, const Model& model,
                               Wish wish, const Job& job);
/// What an order of that kind was trained on.
[[nodiscard]] StyleLesson lessonOf(const Order& order);

/// The character's later pictures are drawn with the asset `weights`, or with none if that is empty.
[[nodiscard]] Project withStyle(Project project, const QString& character, const QString& weights);

}  // namespace cw
