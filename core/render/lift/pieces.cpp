#include "core/render/lift/pieces.h"

#include "core/render/lift/cushion.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::lifting {
namespace {

using Part = PuppetPart;

cv::Mat1b maskOf(const Drawn& drawn, Part part) {
    return drawn.parts == int(part);
}

cv::Mat1b withProp(const Drawn& drawn, Part limb) {
    if (isLeg(limb)) return maskOf(drawn, limb);
    return maskOf(drawn, limb) | maskOf(drawn, limb == Part::LeftArm ? Part::LeftProp : Part::RightProp);
}

/// With the gaps filled that a disc of `radius` px does not fit into.
cv::Mat1b bridged(const cv::Mat1b& mask, float radius) {
    constexpr int step = 4;  // px; what is filled lies hidden, so it may be rough
    const int margin = int(radius / step) + 2;
    cv::Mat1b small, result;
    cv::resize(mask, small, {mask.cols / step + 1, mask.rows / step + 1}, 0, 0, cv::INTER_AREA);
    cv::copyMakeBorder(small, small, margin, margin, margin, margin, cv::BORDER_CONSTANT);
    cv::Mat1f depth = depthOf(depthOf(small < 128) <= radius / step);
    cv::resize(depth(padded({{}, depth.size()}, -margin)), depth, mask.size());
    return mask | (depth > radius / step + 0.5F);
}

float radiusOf(const Drawn& drawn, Part limb) {
    constexpr int samples = 12;
    constexpr float slimmest = 0.004F;  // of the height
    constexpr int leeway = 21;          // px; a bone may run beside the middle of its limb
    cv::Mat1f depth;
    cv::dilate(depthOf(maskOf(drawn, limb)), depth, cv::Mat1b::ones(leeway, leeway));
    const QStringList joints = jointsOf(limb);
    std::vector<float> depths;
    for (int bone = 0; bone < 2; ++bone)
        for (int sample = 0; sample < samples; ++sample) {
            const cv::Point2f from = drawn.at(joints[bone]), to = drawn.at(joints[bone + 1]);
            depths.push_back(valueAt(depth, from + (to - from) * (float(sample) / samples)));
        }
    return std::max(quantile(depths, 0.6), slimmest * drawn.height);
}

/// The limb's bones, that thick.
cv::Mat1b capsuleOf(const Drawn& drawn, Part limb, float radius) {
    cv::Mat1b capsule = cv::Mat1b::zeros(drawn.mask.size());
    const QStringList joints = jointsOf(limb);
    for (int bone = 0; bone < 2; ++bone)
        cv::line(capsule, drawn.at(joints[bone]), drawn.at(joints[bone + 1]), 255, std::max(1, int(2 * radius)));
    return capsule & drawn.mask;
}

/// Whether it meets the rest anywhere but at its root.
bool liesAgainst(const Drawn& drawn, Part limb, const cv::Mat1b& rest) {
    constexpr float rootShare = 0.6F, graze = 0.02F;  // of the upper bone, and of the height
    const QStringList joints = jointsOf(limb);
    cv::Mat1b own = withProp(drawn, limb), contact = grown(own, 1) & rest & ~own;
    // A skirt or a tunic may meet a leg anywhere, and should follow it.
    if (isLeg(limb)) contact &= maskOf(drawn, limb == Part::LeftLeg ? Part::RightLeg : Part::LeftLeg);
    const cv::Point2f root = drawn.at(joints[0]);
    cv::circle(contact, root, int(rootShare * cv::norm(drawn.at(joints[1]) - root) + radiusOf(drawn, limb)), 0,
               cv::FILLED);
    return float(cv::countNonZero(contact)) > graze * drawn.height;
}

Piece limbPiece(const Drawn& drawn, Part limb) {
    const cv::Mat1b own = withProp(drawn, limb);
    const float radius = radiusOf(drawn, limb);
    return {limb, own | capsuleOf(drawn, limb, radius), own, drawn.picture, radius};
}

/// From the side, what is hidden of the far limb is like the near one.
Piece twinOf(const Drawn& drawn, const Piece& near, Part limb) {
    const QStringList from = jointsOf(near.part), to = jointsOf(limb);
    const auto angleOf = [&](const QStringList& joints) {
        const cv::Point2f way = drawn.at(joints[2]) - drawn.at(joints[0]);
        return cv::fastAtan2(way.y, way.x);
    };
    cv::Mat1d move = cv::getRotationMatrix2D(drawn.at(from[0]), angleOf(from) - angleOf(to), 1);
    move(0, 2) += (drawn.at(to[0]) - drawn.at(from[0])).x;
    move(1, 2) += (drawn.at(to[0]) - drawn.at(from[0])).y;
    const auto moved = [&](const cv::Mat& plane) {
        cv::Mat result;
        cv::warpAffine(plane, result, move, plane.size(), cv::INTER_NEAREST);
        return result;
    };
    const cv::Mat1b own = withProp(drawn, limb), borrowed = moved(maskOf(drawn, near.part)) & drawn.mask;
    cv::Mat4b picture = moved(drawn.picture);
    drawn.picture.copyTo(picture, own);
    return {limb, own | borrowed | capsuleOf(drawn, limb, near.radius), own | borrowed, picture, near.radius};
}

void addPairFromSide(const Drawn& drawn, Part left, Part right, std::vector<Piece>& pieces) {
    const int leftArea = cv::countNonZero(maskOf(drawn, left)), rightArea = cv::countNonZero(maskOf(drawn, right));
    if (leftArea + rightArea == 0) return;
    const Piece near = limbPiece(drawn, leftArea > rightArea ? left : right);
    pieces.insert(pieces.end(), {near, twinOf(drawn, near, leftArea > rightArea ? right : left)});
}

/// A scrap of the trunk that only a limb holds would be left in mid-air when the limb moves.
void giveCrumbsAway(const Drawn& drawn, cv::Mat1b& trunk, std::vector<Piece>& pieces) {
    constexpr float largest = 0.05F;  // of the height, squared
    for (const Region& crumb : regionsOf(trunk, Joins::SidesAndCorners)) {
        if (float(crumb.area) > std::pow(largest * drawn.height, 2.0F)) continue;
        const cv::Rect around = padded(crumb.box, 1);
        const cv::Mat1b near = grown(crumb.maskOf(around), 1);
        const auto holder = std::find_if(pieces.begin() + 1, pieces.end(), [&](const Piece& piece) {
            return cv::countNonZero(near & piece.seen(around)) > 0;
        });
        if (holder == pieces.end()) continue;
        crumb.paint(holder->mask, 255);
        crumb.paint(trunk, 0);
    }
}

/// A sword that is a surface of its own is rigged as one rigid thing.
void setPropsApart(const Drawn& drawn, std::vector<Piece>& pieces) {
    for (size_t index = pieces.size(); index-- > 1;) {
        Piece& arm = pieces[index];
        if (arm.part != Part::LeftArm && arm.part != Part::RightArm) continue;
        const Part part = arm.part == Part::LeftArm ? Part::LeftProp : Part::RightProp;
        const cv::Mat1b prop = maskOf(drawn, part);
        if (cv::countNonZero(prop) == 0) continue;
        const cv::Mat1b held = (bridged(prop, 2 * arm.radius) | grown(prop, int(arm.radius / 2))) & arm.mask;
        arm.mask = arm.mask & ~prop;
        arm.seen = arm.seen & ~prop;
        pieces.push_back({part, held, prop, drawn.picture});
    }
}

/// What hangs from the trunk down behind the legs, and would web them if it were in one with them.
cv::Mat1b capeOf(const Drawn& drawn) {
    constexpr float graze = 0.04F, shortest = 0.2F;  // of the height
    const cv::Mat1b legs = grown(maskOf(drawn, Part::LeftLeg) | maskOf(drawn, Part::RightLeg), 1);
    const cv::Mat1b loose = maskOf(drawn, Part::Loose);
    cv::Mat1b cape = cv::Mat1b::zeros(loose.size());
    bool meetsLegs = false;
    for (const Region& region : regionsOf(loose)) {
        const bool spansHips =
            float(region.box.y)<drawn.at("pelvis").y&& float(region.box.br().y)> drawn.at("pelvis").y;
        if (!spansHips || float(region.box.height) < shortest * drawn.height) continue;
        region.paint(cape, 255);
        meetsLegs = meetsLegs || float(region.overlap(legs)) > graze * drawn.height;
    }
    return meetsLegs ? cape : cv::Mat1b(cv::Mat1b::zeros(loose.size()));
}

}  // namespace

