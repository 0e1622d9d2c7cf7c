#include "core/rig/mesh.h"

#include <algorithm>

namespace cw {

Bounds boundsOf(const QList<QVector3D>& points) {
    if (points.isEmpty()) return {};
    Bounds bounds{points.first(), points.first()};
    for (const QVector3D& point : points)
        for (int axis = 0; axis < 3; ++axis) {
            bounds.low[axis] = std::min(bounds.low[axis], point[axis]);
            bounds.high[axis] = std::max(bounds.high[axis], point[axis]);
        }
    return bounds;
}

}  // namespace cw
