#include "core/render/puppet/figure/chart.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::figure {
namespace {

constexpr double chartHeight = 240, mostWidth = 360;  // px; a finger or an outline still shows

/// Filtered premultiplied, so that clear pixels lend no colour. Pixel art is enlarged in blocks.
cv::Mat4b atSize(const cv::Mat4b& picture, cv::Size size) {
    cv::Mat4b result;
    if (size.height >= picture.rows) {
        cv::resize(picture, result, size, 0, 0, cv::INTER_NEAREST_EXACT);
        return result;
    }
    cv::Mat4b weighted;
    cv::cvtColor(picture, weighted, cv::COLOR_RGBA2mRGBA);
    cv::resize(weighted, weighted, size, 0, 0, cv::INTER_AREA);
    cv::cvtColor(weighted, result, cv::COLOR_mRGBA2RGBA);
    return result;
}

/// The largest piece, joined to the limbs that a drawing leaves just short of it.
cv::Mat1b mainPieceOf(const cv::Mat1b& mask) {
    constexpr int widestGap = 2;  // px either side
    cv::Mat1b piece(mask.size(), 0);
    const std::vector<Region> groups = regionsOf(grown(mask, widestGap));
    if (groups.empty()) return piece;
    std::ranges::max_element(groups, {}, &Region::area)->paint(piece, 255);
    piece &= mask;
    std::vector<Region> pieces = regionsOf(piece, Joins::SidesAndCorners);
    std::ranges::stable_sort(pieces, std::greater{}, &Region::area);
    constexpr size_t mostJoined = 12;
    for (size_t index = 1; index < std::min(pieces.size(), mostJoined); ++index) {
        const cv::Mat1b own = pieces[index].maskOf({{}, mask.size()});
        piece |= grown(own, widestGap + 1) & grown(piece & ~own, widestGap + 1);
    }
    piece.setTo(0, grown(mask, widestGap) == 0);
    // Pinholes would pass for gaps between limbs.
    for (const Region& hole : regionsOf(~piece))
        if (hole.area < 6) hole.paint(piece, 255);
    return piece;
}

cv::Mat3f slopesOf(const cv::Mat3f& tones, const cv::Mat1b& solid) {
    cv::Mat3f slopes(tones.size(), cv::Vec3f());
    forEachSetPixel(solid, [&](cv::Point point) {
        const auto beside = [&](int x, int y) {
            const cv::Point next = point + cv::Point(x, y);
            return tones(solid(next) != 0 ? next : point);
        };
        const Tone across = beside(1, 0) - beside(-1, 0), down = beside(0, 1) - beside(0, -1);
        slopes(point) = {across.dot(across), across.dot(down), down.dot(down)};
    });
    cv::GaussianBlur(slopes, slopes, {3, 3}, 0);
    return slopes;
}

struct Shaft {
    float length = 0, clear = 0;  // px in all, and with nothing on either side
};

/// How far a bar of `radius` can be followed from `start`, across a hand or a guard.
Shaft shaftFrom(const Chart& chart, Spot start, Spot way, float radius) {
    const Spot across = acrossOf(way);
    Shaft shaft;
    float merit = 0, best = 0, clear = 0;
    for (float gone = 0; merit > best - 0.07F * chart.height(); ++gone) {
        const Spot spot = start + way * gone;
        if (!chart.isSolid(spot) && !chart.isSolid(spot + across * radius) && !chart.isSolid(spot - across * radius))
            break;
        const auto isClear = [&](float sign) { return !chart.isSolid(spot + across * (sign * (1.5F * radius + 2))); };
        const auto sideAt = [&](float sign) {
            const auto edgeAt = [&](float offset) { return chart.edgeAt(spot + across * (sign * offset), across); };
            return isClear(sign) ? 1 : std::max({edgeAt(radius - 1.5F), edgeAt(radius), edgeAt(radius + 1)});
        };
        if (isClear(-1) && isClear(1)) ++clear;
        merit += chart.isSolid(spot) ? std::min(sideAt(-1), sideAt(1)) - 0.55F : -0.3F;
        if (merit > best) best = merit, shaft = {gone, clear};
    }
    return shaft;
}

/// Tries every direction from spots along the middle of all that is thin.
std::vector<Pole> polesOf(const Chart& chart) {
    constexpr int turns = 120;
    constexpr size_t mostTried = 60;
    constexpr float shortest = 0.3F, leastClear = 0.12F;  // heights; less is a forearm, or a fold in a coat
    const float height = chart.height();
    cv::Mat1f deepest;
    cv::dilate(chart.depth, deepest, cv::Mat());
    std::vector<Spot> tried;
    std::vector<std::pair<float, Pole>> found;
    forEachSetPixel(chart.solid & ~grown(chart.stout, 3) & (chart.depth >= deepest), [&](cv::Point point) {
        const Spot start(point);
        if (tried.size() >= mostTried ||
            std::ranges::any_of(tried, [&](Spot spot) { return lengthOf(spot - start) < 0.05F * height; }))
            return;
        tried.push_back(start);
        const float radius = chart.depth(point);
        std::pair<float, Pole> best;
        for (int turn = 0; turn < turns; ++turn) {
            const float angle = float(CV_PI) * float(turn) / turns;
            const Spot way(std::cos(angle), std::sin(angle));
            const Shaft ahead = shaftFrom(chart, start, way, radius), behind = shaftFrom(chart, start, -way, radius);
            const float length = ahead.length + behind.length, clear = ahead.clear + behind.clear;
            if (length > shortest * height && clear > leastClear * height && length + clear > best.first)
                best = {length + clear, {start - way * behind.length, start + way * ahead.length, radius}};
        }
        if (best.first > 0) found.push_back(best);
    });
    std::ranges::stable_sort(found, std::greater{}, &std::pair<float, Pole>::first);
    std::vector<Pole> poles;
    for (const auto& each : found) {
        const Pole& pole = each.second;
        const auto holdsIt = [&](const Pole& other) {
            const auto isOn = [&](float share) {
                return distanceToLine(between(pole.from, pole.to, share), other.from, other.to) < 0.04F * height;
            };
            return isOn(0.3F) && isOn(0.7F);
        };
        if (std::ranges::none_of(poles, holdsIt)) poles.push_back(pole);
    }
    return poles;
}

}  // namespace

