#pragma once

#include "core/generate/queue/order.h"
#include "core/project/design.h"
#include "core/sprite/still/still_figure.h"

/// Edits of a character's appearance. A version is named by its picture.
namespace cw {

/// Makes `picture` the main one, and freezes its seed and references. The version in use is kept, with its views.
/// `figure` is the picture's own, from figureOf(), and `orders` are the project's.
[[nodiscard]] Design withApproved(Design design, const QString& picture, const StillFigure& figure,
                                  const QList<Order>& orders);
/// Whether the picture is cut out as light, for figureOf().
[[nodiscard]] bool isEffectPicture(const Guise& guise, const QString& picture, const QList<Order>& orders);
/// Corrects the way that the main picture faces. `facing` is as in GuiseOptions.
[[nodiscard]] Design withPictureFacing(Design design, const QString& facing);

/// One that plainly faces the other way is taken as the opposite direction's, and so is mirrored for this one.
[[nodiscard]] Design withView(Design design, Direction view, const QString& picture, const StillFigure& figure);
/// The view's picture is taken to face the other way.
[[nodiscard]] Design withViewMirrored(Design design, Direction view);
[[nodiscard]] Design withoutView(Design design, Direction view);

/// The pictures of all versions.
[[nodiscard]] QStringList versionsOf(const Design& design);
[[nodiscard]] Design withVersion(Design design, const QString& picture);
/// If it is the one in use, the one that was last in use takes its place.
[[nodiscard]] Design withoutVersion(Design design, const QString& picture);

}  // namespace cw
