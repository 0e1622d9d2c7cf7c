#pragma once

#include "core/base/fields.h"

namespace cw {

/// How a model is seen and drawn. Size, timing and names are those of any sheet.
struct BakeOptions {
    static constexpr int automatic = -1000;

    QString animation{};  ///< see clipsNamed()
    QString hidden{};     ///< parts of the names of a mesh's parts, with commas between
    int directions = 8;
    QString facing = "auto";  ///< of the first direction
    QString view = "auto";
    double pitch = automatic, turn = 0;  ///< degrees
    QString up = "auto";
    double scale = 0;  ///< px a metre; 0 goes by the height
    QString shading = "auto", edges = "auto";
    int outlineWidth = automatic;  ///< px
    bool hasNoShadows = false;
    bool writesNormals = false, writesVideo = false;

    /// Degrees by which the camera looks down.
    [[nodiscard]] float pitchOrDefault() const;

    static const Fields<BakeOptions>& fields();
    bool operator==(const BakeOptions&) const = default;
};

}  // namespace cw
