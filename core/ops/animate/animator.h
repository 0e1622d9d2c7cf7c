#pragma once

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/motion/map/bone_map.h"
#include "core/motion/pose_offsets.h"
#include "core/motion/rigged_mesh.h"
#include "core/project/project.h"

#include <memory>

namespace cw {

class AssetShelf;
class Rigger;

/// A skeleton with what each of its bones does in a person.
struct MappedBones {
    Skeleton skeleton{};
    BoneMap map{};
};

/// One clip on its character, before any pose offsets, with all that there is to tell of it.
struct FittedClip {
    enum class Way : std::uint8_t { Preset, Gait, Retargeted, Recut };

    Way way = Way::Preset;
    MotionClip clip{};  ///< it has no poses if there is a failure
    ClipSpan span{};
    double sourceSeconds = 0;                   ///< before any trim
    QVector3D velocity{};                       ///< at which it covers ground, whether or not it plays in place
    bool isOneShot = false;                     ///< it does one thing once, even if it has been made to loop
    bool hasStride = false, hasBounce = false;  ///< whether those of the recipe change it
    QStringList notes{};                        ///< translated warnings
    std::optional<Error> failure{};
    std::optional<MappedBones> motionBones{};     ///< of a file that is retargeted, even if the map is not usable
    std::optional<MappedBones> characterBones{};  ///< if a person's motion is to be played
};

struct AnimatedRig {
    RiggedMesh content{};
    QList<Error> leftOut{};  ///< one for each clip that cannot be played, about its name
};

/// The stages from a rigger's character to its clips. It keeps each clip's last result at each stage, so an edit pays
/// only for what it changes. Any thread may ask, and every member that takes a job may be slow.
class Animator {
public:
    explicit Animator(std::shared_ptr<const Rigger> rigger);
    ~Animator();
    Q_DISABLE_COPY_MOVE(Animator)

    /// The character with all of its clips, in their order and under their names. `entry` has the rigger's source.
    [[nodiscard]] AnimatedRig evaluate(const RigEntry& entry, const AssetShelf& assets, const Job& job) const;
    /// A fault of the clip is its `failure`, and is not thrown.
    [[nodiscard]] FittedClip fit(const RigEntry& entry, const RigClip& clip, const AssetShelf& assets,
                                 const Job& job) const;
    /// The built-in motions that suit the character, and the clips of its own file.
    [[nodiscard]] QList<MotionSource> offers(const RigEntry& entry, const Job& job) const;

private:
    class Stages;
    const std::unique_ptr<Stages> m_stages;
};

/// Whether the two give the same FittedClip on one character.
[[nodiscard]] bool fitAlike(const RigClip& one, const RigClip& other);

/// `corrections`, as mapBones() takes them, with `bone` for that role. No bone leaves the role out.
[[nodiscard]] QString withRoleCorrected(const QString& corrections, BoneRole role, const QString& bone);
/// Such as "Left forearm".
[[nodiscard]] QString labelOf(BoneRole role);

}  // namespace cw
