#include "core/rig/bones/gauge.h"

#include <algorithm>
#include <cmath>

namespace cw::armature {

Gauge::Gauge(Solid solid) : m_solid(std::move(solid)), m_bounds(m_solid.bounds()) {
    const QVector3D sides = m_bounds.size();
    const float longest = std::max({sides.x(), sides.y(), sides.z()});
    if (std::isnormal(longest)) m_size = longest;
}

bool Gauge::isUsable(QVector3D point) const {
    constexpr float farthest = 100;  // sizes; much further out, a float cannot tell a short bone's ends apart
    return point.distanceToPoint(m_bounds.middle()) < farthest * m_size;
}

int Gauge::stepsOver(float length) const {
    constexpr float stepsInSize = 300;  // about two to a voxel
    return 1 + int(std::min(length / m_size, 1.0F) * stepsInSize);
}

float Gauge::reach(QVector3D from, QVector3D direction, float most, float gap) const {
    // Depths are blended, and so fade out only a cell beyond the surface.
    const float skin = m_solid.voxels().step / 8;
    const int steps = stepsOver(most);
    float end = 0;
    bool hasBegun = false;
    for (int step = 0; step <= steps; ++step) {
        const float way = most * float(step) / float(steps);
        if (depthAt(from + direction * way) > skin) {
            hasBegun = true;
            end = way;
        } else if (hasBegun || way >= gap) {
            break;
        }
    }
    return end;
}

QVector3D Gauge::deepest(QVector3D from, QVector3D direction, float most) const {
    const int steps = stepsOver(most);
    QVector3D best = from;
    float bestDepth = depthAt(from);
    for (int step = 1; step <= steps; ++step)
        for (const float side : {1.0F, -1.0F}) {
            const QVector3D point = from + direction * (side * most * float(step) / float(steps));
            if (const float depth = depthAt(point); depth > bestDepth) {
                best = point;
                bestDepth = depth;
            }
        }
    return best;
}

QVector3D Gauge::centred(QVector3D from, QVector3D direction, float most) const {
    return from + direction * ((reach(from, direction, most) - reach(from, -direction, most)) / 2);
}

QVector3D Gauge::buried(QVector3D point, QVector3D direction, float most) const {
    constexpr float deepEnough = 0.7F;  // of the deepest: a belly or a pack does not draw the point to its own middle
    const QVector3D goal = deepest(point, direction, most);
    const float wanted = deepEnough * depthAt(goal);
    const int steps = stepsOver(goal.distanceToPoint(point));
    for (int step = 0; step < steps; ++step)
        if (const QVector3D here = between(point, goal, float(step) / float(steps)); depthAt(here) >= wanted)
            return here;
    return goal;
}

}  // namespace cw::armature
