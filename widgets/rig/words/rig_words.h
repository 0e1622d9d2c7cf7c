#pragma once

#include "widgets/common/ordering/wordsmith.h"

namespace cw {

class ClipEditor;

/// For the project's 3D characters.
[[nodiscard]] Wordsmith* makeRigWordsmith(ClipEditor& editor, QObject* owner);
/// A slider that shows while the clip in hand comes from a model.
void addRotationScale(Form& form, ClipEditor& editor);

}  // namespace cw
