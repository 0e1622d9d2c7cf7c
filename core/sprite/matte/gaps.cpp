#include "core/sprite/matte/gaps.h"

#include "core/sprite/matte/haze.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// px, roughly.
float rimOf(const Region& patch) {
    return 2 * float(std::ssize(patch.runs) + patch.box.width);
}

float sideOf(const Region& patch) {
    return std::sqrt(float(patch.area));
}

bool meet(const Region& one, const Region& other) {
    return std::ranges::any_of(one.runs, [&](const Run& run) {
        const auto inRow = std::ranges::equal_range(other.runs, run.y, {}, &Run::y);
        return std::ranges::any_of(
            inRow, [&](const Run& beside) { return beside.left < run.right && run.left < beside.right; });
    });
}

/// As the gap between two legs is.
bool isUpright(const Region& patch) {
    return patch.box.height > 2 * patch.box.width;
}

/// As a belt or a belly is.
bool isBand(const Region& patch) {
    constexpr int leastElongation = 6;
    return !isUpright(patch) &&
           leastElongation * patch.area < patch.box.width * patch.box.width + patch.box.height * patch.box.height;
}

/// Pixels beside a wall that is much fainter than the figure's outer edge. A gap is walled by that same edge.
cv::Mat1b besideFaintWalls(const Plate& plate, const cv::Mat1b& outside) {
    constexpr double faintestEdges = 0.15;  // share of the outer edge
    const cv::Mat1b strongestNear = grown(plate.distance, ringingReach);
    std::vector<uchar> edge;
    forEachSetPixel(grown(outside, 1) & ~outside & (strongestNear > hazeLimit(plate)),
                    [&](cv::Point at) { edge.push_back(strongestNear(at)); });
    // White backdrops are hazy in their gaps, and grey facets differ by very little.
    const int faintestWall = plate.kind == BackdropKind::Grey ? plate.noise : hazeLimit(plate);
    const int limit = std::max(2 * hazeLimit(plate), quantile(edge, faintestEdges) / 2);
    return grown((grown(plate.distance, 2) <= limit) & (plate.distance > faintestWall), 2) & (strongestNear <= limit);
}

}  // namespace

GapJudge::GapJudge(const Plate& plate, float figureHeight, const cv::Mat1b& outside, OpensNearby opensNearby)
    : m_plate(plate), m_figureHeight(figureHeight), m_shaded(besideFaintWalls(plate, outside)),
      m_opensNearby(std::move(opensNearby)), m_depth(depthIn(~outside, 255)) {
    if (plate.kind == BackdropKind::Grey)
        m_facets = regionsOf(shrunk((plate.smoothDistance <= hazeLimit(plate)) & ~outside, 1));
    cv::minMaxLoc(m_depth, nullptr, &m_greatestDepth);
    const std::vector<Region> shapes = regionsOf(~outside);
    if (shapes.empty()) return;
    const Region& body = *std::ranges::max_element(shapes, {}, &Region::area);
    m_solesRow = body.box.br().y;
    double moment = 0;
    for (const Run& run : body.runs) moment += (run.right - run.left) * (run.left + run.right) / 2.0;
    m_middleColumn = int(moment / body.area);
}

bool GapJudge::isGap(const Region& patch) const {
    constexpr float fieldError = 2;    // levels by which the fitted field may miss
    constexpr float rippleError = 22;  // levels, times rim over area: a narrow gap is all ripple from its walls
    const float miss = missOf(patch), ripple = rippleError * rimOf(patch) / float(patch.area);
    if (miss > fieldError + ripple) return false;

    if (isPartOfFacet(patch) || (m_plate.kind == BackdropKind::White && isFlatAndTinted(patch))) return false;

    constexpr float mostShadedRim = 0.4F;  // cloth has folds that fade into it, and a gap has only edges
    const float shadedRim = float(patch.overlap(m_shaded)) / rimOf(patch);
    bool isDoubtful = isOutlinedOnly(patch) || liesDeep(patch) || holdsMiddle(patch);
    if (m_plate.kind == BackdropKind::Grey) {
        // Art seldom hits one particular grey, except in a facet of metal, which has paler and darker ones beside it.
        constexpr float mostPlainRim = 0.2F, widestFacet = 0.07F;  // the latter of the figure's height
        constexpr int leastTellingArea = 40;                       // px
        const bool isExact = miss <= fieldError + ripple / 16 && patch.area >= leastTellingArea;
        const bool isWide = sideOf(patch) > widestFacet * m_figureHeight && !isBand(patch);
        if (isExact && (shadedRim < mostPlainRim || isWide)) return true;
        isDoubtful |= shadedRim > mostShadedRim;
    } else {
        constexpr float exactMatch = 1;  // levels; shaded cloth is never this close all over
        isDoubtful |= isDetail(patch) || (shadedRim > mostShadedRim && miss > exactMatch);
    }
    return !isDoubtful || opens(patch);
}

