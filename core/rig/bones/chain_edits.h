#pragma once

#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"

#include <QStringList>

#include <array>
#include <optional>

// A `chain` is a place in Anatomy::chains, and an edit of one that is not there changes nothing. With `isMirrored`, an
// edit also does the like to the chain's twin.
namespace cw {

constexpr std::array<BodyPlan, 3> bodyPlans{BodyPlan::Humanoid, BodyPlan::FourLegs, BodyPlan::ManyLegs};
constexpr std::array<Chain::Kind, 4> chainKinds{Chain::Kind::Tail, Chain::Kind::Ear, Chain::Kind::Wing,
                                                Chain::Kind::Leg};
constexpr int mostChainBones = 16;  // enough for a whip of a tail

/// Translated.
[[nodiscard]] QString labelOf(BodyPlan plan);
[[nodiscard]] QString labelOf(Chain::Kind kind);

/// The same chain on the other side, as RightEar is to LeftEar; -1 if there is none.
[[nodiscard]] int twinOf(const Anatomy& anatomy, int chain);

/// Appends a chain under a new name. It runs from the body along the part that ends at `tip`. Without one, it takes a
/// likely part that has no bones yet, or else lies where such a part would grow. With `isMirrored`, a chain that lies
/// to one side is followed by its twin; a tail only if the mesh has a second. It takes some tens of milliseconds.
[[nodiscard]] Anatomy withChain(Anatomy anatomy, Chain::Kind kind, const Solid& solid,
                                std::optional<QVector3D> tip = {}, bool isMirrored = true);
/// Chains that hung from it go to the nearest bone.
[[nodiscard]] Anatomy withoutChain(Anatomy anatomy, int chain, bool isMirrored);

/// Where a point of a chain lands if it is dragged to `place` in a view along `sight`: the middle of the limb there.
/// Beside the mesh it stays at `place`.
[[nodiscard]] QVector3D snappedChainPoint(const Solid& solid, QVector3D place, QVector3D sight);
[[nodiscard]] Anatomy withChainPoint(Anatomy anatomy, int chain, int point, QVector3D place, bool isMirrored);

/// 1 to mostChainBones bones along the same path, with the same root and tip.
[[nodiscard]] Anatomy withChainBones(Anatomy anatomy, int chain, int bones, bool isMirrored);

/// The bones that the chain may hang from, in the skeleton's order.
[[nodiscard]] QStringList parentsFor(const Anatomy& anatomy, int chain, const Solid& solid);
/// `bone` is one of parentsFor(), or empty for the nearest.
[[nodiscard]] Anatomy withChainParent(Anatomy anatomy, int chain, const QString& bone, bool isMirrored);

}  // namespace cw
