#include "core/sprite/matte/veil.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <optional>

namespace cw {
namespace {

constexpr float lineTolerance = 0.12F;  // levels off the line for each level along it
constexpr int faintRim = 22;            // levels above noise at which a glow is first told from haze

/// Veils are wide and smooth, so they are sought on every `step`th pixel.
class VeilSearch {
public:
    VeilSearch(const Plate& plate, const cv::Mat1b& bare, float figureHeight)
        : m_plate(plate), m_bare(bare), m_figureHeight(figureHeight), m_step(std::max(1, int(figureHeight / 110))),
          m_state((bare.rows + m_step - 1) / m_step, (bare.cols + m_step - 1) / m_step) {
        for (int y = 0; y < m_state.rows; ++y)
            for (int x = 0; x < m_state.cols; ++x) m_state(y, x) = classify(cv::Point(x, y) * m_step);
        m_nearBare = grown(m_state == Bare, 2 + 2 / m_step);
    }

    std::vector<Veil> run() {
        std::vector<Veil> veils;
        forEachSetPixel(m_nearBare & (m_state == Calm), [&](cv::Point seed) {
            if (m_state(seed) != Calm) return;
            if (const auto veil = judge(growFrom(seed))) veils.push_back(*veil);
        });
        return veils;
    }

private:
    enum State : uchar { Bare, Edge, Calm, Taken };

    struct Stretch {
        std::vector<cv::Point> nodes;
        Ycc sum;
        int fadingRim = 0;  // nodes that meet the backdrop with no edge between
        int openRim = 0;    // nodes near the backdrop
    };

    [[nodiscard]] State classify(cv::Point pixel) const {
        if (m_bare(pixel)) return Bare;
        // Across 2 px, a glow changes by a small share of its strength and an edge by half or more.
        const float mostChange = std::clamp(110 / m_figureHeight, 0.2F, 0.4F);
        const float mostSlope = float(m_plate.smoothNoise) + mostChange * float(m_plate.smoothDistance(pixel));
        return float(m_plate.slope(pixel)) <= mostSlope ? Calm : Edge;
    }

    [[nodiscard]] Ycc deltaAt(cv::Point node) const { return m_plate.smoothDeltaAt(node * m_step); }

    Stretch growFrom(cv::Point seed) {
        const cv::Rect grid({}, m_state.size());
        const auto noise = float(m_plate.smoothNoise);
        Stretch stretch{{seed}, deltaAt(seed)};
        m_state(seed) = Taken;
        for (size_t index = 0; index < stretch.nodes.size(); ++index) {
            const cv::Point node = stretch.nodes[index];
            const Ycc direction = stretch.sum.unit(), here = deltaAt(node);
            const float strength = here.length();
            bool fades = false;
            for (const cv::Point next :
                 {node + cv::Point(1, 0), node - cv::Point(1, 0), node + cv::Point(0, 1), node - cv::Point(0, 1)}) {
                if (!grid.contains(next)) continue;
                fades |= m_state(next) == Bare && strength <= noise + float(faintRim);
                if (m_state(next) != Calm) continue;
                const Ycc delta = deltaAt(next);
                const bool jumps = (delta - here).length() > 2 * noise + 0.15F * strength;
                if (jumps || delta.offLine(direction) > noise + lineTolerance * delta.dot(direction)) continue;
                m_state(next) = Taken;
                stretch.nodes.push_back(next);
                stretch.sum = stretch.sum + delta;
            }
            stretch.fadingRim += fades ? 1 : 0;
            stretch.openRim += m_nearBare(node) ? 1 : 0;
        }
        return stretch;
    }

