#pragma once

#include "core/generate/catalogue/model.h"

#include <QSize>

namespace cw {

/// What is wanted, in our words and for any model. Files are assets' ids, and are empty if there is none.
struct Wish {
    QString prompt{}, negative{};
    QString image{}, endImage{};
    QStringList references{};
    QString clip{}, mask{}, mesh{}, archive{}, style{};
    std::optional<int> seed{};
    bool loops = false;  ///< it ends on `image` unless there is an `endImage`, or by the model's own switch
    bool locksCamera = true;
    double seconds = 2;  ///< the shortest length on offer that is at least this
    double shape = 0;    ///< width over height of the canvas that would be best; 0 for the entry's preset
    std::optional<double> yaw{}, pitch{};  ///< degrees; a yaw of 0 is the front, and 90 the right
    QJsonObject settings{};                ///< the artist's values, by Control::key; they come before all else
    double clipSeconds = 0;                ///< the length of `clip`, by which some models charge; 0 if it is not known

    bool operator==(const Wish&) const = default;
};

/// Leaves out what the model has no control for. `image` goes first among the references of one that takes only those.
/// Throws UsageError if something that it needs is missing, or a setting is none of its own or out of range.
[[nodiscard]] Request requestFor(const Model& model, const Wish& wish);

/// Of that request. It never throws, so it can be shown while the wish is incomplete.
[[nodiscard]] Cost costOf(const Model& model, const Wish& wish);

/// The size in px at which the model will work, and so that of a still for it.
[[nodiscard]] QSize canvasOf(const Model& model, const Wish& wish);

/// The value that the control gets; null if it is left to the model.
[[nodiscard]] QJsonValue valueOf(const Model& model, const Control& control, const Wish& wish);

/// Those of the control's choices that go with the rest of the wish.
[[nodiscard]] QJsonArray choicesOf(const Model& model, const Control& control, const Wish& wish);

/// The length in s of the clip or sound that will come; none if the model does not let us say.
[[nodiscard]] std::optional<double> secondsOf(const Model& model, const Wish& wish);

/// Whether the model can be given a picture to start from, and whether it must be.
[[nodiscard]] bool takesPicture(const Model& model);
[[nodiscard]] bool needsPicture(const Model& model);

}  // namespace cw
