#pragma once

#include "core/motion/motion_clip.h"

namespace cw {

struct ChosenClip {
    MotionClip clip;  ///< with no name and no poses for a still
    QString word;     ///< what its tags start with, such as "walk"; no two are alike
};

/// `asked` is a clip's name or a part of one in any letter case, "still", several of those with commas between, or
/// "all". If it is empty, the walk, the first clip or a still. Throws Error about `subject` if one is not there.
[[nodiscard]] QList<ChosenClip> clipsNamed(const QList<MotionClip>& clips, const QString& asked,
                                           const QString& subject);

}  // namespace cw
