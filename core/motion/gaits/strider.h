#pragma once

#include "core/motion/gaits/soles.h"
#include "core/motion/motion_recipe.h"

#include <QStringList>

namespace cw {

/// In lower case, such as "trot".
[[nodiscard]] QStringList gaitNames();

struct StriddenClip {
    MotionClip clip{};
    QVector3D velocity{};     ///< at which it covers ground, in the rig's space, whether or not it plays in place
    double from = 0, to = 0;  ///< s of the cycle that it shows
};

/// A character with any number of legs, rigged by us or not, that walks by inverse kinematics. Any thread may ask.
class Strider {
public:
    /// Without a mesh, the tips of the toes are what touches the ground.
    explicit Strider(const RiggedMesh& rig);

    /// Whether it has two legs or more. Only then can it play.
    [[nodiscard]] bool hasLegs() const;
    /// Whether a person's motions do not suit it: it has more than two legs, no arms, or a level back.
    [[nodiscard]] bool isCreature() const;
    /// Whether `word`, in any capitals, means a gait here. "Walk" and "run" do so only for a creature.
    [[nodiscard]] bool takes(const QString& word) const;
    /// One cycle of a gait that it takes(). Throws Error if the trim leaves nothing.
    [[nodiscard]] StriddenClip play(const QString& word, const MotionRecipe& recipe, const Job& job) const;

private:
    Skeleton m_skeleton;
    armature::BodyParts m_parts;
    QList<gait::Sole> m_soles;
    gait::Sole m_underside;
};

}  // namespace cw
