#include "core/rig/bones/outgrowths.h"

#include <algorithm>
#include <cmath>

namespace cw::armature {
namespace {

constexpr float shortestBranch = 1.9F;  // cells: two sections
constexpr qsizetype mostBranches = 80;  // the longest are kept; a hedgehog has many more

/// The largest balls that fit along the bones, and for each the bone that it lies on.
QList<Ball> ballsAlong(const Skeleton& skeleton, const Gauge& gauge, QList<int>& owners) {
    const float cell = gauge.solid().voxels().step;
    QList<Ball> balls;
    for (int index = 0; index < skeleton.bones.size(); ++index) {
        const Bone& bone = skeleton.bones[index];
        if (!bone.deforms) continue;
        const float length = std::min(bone.head.distanceToPoint(bone.tail), gauge.size());
        const QVector3D along = directionOf(bone.tail - bone.head, upward);
        for (float way = 0; way <= length; way += std::max(cell, balls.last().radius / 4)) {
            const QVector3D middle = bone.head + along * way;
            balls.append({middle, gauge.depthAt(middle) + 1.5F * cell});
            owners.append(index);
        }
    }
    return balls;
}

bool isTrunk(const Bone& bone) {
    return bone.name == "Hips" || bone.name.startsWith("Spine");
}

}  // namespace

/// The free part of a branch.
struct Outgrowths::Shoot {
    Path path;
    float length = 0;
    float widest = 0;
    float flatness = 1;  ///< its width over its thickness
    float gap = 0;       ///< how far its root is from the body
    QVector3D course{};  ///< of unit length, from root to tip
    const Bone* owner = nullptr;