    /// Whether the colours vary along the line to the backdrop, and not merely near it.
    [[nodiscard]] bool variesAlongLine(const Stretch& stretch, const std::vector<float>& strengths) const {
        constexpr float leastSpread = 0.25F;  // of the strength, from its first decile to its last
        constexpr float mostTilt = 0.16F;     // levels off the line for each level of that spread
        const Ycc direction = stretch.sum.unit(), mean = stretch.sum * (1 / float(strengths.size()));
        const float weakest = quantile(strengths, 0.1), strongest = quantile(strengths, 0.9);
        if (strongest - weakest < leastSpread * strongest) return false;
        Ycc trend;
        for (size_t index = 0; index < strengths.size(); ++index)
            trend = trend + (deltaAt(stretch.nodes[index]) - mean) * (strengths[index] - mean.length());
        return trend.unit().offLine(direction) < mostTilt;
    }

    [[nodiscard]] std::optional<Veil> judge(const Stretch& stretch) const {
        constexpr float leastSide = 0.06F;                 // of the figure's height
        constexpr float leastShadingAngle = 0.4F;          // sine; nearer than this, the line could be plain shading
        constexpr float clothLeast = 55, clothMost = 240;  // levels; cloth is duller than the purest colour on its line
        constexpr float glowLeast = 35;                    // levels; a glow is as bright as can be, but seldom as pure
        constexpr float leastCapeSide = 0.1F;  // of the figure's height; the inside of an ear can pass the other tests
        constexpr float leastWhiteGlow = 80;   // levels; the sheen of a blade on grey fades out just like a fainter one
        constexpr float densestCape = 0.85F;   // median alpha
        constexpr float glowTail = 0.025F;     // of the figure's height: its rim that is as faint as haze
        const float side = std::sqrt(float(stretch.nodes.size()));
        const bool isLarge = side * float(m_step) >= leastSide * m_figureHeight;
        const bool fades = float(stretch.fadingRim) >= side && 6 * stretch.fadingRim >= stretch.openRim;
        if (!isLarge) return {};

        const Ycc direction = stretch.sum.unit(), backdrop = colourAt(m_plate.backdrop, stretch.nodes[0] * m_step);
        std::vector<float> strengths;
        strengths.reserve(stretch.nodes.size());
        for (const cv::Point node : stretch.nodes) strengths.push_back(deltaAt(node).dot(direction));
        const float peak = quantile(strengths, 0.98);
        const Ycc mean = backdrop + direction * median(strengths);
        const bool likeShading = mean.unit().offLine(direction) < leastShadingAngle;

        const bool isGlow = fades && (!likeShading || (direction.y > 0 && peak >= leastWhiteGlow)) &&
                            peak > 2.5F * quantile(strengths, 0.1);
        // A line from a key colour that ends at grey is a smeared grey thing, solid at its strongest.
        constexpr float mostGreyChroma = 14;
        const bool endsAtGrey = (backdrop + direction * peak).chroma().length() < mostGreyChroma;
        const float clothReach = endsAtGrey ? peak : reachInGamut(backdrop, direction, clothLeast, clothMost);
        // A lit band along a back or a limb varies as cloth does, but is narrow.
        constexpr float leastCapeWidth = 0.045F;  // of the figure's height
        const cv::Rect span = cv::boundingRect(stretch.nodes);
        const float width = side * side / float(std::max(span.width, span.height)) * float(m_step);
        const bool hangsFree = width >= leastCapeWidth * m_figureHeight && float(stretch.openRim) >= 2 * side &&
                               side * float(m_step) >= leastCapeSide * m_figureHeight;
        const bool isCape = hangsFree && !likeShading && median(strengths) < densestCape * clothReach &&
                            variesAlongLine(stretch, strengths);
        if (!isGlow && !isCape) return {};
        const float reach = isGlow ? reachInGamut(backdrop, direction, glowLeast) : std::max(peak, clothReach);
        Veil veil{{}, {}, direction, reach};
        outline(isGlow ? uphillFromRim(stretch) : stretch.nodes, isGlow ? int(glowTail * m_figureHeight) : 0, veil);
        return veil;
    }

