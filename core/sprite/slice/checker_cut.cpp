#include "core/sprite/slice/checker_cut.h"

#include "core/sprite/matte/edge.h"
#include "core/sprite/matte/shadow.h"
#include "core/sprite/matte/strands.h"
#include "core/sprite/slice/checker_veil.h"
#include "core/sprite/slice/planes.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// Judges the stretches of a sheet that have the checkerboard's colours.
class PaleJudge {
public:
    PaleJudge(const cv::Mat4b& sheet, const Checker& checker) : m_sheet(sheet), m_checker(checker) {
        constexpr int rippleShare = 10, rippleReach = 3;  // of a strong edge's strength; px
        const cv::Mat1b distance = checker.distanceOf(sheet);
        cv::Mat1b allowed = grown(distance, rippleReach) / rippleShare;
        allowed += checker.tolerance;
        pale = distance <= allowed;
        if (checker.isLight.empty()) return;
        cv::Mat4b miss = checker.painted({{}, sheet.size()});
        cv::absdiff(sheet, miss, miss);
        allowed -= checker.tolerance - std::max(checker.tolerance * 2 / 3, checker.contrast() * 2 / 5);
        m_misfit = pale & (strongestChannel(miss) > allowed);
    }

    /// Whether the squares show in it: both colours, each where it should be.
    [[nodiscard]] bool showsSquares(const Region& patch) const {
        constexpr double leastOfEach = 0.12, leastOfBoth = 0.6;
        const Count count = countIn(patch);
        const int rarer = std::min(count.light, count.dark);
        if (m_misfit.empty())
            return rarer >= leastOfEach * count.all && count.light + count.dark >= leastOfBoth * count.all;
        // White cloth fits half the squares by chance, and shaded cloth some of the others.
        const int square = m_checker.square * m_checker.square;
        return rarer >= std::min(leastOfEach * count.all, square / 8.0) && rarer > 1 &&
               count.misfit <= (patch.area > 16 * square ? 0.35 : 0.2) * count.all;
    }

    /// Whether a patch that lies within one square is a gap, and not an eye or a glint.
    [[nodiscard]] bool isSmallGap(const Region& patch, const cv::Mat1b& depth, int figureHeight) const {
        constexpr int leastTellingArea = 12;                   // px
        constexpr double leastLength = 0.06, mostDepth = 1.5;  // of the figure's height; of its own length
        const Count count = countIn(patch);
        if (5 * std::max(count.light, count.dark) < 3 * count.all || 5 * count.misfit > count.all) return false;
        const int length = std::max(patch.box.width, patch.box.height);
        int nearest = 255;
        patch.forEachPixel([&](cv::Point at) { nearest = std::min<int>(nearest, depth(at)); });
        // Art is full of white, but seldom hits one particular grey in just the place where the board has it.
        if (!m_misfit.empty() && count.dark > count.light && !m_checker.isFaint())
            return patch.area >= leastTellingArea && nearest < figureHeight / 6;
        return length >= leastLength * figureHeight && length < 2 * m_checker.square && nearest <= mostDepth * length;
    }

    /// The pale parts of the figures that no outline parts from `bare`. They show on every other square, and are
    /// bridged over the rest.
    [[nodiscard]] cv::Mat1b unoutlinedIn(const cv::Mat1b& bare) const {
        cv::Mat1b parts(bare.size(), 0);
        if (m_misfit.empty() || m_checker.isFaint()) return parts;
        const int reach = m_checker.square * 3 / 5 + 1, edge = 1 + m_checker.square / 10;
        // Squares that are a little out of line misfit in thin strips.
        const cv::Mat1b sure = opened(m_misfit & bare, edge), besideInk = grown(~pale, 2 + 2 * edge);
        for (const Region& group : regionsOf(grown(sure, reach))) {
            const cv::Rect area = padded(group.box, 2 * reach) & cv::Rect({}, bare.size());
            const cv::Mat1b near = maskOf(group, area);
            // A flaw in the board touches no figure.
            if (cv::countNonZero(sure(area) & near & besideInk(area)) == 0) continue;
            parts(area) |= shrunk(grown(sure(area) | ~bare(area), reach), reach) & near;
        }
        return parts;
    }

    cv::Mat1b pale;

private:
    struct Count {
        int all = 0, light = 0, dark = 0, misfit = 0;
    };

    [[nodiscard]] Count countIn(const Region& patch) const {
        const int exact = std::min(m_checker.tolerance, std::max(5, m_checker.contrast() / 3));
        Count count;
        const auto add = [&](cv::Point at) {
            const bool fits = m_misfit.empty() || !m_misfit(at);
            ++count.all;
            count.misfit += fits ? 0 : 1;
            const bool mayBeLight = m_misfit.empty() || m_checker.isLight(at);
            const bool mayBeDark = m_misfit.empty() || !m_checker.isLight(at);
            count.light += mayBeLight && levelsApart(m_sheet(at), m_checker.light) <= exact ? 1 : 0;
            count.dark += mayBeDark && levelsApart(m_sheet(at), m_checker.dark) <= exact ? 1 : 0;
        };
        // Its rim is mixed with the walls.
        const cv::Rect area = padded(patch.box, 1);
        forEachSetPixel(shrunk(maskOf(patch, area), 1), [&](cv::Point at) { add(at + area.tl()); });
        if (count.all == 0) patch.forEachPixel(add);
        return count;
    }

