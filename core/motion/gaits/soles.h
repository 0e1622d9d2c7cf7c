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

/// The low skin that is not to touch the ground: the belly, and what goes along with the thighs, such as a spider's
/// palps. It may have no point.
[[nodiscard]] Sole undersideOf(const RiggedMesh& rig, const armature::BodyParts& parts);

/// For each key and leg, how far the ankle is moved from where the cycle puts it.
using Nudges = QList<QList<QVector3D>>;

/// What it takes, at `keys` even times, for the skin of each planted foot to roll on the ground without slipping,
/// whatever its weights, and for each swinging foot to clear it.
[[nodiscard]] Nudges nudgesFor(const Cycle& cycle, const QList<Sole>& soles, int keys, const Job& job);

/// How much higher the body must be carried for `underside` to stay off the ground; 0 if it does.
[[nodiscard]] float sagOf(const Cycle& cycle, const Sole& underside, const Nudges& nudges);

}  // namespace cw::gait
