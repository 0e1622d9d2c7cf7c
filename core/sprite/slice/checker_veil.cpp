#include "core/sprite/slice/checker_veil.h"

#include "core/sprite/matte/ground.h"
#include "core/sprite/slice/planes.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// What the edges of the squares say about the colours that lie across them. Something translucent steps there as
/// the board does, only less; and all pixels of its colour are as translucent, however far from an edge.
class Witnesses {
public:
    struct Verdict {
        float showing = 0, hiding = 0;  ///< pixels
        float passed = 0;               ///< the sum, over those showing, of the share of the board's step
    };

    void add(bool isLight, const cv::Vec4b& colour, std::optional<float> passed) {
        // Each also speaks for the colours next to its own.
        for (int corner = 0; corner < 8; ++corner) {
            Verdict& verdict = m_verdicts[binOf(isLight, colour, corner)];
            ++(passed ? verdict.showing : verdict.hiding);
            verdict.passed += passed.value_or(0);
        }
    }

    /// The share of the board that shows through this colour; empty if it is solid.
    [[nodiscard]] std::optional<float> passedBy(bool isLight, const cv::Vec4b& colour) const {
        constexpr float leastShowing = 24, leastMajority = 1.5F;
        Verdict sum;
        for (int corner = 0; corner < 8; ++corner) {
            const Verdict& verdict = m_verdicts[binOf(isLight, colour, corner)];
            sum = {sum.showing + verdict.showing, sum.hiding + verdict.hiding, sum.passed + verdict.passed};
        }
        if (sum.showing < std::max(leastShowing, leastMajority * sum.hiding)) return {};
        return sum.passed / sum.showing;
    }

private:
    static constexpr int levelsPerBin = 12, bins = 255 / levelsPerBin + 2;

    static size_t binOf(bool isLight, const cv::Vec4b& colour, int corner) {
        size_t bin = isLight ? 1 : 0;
        for (int channel = 0; channel < 3; ++channel)
            bin = bin * bins + colour[channel] / levelsPerBin + ((corner >> channel) & 1);
        return bin;
    }

    std::vector<Verdict> m_verdicts = std::vector<Verdict>(size_t(2) * bins * bins * bins);
};

/// The share of the board's step that the step from `dark` to `light` is; empty if it is some other step.
std::optional<float> shareOfStep(const Checker& checker, const cv::Vec4b& dark, const cv::Vec4b& light) {
    constexpr float least = 0.22F, most = 1.3F;
    const Ycc whole = Ycc::fromBgr(checker.light) - Ycc::fromBgr(checker.dark);
    const Ycc step = Ycc::fromBgr(light) - Ycc::fromBgr(dark);
    const float share = step.dot(whole) / whole.dot(whole);
    if (share < least || share > most || (step - whole * share).length() > float(checker.tolerance)) return {};
    return std::min(share, 1.F);
}

}  // namespace

cv::Mat4b veilsOver(const Checker& checker, const cv::Rect& area, const cv::Mat4b& pixels, const cv::Mat1b& bare,
                    const cv::Rect& body) {
    cv::Mat4b veils(area.size(), cv::Vec4b());
    if (checker.isLight.empty() || checker.isFaint()) return veils;
    const cv::Mat1b isLight = checker.isLight(area);
    const cv::Rect whole({}, area.size());
    // The ground is heard apart, so that grey armour does not speak for a grey shadow.
    const cv::Rect ground = shadowZone(body, whole);
    std::array<Witnesses, 2> witnesses;
    const auto witnessesAt = [&](cv::Point at) -> Witnesses& { return witnesses.at(ground.contains(at) ? 1 : 0); };
    const int blur = checker.square > 6 ? 1 : 0;  // px on each side of an edge
    // Shade on a light square may have passed for a dark one.
    forEachSetPixel(grown(~bare, 1 + 2 * blur) & isLight, [&](cv::Point at) {
        for (const cv::Point step : sideSteps) {
            const cv::Point light = at - step * blur, dark = at + step * (1 + blur);
            if (!whole.contains(light) || !whole.contains(dark) || isLight(at + step)) continue;
            const bool isShaded = ground.contains(at) && pixels(light)[1] < checker.light[1] - checker.tolerance;
            if (bare(dark) || (bare(light) && !isShaded)) continue;
            const std::optional<float> passed = shareOfStep(checker, pixels(dark), pixels(light));
            witnessesAt(at).add(true, pixels(light), passed);
            witnessesAt(at).add(false, pixels(dark), passed);
        }
    });

    cv::Mat1f passed(area.size(), 0.F), known(area.size(), 0.F);
    forEachSetPixel(~bare, [&](cv::Point at) {
        if (const std::optional<float> share = witnessesAt(at).passedBy(isLight(at) != 0, pixels(at)))
            std::tie(passed(at), known(at)) = std::pair(*share, 1.F);
    });
    // The blurred edges of the squares have colours of their own, and are closed over.
    const cv::Mat1b translucent = opened(shrunk(grown(known > 0, 1), 1) | bare, 1) & ~bare & grown(known > 0, 1),
                    besideBare = grown(bare, 2);
    const cv::Size smoothing(5, 5);
    cv::blur(passed, passed, smoothing);
    cv::blur(known, known, smoothing);
    const cv::Mat4b board = checker.painted(area);
    for (const Region& veil : regionsOf(translucent)) {
        const bool isSlight = std::max(veil.box.width, veil.box.height) < checker.square && (veil.box & ground).empty();
        if (isSlight || veil.overlap(besideBare) == 0) continue;
        veil.forEachPixel([&](cv::Point at) {
            constexpr float faintest = 1.F / 255, steadiest = 0.15F;  // alpha; below the latter, colour is only noise
            const float alpha = std::max(faintest, 1 - passed(at) / std::max(known(at), faintest));
            const Ycc behind = Ycc::fromBgr(board(at));
            veils(at) = (behind + (Ycc::fromBgr(pixels(at)) - behind) * (1 / std::max(alpha, steadiest))).bgra(alpha);
        });
    }
    return veils;
}

}  // namespace cw
