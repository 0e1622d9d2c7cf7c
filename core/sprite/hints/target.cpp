#include "core/sprite/hints/target.h"

#include "core/sprite/hints/hint_path.h"
#include "core/sprite/matte/haze.h"

#include <optional>

namespace cw {
namespace {

constexpr int shadingTolerance = 26;  // levels; light and shade on one cloth stay within this
constexpr int blotchTolerance = 6;    // levels above noise by which trapped backdrop is off its colour

/// Reads a hint on its own frame. Points and regions are in the close-up's coordinates.
class HintReader {
public:
    HintReader(const Hint& hint, const HintPath& path, const SurveyedFrame& seen, const cv::Rect& box)
        : m_keeps(hint.kind == Hint::Kind::Keep), m_isKeyed(seen.scene.kind == Scene::Kind::Keyed), m_path(path),
          m_closeup(seen, box), m_plate(m_closeup.plate()), m_origin(m_closeup.box().tl()),
          m_body(seen.scene.body - m_origin), m_figureSize(float(std::max(m_body.width, m_body.height))) {}

    [[nodiscard]] std::vector<HintTarget> click() const {
        constexpr float widestOpening = 0.12F;  // of the figure; a shirt with no outline at all, between head and legs
        const cv::Point at = m_path.pixels().front() - m_origin;
        std::optional<Patches> found = patchesLike(at, widestOpening);
        if (!found) return {};
        const Region patch = *nearestTo(at, found->regions);
        return {finished(*found, {patch})};
    }

    [[nodiscard]] std::vector<HintTarget> stroke() const {
        constexpr size_t mostColours = 4, mostSamples = 300;
        constexpr float widestOpening = 0.02F;  // of the figure; a break in an outline
        constexpr double leastRun = 0.5;        // of a patch's side; less is a slip of the hand
        const size_t step = 1 + m_path.pixels().size() / mostSamples;
        cv::Mat1b middle(m_plate.size(), 0), rest = m_path.cover(m_closeup.box());
        std::vector<cv::Point> samples;
        std::vector<Ycc> colours;
        for (size_t index = 0; index < m_path.pixels().size(); ++index) {
            const cv::Point at = m_path.pixels()[index] - m_origin;
            middle(at) = 255;
            if (index % step > 0) continue;
            samples.push_back(at);
            colours.push_back(colourAt(m_plate.smooth, at));
        }
        std::vector<HintTarget> targets;
        for (const Ycc colour : mainColours(colours, shadingTolerance / 2.F, mostColours)) {
            const auto missOf = [&](cv::Point at) {
                return (colourAt(m_plate.smooth, at) - colour).length() + float(m_plate.slope(at)) +
                       (rest(at) ? 0 : 255.F);
            };
            const cv::Point seed = std::ranges::min(samples, {}, missOf);
            std::optional<Patches> found = rest(seed) ? patchesLike(seed, widestOpening, false) : std::nullopt;
            if (!found) continue;
            std::erase_if(found->regions, [&](const Region& patch) {
                return patch.overlap(middle) < leastRun * std::sqrt(patch.area);
            });
            if (found->regions.empty()) continue;
            targets.push_back(finished(*found, found->regions));
            targets.back().ruling.region.paintWithin(m_closeup.box(), rest, 0);
        }
        if (const std::optional<HintTarget> target = covered(rest)) targets.push_back(*target);
        return targets;
    }

private:
    /// All patches of one colour, none of which is open backdrop.
    struct Patches {
        HintTarget target;
        cv::Mat1b like;
        std::vector<Region> regions;
    };

    [[nodiscard]] HintTarget blank(Ruling::Kind kind, const Likeness& likeness) const {
        return {.ruling = {kind, {}}, .likeness = likeness, .figureSize = m_figureSize};
    }

    [[nodiscard]] Likeness backdropLikeness() const {
        constexpr float inkLinesInFigure = 330;  // on black, a gap must not run on along the outlines
        const int neck =
            m_plate.kind == BackdropKind::Black ? std::max(1, cvRound(m_figureSize / inkLinesInFigure)) : 1;
        return {.tolerance = m_plate.noise + blotchTolerance, .neck = neck};
    }

    /// Null if none is within a slip of the hand.
    [[nodiscard]] static const Region* nearestTo(cv::Point at, const std::vector<Region>& regions) {
        constexpr int mostSlip = 2;  // px
        const Region* nearest = nullptr;
        int least = mostSlip + 1;
        for (const Region& region : regions) {
            if (!padded(region.box, mostSlip).contains(at)) continue;
            for (const Run& run : region.runs) {
                const int gap = std::max({std::abs(run.y - at.y), run.left - at.x, at.x + 1 - run.right});
                if (gap < least) std::tie(nearest, least) = std::pair(&region, gap);
            }
        }
        return nearest;
    }

    /// Shuts ever wider openings until `at` is no longer in the open.
    [[nodiscard]] std::optional<Patches> enclosing(cv::Point at, HintTarget target, float widestOpening) const {
        const cv::Mat1b like = m_closeup.pixelsLike(target.likeness);
        if (cv::countNonZero(like(padded({at, cv::Size(1, 1)}, 2) & cv::Rect({}, like.size()))) == 0) return {};
        for (target.seal = 1; target.seal <= target.pixelsOf(widestOpening); target.seal += 1 + target.seal / 2) {
            const cv::Mat1b outside =
                target.canLeak() ? m_closeup.outside(like, target.seal) : cv::Mat1b(like.size(), 0);
            if (outside(at)) continue;
            const cv::Mat1b inside = like & ~outside;
            std::vector<Region> regions = patchesIn(inside, target.likeness.neck);
            // Every dark line passes for black, and every edge between light and dark for grey.
            const bool mayBeThin = target.ruling.kind != Ruling::Kind::Gap || m_plate.kind == BackdropKind::White;
            if (!nearestTo(at, regions) && mayBeThin && target.seal == 1)
                regions = patchesIn(inside, target.likeness.neck = 0);
            if (!nearestTo(at, regions)) break;
            return Patches{target, inside, regions};
        }
        return {};
    }

