#include "tests/support/meshes/made_humanoid.h"

#include <QtMath>

#include <algorithm>
#include <random>

namespace cw::test {
namespace {

QVector3D mirrored(QVector3D point) {
    return point * QVector3D(-1, 1, 1);
}

/// Lays a figure out, in m.
class Sculptor {
public:
    explicit Sculptor(const Physique& physique)
        : m_physique(physique), m_head(physique.height / physique.heads / 2), m_trunk(physique.height - 2 * m_head),
          m_youth(std::clamp((7 - physique.heads) / 4.5F, -0.3F, 1.0F)),
          m_stout(m_trunk * physique.girth * (1 + 0.55F * m_youth)),
          m_hipHeight(m_trunk * (0.59F - 0.13F * m_youth) * physique.legLength) {
        addTorso();
        addLegs();
        addArms();
        addExtras();
    }
    [[nodiscard]] MadeHumanoid made() const { return m_made; }

private:
    void addPair(Capsule capsule) {
        m_made.capsules << capsule;
        capsule.from = mirrored(capsule.from);
        capsule.to = mirrored(capsule.to);
        m_made.capsules << capsule;
    }
    void markPair(const QString& name, QVector3D left) {
        m_made.joints["left_" + name] = left;
        m_made.joints["right_" + name] = mirrored(left);
    }
    [[nodiscard]] float chestRadius() const { return 0.098F * m_stout; }
    [[nodiscard]] float shoulderHeight() const { return 0.945F * m_trunk - 0.03F * m_stout; }

    void addTorso() {
        const QVector3D pelvis(0, m_hipHeight + 0.035F * m_trunk, 0), neck(0, 0.96F * m_trunk, 0);
        const QVector3D chest(0, std::max(pelvis.y(), 0.95F * m_trunk - chestRadius()), 0);
        const QVector3D skull(0, m_trunk + m_head, 0.1F * m_head);
        const float neckRadius = std::min(0.035F * m_stout, 0.6F * m_head);
        m_made.capsules << Capsule{pelvis, chest, 0.092F * m_stout, chestRadius(), 0.72F}
                        << Capsule{chest, skull, neckRadius, neckRadius}
                        << Capsule{skull - QVector3D(0, 0.3F, -0.15F) * m_head, skull + QVector3D(0, 0.15F, 0) * m_head,
                                   0.7F * m_head, 0.85F * m_head};
        m_made.joints["pelvis"] = pelvis;
        m_made.joints["neck"] = neck;
        m_made.joints["chin"] = {0, m_trunk + 0.15F * m_head, 0.5F * m_head};
    }

    void addLegs() {
        const float thigh = 0.047F * m_stout, shin = 0.033F * m_stout, foot = 0.024F * m_stout;
        const QVector3D hip(0.057F * m_stout, m_hipHeight, 0);
        const float ankleHeight = foot + 0.03F * m_trunk;
        const float splay = (m_hipHeight - ankleHeight) * std::tan(qDegreesToRadians(m_physique.legSpread));
        const QVector3D ankle(hip.x() + splay, ankleHeight, -0.01F * m_trunk);
        const QVector3D knee = (hip + ankle) / 2 + QVector3D(0, 0, 0.01F * m_trunk);
        const QVector3D heel(ankle.x(), foot, ankle.z() - 0.01F * m_trunk);
        addPair({hip, knee, thigh, shin});
        addPair({knee, ankle, shin, foot});
        addPair({ankle, heel, foot, foot});
        addPair({heel, heel + QVector3D(0, 0, 0.12F * m_trunk), foot, foot});
        markPair("hip", hip);
        markPair("knee", knee);
        markPair("ankle", ankle);
    }

