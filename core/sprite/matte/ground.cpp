#include "core/sprite/matte/ground.h"

#include "core/sprite/statistics.h"

namespace cw {

float toneAgainst(Ycc colour, Ycc backdrop) {
    return colour.dot(backdrop) / std::max(1.F, backdrop.dot(backdrop));
}

float Ground::toneAt(cv::Point at) const {
    return toneAgainst(colourAt(plate.smooth, at + area.tl()), colourAt(plate.backdrop, at + area.tl()));
}

float Ground::toneOf(const Region& region) const {
    std::vector<float> tones;
    region.forEachPixel([&](cv::Point at) { tones.push_back(toneAt(at)); });
    return quantile(tones, 0.05);
}

bool Ground::isOpen(cv::Point at) const {
    constexpr float ripple = 0.055F;  // of tone, that sharpening leaves beside an edge
    return at.y >= area.height || (at.y >= 0 && std::abs(toneAt(at) - 1) < ripple);
}

cv::Rect shadowZone(const cv::Rect& body, const cv::Rect& extent) {
    constexpr float highestShadow = 0.35F;  // of the figure's height; seen from above, it lies behind the legs
    const int top = std::max(extent.y, body.br().y - int(highestShadow * float(body.height)) - 1);
    return {cv::Point(extent.x, top), extent.br()};
}

Ground groundUnder(const Plate& plate, const cv::Rect& body) {
    const cv::Rect area = shadowZone(body, {{}, plate.size()});
    Ground ground{plate,
                  area,
                  float(body.height),
                  body.br().y - area.y,
                  plate.smoothDistance(area) <= plate.smoothNoise,
                  cv::Mat1b(area.size(), 0)};
    constexpr float darkestTone = 0.2F;  // below this, it is ink or a black shoe
    // Cartoon shadows lean towards blue, but less so than jeans.
    constexpr float tintPerLevel = 0.4F, mostTint = 14;  // levels
    forEachSetPixel(~ground.bare, [&](cv::Point at) {
        const Ycc colour = colourAt(plate.smooth, at + area.tl()), backdrop = colourAt(plate.backdrop, at + area.tl());
        const float tone = toneAgainst(colour, backdrop);
        const float tint = (colour - backdrop * tone).length();
        if (tint > float(plate.smoothNoise) + mostTint || tone >= 1 || tone < darkestTone) return;
        if (tint < float(plate.smoothNoise) + std::min(mostTint, tintPerLevel * (colour - backdrop).length()))
            ground.dim(at) = 255;
    });
    return ground;
}

}  // namespace cw
