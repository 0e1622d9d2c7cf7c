#pragma once

#include "core/base/job.h"
#include "core/render/puppet/cloth/flap.h"
#include "core/sprite/resample.h"

namespace cw::puppet {

/// The flaps over one another, about the pivot and at the canvas's size. Pixel art gets no new colours. Throws Error
/// if the picture would be too large.
[[nodiscard]] Patch painted(const Canvas& canvas, const std::vector<Flap>& flaps, const Cue& cue, const Job& job);

}  // namespace cw::puppet
