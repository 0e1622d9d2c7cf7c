#pragma once

#include <QColor>
#include <QMargins>
#include <QPointF>
#include <QSize>

#include <functional>
#include <optional>

class QPainter;

namespace cw::test {

/// Walk and Idle loop. Jump and Attack play once, from the rest pose to the rest pose, and then stand still.
enum class Move { Walk, Idle, Jump, Attack };

enum class Facing { Right, Left };
enum class Shadow { None, Soft, Hard };

/// A fixed mark sits at the bottom right. A hopping one moves on to the next corner every second.
enum class Mark { None, Fixed, Hopping };

/// A character to film.
struct Figure {
    /// Paints the figure facing right at `phase` (0 to 1). The painter's unit is the character's height, its origin is
    /// the ground between the feet and y points down, so the top of the head is at (0, -1). Only paint within two units
    /// of the origin is filmed.
    std::function<void(QPainter& painter, Move move, double phase)> paint{};
    double stride = 0;  ///< character heights that one cycle of Move::Walk covers
};

/// A hard cut to another move, which starts from phase 0.
struct Cut {
    int frame = 0;  ///< the first frame of the new move
    Move move = Move::Idle;
    double cycleFrames = 24;
};

/// What goes wrong in generated clips. A level is one step of an 8-bit channel.
struct Faults {
    double gradient = 0;  ///< levels by which the backdrop darkens from the top left to the bottom right
    double vignette = 0;  ///< share of the backdrop's brightness lost in the corners, 0 to 1
    double drift = 0;     ///< levels of red and blue that the backdrop gains (or loses, if negative) over the clip
    double grain = 0;     ///< standard deviation in levels, new in each frame
    Shadow shadow = Shadow::None;  ///< stays on the ground during a jump
    QMargins bars{};               ///< px of black over each side
    Mark mark = Mark::None;
    int specks = 0;  ///< dots behind the figure, in new places in each frame

    int frozenFrames = 0;     ///< opening frames in which neither figure nor camera moves
    int easeInFrames = 0;     ///< frames after those over which both gather speed
    int stillTailFrames = 0;  ///< closing frames in which neither moves; a one-shot that ends early is still anyway

    QPointF pan{};      ///< px by which the figure slides over the clip, half before its place and half after
    double zoom = 0;    ///< growth over the clip: 0.1 ends 10% larger
    double shake = 0;   ///< the largest jolt along each axis, px
    double travel = 0;  ///< character heights a cycle that the figure advances; its stride keeps the feet planted

    std::optional<int> turnFrame{};  ///< the first frame that faces, and travels, the other way
    std::optional<Cut> cut{};

    bool glow = false;  ///< a soft light round the fox's sword; a custom figure paints its own
    bool cape = false;  ///< a translucent cape on the fox; a custom figure paints its own
};

/// All that decides a clip: equal shots give equal pixels.
struct Shot {
    Move move = Move::Walk;
    QSize size{320, 240};
    int frameCount = 60;
    double fps = 24;
    double cycleFrames = 24;  ///< the length of one cycle (two steps of a walk) or of the whole one-shot
    double startPhase = 0;    ///< a walk's phase 0 is the near heel's strike
    double height = 140;      ///< px from the ground to the ear tips at rest, before zoom; a jump rises 0.3 of it
    Facing facing = Facing::Right;
    std::optional<QPointF> ground{};  ///< px; by default centred, with two thirds of the spare height above the figure
    QColor backdrop{62, 176, 88};
    unsigned seed = 1;  ///< for grain, specks and shake
    Faults faults{};
    std::optional<Figure> figure{};  ///< the fox by default
};

}  // namespace cw::test
