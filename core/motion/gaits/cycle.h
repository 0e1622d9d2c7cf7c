#pragma once

#include "core/motion/gaits/soles.h"
#include "core/motion/motion_recipe.h"
#include "core/rig/bones/poser.h"

#include <array>

/// Times are shares of a cycle, and angles are in degrees.
namespace cw::gait {

/// The order in which the feet land.
enum class Order : std::uint8_t {
    Rippling,     ///< from back to front, with the sides half a cycle apart
    Alternating,  ///< diagonal feet together
    Bounding,     ///< the hind pair, then the front pair
    OneByOne,     ///< from back to front along one side, then along the other
};

/// Lengths are shares of a leg's.
struct Pattern {
    const char* name;
    Order order;
    float seconds;  ///< of a cycle, for legs of 1 m
    float duty;     ///< how long a foot is down
    float step;     ///< how far the body moves meanwhile
    float lift;     ///< of a foot
    float bounce;   ///< of the body, either way
    float lowest;   ///< when the body is down
    float curl;     ///< of a forefoot in the air
    float haste;    ///< 0 to 1: how far a tail streams out and flaps, rather than wags
};

struct FootPlace {
    QVector3D ankle;
    QQuaternion turn{};
    float swung = 0;      ///< the share of its way through the air; 0 while it is down
    float clearance = 0;  ///< the least height of its sole
    bool isHeld = true;   ///< it is down, or so low that it would be seen to scuff
};

/// One gait, fitted to one creature. Skeleton, parts and pattern must outlive it.
class Cycle {
public:
    Cycle(const Skeleton& skeleton, const armature::BodyParts& parts, const QList<Sole>& soles, const Pattern& pattern,
          const MotionRecipe& recipe);

    /// Lowers hips and shoulders until every foot that is down can stay down, and keeps the rest off the ground.
    void crouch(const Nudges& nudges);

    /// Carries the body higher by `height`, as far as sprawled legs allow. Returns whether that has changed it.
    bool raise(float height);

    [[nodiscard]] const Skeleton& skeleton() const { return m_skeleton; }
    /// Of the shortest.
    [[nodiscard]] float legLength() const { return m_legLength; }
    [[nodiscard]] float ground() const { return m_ground; }
    [[nodiscard]] float seconds() const;
    /// In one cycle.
    [[nodiscard]] QVector3D travel() const { return m_parts.ahead * (m_step / m_pattern.duty); }
    [[nodiscard]] FootPlace placeOf(qsizetype leg, float time) const;
    /// `nudges` holds one for each leg.
    [[nodiscard]] SkeletonPose poseAt(float time, const QList<QVector3D>& nudges, bool travels) const;

private:
    struct Foot {
        QVector3D home;  ///< of the ankle, halfway through a step
        float landing;
        bool isFront;
    };
    static constexpr int moments = 48;
    /// How far the hips or the shoulders are lowered, through the cycle.
    using Dips = std::array<float, moments>;

    void addFoot(qsizetype place, const Sole& sole);
    void chooseSeam();
    void chooseStep(float stride);
    void drawIn(qsizetype place);
    void holdUp(const QList<int>& bones, float& lift);
    [[nodiscard]] static Dips smoothAbove(const Dips& dips);
    [[nodiscard]] QVector3D hipOf(const armature::Poser& poser, qsizetype leg) const;
    [[nodiscard]] armature::Poser trunkAt(float time, QVector3D shift) const;
    void trail(armature::Poser& poser, qsizetype trimming, float time, float beat, float vigour) const;
    void swingArms(armature::Poser& poser, float time) const;

    const Skeleton& m_skeleton;
    const armature::BodyParts& m_parts;
    const Pattern& m_pattern;
    float m_bounce;
    int m_handedness;
    bool m_sprawls;
    QList<Foot> m_feet;  ///< one for each leg
    float m_ground, m_legLength, m_step = 0;
    float m_leadIn = 0;            ///< from the first hind foot's landing to the start
    std::array<Dips, 2> m_dips{};  ///< of the hips and the shoulders
    QList<float> m_lifts;          ///< of each trimming, off the ground
    float m_neckLift = 0;
    float m_raised = 0;  ///< to keep low skin off the ground
};

}  // namespace cw::gait
