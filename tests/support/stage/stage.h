#pragma once

#include "tests/support/stage/scenery.h"
#include "tests/support/stage/shot.h"
#include "tests/support/stage/truth.h"

#include <QImage>

namespace cw::test {

/// Films a shot, and knows the right answer for each frame. Frames can be asked for in any order, from any thread.
///
///     const Stage stage({.move = Move::Jump, .backdrop = Qt::white, .faults = {.shadow = Shadow::Soft}});
///     writeMp4(stage, folder.filePath("jump.mp4"));
class Stage {
public:
    explicit Stage(Shot shot);

    [[nodiscard]] const Shot& shot() const { return m_shot; }

    /// The frame as a video model would deliver it: opaque Format_ARGB32, with every fault.
    [[nodiscard]] QImage picture(int frame) const;

    /// The perfect matte of picture(): straight-alpha Format_ARGB32 of the figure alone, glow and cape included, and
    /// clear where bars hide it.
    [[nodiscard]] QImage cutOut(int frame) const;

    [[nodiscard]] Truth truth(int frame) const { return truthAt(m_shot, frame); }

    /// Character heights a cycle at which a planted foot moves back in Move::Walk.
    [[nodiscard]] double stride() const { return m_figure.stride; }

private:
    void drawFigure(QPainter& painter, const Truth& truth) const;

    Shot m_shot;
    Figure m_figure;
    Scenery m_scenery;
};

}  // namespace cw::test