    [[nodiscard]] QVector3D root() const { return path.first(); }
    [[nodiscard]] QVector3D tip() const { return path.last(); }
};

Outgrowths::Outgrowths(const Skeleton& skeleton, BodyPlan plan, const Gauge& gauge)
    : m_skeleton(skeleton), m_gauge(gauge), m_plan(plan), m_balls(ballsAlong(skeleton, gauge, m_owners)),
      m_outskirts(gauge.solid().voxels(), m_balls),
      m_branches(m_outskirts.branches(shortestBranch * gauge.solid().voxels().step).mid(0, mostBranches)) {}

const Bone& Outgrowths::ownerOf(QVector3D point) const {
    const auto nearest = std::ranges::min_element(
        m_balls, {}, [&](const Ball& ball) { return ball.middle.distanceToPoint(point) - ball.radius; });
    return m_skeleton.bones[m_owners[nearest - m_balls.begin()]];
}

Ball Outgrowths::fleshOf(const QString& bone) const {
    const int index = m_skeleton.find(bone);
    Ball largest;
    for (qsizetype ball = 0; ball < m_balls.size(); ++ball)
        if (m_owners[ball] == index && m_balls[ball].radius > largest.radius) largest = m_balls[ball];
    return largest;
}

Outgrowths::Shoot Outgrowths::shootOf(const Branch& branch, qsizetype count) const {
    Shoot shoot{branch.pathOf(count)};
    float widths = 0, thicknesses = 0;
    for (const Section& section : branch.sections.first(count)) {
        shoot.widest = std::max(shoot.widest, section.wide);
        widths += section.wide;
        thicknesses += section.thin;
    }
    shoot.flatness = widths / thicknesses;
    const Section& base = branch.sections[count - 1];
    shoot.gap = base.way;
    shoot.owner = &ownerOf(base.middle);
    // The first joint lies a little way into the body.
    const QVector3D inward =
        directionOf(nearestBetween(shoot.owner->head, shoot.owner->tail, base.middle) - base.middle, -upward);
    const QVector3D onward = directionOf(shoot.root() - pointAlong(shoot.path, 0.3F), inward);
    const float sunk = std::min(base.way + base.thin / 4, m_gauge.solid().voxels().step * 2 + base.thin / 2);
    shoot.path.prepend(shoot.root() + directionOf(onward + inward, inward) * sunk);
    shoot.length = lengthOf(shoot.path);
    shoot.course = directionOf(shoot.tip() - shoot.root(), upward);
    return shoot;
}

QList<Outgrowths::Shoot> Outgrowths::shoots(float girth) const {
    constexpr float tuft = 0.03F;  // of the size: a fork so near the tip is no second part
    QList<Shoot> all;
    for (const Branch& branch : m_branches) {
        qsizetype count = branch.freeCount(tuft * m_gauge.size(), girth);
        // What flares far from the body is still the same part, such as a tail with a club or a crest.
        if (girth > 0 && branch.sections[count - 1].way > 2 * girth)
            count = std::ranges::count_if(branch.sections, [&](const Section& each) { return each.way > girth / 2; });
        all.append(shootOf(branch, count));
    }
    std::ranges::stable_sort(all, std::greater(), &Shoot::length);
    return all;
}

QList<std::pair<Outgrowths::Shoot, Outgrowths::Shoot>> Outgrowths::pairsOf(const QList<Shoot>& shoots) const {
    QList<std::pair<Shoot, Shoot>> pairs;
    for (const Shoot& left : shoots) {
        // A head may sit to one side.
        const float middle = isTrunk(*left.owner) || left.owner->name == "Head" ? left.owner->head.x() : 0;
        if (left.root().x() <= middle || left.tip().x() <= middle) continue;
        const auto twin = std::ranges::find_if(shoots, [&](const Shoot& right) {
            const QVector3D image = opposite(right.root()) + leftward * (2 * middle);
            return right.root().x() < middle && image.distanceToPoint(left.root()) < 0.5F * left.length &&
                   std::abs(left.length - right.length) < 0.4F * std::max(left.length, right.length);
        });
        if (twin != shoots.end()) pairs.append({left, *twin});
    }
    return pairs;
}

QList<Outgrowth> Outgrowths::tails() const {
    const QVector3D pelvis = m_skeleton.bones.first().head;
    const float girth = fleshOf("Hips").radius, size = m_gauge.size();
    const QList<Shoot> all = shoots(girth);
    QList<Outgrowth> found;
    for (const Shoot& shoot : all) {
        const QVector3D off = shoot.root() - pelvis;
        const float behind = shoot.root().z() - boundsOf(shoot.path).low.z();
        // A dinosaur's tail starts round the pelvis. So does a spider's abdomen, which is stout but needs bones too.
        const bool trails = shoot.length > 0.17F * size && shoot.course.z() < -0.7F;
        const bool isAbdomen = trails && m_plan == BodyPlan::ManyLegs;
        if ((off.z() > 0 && !trails) || off.length() > 2.5F * girth + 0.03F * size || std::abs(off.x()) > girth ||
            behind <= 0)
            continue;
        // A scabbard hangs at the side, and a sword or staff across the back comes out again in line with itself.
        const bool isCentral = std::abs(off.x()) < 0.6F * girth;
        const bool runsOn = std::ranges::any_of(all, [&](const Shoot& other) {
            constexpr float inLine = 0.95F;  // the cosine of 18 degrees
            return dot(other.course, shoot.course) < -inLine && other.length > 0.05F * size &&
                   dot(directionOf(shoot.tip() - other.tip(), upward), shoot.course) > 0.99F;
        });
        // Capes and coat-tails are wide, blades are flat, and hair and sashes hang straight down.
        const bool isTailOnPerson = shoot.length > 0.13F * size && shoot.flatness < 2 &&
                                    shoot.widest < 0.65F * shoot.length && behind > 0.3F * shoot.length && !runsOn;
        // A rump is stout, a thigh's flesh starts low, and spines grow on top.
        const bool isTailOnBeast = isAbdomen || (shoot.length > 0.06F * size && shoot.widest < 0.9F * shoot.length &&
                                                 off.y() > -girth && -off.z() > 0.3F * off.y());
        Path path = shoot.path;
        while (path.size() > 2 && path.first().z() > pelvis.z()) path.removeFirst();
        if (const QVector3D gap = path.first() - pelvis; gap.length() > 1.5F * girth)
            path.prepend(pelvis + gap.normalized() * (0.7F * girth));
        found.append({{path}, isCentral && (m_plan == BodyPlan::Humanoid ? isTailOnPerson : isTailOnBeast)});
    }
    return found;
}

QList<Outgrowth> Outgrowths::ears() const {
    Ball skull = fleshOf("Head");
    // A beast's head bone runs to its nose, which may lie well below the middle of a round head.
    skull.radius = std::max(skull.radius, m_gauge.depthAt(m_gauge.deepest(skull.middle, upward, skull.radius)));
    QList<Shoot> onHead = shoots(skull.radius);
    onHead.removeIf([&](const Shoot& shoot) { return shoot.owner->name != "Head" || shoot.gap > 1.5F * skull.radius; });
    // Beside horns, the ears are the pair that is flatter and points less ahead.
    std::ranges::stable_sort(onHead, std::greater(), [](const Shoot& shoot) {
        return shoot.flatness * (1 - shoot.course.z()) * std::sqrt(shoot.length);
    });
    QList<Outgrowth> found;
    for (const auto& [left, right] : pairsOf(onHead)) {
        const auto isEar = [&](const Shoot& shoot) {
            const bool isLong = shoot.length > std::max(0.5F * skull.radius, 0.035F * m_gauge.size());
            // Brims and bunches of hair are wide, feelers and antlers thin; tusks point ahead and plaits hang down.
            const float breadth = shoot.widest / shoot.length;
            const bool isShaped = breadth < (m_plan == BodyPlan::Humanoid ? 0.7F : 1.2F) &&
                                  breadth > (shoot.length > 5 * skull.radius ? 0.35F : 0.2F) &&
                                  shoot.course.z() < 0.7F && shoot.course.y() > -0.4F;
            // Horns are round. An animal's ear may be too small to tell.
            const bool isFlat = (left.flatness + right.flatness) / 2 > 1.4F;
            return isLong && isShaped &&
                   (isFlat || (m_plan != BodyPlan::Humanoid && shoot.length < 1.5F * skull.radius));
        };
        found.append({{left.path, right.path}, isEar(left) && isEar(right)});
    }
    return found;
}

QList<Outgrowth> Outgrowths::wings() const {
    const Ball chest = fleshOf("Spine2");
    const float size = m_gauge.size();
    QList<Shoot> onBack;
    for (const Branch& branch : m_branches) {
        // A wing widens and forks as it likes, so it is followed until it is over the trunk.
        const auto end = std::ranges::find_if(branch.sections, [&](const Section& section) {
            return std::abs(section.middle.x() - chest.middle.x()) < 0.6F * chest.radius;
        });
        const qsizetype count = end - branch.sections.begin();
        if (count < 2) continue;
        const Shoot shoot = shootOf(branch, count);
        const QVector3D off = shoot.root() - nearestBetween(m_skeleton.bones.first().head, chest.middle, shoot.root());
        const bool isOnBack =
            m_plan == BodyPlan::Humanoid ? off.z() < -0.2F * chest.radius : off.y() > -0.2F * chest.radius;
        if (isOnBack && shoot.owner->name != "Head" && off.length() < 2.5F * chest.radius &&
            shoot.length > 0.06F * size)
            onBack.append(shoot);
    }
    QList<Outgrowth> found;
    for (const auto& [left, right] : pairsOf(onBack)) {
        // Crossed swords are narrow, and a cape's corners hang down.
        const auto isWing = [&](const Shoot& shoot) {
            return shoot.length > 0.17F * size && shoot.widest > 0.22F * shoot.length && shoot.flatness > 1.8F &&
                   std::abs(shoot.course.x()) > 0.4F && shoot.course.y() > -0.55F;
        };
        found.append({{left.path, right.path}, isWing(left) && isWing(right)});
    }
    return found;
}

QList<Outgrowth> Outgrowths::legs() const {
    const Bounds& box = m_gauge.bounds();
    QList<Shoot> low = shoots();
    low.removeIf([&](const Shoot& shoot) {
        return shoot.tip().y() > box.low.y() + 0.25F * box.size().y() || shoot.length < 0.12F * m_gauge.size();
    });
    QList<Outgrowth> found;
    for (const auto& [left, right] : pairsOf(low)) found.append({{left.path, right.path}});
    return found;
}

QList<Outgrowth> Outgrowths::like(Chain::Kind kind) const {
    QList<Outgrowth> found = kind == Chain::Kind::Tail   ? tails()
                             : kind == Chain::Kind::Ear  ? ears()
                             : kind == Chain::Kind::Wing ? wings()
                                                         : legs();
    std::ranges::stable_partition(found, &Outgrowth::isPlain);
    return found;
}

Path Outgrowths::pathTo(QVector3D tip) const {
    const float shortest = 0.03F * m_gauge.size();
    if (Path way = m_outskirts.wayTo(tip); !way.isEmpty() && lengthOf(way) > shortest) return way;
    const Bone& owner = ownerOf(tip);
    const QVector3D inside = nearestBetween(owner.head, owner.tail, tip), out = directionOf(tip - inside, -forward);
    const float length = std::max(inside.distanceToPoint(tip) - 0.8F * m_gauge.depthAt(inside), shortest);
    return {tip - out * length, tip};
}

}  // namespace cw::armature
