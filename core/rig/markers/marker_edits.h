#pragma once

#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"

#include <QStringList>

namespace cw {

/// The other one of a pair; for a marker on the middle line, its own name.
[[nodiscard]] QString mirrorMarkerName(const QString& name);
/// Translated, such as "Left elbow".
[[nodiscard]] QString markerLabel(const QString& name);

/// A humanoid's thirteen markers and its two optional hips, in the order in which they are shown.
[[nodiscard]] QStringList humanoidMarkerNames();
/// The names of any body's markers in the order in which they are shown: the middle line first, then pair by pair.
[[nodiscard]] QStringList markerOrder(const Markers& markers);

struct MarkerDrag {
    QVector3D sight{0, 0, -1};  ///< the way that the artist looks through the pointer
    bool isMirrored = true;     ///< the other one of a pair follows, and a marker on the middle line stays on it
    bool snaps = true;          ///< to the centre of the limb under the pointer, if there is one
};

/// A name that `markers` lacks changes nothing.
[[nodiscard]] Markers withMarkerMoved(Markers markers, const QString& name, QVector3D to, const MarkerDrag& drag,
                                      const Solid& solid);

[[nodiscard]] bool hasHipMarkers(const Markers& markers);
/// Adds the hips that are missing, where a humanoid's pelvis and knees suggest.
[[nodiscard]] Markers withHipMarkers(Markers markers);
[[nodiscard]] Markers withoutHipMarkers(Markers markers);

}  // namespace cw
