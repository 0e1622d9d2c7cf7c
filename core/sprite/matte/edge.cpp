#include "core/sprite/matte/edge.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// Works inward from the backdrop, a layer at a time, for as long as pixels turn out to be mixed.
class EdgeUnmixer {
public:
    EdgeUnmixer(const Plate& plate, const cv::Mat1b& bare, int ink, cv::Mat4b& cutout)
        : m_plate(plate), m_bare(bare), m_cutout(cutout), m_inner(padded({{}, bare.size()}, -1)), m_inkLimit(ink) {}

    void run() {
        constexpr float nearlySolid = 0.9F;
        const cv::Mat1b outline = grown(m_bare, 1) & ~shrunk(m_bare, 1);
        cv::Mat1b seen = m_bare | outline;
        std::vector<cv::Point> layer, next;
        forEachSetPixel(outline, [&](cv::Point at) { layer.push_back(at); });
        for (int depth = 0; depth < deepestMix; ++depth, layer.swap(next)) {
            next.clear();
            for (const cv::Point at : layer) {
                if (!m_inner.contains(at) || unmix(at) > nearlySolid || m_bare(at)) continue;
                const Ycc here = contrastAt(at);
                for (const cv::Point step : sideSteps) {
                    if (seen(at + step) || contrastAt(at + step).dot(here) < here.dot(here)) continue;
                    seen(at + step) = 255;
                    next.push_back(at + step);
                }
            }
        }
    }

private:
    [[nodiscard]] Ycc contrastAt(cv::Point at) const { return m_plate.deltaAt(at).sharpened(); }

    /// The pixel whose colour this one has a share of: the top of the slope that rises inward from it. So the edge of
    /// an outlined figure takes the outline's colour, however thin that is.
    [[nodiscard]] cv::Point climb(cv::Point at) const {
        constexpr int mostSteps = 3;
        constexpr float leastGain = 0.09F;  // of the contrast so far; shading adds less than this in a pixel
        constexpr float turnCost = 4;       // a change of hue is the next part of the figure, and not more of this one
        constexpr float diagonal = 0.75F, levelledOff = 0.3F;
        const auto noise = float(m_plate.noise);
        Ycc here = contrastAt(at);
        float lastGain = 0, mostGain = 0;
        for (int step = 0; step < mostSteps && m_inner.contains(at); ++step) {
            const float strength = here.length();
            const Ycc direction = here * (1 / std::max(strength, 1.F));
            const float cost = turnCost * ramp(strength, noise, 4 * noise);  // a faint pixel's hue is only noise
            const int leastDistance = m_plate.distance(at) * 15 / 16;
            const bool isInk = m_plate.distance(at) <= m_inkLimit && 2 * m_plate.distance(at) > m_inkLimit;
            float bestGain = 0;
            cv::Point best;
            for (int dy = -1; dy <= 1; ++dy)
                for (int dx = -1; dx <= 1; ++dx) {
                    const cv::Point next = at + cv::Point(dx, dy);
                    if (m_plate.distance(next) <= leastDistance || m_bare(next) || next == at) continue;
                    if (isInk && m_plate.distance(next) > m_inkLimit) continue;
                    const Ycc contrast = contrastAt(next);
                    const float length = contrast.length();
                    const float gain = (length - strength - cost * (length - contrast.dot(direction))) *
                                       (dx != 0 && dy != 0 ? diagonal : 1);
                    best = gain > bestGain ? next : best;
                    bestGain = std::max(gain, bestGain);
                }
            const bool risesAgain = lastGain < levelledOff * mostGain && bestGain > lastGain;
            if (bestGain <= leastGain * strength || risesAgain) break;
            at = best;
            here = contrastAt(at);
            lastGain = bestGain;
            mostGain = std::max(mostGain, bestGain);
        }
        return at;
    }

    /// Returns the pixel's alpha.
    float unmix(cv::Point at) {
        constexpr float faintest = 0.05F, fullest = 0.97F;  // alpha; ringing and grain lie beyond these
        constexpr float chromaSharpening = 0.3F;            // makes up for the blur of an edge that only chroma shows
        const Ycc backdrop = colourAt(m_plate.backdrop, at), delta = colourAt(m_plate.colour, at) - backdrop;
        if (m_bare(at) && m_plate.distance(at) <= m_plate.smoothNoise) return 0;
        const Ycc solid = colourAt(m_plate.colour, climb(at)) - backdrop, line = solid.sharpened();
        const float power = std::max(line.dot(line), 1.F), share = delta.sharpened().dot(line) / power;
        // A bare pixel is a mix only beside something far stronger than itself.
        if (m_bare(at) && (share > 0.5F || std::sqrt(power) < 4 * float(m_plate.noise))) return 0;
        const float gain = 1 + chromaSharpening * (1 - line.y * line.y / power);
        const float alpha = ramp(0.5F + (share - 0.5F) * gain, faintest, fullest);
        // What the line does not explain is the pixel's own detail, trusted as far as the pixel is solid.
        if (alpha < 1) m_cutout(at) = (backdrop + solid + (delta - solid * alpha) * (alpha * alpha)).bgra(alpha);
        return alpha;
    }

    const Plate& m_plate;
    const cv::Mat1b& m_bare;
    cv::Mat4b& m_cutout;
    cv::Rect m_inner;
    int m_inkLimit;
};

}  // namespace

int inkLimit(const Plate& plate, const cv::Mat1b& bare) {
    constexpr int inInk = 2, inFill = 6;  // px of depth
    constexpr int brightestInk = 60, leastContrast = 3;
    if (plate.kind != BackdropKind::Black) return 255;
    const cv::Mat1b depth = depthIn(~bare, inFill + 1);
    const auto levelAt = [&](int wanted) {
        std::vector<uchar> levels;
        forEachSetPixel(depth == wanted, [&](cv::Point at) { levels.push_back(plate.distance(at)); });
        return int(median(levels));
    };
    const int ink = levelAt(inInk);
    return ink < brightestInk && leastContrast * ink < levelAt(inFill) ? ink * 3 / 2 : 255;
}

void unmixEdges(const Plate& plate, const cv::Mat1b& bare, int ink, cv::Mat4b& cutout) {
    EdgeUnmixer(plate, bare, ink, cutout).run();
}

void featherFaintEdges(const Plate& plate, const cv::Mat1b& bare, const cv::Mat4b& picture, const cv::Rect& area,
                       const cv::Mat1b& zone, cv::Mat4b& cutout) {
    constexpr int leastContrast = 36;  // levels; below this, grain and texture would show in the alpha
    const cv::Mat1b figure = ~bare(area), alpha = feathered(figure);
    const cv::Mat1b isFaint = grown(plate.distance(area) & figure, 2) < leastContrast;
    forEachSetPixel(zone & isFaint, [&](cv::Point inArea) {
        const cv::Point at = inArea + area.tl();
        cutout(at) = picture(at);
        cutout(at)[3] = alpha(inArea);
    });
}

}  // namespace cw
