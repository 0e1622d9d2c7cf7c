#pragma once

#include "widgets/common/form.h"

namespace cw {

class Editor;

/// How the clip is cut out. It holds for every animation that is cut from the clip.
class MatteForm : public Form {
    Q_OBJECT
public:
    explicit MatteForm(Editor& editor);
};

}  // namespace cw
