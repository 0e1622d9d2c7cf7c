#include "core/rig/markers/front_view.h"
#include "core/rig/markers/humanoid.h"
#include "core/rig/markers/marker_edits.h"

#include <QObject>
#include <QtMath>

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

QVector3D between(QVector3D from, QVector3D to, float share) {
    return from + (to - from) * share;
}

/// Questions about a figure that has all thirteen markers. A `side` is "left_" or "right_".
class PoseReview {
public:
    PoseReview(const Solid& solid, const Markers& markers)
        : m_solid(solid), m_markers(withHipMarkers(markers)), m_height(solid.bounds().size().y()) {}

    /// The labels of the markers that lie clearly outside the mesh.
    [[nodiscard]] QStringList strays(const QStringList& names) const {
        const float slack = 0.02F * m_height;  // the joints of a robot or a skeleton are often gaps
        QStringList labels;
        for (const QString& name : names) {
            bool isNear = false;
            for (int probe = 0; probe < 27 && !isNear; ++probe) {
                const std::array steps{probe % 3 - 1, probe / 3 % 3 - 1, probe / 9 - 1};
                const QVector3D way{float(steps[0]), float(steps[1]), float(steps[2])};
                isNear = m_solid.depthAt(at(name) + way * slack) > 0;
            }
            if (!isNear && name != "chin") labels << markerLabel(name);
        }
        return labels;
    }
    [[nodiscard]] bool isOutOfOrder() const {
        const auto isAbove = [&](const QString& upper, const QString& lower) { return at(upper).y() > at(lower).y(); };
        return !isAbove("neck", "pelvis") || !isAbove("pelvis", "left_ankle") || !isAbove("pelvis", "right_ankle");
    }
    /// Whether the trunk is nearer to lying than to standing, or the whole figure topples.
    [[nodiscard]] bool isProne() const {
        constexpr float upright = 0.6F;    // the cosine of 53 degrees, which leaves room for a hunchback
        constexpr float balanced = 0.85F;  // and of 32 degrees
        const QVector3D feet = between(at("left_ankle"), at("right_ankle"), 0.5F);
        return (at("neck") - at("pelvis")).normalized().y() < upright ||
               (at("neck") - feet).normalized().y() < balanced;
    }
    /// Whether neither the arms' markers nor the legs' lie in limbs that stand apart.
    [[nodiscard]] bool lacksLimbs() const {
        const auto isInAir = [&](const QString& one, const QString& other) { return strays({one, other}).size() == 2; };
        const auto lacksArm = [&](const QString& side) {
            return isArmJoined(side) || isStunted(side) || isInAir(side + "elbow", side + "wrist");
        };
        const auto isFilledBetween = [&](const QString& part) {
            return m_solid.depthAt(between(at("left_" + part), at("right_" + part), 0.5F)) > 2 * m_solid.voxels().step;
        };
        const bool lacksLegs = areLegsJoined() || (isFilledBetween("knee") && isFilledBetween("ankle")) ||
                               isInAir("left_knee", "right_knee") || isInAir("left_hip", "right_hip");
        if (isInAir("left_elbow", "left_wrist") && isInAir("right_elbow", "right_wrist")) return true;
        return lacksLegs && (lacksArm("left_") || lacksArm("right_"));
    }
    /// Whether an arm is far too short for its figure, as it seems when it points ahead or is folded.
    [[nodiscard]] bool isStunted(const QString& side) const {
        constexpr float shortest = 0.2F;  // of the shoulder's height; a person's is 0.4
        const QVector3D shoulder = at(side + "shoulder"), elbow = at(side + "elbow");
        return shoulder.distanceToPoint(elbow) + elbow.distanceToPoint(at(side + "wrist")) <
               shortest * (shoulder.y() - m_solid.bounds().low.y());
    }
    [[nodiscard]] bool hasSidesSwapped() const {
        return at("left_shoulder").x() < at("right_shoulder").x() || at("left_hip").x() < at("right_hip").x();
    }
    /// Whether the forearm is one mass with the trunk or the thigh.
    [[nodiscard]] bool isArmJoined(const QString& side) const {
        // Markers that found no arm lie in the thick of the body.
        const QVector3D elbow = at(side + "elbow"), middle(at("neck").x(), elbow.y(), elbow.z());
        if (elbow.distanceToPoint(middle) < m_solid.depthAt(middle)) return true;
        int joined = 0;
        for (const float share : {0.3F, 0.65F, 1.0F}) {
            const QVector3D arm = between(at(side + "elbow"), at(side + "wrist"), share);
            const QVector3D body = arm.y() > at(side + "hip").y() ? levelWith(arm, at("pelvis"), at("neck"))
                                                                  : levelWith(arm, at(side + "knee"), at(side + "hip"));
            // The way along an arm that is held out is solid too.
            const QVector3D along = (at(side + "wrist") - at(side + "shoulder")).normalized();
            constexpr float steep = -0.7F;
            joined += int(along.y() < steep && isJoined(arm, body));
        }
        return joined >= 2;
    }
    /// Whether a hanging arm is one mass with the flank most of the way down to the elbow.
    [[nodiscard]] bool isArmpitFilled(const QString& side) const {
        constexpr float hanging = -0.7F;   // the sine of 45 degrees
        constexpr float nearElbow = 0.8F;  // any armpit is filled some of the way
        const QVector3D shoulder = at(side + "shoulder"), elbow = at(side + "elbow");
        const QVector3D arm = between(shoulder, elbow, nearElbow);
        return (elbow - shoulder).normalized().y() < hanging && isJoined(arm, levelWith(arm, at("pelvis"), at("neck")));
    }
    [[nodiscard]] bool areLegsJoined() const {
        const auto shin = [&](const QString& side, float share) {
            return between(at(side + "knee"), at(side + "ankle"), share);
        };
        return isJoined(shin("left_", 0.2F), shin("right_", 0.2F)) &&
               isJoined(shin("left_", 0.5F), shin("right_", 0.5F));
    }
    [[nodiscard]] bool isBent(const QString& side) const {
        constexpr float mostDegrees = 55;
        const auto bends = [&](const char* root, const char* middle, const char* end) {
            const QVector3D upper = at(side + middle) - at(side + root), lower = at(side + end) - at(side + middle);
            return QVector3D::dotProduct(upper.normalized(), lower.normalized()) <
                   std::cos(qDegreesToRadians(mostDegrees));
        };
        return bends("shoulder", "elbow", "wrist") || bends("hip", "knee", "ankle");
    }
    [[nodiscard]] bool isRaised(const QString& side) const {
        constexpr float steep = 0.7F;  // the sine of 45 degrees
        return (at(side + "wrist") - at(side + "shoulder")).normalized().y() > steep;
    }
    [[nodiscard]] bool isLopsided() const {
        constexpr float mostApart = 0.12F;  // of the height
        return std::ranges::any_of(std::array{"shoulder", "elbow", "wrist", "knee", "ankle"}, [&](const QString& part) {
            return at("left_" + part).distanceToPoint(at("right_" + part) * QVector3D(-1, 1, 1)) > mostApart * m_height;
        });
    }

private:
    [[nodiscard]] QVector3D at(const QString& name) const { return m_markers.value(name); }
    [[nodiscard]] static QVector3D levelWith(QVector3D point, QVector3D low, QVector3D high) {
        return high.y() > low.y()
                   ? between(low, high, std::clamp((point.y() - low.y()) / (high.y() - low.y()), 0.0F, 1.0F))
                   : low;
    }
    /// Whether the way between two limbs is hardly thinner than they are. Limbs that only touch are not joined.
    [[nodiscard]] bool isJoined(QVector3D from, QVector3D to) const {
        constexpr int samples = 32;
        const float least =
            std::max(0.7F * std::min(m_solid.depthAt(from), m_solid.depthAt(to)), m_solid.voxels().step);
        for (int sample = 0; sample <= samples; ++sample)
            if (m_solid.depthAt(between(from, to, float(sample) / samples)) < least) return false;
        return true;
    }