    /// A glow only strengthens from its rim inward. What lies downhill of its heart is the arm that it shines on.
    [[nodiscard]] std::vector<cv::Point> uphillFromRim(const Stretch& stretch) const {
        const Ycc direction = stretch.sum.unit();
        cv::Mat1b unvisited(m_state.size(), 0);
        std::vector<cv::Point> reached;
        for (const cv::Point node : stretch.nodes)
            if (m_nearBare(node) && m_plate.smoothDistance(node * m_step) <= m_plate.smoothNoise + 2 * faintRim)
                reached.push_back(node);
            else
                unvisited(node) = 255;
        for (size_t index = 0; index < reached.size(); ++index)
            for (const cv::Point step : sideSteps) {
                const cv::Point node = reached[index], next = node + step;
                if (!cv::Rect({}, unvisited.size()).contains(next) || !unvisited(next)) continue;
                const Ycc change = deltaAt(next) - deltaAt(node);
                if (change.dot(direction) <= 0 ||
                    change.offLine(direction) > float(m_plate.smoothNoise) + change.dot(direction) / 2)
                    continue;
                unvisited(next) = 0;
                reached.push_back(next);
            }
        return reached;
    }

    void outline(const std::vector<cv::Point>& members, int tail, Veil& veil) const {
        const int margin = m_step + 2;  // to the true edge, past the nodes that the edge disturbs
        const cv::Rect nodes = cv::boundingRect(members);
        veil.box = padded({nodes.tl() * m_step, nodes.br() * m_step}, margin + tail) & cv::Rect({}, m_bare.size());
        cv::Mat1b marks(veil.box.size(), 0);
        for (const cv::Point node : members) marks(node * m_step - veil.box.tl()) = 255;
        veil.mask = grown(marks, margin) | (grown(marks, margin + tail) & m_bare(veil.box));
    }

    const Plate& m_plate;
    const cv::Mat1b& m_bare;
    float m_figureHeight;
    int m_step;
    cv::Mat1b m_state, m_nearBare;
};

}  // namespace

float fadingShare(const Plate& plate) {
    constexpr int aboveNoise = 11;  // levels at which the outline is taken; a solid edge gains more than half at once
    const int level = plate.smoothNoise + aboveNoise;
    cv::Mat1b outside(plate.size(), 0);
    for (const Region& region : regionsOf(plate.smoothDistance <= level))
        if (region.touchesBorderOf(plate.size())) region.paint(outside, 255);
    const std::vector<Region> shapes = regionsOf(~outside, Joins::SidesAndCorners);
    if (shapes.empty()) return 0;
    const Region& subject = *std::ranges::max_element(shapes, {}, &Region::area);
    const cv::Mat1b outline = grown(outside, 1);
    return float(subject.overlap(outline & (plate.slope <= level / 2.0))) /
           float(std::max(1, subject.overlap(outline)));
}

std::vector<Veil> findVeils(const Plate& plate, const cv::Mat1b& bare, float figureHeight) {
    return VeilSearch(plate, bare, figureHeight).run();
}

void paintVeil(const Plate& plate, const Veil& veil, cv::Mat4b& cutout) {
    const auto noise = float(plate.noise);
    forEachSetPixel(veil.mask, [&](cv::Point inBox) {
        const cv::Point at = inBox + veil.box.tl();
        const Ycc delta = plate.deltaAt(at);
        const float along = delta.dot(veil.direction), tolerance = noise + lineTolerance * std::max(along, 0.F);
        // Off the line lies the solid body, or a glow's white heart.
        const float solid = ramp(delta.offLine(veil.direction), 1.5F * tolerance, 3 * tolerance);
        if (solid >= 1 || along < -noise) return;
        const float alpha = std::lerp(ramp(along, 0, veil.reach), float(cutout(at)[3]) / 255, solid);
        const Ycc own = veil.direction * veil.reach * (1 - solid) + delta * (solid / std::max(alpha, 0.1F));
        cutout(at) = (colourAt(plate.backdrop, at) + own).bgra(alpha);
    });
}

}  // namespace cw
