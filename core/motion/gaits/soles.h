#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"
#include "core/rig/bones/body_parts.h"

namespace cw::gait {

class Cycle;

/// The points of a foot's skin that may touch the ground, at rest. It has at least one.
struct Sole {
    QList<QVector3D> points{};
    Skin skin{};
};

/// One for each leg.
[[nodiscard]] QList<Sole> solesOf(const RiggedMesh& rig, const armature::BodyParts& parts);

/// For each key and leg, how far the ankle is moved from where the cycle puts it.
using Nudges = QList<QList<QVector3D>>;

/// What it takes, at `keys` even times, for the skin of each planted foot to roll on the ground without slipping,
/// whatever its weights, and for each swinging foot to clear it.
[[nodiscard]] Nudges nudgesFor(const Cycle& cycle, const QList<Sole>& soles, int keys, const Job& job);

}  // namespace cw::gait