/// Levels from the backdrop.
float GapJudge::missOf(const Region& patch) const {
    Ycc sum;
    std::vector<float> lumas;
    patch.forEachPixel([&](cv::Point at) {
        const Ycc delta = m_plate.smoothDeltaAt(at);
        sum = sum + delta;
        lumas.push_back(m_plate.deltaAt(at).y);
    });
    const Ycc tint = sum.chroma() * (0.5F / float(patch.area));  // halved, since chroma bleeds in from the walls
    // Walls pull a gap away from white, so a patch that is whiter than the backdrop has no such excuse.
    constexpr float whiterCost = 4, overshoot = 2;  // the latter in levels
    const float luma = median(lumas);
    const float whiter = m_plate.kind == BackdropKind::White ? std::max(0.F, luma - overshoot) : 0;
    return Ycc{luma + whiterCost * whiter, tint.cr, tint.cb}.length();
}

/// Ringing or shading brings a sliver of a flat grey surface to the backdrop's very colour. A gap has no such
/// surroundings.
bool GapJudge::isPartOfFacet(const Region& patch) const {
    constexpr int leastTimesLarger = 2;
    // Of the figure's height. The gap under an arm is often a little shaded, and smaller than such a facet.
    constexpr float leastFacetSide = 0.055F, thickestSliver = 0.04F;
    if (2 * float(patch.area) / rimOf(patch) > thickestSliver * m_figureHeight) return false;
    return std::ranges::any_of(m_facets, [&](const Region& facet) {
        return facet.area > leastTimesLarger * patch.area && sideOf(facet) > leastFacetSide * m_figureHeight &&
               !(facet.box & patch.box).empty() && meet(patch, facet);
    });
}

/// Near a dark outline, cream and pale skin are within the ringing that white is forgiven. But ringing is never flat.
bool GapJudge::isFlatAndTinted(const Region& patch) const {
    constexpr size_t leastFlat = 8;  // px
    constexpr double nearestShare = 0.1;
    std::vector<uchar> flat;
    patch.forEachPixel([&](cv::Point at) {
        if (m_plate.slope(at) <= m_plate.smoothNoise) flat.push_back(m_plate.smoothDistance(at));
    });
    return flat.size() >= leastFlat && quantile(flat, nearestShare) > hazeLimit(m_plate);
}

/// Art is full of small pure white and black things: eyes, teeth, toe caps, strokes of ink, the glint on a blade.
bool GapJudge::isDetail(const Region& patch) const {
    // Of the figure's height. The slit between arm and body is taller.
    constexpr float widest = 0.05F, tallest = 0.085F, thickestLine = 0.015F;
    const auto height = float(patch.box.height), length = float(std::hypot(patch.box.width, patch.box.height));
    const bool isSmall = std::min(sideOf(patch), height) < widest * m_figureHeight && height < tallest * m_figureHeight;
    return isSmall || (!isUpright(patch) && float(patch.area) / length < thickestLine * m_figureHeight);
}

/// A sock has nothing but its outline between it and the outside.
bool GapJudge::isOutlinedOnly(const Region& patch) const {
    constexpr float thickestOutline = 0.014F;  // of the figure's height
    constexpr double mostOutlinedRim = 0.6;    // a bowstring makes half the rim of a true gap
    int outlined = 0;
    for (const Run& run : patch.runs)
        for (const int x : {run.left, run.right - 1})
            outlined += float(m_depth(run.y, x)) <= 2 + thickestOutline * m_figureHeight ? 1 : 0;
    return outlined > mostOutlinedRim * 2 * double(patch.runs.size());
}

/// A gap lies behind one limb; an open mouth lies deeper for its size.
bool GapJudge::liesDeep(const Region& patch) const {
    constexpr float mostDepth = 1.5F;      // times its side
    constexpr float thickestLimb = 0.15F;  // of the figure's height
    int nearest = 255;
    patch.forEachPixel([&](cv::Point at) { nearest = std::min<int>(nearest, m_depth(at)); });
    const float reach = isUpright(patch) ? thickestLimb * m_figureHeight : float(patch.box.height);
    return float(nearest) > std::max(mostDepth * sideOf(patch), reach);
}

/// Where a shirt is.
bool GapJudge::holdsMiddle(const Region& patch) const {
    constexpr double middleOfBody = 0.8;  // of the greatest depth
    constexpr float legs = 0.3F;          // of the figure's height; two legs and their gap are as thick as a body
    const int aboveSoles = m_solesRow - patch.box.y - patch.box.height / 2;
    if (float(aboveSoles) <= legs * m_figureHeight || !patch.box.contains({m_middleColumn, patch.box.y})) return false;
    int deepest = 0;
    patch.forEachPixel([&](cv::Point at) { deepest = std::max<int>(deepest, m_depth(at)); });
    return deepest >= middleOfBody * m_greatestDepth;
}

bool GapJudge::opens(const Region& patch) const {
    if (!m_opensNearby) return false;
    constexpr size_t probes = 24;
    const int wall = std::max(2, int(m_figureHeight / 50));  // px to the middle of a thin limb
    const bool canMoveAway = !holdsMiddle(patch);
    std::vector<cv::Point> inside, around;
    for (size_t index = 0; index < patch.runs.size(); index += 1 + patch.runs.size() / probes) {
        const Run& run = patch.runs[index];
        inside.emplace_back((run.left + run.right) / 2, run.y);
        if (!canMoveAway) continue;
        around.emplace_back(run.left - wall, run.y);
        around.emplace_back(run.right + wall, run.y);
    }
    return m_opensNearby(inside, around);
}

}  // namespace cw