    const Solid& m_solid;
    Markers m_markers;
    float m_height;
};

}  // namespace

QStringList doubtsAboutPose(const Solid& solid, const Markers& markers) {
    QStringList names = humanoidMarkerNames();
    names.removeIf([&](const QString& name) { return name.endsWith("_hip") && !markers.contains(name); });
    QStringList missing;
    for (const QString& name : names)
        if (!markers.contains(name)) missing << markerLabel(name);
    if (!missing.isEmpty())
        return {QObject::tr("These markers are missing, so their joints are guessed: %1. Place the markers again.")
                    .arg(missing.join(", "))};

    const PoseReview pose(solid, markers);
    const QVector3D size = solid.bounds().size();
    constexpr float longestStanding = 1.5F, flattest = 0.02F;  // depths, as shares of the height
    if (size.z() > longestStanding * size.y() || pose.isOutOfOrder() || pose.isProne())
        return {QObject::tr("The figure does not seem to stand upright on two legs. If it lies or leans, turn it. "
                            "If it is an animal, set its body to four legs or many legs.")};
    if (pose.lacksLimbs())
        return {
            QObject::tr("Two arms and two legs cannot be made out, so the markers are a guess. If this is an animal, "
                        "set its body to four legs or many legs. Otherwise check that it stands and faces you, "
                        "and drag each marker onto its joint.")};

    QStringList doubts;
    if (size.z() < flattest * size.y())
        doubts << QObject::tr("The mesh is flat, so it will fold like paper. Use a mesh that has depth.");
    if (physique::plinthOf(solid))
        doubts << QObject::tr("The figure stands on a base, which will tear between its feet. Use a mesh without one.");
    if (const QStringList strays = pose.strays(names); !strays.isEmpty())
        doubts
            << QObject::tr("These markers lie outside the mesh: %1. Drag each onto its joint.").arg(strays.join(", "));
    if (pose.hasSidesSwapped())
        doubts << QObject::tr("Left and right are swapped. The figure's left is on your right when it faces you.");
    if (pose.isArmJoined("left_") || pose.isArmJoined("right_"))
        doubts << QObject::tr("An arm is joined to the body, so raising it will pull the body along. "
                              "A mesh in an A-pose or a T-pose rigs better.");
    else if (pose.isArmpitFilled("left_") || pose.isArmpitFilled("right_"))
        doubts << QObject::tr("An upper arm is joined to the flank, so a web will stretch under it when it is raised "
                              "high. A mesh with its arms further out rigs better.");
    if (pose.isStunted("left_") || pose.isStunted("right_"))
        doubts << QObject::tr("An arm seems very short. If it is folded or points ahead, "
                              "drag its elbow and wrist into place from the side.");
    if (pose.areLegsJoined())
        doubts << QObject::tr("The legs are joined or covered below the knees, so a stride will stretch what lies "
                              "between them. Check the knee and ankle markers, or use a mesh with its legs apart.");
    if (pose.isBent("left_") || pose.isBent("right_"))
        doubts << QObject::tr("An elbow or a knee is sharply bent, and will crease when it straightens. "
                              "A mesh with straight limbs rigs better.");
    if (pose.isRaised("left_") || pose.isRaised("right_"))
        doubts << QObject::tr("An arm is raised high, so its shoulder will fold when it comes down. "
                              "If its markers sit on an ear or a wing, drag them to the arm.");
    if (pose.isLopsided())
        doubts << QObject::tr("The two sides are posed differently, so mirrored edits will miss. "
                              "Turn mirroring off and check the markers of each side.");
    return doubts;
}

}  // namespace cw
