#pragma once

#include "core/motion/retarget/performer.h"

namespace cw {

struct AnimateOptions {
    QString clips{};     ///< names, parted by commas, of those to take from a file that holds several; empty for all
    QString rigBones{};  ///< corrections of the character's bone map, as mapBones() takes them
    bool keepsClips = false;

    [[nodiscard]] static const Fields<AnimateOptions>& fields();
};

/// The name of the bone for each role that has one, by the role's word.
using NamedBones = QList<std::pair<QString, QString>>;

/// How one of the clips came about.
struct AnimatedClip {
    QString motion{};         ///< the preset's name or the file's path
    NamedBones bones{};       ///< of the file
    double from = 0, to = 0;  ///< s of the motion that it shows
    bool isOneShot = false;
    PlayedClip played{};
};

struct AnimateResult {
    QList<AnimatedClip> clips{};
    NamedBones bones{};   ///< of the character; none if it has played only gaits
    QStringList notes{};  ///< translated warnings, with those of the clips
};

/// The names of the presets and the gaits.
[[nodiscard]] QStringList builtInMotions();

/// Writes the rigged character in the file `rig` to the file `out`, with a clip for each of `motions`: a built-in one's
/// name, or a file, which may hold several. Throws Error, and then writes nothing.
[[nodiscard]] AnimateResult animate(const QString& rig, const QStringList& motions, const QString& out,
                                    const AnimateOptions& options, const MotionRecipe& recipe, const Job& job);

}  // namespace cw
