#pragma once

#include "core/motion/motion_recipe.h"
#include "core/motion/pose_key.h"
#include "core/render/bake/bake_options.h"

#include <cstdint>

namespace cw {

/// Where a clip's motion comes from.
struct MotionSource {
    enum class Kind : std::uint8_t {
        Preset,
        Gait,
        File,  ///< one of the clips in a motion asset
        Own,   ///< one of the clips in the character's own mesh file
    };

    Kind kind = Kind::Preset;
    QString name{};   ///< of the preset, the gait, or the clip in its file
    QString asset{};  ///< the id of a File

    bool operator==(const MotionSource&) const = default;
};

/// One of a 3D character's clips: a source, which never changes, and what the artist has made of it.
struct RigClip {
    QString id{};  ///< stays the same through every edit; no other clip of the character has it
    QString name{};
    MotionSource source{};
    MotionRecipe recipe{};
    PoseOffsets offsets{};

    bool operator==(const RigClip&) const = default;
};

/// How a 3D character becomes sprites.
struct RigBake {
    BakeOptions options{};
    int height = 128;     ///< px
    int frames = 0;       ///< of each clip; 0 is chosen
    QString character{};  ///< the id of the one that got the last bake's animations; it may be gone

    bool operator==(const RigBake&) const = default;
};

}  // namespace cw
