#pragma once

#include "core/render/puppet/pose/build.h"
#include "core/render/puppet/pose/rehearsal.h"

namespace cw::puppet {

/// Puts a person's motion on a drawing. As in Smith et al. 2023, the trunk, the arms and the legs are each seen from
/// where their motion shows best, and a bone takes the direction that it has there but keeps its drawn length.
class Projector {
public:
    /// Both outlive it.
    Projector(const Build& build, const Rehearsal& rehearsal);

    [[nodiscard]] Attitude attitudeAt(double share) const;
    /// The same for a picture that has no limbs: it leans, sinks and leaps as the trunk does.
    [[nodiscard]] Warp warpAt(double share) const;
    /// Whether it walks or runs.
    [[nodiscard]] bool isGait() const { return m_isGait; }
    /// Px a second that a gait covers on the screen, to the right if positive.
    [[nodiscard]] float pace() const;

private:
    void measureSeat();
    void chooseViews();
    [[nodiscard]] Point onScreen(QVector3D way) const;
    [[nodiscard]] float leanOf(const QQuaternion& turn) const;
    void poseTrunk(const Glimpse& glimpse, Attitude& attitude) const;
    [[nodiscard]] Point armOnScreen(QVector3D way, int side) const;
    [[nodiscard]] Member armOf(const Glimpse& glimpse, const Attitude& attitude, int side) const;
    [[nodiscard]] Member legFromTheSide(const Glimpse& glimpse, const Attitude& attitude, int side) const;
    [[nodiscard]] Member legFromTheFront(const Glimpse& glimpse, const Attitude& attitude, int side) const;

    const Build& m_build;
    const Rehearsal& m_rehearsal;
    Attitude m_drawn;
    bool m_isGait = false;
    float m_facing = 0;     // as in Build, but a fall is always seen from the side
    float m_leftward = 1;   // where the figure's left is, seen from the front
    float m_armSpread = 0;  // seen from the side, the share that shows of what the arms do sideways
    float m_legSpread = 0;
    float m_leg = 1;                  // px
    float m_stepLength = 1;           // px on the screen for a leg's length of step
    float m_bounce = 1;               // the same for a slight rise or fall
    float m_ground = 0;               // px
    float m_rise = 0;                 // px by which a gait stands taller than the drawing does
    QVector3D m_seat;                 // what stands for the drawn pelvis
    std::array<QVector3D, 2> m_feet;  // and for the drawn ankles
};

}  // namespace cw::puppet