float distanceToLine(Spot spot, Spot from, Spot to) {
    const Spot way = to - from;
    return lengthOf(spot -
                    between(from, to, std::clamp((spot - from).dot(way) / std::max(way.dot(way), 1e-4F), 0.F, 1.F)));
}

Tone toneOf(const cv::Vec4b& pixel) {
    // Roots spread the darks, where a black outline has to be told from a navy coat.
    static const std::array<float, 256> roots = [] {
        std::array<float, 256> table{};
        for (size_t level = 0; level < table.size(); ++level)
            table[level] = 125 * std::sqrt((float(level) + 8) / 263) - 22;
        return table;
    }();
    const float blue = roots[pixel[0]], green = roots[pixel[1]], red = roots[pixel[2]];
    return {0.3F * red + 0.55F * green + 0.15F * blue, 0.9F * (red - green), 0.8F * ((red + green) / 2 - blue)};
}

Chart::Chart(const QImage& cutout) {
    cv::Mat4b small(1, 1, cv::Vec4b());
    if (!cutout.isNull()) source = cv::boundingRect(alphaOf(matView(cutout)));
    if (!source.empty()) {
        const double zoom = std::min(chartHeight / source.height, mostWidth / source.width);
        const cv::Size size(std::max(1, cvRound(source.width * zoom)), std::max(1, cvRound(source.height * zoom)));
        scale = {float(size.width) / float(source.width), float(size.height) / float(source.height)};
        small = atSize(matView(cutout)(source), size);
    }
    cv::copyMakeBorder(small, picture, margin, margin, margin, margin, cv::BORDER_CONSTANT, 0);
    const cv::Mat1b alpha = alphaOf(picture);
    constexpr int leastSolid = 72;  // a stroke that is thinner than a pixel here still counts
    solid = mainPieceOf(alpha >= leastSolid);
    shown = (alpha > 0) | solid;
    box = cv::boundingRect(solid);
    if (box.empty()) box = {{margin, margin}, small.size()};
    depth = distancesTo(~solid);
    tones = cv::Mat3f(picture.size(), Tone());
    forEachSetPixel(shown, [&](cv::Point point) { tones(point) = toneOf(picture(point)); });
    slopes = slopesOf(tones, solid);
    thickest = *std::max_element(depth.begin(), depth.end());
    stout = roundedOff(solid, 0.04F * height());
    poles = polesOf(*this);
}

float Chart::edgeAt(Spot spot, Spot way) const {
    constexpr float faint = 3, plain = 20;  // differences of tone
    const cv::Vec3f& slope = slopes(pixelAt(spot));
    const float along =
        std::max(0.F, slope[0] * way.x * way.x + 2 * slope[1] * way.x * way.y + slope[2] * way.y * way.y);
    const float whole = slope[0] + slope[2];
    return ramp(std::sqrt(along), faint, plain) * ramp(along / (whole + 1), 0.3F, 0.8F);
}

float Chart::runFrom(Spot spot, Spot way, float most) const {
    float gone = 0;
    while (gone < most && isSolid(spot + way * gone)) ++gone;
    return std::min(gone, most);
}

Spot Chart::spotOf(QPointF place) const {
    return {float(place.x() - source.x) * scale.x + margin - 0.5F,
            float(place.y() - source.y) * scale.y + margin - 0.5F};
}

QPointF Chart::placeOf(Spot spot) const {
    return {(spot.x + 0.5 - margin) / scale.x + source.x, (spot.y + 0.5 - margin) / scale.y + source.y};
}

cv::Mat1f distancesTo(const cv::Mat1b& mask) {
    cv::Mat1f distances;
    cv::distanceTransform(mask == 0, distances, cv::DIST_L2, cv::DIST_MASK_5);
    return distances;
}

cv::Mat1b roundedOff(const cv::Mat1b& mask, float radius) {
    return mask & (distancesTo(distancesTo(~mask) > radius) <= radius + 0.5F);
}

}  // namespace cw::figure
