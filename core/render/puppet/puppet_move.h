#pragma once

#include "core/motion/motion_recipe.h"

#include <QMap>
#include <QPointF>
#include <QStringList>

#include <cstdint>
#include <optional>

namespace cw {

/// What any of a puppet's animations can be given.
struct PuppetSettings {
    double sway = 1;      ///< times the usual swing of hair, capes, tails and hems
    double strength = 1;  ///< times the usual size of a move of the whole picture

    [[nodiscard]] static const Fields<PuppetSettings>& fields();
    bool operator==(const PuppetSettings&) const = default;
};

/// A pull that the artist adds to a joint's motion. Bones keep their lengths, and the joints beyond it follow.
struct JointKey {
    double share = 0;  ///< of the animation, as in PuppetBeat
    QPointF shift{};   ///< the picture's px

    bool operator==(const JointKey&) const = default;
};

/// By a marker's name: at least one key, in the order of their shares.
using JointKeys = QMap<QString, QList<JointKey>>;

/// One of a puppet's animations.
struct PuppetMove {
    enum class Kind : std::uint8_t {
        Preset,  ///< one of presetNames()
        Whole,   ///< one of wholeMoveNames(), which suit any picture
        File,    ///< a clip in a motion file
        Keyed,   ///< the artist's own file in the presets' format
        Rest,    ///< the picture as it was drawn, and any keys
    };

    Kind kind = Kind::Preset;
    QString name{};  ///< of the preset, the move, or the clip in its file, where none means the first
    QString file{};  ///< of a File, what the MotionReader is asked for, such as an asset's id; of a Keyed one, its path
    MotionRecipe motion{};  ///< Whole and Rest heed only its speed; root motion and free arms are never heeded
    PuppetSettings settings{};
    int frames = 0;  ///< 0 is chosen, or follows from `fps`
    double fps = 0;  ///< 0 keeps the motion's own length
    JointKeys keys{};

    bool operator==(const PuppetMove&) const = default;
};

/// "breathe", "bob", "sway", "squash", "hop", "spin" and "hit-flash".
[[nodiscard]] QStringList wholeMoveNames();
/// The preset, the whole move or "rest" that `word` means, whatever its capitals and spaces.
[[nodiscard]] std::optional<PuppetMove> builtInMove(const QString& word);

/// Eased from key to key; in a loop the last key leads round to the first.
[[nodiscard]] QPointF shiftAt(const QList<JointKey>& keys, double share, bool loops);
/// It replaces the joint's key at that share.
[[nodiscard]] JointKeys withJointKey(JointKeys keys, const QString& joint, const JointKey& key);
[[nodiscard]] JointKeys withoutJointKey(JointKeys keys, const QString& joint, double share);

}  // namespace cw
