#include "core/sprite/matte/gaps.h"

#include "core/sprite/statistics.h"

namespace cw {

namespace {

/// px, roughly.
float rimOf(const Region& patch) {
    return 2 * float(std::ssize(patch.runs) + patch.box.width);
}

}  // namespace

GapJudge::GapJudge(const Plate& plate, float figureHeight, const cv::Mat1b& outside, cv::Mat1b shaded,
                   OpensNearby opensNearby)
    : m_plate(plate), m_figureHeight(figureHeight), m_shaded(std::move(shaded)), m_opensNearby(std::move(opensNearby)),
      m_depth(depthIn(~outside, 255)) {
    cv::minMaxLoc(m_depth, nullptr, &m_greatestDepth);
    const std::vector<Region> shapes = regionsOf(~outside);
    if (!shapes.empty()) m_solesRow = std::ranges::max_element(shapes, {}, &Region::area)->box.br().y;
}

bool GapJudge::isGap(const Region& patch) const {
    constexpr float fieldError = 2;       // levels by which the fitted field may miss
    constexpr float rippleError = 22;     // levels, times rim over area: a narrow gap is all ripple from its walls
    constexpr int leastTellingArea = 80;  // px
    const float miss = missOf(patch);
    if (miss > fieldError + rippleError * rimOf(patch) / float(patch.area)) return false;
    // Art is full of pure white and black, but seldom hits one particular grey.
    if (m_plate.kind == BackdropKind::Grey && miss <= fieldError && patch.area >= leastTellingArea) return true;
    return !looksLikeBody(patch) || opens(patch);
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
    return Ycc{median(lumas), tint.cr, tint.cb}.length();
}

bool GapJudge::looksLikeBody(const Region& patch) const {
    constexpr float mostGapDepth = 1.5F;       // times the root of the area; a gap lies behind one limb
    constexpr float mostShadedRim = 0.5F;      // cloth has folds that fade into it, and a gap has only edges
    constexpr float largestDetail = 0.05F;     // of the figure's height: the side of an eye, a tooth or a toe cap
    constexpr float tallestDetail = 0.085F;    // likewise; the slit between arm and body is taller
    constexpr float thickestOutline = 0.014F;  // of the figure's height
    constexpr double mostOutlinedRim = 0.6;    // a sock has only its outline all round; a bowstring makes half a rim
    int outlined = 0;
    for (const Run& run : patch.runs)
        for (const int x : {run.left, run.right - 1})
            outlined += float(m_depth(run.y, x)) <= 2 + thickestOutline * m_figureHeight ? 1 : 0;
    int nearest = 255;
    patch.forEachPixel([&](cv::Point at) { nearest = std::min<int>(nearest, m_depth(at)); });
    const float side = std::sqrt(float(patch.area));
    const bool isInkOrWhite = m_plate.kind != BackdropKind::Grey;
    const bool isDetail =
        side < largestDetail * m_figureHeight && float(patch.box.height) < tallestDetail * m_figureHeight;
    return (isInkOrWhite && isDetail) || outlined > mostOutlinedRim * 2 * double(patch.runs.size()) ||
           float(nearest) > std::max(mostGapDepth * side, float(patch.box.height)) || holdsMiddle(patch) ||
           float(patch.overlap(m_shaded)) > mostShadedRim * rimOf(patch);
}

/// Where a shirt is.
bool GapJudge::holdsMiddle(const Region& patch) const {
    constexpr double middleOfBody = 0.8;  // of the greatest depth
    int deepest = 0;
    patch.forEachPixel([&](cv::Point at) { deepest = std::max<int>(deepest, m_depth(at)); });
    constexpr float legs = 0.3F;  // of the figure's height; two legs and the gap between are as thick as a body
    const int middleRow = patch.box.y + patch.box.height / 2;
    return deepest >= middleOfBody * m_greatestDepth && float(m_solesRow - middleRow) > legs * m_figureHeight;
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
