#pragma once

#include "widgets/storyboard/cut/loudspeaker.h"

namespace cw {

/// The system's default output, through Qt Multimedia.
[[nodiscard]] std::unique_ptr<Loudspeaker> makeSoundDevice(std::shared_ptr<SoundFeed> feed);

}  // namespace cw