cv::Point2f Drawn::at(const QString& marker) const {
    const QVector3D place = recipe.markers.value(marker);
    return {place.x(), place.y()};
}

bool isLeg(PuppetPart part) {
    return part == Part::LeftLeg || part == Part::RightLeg;
}

PuppetPart holderOf(PuppetPart prop) {
    return prop == Part::LeftProp ? Part::LeftArm : (prop == Part::RightProp ? Part::RightArm : Part::Nothing);
}

float sideOf(PuppetPart limb) {
    return limb == Part::LeftArm || limb == Part::LeftLeg ? 1 : -1;
}

QStringList jointsOf(PuppetPart limb) {
    const QString side = sideOf(limb) > 0 ? "left_" : "right_";
    if (isLeg(limb)) return {side + "hip", side + "knee", side + "ankle"};
    if (limb == Part::LeftArm || limb == Part::RightArm) return {side + "shoulder", side + "elbow", side + "wrist"};
    return {};
}

void trimLimbs(Drawn& drawn) {
    constexpr float widest = 2.6F, endShare = 0.9F;  // of its radius; of the lower bone, for a hand or a foot
    for (const Part limb : {Part::LeftLeg, Part::RightLeg, Part::LeftArm, Part::RightArm}) {
        const cv::Mat1b own = maskOf(drawn, limb);
        if (cv::countNonZero(own) == 0) continue;
        const QStringList joints = jointsOf(limb);
        const float radius = radiusOf(drawn, limb);
        const cv::Mat1b bones = capsuleOf(drawn, limb, radius), air = grown(~drawn.mask, 1);
        cv::Mat1b near = capsuleOf(drawn, limb, widest * radius);
        cv::circle(near, drawn.at(joints[2]), int(endShare * cv::norm(drawn.at(joints[2]) - drawn.at(joints[1]))), 255,
                   cv::FILLED);
        if (isLeg(limb)) near.rowRange(std::clamp(int(drawn.at(joints[1]).y), 0, near.rows), near.rows) = 255;
        const cv::Mat1b whole = withProp(drawn, limb);
        near |= whole & ~own;
        for (const Region& region : regionsOf(whole, Joins::SidesAndCorners))
            if (region.overlap(bones) == 0) region.paint(near, 0);
        // What hangs on the limb alone, as a toe or a spark does, must go with it.
        const cv::Mat1b rest = grown(drawn.mask & ~whole, 1);
        for (const Region& region : regionsOf(whole & ~near, Joins::SidesAndCorners))
            if (region.overlap(rest) > region.overlap(air) / 2) region.paint(drawn.parts, uchar(Part::Body));
    }
}

