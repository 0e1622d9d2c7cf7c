#pragma once

#include "widgets/common/form.h"

namespace cw {

class Commands;
class Editor;

/// How the clip is cut out. It holds for every animation that is cut from the clip.
class MatteForm : public Form {
    Q_OBJECT
public:
    MatteForm(Editor& editor, const Commands& commands);
};

}  // namespace cw
