#pragma once

#include "core/rig/bones/gauge.h"
#include "core/rig/rig_recipe.h"
#include "core/rig/skeleton.h"

#include <QSet>
#include <QStringList>

namespace cw::armature {

/// The axes of a bone that points straight along one of the rig's axes. They are those of Mixamo's T-pose.
enum class Heading : std::uint8_t { Up, Down, Forward, Back, Left, Right };

/// Puts a skeleton together from runs of bones. Whatever the points, each bone gets a length and a name of its own.
class Builder {
public:
    explicit Builder(float size) : m_size(size) {}

    /// Adds a bone for each name, through `points`, of which there is one more. The first has the axes of `heading`,
    /// swung the shortest way onto its course, and each of the others those of the one before, swung likewise. So no
    /// bone is twisted against its parent, and mirrored points give mirrored axes. Returns the last.
    int addRun(const QStringList& names, int parent, const Path& points, Heading heading);
    /// Marks the tail of `parent`, which a file of joints would otherwise lose.
    void addEnd(const QString& name, int parent);

    [[nodiscard]] const Skeleton& skeleton() const { return m_skeleton; }

private:
    int add(Bone bone);

    float m_size;
    Skeleton m_skeleton;
    QSet<QString> m_names;
};

void addHumanoid(Builder& builder, const Markers& markers, const Gauge& gauge);
/// A creature's markers: the pelvis, chest, neck, head and nose, in that order.
[[nodiscard]] QStringList backboneNames();
void addCreature(Builder& builder, const Anatomy& anatomy, const Gauge& gauge);
/// After the body's bones.
void addChains(Builder& builder, const QList<Chain>& chains, const Gauge& gauge);

/// The bone that a chain hangs from if it names none, of the body's first `count`.
[[nodiscard]] int nearestBone(const Skeleton& skeleton, qsizetype count, Chain::Kind kind, QVector3D root);
/// Bones are counted from 0.
[[nodiscard]] QString boneName(const Chain& chain, qsizetype bone);

}  // namespace cw::armature
