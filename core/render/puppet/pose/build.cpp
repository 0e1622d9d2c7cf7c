#include "core/render/puppet/pose/build.h"

#include <vector>

namespace cw::puppet {
namespace {

using enum PuppetPart;

/// The part map at a coarser step, which is enough to measure by.
class Survey {
public:
    Survey(const PartMap& map, QPointF pivot, float height)
        : m_map(map), m_pivot(pointOf(pivot)), m_step(std::max(1, int(height / 160))) {
        for (int y = m_step / 2; y < map.parts.height(); y += m_step)
            for (int x = m_step / 2; x < map.parts.width(); x += m_step)
                if (const PuppetPart part = map.at(x, y); part != Nothing)
                    m_points[size_t(part)].push_back(Point(float(x) + 0.5F, float(y) + 0.5F) - m_pivot);
    }

    [[nodiscard]] float step() const { return float(m_step); }
    [[nodiscard]] const std::vector<Point>& of(PuppetPart part) const { return m_points[size_t(part)]; }
    [[nodiscard]] PuppetPart at(Point point) const {
        const QPoint place(int(std::floor((point + m_pivot).real())), int(std::floor((point + m_pivot).imag())));
        return m_map.parts.rect().contains(place) ? m_map.at(place.x(), place.y()) : Nothing;
    }

private:
    const PartMap& m_map;
    Point m_pivot;
    int m_step;
    std::array<std::vector<Point>, size_t(Loose) + 1> m_points;
};

std::array<float, 2> clearancesOf(const Survey& survey, const Member& arm, float area, float outward, float height) {
    // An arm of one stroke would be lost in the body's outline, so it stays further out.
    constexpr float strokeRadius = 0.018F, strokeGap = 0.05F;  // heights
    const float radius = area / (2.4F * arm.length());
    const bool isStroke = radius < strokeRadius * height;
    const int most = isStroke ? 64 : 50, leastUpper = isStroke ? 30 : 14, leastLower = isStroke ? 22 : 8;  // degrees
    const Point inward = -outward * (isStroke ? strokeGap * height : radius);
    const auto wayAt = [&](int degrees) { return turnBy(halfTurn / 2 - outward * float(degrees) * degree); };
    const auto clear = [&](Point from, float length, int degrees) {
        const auto touches = [&](float share) {
            const PuppetPart part = survey.at(from + wayAt(degrees) * (share * length) + inward * share);
            return part == Body || part == Head || part == Skirt || part == LeftLeg || part == RightLeg;
        };
        while (degrees < most && (touches(0.8F) || touches(1))) degrees += 2;
        return degrees;
    };
    const int upper = clear(arm.root, arm.upperLength(), leastUpper);
    const int lower = clear(arm.root + wayAt(upper) * arm.upperLength(), 1.3F * arm.lowerLength(), leastLower);
    return {float(upper) * degree, float(lower) * degree};
}

bool isWielded(const Survey& survey, const std::vector<Point>& prop, Point wrist) {
    constexpr float oneSided = 0.7F, thin = 0.25F;
    Point sum;
    float squares = 0, reach = 0;
    for (const Point point : prop) {
        sum += point - wrist;
        squares += along(point - wrist, point - wrist);
        reach = std::max(reach, lengthOf(point - wrist));
    }
    const auto count = float(prop.size());
    return lengthOf(sum) > oneSided * std::sqrt(squares * count) &&
           count * survey.step() * survey.step() < thin * reach * reach;
}

/// The shoulder, where every arm is joined on, does not count.
float contactOf(const Survey& survey, int side, const Member& arm) {
    const std::array own{sided(LeftArm, side), sided(LeftProp, side)};
    float rim = 0, touching = 0;
    for (const PuppetPart part : own)
        for (const Point point : survey.of(part)) {
            if (lengthOf(point - arm.root) < 0.6F * arm.upperLength()) continue;
            for (const Point way : {Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)}) {
                const PuppetPart next = survey.at(point + way * survey.step());
                if (next == own[0] || next == own[1]) continue;
                ++rim;
                if (next != Nothing) ++touching;
            }
        }
    return touching / std::max(rim, 1.F);
}

Build::Foot footOf(const Survey& survey, const std::vector<Point>& leg, Point ankle) {
    Build::Foot foot;
    for (const Point point : leg) foot.depth = std::max(foot.depth, (point - ankle).imag() + survey.step() / 2);
    for (const Point point : leg)
        if (const Point way = point - ankle; way.imag() > foot.depth / 2 - survey.step()) {
            foot.left = std::min(foot.left, way.real());
            foot.right = std::max(foot.right, way.real());
        }
    return foot;
}

float neckWidthOf(const Survey& survey) {
    float left = 0, right = -1;
    for (const Point point : survey.of(Head))
        if (survey.at(point + Point(0, survey.step())) == Body) {
            if (right < left) left = right = point.real();
            left = std::min(left, point.real());
            right = std::max(right, point.real());
        }
    return std::max(0.F, right - left);
}

}  // namespace