    void addArms() {
        const float drop = qDegreesToRadians(m_physique.armDrop), upper = 0.03F * m_stout;
        const QVector3D reach = QVector3D(std::cos(drop), -std::sin(drop), 0) * 0.46F * m_trunk * m_physique.armLength;
        const QVector3D shoulder(chestRadius() + 0.6F * upper, shoulderHeight(), 0);
        const QVector3D elbow = shoulder + reach * 0.39F - QVector3D(0, 0, 0.01F * m_trunk);
        const QVector3D wrist = shoulder + reach * 0.76F;
        const float hand = 0.72F * upper;
        addPair({{0, shoulder.y(), 0}, shoulder, upper, upper});
        addPair({shoulder, elbow, upper, 0.82F * upper});
        addPair({elbow, wrist, 0.82F * upper, 0.58F * upper});
        addPair({shoulder + reach * 0.84F, shoulder + reach - reach.normalized() * 0.7F * hand, hand, 0.7F * hand});
        addPair({wrist, shoulder + reach * 0.84F, 0.58F * upper, hand});
        markPair("shoulder", shoulder);
        markPair("elbow", elbow);
        markPair("wrist", wrist);
        if (!m_physique.hasStaff) return;
        const QVector3D grip = mirrored(shoulder + reach * 0.86F) + QVector3D(0, 0, hand);
        const float rod = 0.012F * m_trunk;
        m_made.capsules << Capsule{
            {grip.x(), 0.1F * m_trunk, grip.z()}, {grip.x(), m_trunk, grip.z() + hand}, rod, rod};
    }

    void addExtras() {
        const QVector3D pelvis = m_made.joints["pelvis"], skull(0, m_trunk + m_head, 0.1F * m_head);
        if (m_physique.hasSkirt)
            m_made.capsules << Capsule{pelvis,
                                       {0, 0.72F * m_hipHeight, 0},
                                       0.095F * m_stout,
                                       std::min(0.125F * m_stout, 0.4F * m_hipHeight),
                                       0.8F};
        if (m_physique.hasTail)
            m_made.capsules << Capsule{pelvis, pelvis + QVector3D(0, -0.15F, -0.45F) * m_trunk, 0.035F * m_stout,
                                       0.015F * m_stout};
        if (m_physique.hasEars)
            addPair({skull, skull + QVector3D(1.9F, 0.7F, 0) * m_head, 0.3F * m_head, 0.15F * m_head});
        if (m_physique.hasHat)
            m_made.capsules << Capsule{skull + QVector3D(0, 0.5F, 0) * m_head, skull + QVector3D(0, 2, 0) * m_head,
                                       0.9F * m_head, 0.15F * m_head};
    }

    Physique m_physique;
    float m_head;   // its radius
    float m_trunk;  // from the soles to the chin
    float m_youth;  // 0 for a grown-up and 1 for a chibi
    float m_stout;  // what thicknesses are shares of
    float m_hipHeight;
    MadeHumanoid m_made;
};

}  // namespace

Physique randomPhysique(unsigned seed) {
    std::mt19937 random(seed);  // the standard fixes its numbers, but not those of its distributions
    const auto between = [&](float least, float most) { return std::lerp(least, most, float(random() % 1001) / 1000); };
    const auto sometimes = [&] { return random() % 5 == 0; };
    Physique physique;
    physique.height = between(1, 2.2F);
    physique.heads = between(2.5F, 9);
    physique.girth = between(0.8F, 1.4F);
    physique.armDrop = std::array{tPose, aPose, armsDown}[seed % 3] + between(-5, 5);
    physique.armLength = between(0.88F, 1.12F);
    physique.legLength = between(0.9F, 1.06F);
    physique.legSpread = between(0, 8);
    for (bool* extra : {&physique.hasSkirt, &physique.hasTail, &physique.hasEars, &physique.hasHat, &physique.hasStaff})
        *extra = sometimes();
    return physique;
}

MadeHumanoid makeHumanoid(const Physique& physique, const MeshMaking& making) {
    MadeHumanoid made = Sculptor(physique).made();
    made.mesh = meshOfCapsules(made.capsules, making);
    return made;
}

}  // namespace cw::test
