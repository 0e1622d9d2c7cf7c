#pragma once

#include "core/rig/bones/gauge.h"
#include "core/rig/bones/outskirts.h"
#include "core/rig/rig_recipe.h"
#include "core/rig/skeleton.h"

namespace cw::armature {

/// A part that might be given a chain, or a left and a right one.
struct Outgrowth {
    QList<Path> paths{};   ///< from root to tip
    bool isPlain = false;  ///< it can hardly be anything else
};

/// The parts of a mesh that its skeleton leaves without bones. Both arguments must outlive it.
class Outgrowths {
public:
    Outgrowths(const Skeleton& skeleton, BodyPlan plan, const Gauge& gauge);

    /// What grows where a tail, ear, wing or leg would, the likeliest first.
    [[nodiscard]] QList<Outgrowth> like(Chain::Kind kind) const;
    /// From the body to `tip`: through the mesh if it can, else straight.
    [[nodiscard]] Path pathTo(QVector3D tip) const;
    /// The bone whose flesh is nearest.
    [[nodiscard]] const Bone& ownerOf(QVector3D point) const;

private:
    struct Shoot;

    [[nodiscard]] Shoot shootOf(const Branch& branch, qsizetype count) const;
    /// See Branch::freeCount() for `girth`.
    [[nodiscard]] QList<Shoot> shoots(float girth = 0) const;
    [[nodiscard]] QList<std::pair<Shoot, Shoot>> pairsOf(const QList<Shoot>& shoots) const;
    [[nodiscard]] Ball fleshOf(const QString& bone) const;
    [[nodiscard]] QList<Outgrowth> tails() const;
    [[nodiscard]] QList<Outgrowth> ears() const;
    [[nodiscard]] QList<Outgrowth> wings() const;
    [[nodiscard]] QList<Outgrowth> legs() const;

    const Skeleton& m_skeleton;
    const Gauge& m_gauge;
    BodyPlan m_plan;
    QList<int> m_owners;  ///< for each ball
    QList<Ball> m_balls;
    Outskirts m_outskirts;
    QList<Branch> m_branches;
};

}  // namespace cw::armature
