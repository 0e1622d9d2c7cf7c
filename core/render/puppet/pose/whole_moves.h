#pragma once

#include "core/render/puppet/pose/attitude.h"

namespace cw::puppet {

/// A move that needs no joints.
struct WholeMove {
    const char* name;
    double seconds;
    int frames;
    bool loops;
    /// `pixel` is the side of a cell of pixel art, in heights, or 0. No swing is less, so that each shows.
    Warp (*at)(float share, float strength, float pixel);
};

/// One of wholeMoveNames(), or "waddle", which stands in for a walk. Null for any other.
[[nodiscard]] const WholeMove* wholeMoveCalled(const QString& name);

}  // namespace cw::puppet