    [[nodiscard]] std::optional<Patches> patchesLike(cv::Point at, float widestOpening, bool isClick = true) const {
        constexpr float hairline = 0.01F;  // of the figure
        const Likeness own{{colourAt(m_plate.smooth, at)}, shadingTolerance, m_isKeyed, 1};
        const bool isBackdropColour = m_isKeyed && m_plate.smoothDistance(at) <= m_plate.smoothNoise + 1;
        if (m_keeps) {
            // Outlined cloth is kept with all its folds; without an outline, only its tint tells it from the backdrop.
            const Likeness pale{.tolerance = shadingTolerance, .neck = 1};
            const bool isPale = m_isKeyed && m_plate.smoothDistance(at) <= shadingTolerance / 2;
            if (isBackdropColour) return enclosing(at, blank(Ruling::Kind::Keep, pale), widestOpening);
            const std::optional<Patches> outlined =
                isPale ? enclosing(at, blank(Ruling::Kind::Keep, pale), 0) : std::nullopt;
            return outlined ? outlined : enclosing(at, blank(Ruling::Kind::Keep, own), widestOpening);
        }
        const bool isFaint = m_isKeyed && m_plate.smoothDistance(at) <= shadingTolerance;
        Likeness trapped = backdropLikeness();
        if (isFaint) trapped.tolerance = std::max(trapped.tolerance, m_plate.smoothDistance(at) + blotchTolerance);
        // A tiny gap shows no pure backdrop, and is easily missed by a pixel.
        const bool mayBeGap = isFaint || (m_isKeyed && isClick && m_plate.slope(at) > shadingTolerance / 2);
        const std::optional<Patches> gap =
            mayBeGap ? enclosing(at, blank(Ruling::Kind::Gap, trapped), isFaint ? hairline : 0) : std::nullopt;
        return gap || isBackdropColour ? gap : enclosing(at, blank(Ruling::Kind::Thing, own), 0);
    }

    [[nodiscard]] bool isOnBody(const cv::Mat1b& mask) const {
        const std::vector<Region> shapes =
            regionsOf((m_plate.smoothDistance > hazeLimit(m_plate)) | mask, Joins::SidesAndCorners);
        return !m_isKeyed || std::ranges::max_element(shapes, {}, &Region::area)->overlap(mask) > 0;
    }

    [[nodiscard]] HintTarget finished(const Patches& found, const std::vector<Region>& chosen) const {
        HintTarget target = found.target;
        cv::Mat1b mask(m_plate.size(), 0);
        for (const Region& patch : chosen) patch.paint(mask, 255);
        mask = withTips(mask, found.like, target.likeness.neck);
        target.ruling.region = regionOf(mask, m_origin);
        target.miss = m_closeup.missOf(regionOf(mask));
        if (target.likeness.colours.empty())
            target.walls = Walls(m_closeup, regionOf(mask), found.like, m_figureSize);
        else
            target.isOnBody = isOnBody(mask);
        return target;
    }

    [[nodiscard]] std::optional<HintTarget> covered(cv::Mat1b mask) const {
        constexpr size_t mostColours = 6;
        constexpr int leastArea = 6;
        // There is nothing to remove in the open, and nobody means to keep a key colour.
        if (m_isKeyed && (!m_keeps || m_plate.kind == BackdropKind::Coloured))
            mask &= ~m_closeup.outside(m_plate.smoothDistance <= backdropLikeness().tolerance, 0);
        HintTarget target = blank(m_keeps ? Ruling::Kind::Keep : Ruling::Kind::Thing, {});
        target.ruling.region = regionOf(mask, m_origin);
        if (target.ruling.region.area < leastArea) return {};
        target.likeness = {mainColours(m_closeup.coloursIn(regionOf(mask)), shadingTolerance, mostColours),
                           shadingTolerance};
        target.isPatch = false;
        target.isOnBody = isOnBody(mask);
        return target;
    }

    bool m_keeps, m_isKeyed;
    const HintPath& m_path;
    Closeup m_closeup;
    const Plate& m_plate;
    cv::Point m_origin;
    cv::Rect m_body;
    float m_figureSize;
};

}  // namespace

std::vector<HintTarget> targetsOf(const Hint& hint, const SurveyedFrame& seen) {
    const Scene& scene = seen.scene;
    if (!scene.hasFigure()) return {};
    const HintPath path(hint, scene.backdrop.area);
    if (path.pixels().empty()) return {};
    // What lies beyond the figure's extent is at most a small prop.
    const bool isNearFigure = (path.box() & scene.extent) == path.box();
    const int margin = isNearFigure ? 0 : std::max(scene.body.width, scene.body.height) / 4;
    const HintReader reader(hint, path, seen, scene.extent | padded(path.box(), margin));
    return path.isClick() ? reader.click() : reader.stroke();
}

}  // namespace cw
