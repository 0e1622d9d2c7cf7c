#pragma once

#include "core/render/puppet/plane.h"
#include "core/render/puppet/puppet_move.h"
#include "core/render/puppet/puppet_recipe.h"

#include <array>

namespace cw::puppet {

/// An arm or a leg.
struct Member {
    Point root{}, middle{}, end{};
    float tipTurn = 0, propTurn = 0;  ///< of the hand or the foot, and of what it holds, from as they were drawn

    [[nodiscard]] float upperLength() const { return lengthOf(middle - root); }
    [[nodiscard]] float lowerLength() const { return lengthOf(end - middle); }
    [[nodiscard]] float length() const { return upperLength() + lowerLength(); }
    [[nodiscard]] Member shifted(Point by) const { return {root + by, middle + by, end + by, tipTurn, propTurn}; }
};

/// A figure's joints in the plane. Turns are from as it was drawn, and the left of a pair comes first.
struct Attitude {
    Point pelvis{}, neck{}, chin{};
    float hipsTurn = 0, chestTurn = 0, headTurn = 0;
    Point nod{};  ///< of the head, from where the neck carries it
    std::array<Member, 2> arms{}, legs{};

    /// Where a point of `drawn` goes if that bone carries it.
    [[nodiscard]] Point onHips(Point point, const Attitude& drawn) const {
        return pelvis + (point - drawn.pelvis) * turnBy(hipsTurn);
    }
    [[nodiscard]] Point onChest(Point point, const Attitude& drawn) const {
        return neck + (point - drawn.neck) * turnBy(chestTurn);
    }
    [[nodiscard]] Point onHead(Point point, const Attitude& drawn) const {
        return neck + nod + (point - drawn.neck) * turnBy(headTurn);
    }
    /// Scaled about the origin.
    [[nodiscard]] Attitude times(float scale) const;
};

/// What is done to the whole picture, about its pivot. Lengths are in heights.
struct Warp {
    Point upper{};   ///< the shift of all above the waist, which the part below takes up
    Point shift{};   ///< of all, last
    float bend = 0;  ///< the shift of the top, as a reed bends
    float step = 0;  ///< the lift of the bottom's right half; of its left if negative
    float wide = 1, tall = 1;
    float roll = 0;
    float waist = 0.31F;  ///< the level round which the picture gives
    float flash = 0;      ///< 0 to 1

    /// With these for a figure `height` px tall.
    [[nodiscard]] Point of(Point point, float height) const;
};

/// All that one frame is drawn from, about the pivot.
struct Cue {
    static constexpr float trailStep = 0.07F;  // s

    Attitude attitude{};
    Warp warp{};
    std::array<Point, 4> trail{};  ///< heights from the neck to where it was, a trailStep further back each
    float phase = 0;               ///< of the wave that runs down what hangs loose
    float flutter = 0;             ///< times that wave's usual size
};

/// `markers` are in the picture's px. Those that are missing or wild are guessed, and no bone is left without length.
[[nodiscard]] Attitude attitudeOf(const Markers& markers, QPointF pivot, float height);
[[nodiscard]] Markers markersOf(const Cue& cue, QPointF pivot, float height);

/// The joint between two bones that reach from `root` towards `end`. Seen along that way, `side` 1 is to the right.
[[nodiscard]] Point jointBetween(Point root, Point end, float upper, float lower, float side);

/// With the artist's pulls. The feet stay where they are when the pelvis is pulled.
[[nodiscard]] Attitude pulled(Attitude attitude, const JointKeys& keys, double share, bool loops, float height);

/// For pixel art: parts move by whole px, and do not turn unless they turn far, so that each keeps its pixels.
[[nodiscard]] Cue onTheGrid(Cue cue, const Attitude& drawn, float height);

}  // namespace cw::puppet