bool Build::prefersArm(int side) const {
    const auto fitness = [&](int own) {
        const Arm& arm = arms[own];
        return std::tuple(arm.isFree && own != hiddenArm, arm.wields, facing == (own == 0 ? -1 : 1));
    };
    return fitness(side) > fitness(1 - side);
}

Attitude Build::understudied() const {
    Attitude attitude = drawn;
    if (hiddenArm >= 0) attitude.arms[hiddenArm] = drawn.arms[1 - hiddenArm];
    if (hiddenLeg < 0) return attitude;
    const Member& shown = drawn.legs[1 - hiddenLeg];
    attitude.legs[hiddenLeg] = shown.shifted(std::round((drawn.legs[hiddenLeg].end - shown.end).real()));
    return attitude;
}

Build buildOf(const PuppetRecipe& recipe, const PartMap& map, QPointF pivot, float height, float pixel) {
    constexpr float leastShown = 0.5F;  // of the other leg's area
    const Survey survey(map, pivot, height);
    Build build{.drawn = attitudeOf(recipe.markers, pivot, height), .height = height, .pixel = pixel};
    if (recipe.view != PuppetRecipe::View::Front)
        build.facing = recipe.view == PuppetRecipe::View::FacingRight ? 1 : -1;
    for (int part = int(Body); part <= int(Loose); ++part)
        for (const Point point : survey.of(PuppetPart(part)))
            build.halfWidth = std::max(build.halfWidth, std::abs(point.real()));
    build.neckWidth = neckWidthOf(survey);

    const int behind = build.facing > 0 ? 0 : 1;
    const std::array areas{float(survey.of(LeftLeg).size()), float(survey.of(RightLeg).size())};
    build.areLegsFree = recipe.areLegsFree && areas[0] + areas[1] > 0;
    for (int side = 0; side < 2; ++side) {
        const Member& arm = build.drawn.arms[side];
        const float area = float(survey.of(sided(LeftArm, side)).size()) * survey.step() * survey.step();
        build.arms[side] = {(side == 0 ? recipe.isLeftArmFree : recipe.isRightArmFree) && area > 0,
                            !survey.of(sided(LeftProp, side)).empty(),
                            isWielded(survey, survey.of(sided(LeftProp, side)), arm.end), contactOf(survey, side, arm),
                            clearancesOf(survey, arm, area, arm.end.real() < build.drawn.neck.real() ? -1 : 1, height)};
        const Point ankle = build.drawn.legs[side].end;
        build.feet[side] = build.areLegsFree && areas[side] > 0 ? footOf(survey, survey.of(sided(LeftLeg, side)), ankle)
                                                                : Build::Foot{std::max(0.F, -ankle.imag())};
        const bool isCovered = areas[side] == 0 || (side == behind && areas[side] < leastShown * areas[1 - side]);
        if (build.areLegsFree && build.facing != 0 && isCovered) build.hiddenLeg = side;
    }
    if (build.hiddenLeg < 0) return build;
    build.feet[build.hiddenLeg] = build.feet[1 - build.hiddenLeg];
    // Only in a true profile is the far arm sure to be out of sight, and not drawn as part of the body.
    if (areas[behind] == 0 && !build.arms[behind].isFree && build.arms[1 - behind].isFree &&
        !build.arms[1 - behind].holds) {
        build.hiddenArm = behind;
        build.arms[behind].isFree = true;
    }
    return build;
}

}  // namespace cw::puppet
