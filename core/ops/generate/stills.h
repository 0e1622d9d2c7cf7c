#pragma once

#include "core/base/job.h"
#include "core/project/design.h"
#include "core/sprite/still/still_figure.h"

#include <QMargins>

namespace cw {

class Store;

/// The approved picture that a direction is animated from.
struct ViewStill {
    QString asset{};          ///< empty if there is none
    bool isMirrored = false;  ///< it is that of the opposite direction
};

/// The direction's own view, else its opposite's, else the main picture if that shows either.
[[nodiscard]] ViewStill stillFacing(const Guise& guise, Direction facing);
/// Of the main picture. Empty for what has no front, as most items and effects.
[[nodiscard]] std::optional<Direction> facingOf(const GuiseOptions& options);

/// The seed of a request for `subject`, such as "walk e", when `earlier` have been made for it, those of the same click
/// among them. The first gets the frozen seed, and each later one another that follows from it.
[[nodiscard]] int seedFor(const Guise& guise, const QString& subject, int earlier);

/// What a still is prepared for.
struct StillPlan {
    QSize canvas{};    ///< px
    QMarginsF room{};  ///< that the action needs about the figure as it is shown, in the figure's heights
    bool isMirrored = false;
    bool isPixelArt = false;  ///< enlarged by a whole number, with hard edges
    bool isEffect = false;    ///< light, which goes on black
    StillOptions options{};
    bool isItem = false;  ///< it has no limbs to warn of

    bool operator==(const StillPlan&) const = default;
};

/// Places are in the canvas's px.
struct PreparedStill {
    QImage picture{};  ///< opaque, of the canvas's size
    QRgb key = 0;
    QString keyName{};              ///< in English, for prompts: "green"
    QStringList warnings{};         ///< translated sentences
    QList<QList<QRectF>> places{};  ///< of each warning; some have none
    QRect figure{};
    QRectF room{};
    std::optional<int> ground{};  ///< the row below the soles; an effect has none
    double scale = 1;
};

/// Cuts out the picture at `path`. The last few are kept, so asking again is quick. Throws BusyScene, or Error.
[[nodiscard]] StillFigure figureAt(const QString& path, bool isEffect, const Job& job);
/// The same for an asset, which its errors name as the artist knows it.
[[nodiscard]] StillFigure figureOf(const Store& store, const QString& assetId, bool isEffect, const Job& job);
/// For Wish::shape.
[[nodiscard]] double shapeFor(const StillFigure& figure, const QMarginsF& room);
/// Quick enough to follow a slider. Throws UsageError if the backdrop is no colour.
[[nodiscard]] PreparedStill prepareStill(const StillFigure& figure, const StillPlan& plan);
/// Cuts out the picture at `path` and lays it on a key colour. Throws BusyScene, or Error.
[[nodiscard]] PreparedStill prepareStill(const QString& path, const StillPlan& plan, const Job& job);

/// Adds a picture that was made from the asset `from`, to be sent to a model. Returns its id.
[[nodiscard]] QString keepPrepared(Store& store, const QImage& picture, const QString& from, const Job& job);

}  // namespace cw
