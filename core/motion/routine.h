#pragma once

#include "core/base/job.h"
#include "core/motion/mocap/performance.h"
#include "core/motion/motion_clip.h"
#include "core/motion/motion_recipe.h"

namespace cw {

/// A motion that is trimmed, timed and looped, and that any humanoid can play.
struct Routine {
    QString name{};
    mocap::Performance performance{};
    double from = 0, to = 0;  ///< s of the source that it shows
    bool isOneShot = false;   ///< it does one thing once, even if it has been made to loop
    QStringList notes{};      ///< translated warnings
};

/// Throws Error, about `subject`, naming the roles for which the skeleton has no bone. `flag` is what corrects them.
[[nodiscard]] BoneMap humanoidMapOf(const Skeleton& skeleton, const QString& corrections, const QString& subject,
                                    const QString& flag);

/// `map` comes from humanoidMapOf(). Throws Error if the trim leaves nothing.
[[nodiscard]] Routine routineOf(const Skeleton& skeleton, const BoneMap& map, const MotionClip& clip,
                                const MotionRecipe& recipe, const Job& job);

/// The same for a take that is known to be one whole cycle if it loops, and else a one-shot.
[[nodiscard]] Routine routineOf(const QString& name, const mocap::Performance& take, const MotionRecipe& recipe);

}  // namespace cw
