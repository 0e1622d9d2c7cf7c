#include "tests/support/stage/fox.h"

#include "tests/support/stage/fox_pose.h"

#include <QPainter>
#include <QtMath>

#include <algorithm>
#include <cmath>

namespace cw::test {
namespace {

// Where each part's origin sits in its parent's drawing.
constexpr QPointF tailRoot(-28, -6);
constexpr QPointF nearShoulder(-17, -64);
constexpr QPointF farShoulder(22, -66);
constexpr QPointF neck(3, -92);
constexpr QPointF scarfKnot(-33, -88);
constexpr QPointF capeClasp(-20, -82);
constexpr QPointF nearEar(-23, -91);
constexpr QPointF farEar(20, -95);
constexpr QPointF elbow(0, 40);
constexpr QPointF wrist(0, 31);

/// The space of a part joined to `parent` at `joint` and turned clockwise.
QTransform joined(QTransform parent, QPointF joint, double degrees = 0) {
    return parent.translate(joint.x(), joint.y()).rotate(degrees);
}

/// Degrees clockwise that turn a hanging limb to point along `direction`.
double heading(QPointF direction) {
    return qRadiansToDegrees(std::atan2(-direction.x(), direction.y()));
}

/// Two-bone inverse kinematics, with the knee forwards. A leg that cannot reach is straight.
QPointF kneeBetween(QPointF hip, QPointF ankle) {
    constexpr double thigh = fox::thighLength;
    constexpr double shin = fox::shinLength;
    const double distance = QLineF(hip, ankle).length();
    const QPointF along = (ankle - hip) / distance;
    const double down = std::min((distance * distance + thigh * thigh - shin * shin) / (2 * distance), thigh);
    return hip + along * down + QPointF(along.y(), -along.x()) * std::sqrt(thigh * thigh - down * down);
}

struct Limbs {
    Part thigh, shin, boot, upperArm, forearm;

    [[nodiscard]] Limbs shaded() const {
        return {thigh.shaded(), shin.shaded(), boot.shaded(), upperArm.shaded(), forearm.shaded()};
    }
};

void put(QPainter& painter, const Part& part, const QTransform& space) {
    painter.setTransform(space);
    part.draw(painter);
}

void put(QPainter& painter, const Part& part, const QTransform& space, const Bend& bend) {
    painter.setTransform(space);
    part.draw(painter, bend);
}

void putLeg(QPainter& painter, const Limbs& limbs, const QTransform& ground, QPointF hip, const fox::Foot& foot) {
    const QPointF knee = kneeBetween(hip, foot.ankle);
    put(painter, limbs.boot, joined(ground, foot.ankle, foot.pitch));
    put(painter, limbs.thigh, joined(ground, hip, heading(knee - hip)));
    put(painter, limbs.shin, joined(ground, knee, heading(foot.ankle - knee)));
}

/// Returns the space of the wrist.
QTransform putArm(QPainter& painter, const Limbs& limbs, const QTransform& shoulder, const fox::Arm& arm) {
    const QTransform upper = joined(shoulder, {}, -arm.shoulder);
    const QTransform lower = joined(upper, elbow, -arm.elbow);
    put(painter, limbs.upperArm, upper);
    put(painter, limbs.forearm, lower);
    return joined(lower, wrist, arm.wrist);
}

class Fox {
public:
    explicit Fox(const FoxOptions& options) : m_options(options) {}

    void operator()(QPainter& painter, Move move, double phase) const {
        const fox::Pose pose = fox::poseAt(move, phase);
        const QTransform ground = QTransform(painter.transform()).scale(1 / fox::height, 1 / fox::height);
        const QTransform body = joined(ground, pose.hips, pose.lean);
        const QTransform chest = joined(body, neck * pose.breath);  // carries what rides up on a breath
        const QTransform head = joined(chest, neck, pose.nod);
        const Bend ears{pose.ears * 0.3, pose.ears, pose.ears * 1.4};
        painter.save();

        const QTransform farPaw = putArm(painter, m_far, joined(chest, farShoulder), pose.shieldArm);
        put(painter, m_shield, farPaw);
        put(painter, m_tail, joined(body, tailRoot, -pose.lean), pose.tail);
        putLeg(painter, m_far, ground, pose.hips + fox::farHip, pose.farFoot);
        putLeg(painter, m_near, ground, pose.hips + fox::nearHip, pose.nearFoot);
        if (m_options.cape) put(painter, m_cape, joined(chest, capeClasp, -pose.lean), pose.cape);
        put(painter, m_scarfEnds, joined(chest, scarfKnot, -pose.lean), pose.scarf);
        put(painter, m_torso, QTransform(body).scale(1 + pose.breath, 1 + pose.breath));
        put(painter, m_scarf, joined(chest, neck));
        put(painter, m_farEar, joined(head, farEar, 12), ears);
        put(painter, m_head, head);
        put(painter, m_ear, joined(head, nearEar, -8), ears);

        const QTransform shoulder = joined(chest, nearShoulder);
        const QTransform paw = putArm(painter, m_near, shoulder, pose.swordArm);
        put(painter, m_pauldron, joined(shoulder, {}, -0.35 * pose.swordArm.shoulder));
        if (m_options.glow) put(painter, m_glow, paw);
        put(painter, m_sword, paw);
        put(painter, m_paw, paw);
        painter.restore();
    }

private:
    [[nodiscard]] Part load(const QString& name) const { return {name, m_options.height / fox::height}; }

    FoxOptions m_options;
    Limbs m_near{load("thigh"), load("shin"), load("boot"), load("upper-arm"), load("forearm")};
    Limbs m_far = m_near.shaded();
    Part m_head = load("head");
    Part m_ear = load("ear");
    Part m_farEar = load("far-ear");
    Part m_torso = load("torso");
    Part m_pauldron = load("pauldron");
    Part m_paw = load("paw");
    Part m_tail = load("tail");
    Part m_scarf = load("scarf");
    Part m_scarfEnds = load("scarf-ends");
    Part m_sword = load("sword");
    Part m_shield = load("shield");
    Part m_cape = load("cape");
    Part m_glow = load("glow");
};

}  // namespace

Figure foxFigure(const FoxOptions& options) {
    return {Fox(options), fox::stride / fox::height};
}

}  // namespace cw::test
