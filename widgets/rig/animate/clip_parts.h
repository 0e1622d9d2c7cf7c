#pragma once

#include "widgets/rig/panels/rig_panels.h"

namespace cw {

class Viewport;

/// The tabs under the list of clips.
[[nodiscard]] QWidget* makeClipSettings(const RigParts& parts);
/// During the Animate step, the view plays the clip in hand, and its bones can be turned.
void playClipsIn(Viewport& viewport, ClipEditor& editor, RigKit& kit);

}  // namespace cw
