#include "core/render/puppet/pose/attitude.h"

namespace cw::puppet {
namespace {

/// Calls `visit(name, joint, guess)`, with a guess in heights from the pivot.
template <class Posed, class Visit> void forEachJoint(Posed& attitude, Visit visit) {
    visit("pelvis", attitude.pelvis, Point(0, -0.45F));
    visit("neck", attitude.neck, Point(0, -0.75F));
    visit("chin", attitude.chin, Point(0, -0.78F));
    for (int side = 0; side < 2; ++side) {
        const QString prefix = side == 0 ? "left_" : "right_";
        const float out = side == 0 ? 1 : -1;
        visit(prefix + "shoulder", attitude.arms[side].root, Point(0.1F * out, -0.72F));
        visit(prefix + "elbow", attitude.arms[side].middle, Point(0.13F * out, -0.58F));
        visit(prefix + "wrist", attitude.arms[side].end, Point(0.15F * out, -0.45F));
        visit(prefix + "hip", attitude.legs[side].root, Point(0.05F * out, -0.43F));
        visit(prefix + "knee", attitude.legs[side].middle, Point(0.05F * out, -0.24F));
        visit(prefix + "ankle", attitude.legs[side].end, Point(0.05F * out, -0.05F));
    }
}

void keepApart(Point from, Point& to, float least, Point way) {
    if (lengthOf(to - from) < least) to = from + way * least;
}

Member swung(Member member, Point about, float angle) {
    for (Point* joint : {&member.root, &member.middle, &member.end}) *joint = about + (*joint - about) * turnBy(angle);
    member.tipTurn += angle;
    member.propTurn += angle;
    return member;
}

/// The joint goes on bending the way that it does.
Member reaching(Member member, Point root, Point end, float straightSide) {
    const float upper = member.upperLength(), lower = member.lowerLength();
    const float bend = turnFrom(member.end - member.root, member.middle - member.root);
    member.root = root;
    member.end = root + unitOf(end - root) * std::clamp(lengthOf(end - root), std::abs(upper - lower), upper + lower);
    member.middle = jointBetween(root, member.end, upper, lower,
                                 std::abs(bend) < 2 * degree ? straightSide : std::copysign(1.F, bend));
    return member;
}

Member pulledMember(Member member, Point root, Point middle, Point end, float straightSide, bool tipFollows) {
    const float tipTurn = member.tipTurn, propTurn = member.propTurn;
    const Point lower = member.end - member.middle;
    member = member.shifted(root);
    if (middle != Point())
        member =
            swung(member, member.root, turnFrom(member.middle - member.root, member.middle + middle - member.root));
    if (end != Point()) member = reaching(member, member.root, member.end + end, straightSide);
    const float turn = tipFollows ? turnFrom(lower, member.end - member.middle) : 0;
    member.tipTurn = tipTurn + turn;
    member.propTurn = propTurn + turn;
    return member;
}

/// Each new angle gives a part new pixels, so there are few to choose from.
float unlessSlight(float angle, float least) {
    const float step = 0.75F * least;
    return std::abs(shortest(angle)) < least ? 0 : step * std::round(shortest(angle) / step);
}

}  // namespace

Attitude Attitude::times(float scale) const {
    Attitude scaled = *this;
    for (Point* point : {&scaled.pelvis, &scaled.neck, &scaled.chin, &scaled.nod}) *point *= scale;
    for (std::array<Member, 2>* pair : {&scaled.arms, &scaled.legs})
        for (Member& member : *pair)
            for (Point* point : {&member.root, &member.middle, &member.end}) *point *= scale;
    return scaled;
}

Point Warp::of(Point point, float height) const {
    constexpr float give = 0.17F, betweenFeet = 0.04F;  // heights
    const float level = -point.imag() / height;
    const float above = ramp(level, waist - give, waist + give);
    const float lifted = ramp(point.real() / height * std::copysign(1.F, step), -betweenFeet, betweenFeet);
    point += (upper * above + Point(bend * level * level, -std::abs(step) * lifted * (1 - above))) * height;
    return Point(point.real() * wide, point.imag() * tall) * (roll == 0 ? Point(1) : turnBy(roll)) + shift * height;
}

Attitude attitudeOf(const Markers& markers, QPointF pivot, float height) {
    constexpr float farthest = 4, leastBone = 0.02F;  // heights
    Attitude attitude;
    forEachJoint(attitude, [&](const QString& name, Point& joint, Point guess) {
        joint = pointOf(markers.value(name).toPointF() - pivot);
        if (!markers.contains(name) || !(lengthOf(joint) < farthest * height)) joint = guess * height;
    });
    keepApart(attitude.pelvis, attitude.neck, leastBone * height, {0, -1});
    for (std::array<Member, 2>* pair : {&attitude.arms, &attitude.legs})
        for (Member& member : *pair) {
            keepApart(member.root, member.middle, leastBone * height, {0, 1});
            keepApart(member.middle, member.end, leastBone * height, {0, 1});
        }
    return attitude;
}

Markers markersOf(const Cue& cue, QPointF pivot, float height) {
    Markers markers;
    forEachJoint(cue.attitude, [&](const QString& name, Point joint, Point) {
        const Point place = cue.warp.of(joint, height) + pointOf(pivot);
        markers[name] = {place.real(), place.imag(), 0};
    });
    return markers;
}

Point jointBetween(Point root, Point end, float upper, float lower, float side) {
    const float reach = std::max(lengthOf(end - root), 1e-3F);
    if (reach >= upper + lower) return mixed(root, end, upper / (upper + lower));
    const float ahead = std::clamp((upper * upper - lower * lower + reach * reach) / (2 * reach), -upper, upper);
    return root + unitOf(end - root) * Point(ahead, side * std::sqrt(upper * upper - ahead * ahead));
}

Attitude pulled(Attitude attitude, const JointKeys& keys, double share, bool loops, float height) {
    constexpr float farthest = 2, socketPlay = 0.03F;  // heights; a limb pulled further would leave the trunk
    if (keys.isEmpty()) return attitude;
    const auto pull = [&](const QString& name, float most) {
        const Point shift = pointOf(shiftAt(keys.value(name), share, loops));
        return lengthOf(shift) > 0 && std::isfinite(lengthOf(shift))
                   ? unitOf(shift) * std::min(lengthOf(shift), most * height)
                   : Point();
    };
    const Point seat = pull("pelvis", farthest), spine = attitude.neck - attitude.pelvis;
    const float lean = turnFrom(spine, spine + pull("neck", farthest));
    attitude.pelvis += seat;
    attitude.chin = attitude.pelvis + (attitude.chin + seat - attitude.pelvis) * turnBy(lean);
    attitude.neck = attitude.pelvis + spine * turnBy(lean);
    attitude.chestTurn += lean;
    // The chin lies too near the neck to be a lever, so a pull to the side tilts the head as if it held the crown.
    constexpr float crown = 0.2F;  // heights
    const Point chin = pull("chin", farthest);
    const float tilt = std::atan2(chin.real(), crown * height);
    const Point nod(0, std::clamp(chin.imag(), -socketPlay * height / 2, socketPlay * height));
    attitude.headTurn += lean + tilt;
    attitude.nod += nod;
    attitude.chin = attitude.neck + nod + (attitude.chin - attitude.neck) * turnBy(tilt);
    for (int side = 0; side < 2; ++side) {
        const QString prefix = side == 0 ? "left_" : "right_";
        Member &arm = attitude.arms[side], &leg = attitude.legs[side];
        const float out = leg.root.real() > attitude.legs[1 - side].root.real() ? -1 : 1;
        arm = pulledMember(swung(arm.shifted(seat), attitude.pelvis, lean), pull(prefix + "shoulder", socketPlay),
                           pull(prefix + "elbow", farthest), pull(prefix + "wrist", farthest), out, true);
        if (seat != Point()) leg = reaching(leg, leg.root + seat, leg.end, out);
        leg = pulledMember(leg, pull(prefix + "hip", socketPlay), pull(prefix + "knee", farthest),
                           pull(prefix + "ankle", farthest), out, false);
    }
    return attitude;
}

Cue onTheGrid(Cue cue, const Attitude& drawn, float height) {
    constexpr float trunkTurn = 10 * degree, headTurn = 20 * degree, tipTurn = 15 * degree;
    const Attitude exact = cue.attitude;
    Attitude& snapped = cue.attitude;
    const auto snap = [](Point posed, Point rest) { return rest + rounded(posed - rest); };
    snapped.hipsTurn = unlessSlight(exact.hipsTurn, trunkTurn);
    snapped.chestTurn = unlessSlight(exact.chestTurn, trunkTurn);
    snapped.headTurn = unlessSlight(exact.headTurn, std::abs(snapped.chestTurn) > headTurn ? trunkTurn : headTurn);
    snapped.pelvis = snap(exact.pelvis, drawn.pelvis);
    snapped.neck = snap(exact.neck, drawn.neck);
    snapped.nod = rounded(exact.nod);
    for (int side = 0; side < 2; ++side) {
        const Member &arm = exact.arms[side], &drawnArm = drawn.arms[side];
        const Point pull = arm.root - exact.onChest(drawnArm.root, drawn);
        const Point shoulder = snap(snapped.onChest(drawnArm.root, drawn) + pull, drawnArm.root);
        const Member carried = arm.shifted(shoulder - arm.root);
        const Point elbow = snap(carried.middle, drawnArm.middle);
        snapped.arms[side] = {shoulder, elbow, snap(elbow + arm.end - arm.middle, drawnArm.end),
                              unlessSlight(arm.tipTurn, tipTurn), unlessSlight(arm.propTurn, tipTurn)};
        const Member &leg = exact.legs[side], &drawnLeg = drawn.legs[side];
        const Point hip = snapped.onHips(drawnLeg.root, drawn) + leg.root - exact.onHips(drawnLeg.root, drawn);
        snapped.legs[side] = {snap(hip, drawnLeg.root), snap(leg.middle, drawnLeg.middle), snap(leg.end, drawnLeg.end),
                              unlessSlight(leg.tipTurn, tipTurn)};
    }
    Warp& warp = cue.warp;
    warp.upper = rounded(warp.upper * height) / height;
    warp.step = std::round(warp.step * height) / height;
    warp.shift = rounded(warp.shift * height) / height;
    warp.roll = unlessSlight(warp.roll, trunkTurn);
    return cue;
}

}  // namespace cw::puppet