    const cv::Mat4b& m_sheet;
    const Checker& m_checker;
    cv::Mat1b m_misfit;  // pale, but not as the board is there; empty if that is not known
};

/// Grey that lets the squares through at the feet is a shadow, and so is whatever grey beside it is no darker.
void addShadow(const Plate& plate, const cv::Mat1b& unshaded, const cv::Mat1b& veiled, const cv::Rect& ground,
               cv::Mat1b& bare) {
    constexpr float mostChroma = 12, toneSlack = 0.12F;  // levels; share of the board's luma
    constexpr int rim = 8;                               // px
    cv::Mat1f tone(ground.size(), 0.F);
    std::vector<float> sureTones;
    forEachSetPixel(~bare(ground), [&](cv::Point inGround) {
        const cv::Point at = inGround + ground.tl();
        const bool isLighter = plate.colour[0](at) > unshaded(at) + plate.noise;
        if (isLighter || plate.deltaAt(at).chroma().length() > mostChroma) return;
        tone(inGround) = float(plate.colour[0](at)) / std::max(1.F, float(unshaded(at)));
        if (veiled(at)) sureTones.push_back(tone(inGround));
    });
    if (sureTones.empty()) return;
    const cv::Mat1b sure = veiled(ground) & (tone > 0);
    bare(ground) |=
        sure | grownWithin(sure, bare(ground) | (tone > std::max(toneSlack, median(sureTones) - toneSlack)), rim);
}

}  // namespace

cv::Mat1b bareChecker(const cv::Mat4b& sheet, const Checker& checker) {
    const PaleJudge judge(sheet, checker);
    cv::Mat1b bare(sheet.size(), 0);
    std::vector<Region> doubtful;
    // Only wide stretches are judged, so that the board cannot seep in by a break in an outline.
    for (Region& patch : regionsOf(opened(judge.pale, 1)))
        if (judge.showsSquares(patch) ||
            (patch.touchesBorderOf(sheet.size()) && patch.box.area() > int(sheet.total()) / 8))
            patch.paint(bare, 255);
        else
            doubtful.push_back(std::move(patch));
    const cv::Mat1b unoutlined = judge.unoutlinedIn(bare), depth = depthIn(~bare, 255);
    const std::vector<Region> figures = regionsOf(~bare);
    const int height = figures.empty() ? 0 : std::ranges::max_element(figures, {}, &Region::area)->box.height;
    for (const Region& patch : doubtful)
        if (judge.isSmallGap(patch, depth, height)) patch.paint(bare, 255);
    bare &= ~unoutlined;
    bare |= grownWithin(bare, judge.pale & ~unoutlined, 2);

    constexpr int faintestInk = 4;  // times the tolerance; an island that is fainter is a blotch
    for (const Region& island : regionsOf(~bare, Joins::SidesAndCorners)) {
        if (island.box.height > height / 4) continue;
        double strongest = 0;
        cv::minMaxLoc(checker.distanceOf(sheet(island.box)), nullptr, &strongest);
        if (strongest < faintestInk * checker.tolerance) island.paint(bare, 255);
    }
    return bare;
}

void cutFromChecker(const Checker& checker, const cv::Rect& area, const cv::Rect& body, cv::Mat1b bare,
                    cv::Mat4b& pixels) {
    const cv::Mat4b board = checker.painted(area), veils = veilsOver(checker, area, pixels, bare, body);
    board.copyTo(pixels, bare);
    Backdrop field{area};
    field.terms[0] = Ycc::fromBgr(checker.middle());
    Plate plate(pixels, area, field);
    plate.backdrop = Plate(board, area, field).colour;
    plate.noise = checker.tolerance;
    plate.smoothNoise = checker.tolerance;
    plate.remeasure({{}, area.size()});

    const cv::Mat1b unshaded = plate.backdrop[0].clone();
    absorbShadow(plate, body, hardShadowTone(plate, body));
    bare |= (plate.backdrop[0] < unshaded) & (plate.distance <= 2 * plate.noise);

    const cv::Mat1b veiled = alphaOf(veils) > 0;
    addShadow(plate, unshaded, veiled, shadowZone(body, {{}, area.size()}), bare);
    pixels.setTo(0, bare);
    unmixEdges(plate, bare, pixels);
    unmixStrands(plate, bare, float(body.height), pixels);
    veils.copyTo(pixels, veiled & ~bare);

    pixels.setTo(0, alphaOf(pixels) == 0);
}

}  // namespace cw
