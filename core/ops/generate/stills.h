#pragma once

#include "core/base/job.h"
#include "core/project/design.h"
#include "core/sprite/direction.h"

#include <QImage>
#include <QMargins>

namespace cw {

class Store;

/// The approved picture that a direction is animated from.
struct ViewStill {
    QString asset{};          ///< empty if there is none
    bool isMirrored = false;  ///< it is that of the opposite direction
};

[[nodiscard]] ViewStill stillFacing(const Guise& guise, Direction facing);

/// What a still is prepared for.
struct StillPlan {
    QSize canvas{};    ///< px
    QMarginsF room{};  ///< that the action needs about the figure as it is shown, in the figure's heights
    bool isMirrored = false;
    bool isPixelArt = false;  ///< enlarged by a whole number, with hard edges
    bool isEffect = false;    ///< light, which goes on black
    StillOptions options{};

    bool operator==(const StillPlan&) const = default;
};

struct PreparedStill {
    QImage picture{};  ///< opaque, of the canvas's size
    QRgb key = 0;
    QString keyName{};       ///< in English, for prompts: "green"
    QStringList warnings{};  ///< translated sentences
};

/// Cuts out the picture at `path` and lays it on a key colour. Throws BusyScene, or Error.
[[nodiscard]] PreparedStill prepareStill(const QString& path, const StillPlan& plan, const Job& job);

/// Adds a picture that was made from the asset `from`, to be sent to a model. Returns its id.
[[nodiscard]] QString keepPrepared(Store& store, const QImage& picture, const QString& from, const Job& job);

}  // namespace cw
