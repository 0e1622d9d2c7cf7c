#include "core/rig/bones/creature.h"

#include "core/rig/bones/builder.h"
#include "core/rig/bones/new_chains.h"
#include "core/rig/bones/outskirts.h"

#include <algorithm>
#include <cmath>

namespace cw::armature {
namespace {

/// The free parts of a left and a right leg, each from its top to its tip.
struct LegPair {
    Path left, right;

    [[nodiscard]] QVector3D top() const { return (left.first() + right.first()) / 2; }
    [[nodiscard]] float length() const { return (lengthOf(left) + lengthOf(right)) / 2; }
    /// From front to back, even where the tops are crowded together.
    [[nodiscard]] float rank() const { return -(top() + (left.last() + right.last()) / 8).z(); }
};

/// The largest ball of each slice from tail to nose, where that is thick.
QList<Ball> trunkOf(const Voxels& voxels) {
    constexpr float thick = 0.3F;  // of the thickest: a spider's chest is, but not its legs
    QList<Ball> balls;
    const int layer = voxels.strides()[2];
    float largest = 0;
    for (int z = 0; z < voxels.size[2]; ++z) {
        const auto first = voxels.depths.begin() + std::ptrdiff_t(z) * layer;
        const auto deepest = std::max_element(first, first + layer);
        balls.append({voxels.middleOf(voxels.cellOf(int(deepest - voxels.depths.begin()))), *deepest});
        largest = std::max(largest, *deepest);
    }
    const float middle = std::ranges::max_element(balls, {}, &Ball::radius)->middle.x();
    balls.removeIf([&](const Ball& ball) {
        return ball.radius <= thick * largest || std::abs(ball.middle.x() - middle) > largest;
    });
    for (Ball& ball : balls) ball.radius += 1.5F * voxels.step;
    return balls;
}

/// The size that legs are judged against. Spread wings or a long tail do not make them any longer.
float bulkOf(const Gauge& gauge) {
    constexpr float mostHeights = 4;
    return std::min(gauge.size(), mostHeights * gauge.bounds().size().y());
}

QList<LegPair> legsOf(const Gauge& gauge) {
    constexpr float shortest = 0.05F, toes = 0.06F;    // of the size
    constexpr float grounded = 0.12F, lifted = 0.35F;  // of the height
    constexpr float stunted = 0.4F;                    // of the longest pair: fangs and feelers
    const Voxels& voxels = gauge.solid().voxels();
    const Bounds& box = gauge.bounds();
    const auto heightOf = [&](const Path& path) { return (path.last().y() - box.low.y()) / box.size().y(); };
    const float size = bulkOf(gauge);
    const QList<Ball> trunk = trunkOf(voxels);
    float girth = 0;
    for (const Ball& ball : trunk) girth = std::max(girth, ball.radius);
    QList<Path> lefts, rights;
    for (const Branch& branch : Outskirts(voxels, trunk).branches(shortest * size)) {
        Path path = branch.pathOf(branch.freeCount(toes * size, girth));
        // A long foot that lies flat, as a frog's does, is not the whole leg.
        if (path.first().y() < box.low.y() + grounded * box.size().y()) path = branch.pathOf(branch.sections.size());
        const float side = pointAlong(path, 0.5F).x();
        QList<Path>& found = side > 0 ? lefts : rights;
        const auto isToeOf = [&](const Path& leg) {
            const QVector3D joint = nearestOn(leg, path.first());
            const float off = joint.distanceToPoint(path.first());
            return off < 0.6F * lengthOf(path) && off < 0.5F * joint.distanceToPoint(leg.first()) &&
                   lengthOf(path) < 0.6F * lengthOf(leg);
        };
        if (heightOf(path) < lifted && lengthOf(path) > shortest * size && std::abs(side) > voxels.step &&
            std::ranges::none_of(found, isToeOf))
            found.append(path);
    }

    QList<std::tuple<float, qsizetype, qsizetype>> matches;
    for (qsizetype left = 0; left < lefts.size(); ++left)
        for (qsizetype right = 0; right < rights.size(); ++right) {
            const Path &a = lefts[left], b = opposite(rights[right]);
            // In mid-stride the feet are far apart, and the tops are not.
            const float feet = a.last().distanceToPoint(b.last()), tops = a.first().distanceToPoint(b.first());
            const float misfit = feet < 2 * voxels.step ? 0 : (tops + feet / 4) / std::min(lengthOf(a), lengthOf(b));
            if (misfit < 0.8F && std::min(heightOf(a), heightOf(b)) < grounded) matches.append({misfit, left, right});
        }
    std::ranges::sort(matches);
    QList<LegPair> pairs;
    float longest = 0;
    for (const auto& [misfit, left, right] : std::as_const(matches)) {
        if (lefts[left].isEmpty() || rights[right].isEmpty()) continue;
        pairs.append({std::exchange(lefts[left], {}), std::exchange(rights[right], {})});
        // Where a leg touches the body, only part of it is found. If it mirrors its twin, that shows the rest.
        if (auto& [a, b] = pairs.last(); misfit == 0 && lengthOf(a) < 0.9F * lengthOf(b))
            a = opposite(b);
        else if (misfit == 0 && lengthOf(b) < 0.9F * lengthOf(a))
            b = opposite(a);
        longest = std::max(longest, pairs.last().length());
    }
    pairs.removeIf([&](const LegPair& pair) { return pair.length() < stunted * longest; });
    std::ranges::stable_sort(pairs, {}, &LegPair::rank);
    return pairs;
}

/// Whether a torso rises far above `level`. A scorpion's tail is too thin to count.
bool towersOver(float level, const Voxels& voxels) {
    const float girth = std::ranges::max(voxels.depths);
    for (int index = 0; index < int(voxels.depths.size()); ++index)
        if (voxels.depths[index] > 0.6F * girth && voxels.middleOf(voxels.cellOf(index)).y() > level + 2.5F * girth)
            return true;
    return false;
}

/// An ape's arms reach the ground too, and so may a cloak's corners or two staffs, but none of them under a level back.
bool walksOnAll(const QList<LegPair>& pairs, const Gauge& gauge) {
    if (pairs.size() < 2) return false;
    const LegPair &front = pairs.first(), &hind = pairs.last();
    const QVector3D back = front.top() - hind.top();
    const float stance = (front.left.last() + front.right.last() - hind.left.last() - hind.right.last()).z() / 2;
    const float height = gauge.bounds().size().y();
    if (pairs.size() > 2) return stance > 0.45F * height && !towersOver(front.top().y(), gauge.solid().voxels());
    return back.z() > std::max(0.22F * height, 1.8F * std::abs(back.y())) && stance > 0.22F * height;
}

/// For legs that are hidden or grown together: where the solid is thickest near the ground, between two places.
LegPair guessedLegs(const Gauge& gauge, float from, float to, bool sprawls) {
    const Bounds& box = gauge.bounds();
    QVector3D foot(sprawls ? 0.45F * box.size().x() : 0.22F * std::min(box.size().x(), box.size().y()),
                   box.low.y() + 0.08F * box.size().y(), box.low.z() + (from + to) / 2 * box.size().z());
    foot = gauge.deepest(foot, forward, (to - from) / 2 * box.size().z());
    const QVector3D top(sprawls ? 0.3F * foot.x() : foot.x(), box.low.y() + 0.35F * box.size().y(), foot.z());
    Path path{top, {foot.x(), box.low.y(), foot.z()}};
    if (sprawls) path.insert(1, {0.75F * foot.x(), top.y() + 0.1F * box.size().y(), foot.z()});
    return {path, opposite(path)};
}

QList<LegPair> legsFor(BodyPlan plan, QList<LegPair> pairs, const Gauge& gauge) {
    if (plan == BodyPlan::ManyLegs && pairs.size() < 2)
        return {guessedLegs(gauge, 0.62F, 0.82F, true), guessedLegs(gauge, 0.42F, 0.58F, true),
                guessedLegs(gauge, 0.18F, 0.38F, true)};
    if (plan == BodyPlan::ManyLegs) return pairs;
    if (pairs.size() >= 2) return {pairs.first(), pairs.last()};
    QList<LegPair> guessed{guessedLegs(gauge, 0.55F, 0.9F, false), guessedLegs(gauge, 0.1F, 0.48F, false)};
    if (!pairs.isEmpty()) guessed[pairs.first().top().z() > gauge.bounds().middle().z() ? 0 : 1] = pairs.first();
    return guessed;
}

/// The middle of the first thick thing above the ground at `z`: the trunk, and not a head that hangs over it.
QVector3D trunkAt(float z, const Gauge& gauge) {
    const Bounds& box = gauge.bounds();
    const float cell = gauge.solid().voxels().step;
    QVector3D best(0, box.middle().y(), z), point(0, box.low.y(), z);
    const float least = gauge.depthAt(gauge.deepest(best, upward, box.size().y() / 2)) / 3;
    float bestDepth = 0, first = best.y(), last = first;
    for (int step = 0; float(step) * cell / 2 < box.size().y(); ++step) {
        point.setY(box.low.y() + float(step) * cell / 2);
        const float depth = gauge.depthAt(point);
        if (bestDepth > least && depth < 0.8F * bestDepth) break;
        // A narrow trunk is equally deep for a stretch.
        if (depth > bestDepth + cell / 4) {
            bestDepth = depth;
            first = point.y();
        }
        if (bestDepth > 0 && depth > bestDepth - cell / 4) last = point.y();
    }
    return {0, (first + last) / 2, z};
}

/// The foremost point of the solid near its middle line.
QVector3D noseOf(const Gauge& gauge, QVector3D chest, bool isOnLegs) {
    const Voxels& voxels = gauge.solid().voxels();
    const float halfWidth = isOnLegs ? gauge.size() : voxels.step;  // else fangs and feelers lie further ahead
    const float lowest = isOnLegs ? between(gauge.bounds().low, chest, 0.3F).y() : gauge.bounds().low.y();
    for (const float width : {std::min(halfWidth, gauge.depthAt(chest) / 2 + voxels.step), gauge.size()})
        for (int z = voxels.size[2] - 1; z > voxels.cellAt(chest)[2] + 2; --z) {
            QVector3D sum;
            int count = 0;
            for (int y = 0; y < voxels.size[1]; ++y)
                for (int x = 0; x < voxels.size[0]; ++x)
                    if (const QVector3D point = voxels.middleOf({x, y, z});
                        voxels.depths[voxels.indexOf({x, y, z})] > 0 && std::abs(point.x()) <= width &&
                        point.y() > lowest) {
                        sum += point;
                        ++count;
                    }
            if (count > 0) return sum / float(count);
        }
    return chest + forward * (0.1F * gauge.size());
}

/// The skull starts where the neck is pinched, or else where it turns into the muzzle.
float headShareOf(const Path& way, const Gauge& gauge) {
    constexpr int places = 24;
    const float length = lengthOf(way);
    float best = 0.55F, bestScore = -1, deepestBeyond = 0;
    for (int place = places * 4 / 5; place >= places / 5; --place) {
        const float share = float(place) / places;
        const QVector3D point = pointAlong(way, share);
        const float depth = gauge.depthAt(point);
        deepestBeyond = std::max(deepestBeyond, depth);
        const float pinch = deepestBeyond > 0 ? std::max(0.0F, 0.85F - depth / deepestBeyond) : 0;
        const float bend =
            length > 0 ? nearestBetween(way.first(), way.last(), point).distanceToPoint(point) / length : 0;
        // A pig has neither pinch nor bend, but its head too is longer than it is thick.
        const float stubby = depth > 0 ? std::max(0.0F, 1 - (1 - share) * length / (2.4F * depth)) : 0;
        if (const float score = 2 * pinch + bend - stubby - 0.3F * std::abs(share - 0.55F); score > bestScore) {
            bestScore = score;
            best = share;
        }
    }
    return best;
}

bool standsUnder(const Path& leg) {
    const QVector3D span = leg.last() - leg.first();
    return -span.y() > 1.5F * std::abs(span.x()) && boundsOf(leg).high.y() < leg.first().y() + 0.1F * lengthOf(leg);
}

Path backboneOf(const QList<LegPair>& pairs, const Gauge& gauge) {
    const bool isOnLegs = standsUnder(pairs.first().left);
    float front = pairs.first().top().z(), hind = pairs.last().top().z();
    if (!isOnLegs) {
        // Legs that fan out are further apart where they part from each other than where they join the trunk.
        const float drawnIn = std::min(0.25F * (front - hind), pairs.first().left.first().x() / 2);
        front -= drawnIn;
        hind += drawnIn;
    }
    const QVector3D pelvis = trunkAt(hind, gauge), chest = trunkAt(front, gauge);
    const QVector3D nose = noseOf(gauge, chest, isOnLegs);
    const Voxels& voxels = gauge.solid().voxels();
    Path way = Outskirts(voxels, {{chest, 2 * voxels.step}}).wayTo(nose);
    way.prepend(chest);
    if (way.size() == 1) way.append(nose);
    const float head = headShareOf(way, gauge);
    const float neck = std::clamp(0.8F * gauge.depthAt(chest) / lengthOf(way), 0.25F * head, 0.5F * head);
    Path backbone{pelvis, chest, pointAlong(way, neck), pointAlong(way, head), nose};
    for (QVector3D& point : backbone)
        if (std::abs(point.x()) < 2 * voxels.step) point.setX(0);
    return backbone;
}

/// Hip, knee, hock, fetlock and toe; or shoulder, elbow, wrist, fetlock and toe.
Path uprightLeg(const Path& free, QVector3D trunk, bool isFront, const Gauge& gauge) {
    const float ground = free.last().y(), girth = gauge.depthAt(trunk);
    const float rise = std::max(trunk.y() - ground, 0.05F * gauge.size());
    const auto atHeight = [&](float share) {
        const float y = ground + share * rise;
        if (y >= free.first().y()) return QVector3D(free.first().x(), y, free.first().z());
        for (qsizetype point = 1; point < free.size(); ++point)
            if (const QVector3D above = free[point - 1], below = free[point]; below.y() <= y)
                return between(above, below, (above.y() - y) / (above.y() - below.y()));
        return free.last();
    };
    // The knee and the elbow lie about level with the belly. Below them, the middle joint is the leg's sharpest bend.
    const float belly = std::clamp(1 - gauge.reach(trunk, -upward, rise) / rise, 0.45F, 0.7F);
    const float second = isFront ? belly : belly + 0.02F;
    QVector3D knee = atHeight(second);
    const QVector3D fetlock = atHeight(0.09F);
    QVector3D hock = atHeight(second / 2);
    float bestScore = -gauge.size();
    for (int step = -4; step <= 4 && !isFront; ++step) {
        const QVector3D point = atHeight(second * (0.55F + 0.045F * float(step)));
        const float score = (nearestBetween(knee, fetlock, point) - point).z() - 0.003F * rise * float(std::abs(step));
        if (score <= bestScore) continue;
        bestScore = score;
        hock = point;
    }
    // Set toward the side that they point to, they fold the right way.
    const QVector3D ahead = isFront ? -forward : forward;
    knee += ahead * (0.3F * gauge.depthAt(knee));
    QVector3D top(knee.x(), trunk.y() + (isFront ? 0 : 0.15F * girth), trunk.z() + (isFront ? 0.3F : -0.2F) * girth);
    const QVector3D outward = leftward * std::copysign(1.0F, top.x());
    if (const float flank = gauge.reach({0, top.y(), top.z()}, outward, gauge.size()); flank > 0)
        top.setX(outward.x() * std::min(std::abs(top.x()), 0.65F * flank));
    QVector3D toe = between(fetlock, free.last(), 0.7F);
    toe.setY(between(fetlock, free.last(), 0.8F).y());
    toe += forward * gauge.reach(toe, forward, 0.3F * rise);
    return {top, knee, hock, fetlock, toe};
}

Path sprawledLeg(Path free, const Path& spine, const Gauge& gauge) {
    // It goes on into the trunk about as it came.
    const QVector3D onward = directionOf(free.first() - pointAlong(free, 0.15F), -upward);
    const QVector3D beside = nearestOn(spine, free.first());
    const QVector3D inside = nearestOn(spine, free.first() + onward * beside.distanceToPoint(free.first()));
    const float off = inside.distanceToPoint(free.first()), flank = 0.7F * gauge.depthAt(inside);
    if (off > flank) free.prepend(between(inside, free.first(), flank / off));
    return dividedAtBends(free, 3);
}

}  // namespace

std::optional<Anatomy> fitCreature(const Gauge& gauge, std::optional<BodyPlan> plan, const Job& job) {
    constexpr float shortestCreature = 0.55F;  // its length over its height; a giraffe's is about 0.7
    const QVector3D sides = gauge.bounds().size();
    if (!plan && !(sides.z() > shortestCreature * sides.y())) return std::nullopt;
    QList<LegPair> pairs = legsOf(gauge);
    job.checkpoint(0.6);
    if (!plan && !walksOnAll(pairs, gauge)) return std::nullopt;

    Anatomy anatomy{plan.value_or(pairs.size() > 2 ? BodyPlan::ManyLegs : BodyPlan::FourLegs)};
    pairs = legsFor(anatomy.plan, pairs, gauge);
    const Path backbone = backboneOf(pairs, gauge);
    const QStringList names = backboneNames();
    for (qsizetype mark = 0; mark < names.size(); ++mark) anatomy.markers.insert(names[mark], backbone[mark]);

    for (qsizetype rank = 0; rank < pairs.size(); ++rank) {
        const LegPair& pair = pairs[rank];
        QList<Path> paths{pair.left, pair.right};
        for (Path& path : paths)
            path = standsUnder(pair.left) ? uprightLeg(path, trunkAt(pair.top().z(), gauge), rank == 0, gauge)
                                          : sprawledLeg(path, backbone.first(2), gauge);
        const QString stem = rank == 0 ? "FrontLeg" : "HindLeg";
        appendChains(anatomy, Chain::Kind::Leg, matched(paths, gauge.size()), {},
                     anatomy.plan == BodyPlan::FourLegs ? stem : QString());
    }
    return anatomy;
}

}  // namespace cw::armature
