#pragma once

#include "core/sprite/animation.h"

#include <QFrame>

class QLabel;

namespace cw {

class Commands;
class Editor;
class Filmstrip;
class SeamMeter;
class TimeRuler;

/// All below the picture: transport, ruler, filmstrip and picks.
class Timeline : public QFrame {
    Q_OBJECT
public:
    Timeline(Editor& editor, Commands& commands);

    /// Shows a range that is not chosen yet, with its seam. With none, shows the recipe's again.
    void tryRange(std::optional<FrameRange> range);

private:
    QLayout* makeBar(const Commands& commands);
    void refresh();
    void showPosition();

    Editor& m_editor;
    TimeRuler* m_ruler;
    Filmstrip* m_filmstrip;
    SeamMeter* m_seam;
    QLabel* m_position;
};

}  // namespace cw