std::vector<Piece> piecesOf(const Drawn& drawn) {
    constexpr float capeBridge = 0.5F, trunkBridge = 0.1F;  // of the height
    std::vector<Piece> pieces(1);
    cv::Mat1b trunk = drawn.mask.clone();
    if (drawn.isFromSide()) {
        addPairFromSide(drawn, Part::LeftLeg, Part::RightLeg, pieces);
        addPairFromSide(drawn, Part::LeftArm, Part::RightArm, pieces);
    } else {
        if (const cv::Mat1b cape = capeOf(drawn); cv::countNonZero(cape) > 0) {
            pieces.push_back({Part::Loose, bridged(cape, capeBridge * drawn.height) & drawn.mask, cape, drawn.picture});
            trunk &= ~cape;
        }
        for (const Part limb : {Part::LeftLeg, Part::RightLeg, Part::LeftArm, Part::RightArm})
            if (liesAgainst(drawn, limb, trunk)) pieces.push_back(limbPiece(drawn, limb));
    }
    cv::Mat1b arms = cv::Mat1b::zeros(trunk.size());
    for (const Piece& piece : pieces) {
        if (jointsOf(piece.part).isEmpty()) continue;
        trunk &= ~withProp(drawn, piece.part);
        if (!isLeg(piece.part)) arms |= withProp(drawn, piece.part);
    }
    giveCrumbsAway(drawn, trunk, pieces);
    pieces.front() = {Part::Body, trunk | (bridged(trunk, trunkBridge * drawn.height) & arms), trunk, drawn.picture};
    // From the side an arm may hide the middle of a leg.
    for (Piece& piece : pieces)
        if (isLeg(piece.part)) piece.mask = piece.mask | (bridged(piece.mask, 2 * piece.radius) & arms);
    setPropsApart(drawn, pieces);
    return pieces;
}

cv::Mat1f plumpnessOf(const Drawn& drawn, const Piece& piece) {
    // A disc swells to 0.7 of a ball, so a head needs more than a limb. A chest is wider than it is deep.
    constexpr float head = 1.3F, flat = 0.55F, cloth = 0.16F, chestFromFront = 0.85F, chestFromSide = 1.3F;
    constexpr double deepest = 0.14;  // of the height, from the middle: a wide cloak or skirt is no barrel
    constexpr int blending = 21;      // px
    if (piece.part == Part::Loose) return {drawn.mask.size(), cloth};
    cv::Mat1f plumpness(drawn.mask.size(), 1);
    if (piece.part == Part::Body && cv::countNonZero(maskOf(drawn, Part::Head)) > 0) {
        const cv::Mat1b trunk = maskOf(drawn, Part::Body) | maskOf(drawn, Part::Skirt) | maskOf(drawn, Part::Loose) |
                                (piece.mask & ~piece.seen);
        double widest = 0;
        cv::minMaxIdx(depthOf(piece.mask), nullptr, &widest, nullptr, nullptr, trunk);
        const double usual = drawn.isFromSide() ? chestFromSide : chestFromFront;
        plumpness.setTo(std::min(usual, deepest * drawn.height / std::max(widest, 1.0)), trunk);
        plumpness.setTo(head, maskOf(drawn, Part::Head));
    }
    plumpness.setTo(flat, (maskOf(drawn, Part::LeftProp) | maskOf(drawn, Part::RightProp)) & piece.seen);
    cv::blur(plumpness, plumpness, {blending, blending});
    return plumpness;
}

}  // namespace cw::lifting
