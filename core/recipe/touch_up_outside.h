#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

/// A frame's trip to another program and back.
namespace cw {

struct SentFrame {
    QString path;
    Layer blank;             ///< says where the frame stood when it was sent
    QTransform fileToLayer;  ///< undoes the mirror too
    QImage sent;             ///< the file as it was written
    QImage lastSaved;        ///< and as it was last taken back
};

/// Writes the touched-up frame, with room round it, as a PNG in `folder`, under a name like `name` that no file has.
/// Final pixels face as the cell does.
[[nodiscard]] SentFrame sendFrame(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, int frame,
                                  const QString& folder, const QString& name, const Job& job);

/// The file as it now is. Empty while it is missing or only partly written. Throws Error if its size has changed.
[[nodiscard]] std::optional<QImage> readSaved(const SentFrame& frame);

/// All that the other program has changed, and changed back.
[[nodiscard]] Layer savedChanges(const SentFrame& frame, const QImage& saved);

}  // namespace cw
