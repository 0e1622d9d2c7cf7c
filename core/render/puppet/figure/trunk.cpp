#include "core/render/puppet/figure/joints.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::figure {
namespace {

/// From pale to tan. Darker skin is the colour of leather and wood, so such a figure goes by its outline alone.
bool isSkin(const cv::Vec4b& pixel) {
    const int blue = pixel[0], green = pixel[1], red = pixel[2];
    return red > 165 && red > green + 6 && green + 4 >= blue && green * 100 > red * 56 && blue * 100 > red * 42 &&
           (green - blue) * 10 < 30 * (red - green) + 60;
}

std::vector<Blot> blotsOf(const Chart& chart, const cv::Mat1b& mask) {
    constexpr int leastArea = 10;
    std::vector<Blot> blots;
    for (const Region& region : regionsOf(mask, Joins::SidesAndCorners)) {
        if (region.area < leastArea) continue;
        Blot blot{{}, region.box, region.area, {}};
        std::array<std::vector<float>, 3> channels;
        region.forEachPixel([&](cv::Point point) {
            blot.centre += Spot(point) / float(region.area);
            for (int channel = 0; channel < 3; ++channel) channels[channel].push_back(chart.tones(point)[channel]);
        });
        blot.tone = {median(channels[0]), median(channels[1]), median(channels[2])};
        blots.push_back(blot);
    }
    return blots;
}

/// For each row, the column of a smooth line down the thickest of the figure.
std::vector<int> spineOf(const Chart& chart) {
    const cv::Rect& box = chart.box;
    constexpr float bendCost = 2.5F;  // px of depth for each px sideways
    cv::Mat1f merit = chart.depth.clone();
    for (int y = box.y + 1; y < box.br().y; ++y)
        for (int x = box.x; x < box.br().x; ++x)
            merit(y, x) += std::max(merit(y - 1, x), std::max(merit(y - 1, x - 1), merit(y - 1, x + 1)) - bendCost);
    std::vector<int> spine(size_t(merit.rows), box.x + box.width / 2);
    const float* last = merit[box.br().y - 1];
    int x = int(std::max_element(last + box.x, last + box.br().x) - last);
    for (int y = box.br().y - 1; y >= box.y; --y) {
        spine[y] = x;
        const float straight = merit(y - 1, x) + bendCost, left = merit(y - 1, x - 1), right = merit(y - 1, x + 1);
        if (std::max(left, right) > straight) x = std::clamp(x + (left > right ? -1 : 1), box.x, box.br().x - 1);
    }
    return spine;
}

struct Narrowing {
    int row = 0;
    float merit = 0;
};

/// How far row `y` lies inside a line from a wider row above to one below: 0 on a cone, and about 1 at a thin neck.
float pinchAt(const std::vector<float>& widths, int y, float height) {
    const float own = widths[y] + 0.04F * height;
    const auto widthAt = [&](int row) {
        return std::min(widths[std::clamp(row, 0, int(widths.size()) - 1)] + 0.04F * height, 2.5F * own);
    };
    float chord = own;
    for (int up = 2; up < int(0.16F * height); up += 2)
        for (int down = 2; down < int(0.14F * height); down += 2)
            chord = std::max(chord, std::lerp(widthAt(y - up), widthAt(y + down), float(up) / float(up + down)));
    return std::log(chord / own);
}

/// Whether something as stout as an arm stands apart on both sides of `point`, which is then at the waist.
bool hangsBesideBoth(const Chart& chart, cv::Point point) {
    return std::ranges::all_of(std::array{-1, 1}, [&](int step) {
        int x = point.x;
        while (chart.solid(point.y, x) != 0) x += step;
        while (x > 0 && x + 1 < chart.solid.cols && chart.stout(point.y, x) == 0) x += step;
        return chart.stout(point.y, x) != 0;
    });
}

/// The row at which the figure is most plainly pinched, between a head above and shoulders below.
Narrowing neckOf(const Chart& chart, const std::vector<int>& spine, const std::vector<float>& widths) {
    constexpr float leastHead = 0.08F, lowestNeck = 0.66F;  // heights; the head of a chibi is half of it
    constexpr float waistWeight = 0.35F;                    // a narrowing between two arms is seldom the neck
    const float height = chart.height();
    Narrowing best;
    float thickest = 0, widest = 0, area = 0;
    int crown = chart.box.y;
    cv::Point bulk;
    cv::minMaxLoc(chart.depth, nullptr, nullptr, nullptr, &bulk);
    for (int y = chart.box.y; y < chart.box.y + int(lowestNeck * height); ++y) {
        thickest = std::max(thickest, std::min(chart.depth(y, spine[y]), float(y - crown) / 1.5F));
        widest = std::max(widest, widths[y]);
        area += widths[y];
        if (widest == 0) crown = y;
        const auto tall = float(y - crown);
        if (tall < leastHead * height) continue;
        // A head is round, and a head and chest above a waist are not. Nor is a hat's crown, or a horn.
        const float roundness = ramp(tall / (2 * thickest + 1), 2.6F, 1.5F) *
                                ramp(area / (widest * tall), 0.35F, 0.65F) * ramp(tall / widest, 0.35F, 0.7F);
        // An ear is small beside the head, and off its middle.
        const float aside = std::abs(float(spine[(y + crown) / 2] - spine[y + int(0.2F * height)])) / (thickest + 1);
        float weight = ramp(std::min(thickest, area / tall / 2) / chart.thickest, 0.24F, 0.4F) * ramp(aside, 3, 1.5F);
        // Long ears stand in a pair, with a gap between them. And no neck is as wide as a belly.
        const int row = (y + crown) / 2, twin = std::clamp(2 * bulk.x - spine[row], 0, chart.solid.cols - 1);
        if (chart.stout(row, twin) != 0 && chart.stout(row, bulk.x) == 0) weight = 0;
        weight *= ramp(widths[y] / height, 0.48F, 0.36F);
        if (hangsBesideBoth(chart, {spine[y], y})) weight *= waistWeight;
        const float merit = pinchAt(widths, y, height) * roundness * weight * ramp(thickest / height, 0.025F, 0.05F) *
                            (1 - 0.7F * ramp(float(y - chart.box.y) / height, 0.4F, 0.6F));
        if (merit > best.merit) best = {y, merit};
    }
    return best;
}

/// Whether `blot` is one of a level pair with a gap between their tops, as ears and raised hands are.
bool isOneOfPair(const Chart& chart, const Blot& blot, const std::vector<Blot>& blots) {
    constexpr float level = 0.04F, widest = 0.45F;  // heights
    return std::ranges::any_of(blots, [&](const Blot& twin) {
        const Spot apart = (twin.centre - blot.centre) / chart.height();
        return std::abs(apart.y) < level && std::abs(apart.x) < widest && twin.area < 2 * blot.area &&
               blot.area < 2 * twin.area && (twin.box & blot.box).empty() &&
               !chart.isSolid({(blot.centre.x + twin.centre.x) / 2, float(std::max(blot.box.y, twin.box.y))});
    });
}

/// The highest sizeable patch of skin near the middle line.
std::optional<Blot> faceOf(const Chart& chart, const std::vector<int>& spine, const Narrowing& pinch) {
    constexpr float lowest = 0.55F, mostAside = 0.16F;    // heights; beyond them it is a knee or a hand
    constexpr float leastArea = 0.0012F, tallest = 0.4F;  // heights, squared and not: a visor's slit, and a bare body
    constexpr float jawToNeck = 0.08F;  // heights; a face that ends this near the neck is not given up for a bare chest
    const float height = chart.height();
    std::optional<Blot> face;
    const std::vector<Blot> blots = skinBlotsOf(chart, {});
    for (const Blot& blot : blots) {
        const int row = cvRound(blot.centre.y);
        const bool isPlaced = blot.centre.y < float(chart.box.y) + lowest * height &&
                              std::abs(blot.centre.x - float(spine[row])) < mostAside * height;
        const bool isSized = float(blot.area) > leastArea * height * height &&
                             float(blot.box.height) < tallest * height && blot.box.height < 2 * blot.box.width &&
                             blot.box.width < 3 * blot.box.height;
        const bool isCompact = blot.area * 10 > blot.box.area() * 3;
        const bool isPastNeck = face && face->centre.y < float(pinch.row) && blot.centre.y > float(pinch.row) &&
                                float(pinch.row - face->box.br().y) < jawToNeck * height;
        if (isPlaced && isSized && isCompact && !isPastNeck && (!face || blot.area > 3 * face->area) &&
            !isOneOfPair(chart, blot, blots))
            face = blot;
    }
    return face;
}

}  // namespace

std::vector<Blot> skinBlotsOf(const Chart& chart, const std::optional<Tone>& face) {
    constexpr float alike = 13;
    cv::Mat1b mask(chart.solid.size(), 0);
    forEachSetPixel(chart.solid, [&](cv::Point point) {
        if (face ? differenceOf(chart.tones(point), *face) < alike * (isSkin(chart.picture(point)) ? 1.6F : 1.F)
                 : isSkin(chart.picture(point)))
            mask(point) = 255;
    });
    // Lines part fingers, teeth and bones.
    return blotsOf(chart, face ? shrunk(grown(mask, 1), 1) & chart.solid : mask);
}

Trunk findTrunk(const Chart& chart) {
    constexpr float leastPinch = 0.1F, plainPinch = 0.25F;
    constexpr float lumpRadius = 0.17F;             // heights; a figure that is stouter needs a neck to have a head
    constexpr float usualHead = 0.25F;              // heights, where nothing tells
    constexpr float beard = 0.11F, collar = 0.04F;  // heights from the jaw down to a very plain neck, and to any other
    const float height = chart.height(), top = float(chart.box.y);
    const std::vector<int> spine = spineOf(chart);
    const auto onSpine = [&](float y) { return Spot(float(spine[chart.pixelAt({0, y}).y]), y); };
    // Thin things that touch the neck, such as plaits and staffs, do not widen it.
    const cv::Mat1b stout = roundedOff(chart.solid, std::max(0.018F * height, 0.25F * chart.thickest));
    std::vector<float> widths(spine.size(), 0);
    for (const Run& run : runsOf(stout))
        if (run.left <= spine[run.y] && spine[run.y] < run.right) widths[run.y] = float(run.right - run.left);
    const Narrowing pinch = neckOf(chart, spine, widths);

    Trunk trunk;
    trunk.face = faceOf(chart, spine, pinch);
    // On a lump, a patch of that colour is as likely crayon.
    if (trunk.face && trunk.face->area * 2 < trunk.face->box.area() && pinch.merit < leastPinch &&
        chart.depthAt(onSpine(trunk.face->centre.y + 0.1F * height)) > 0.2F * height)
        trunk.face.reset();
    float chin = float(pinch.row) - 0.01F * height;
    if (trunk.face) {
        const auto jaw = float(trunk.face->box.br().y);
        const bool agrees = pinch.merit > leastPinch && chin > trunk.face->centre.y &&
                            chin < jaw + (pinch.merit > 2 * plainPinch ? beard : collar) * height;
        if (!agrees && pinch.merit > 2 * plainPinch && chin < float(trunk.face->box.y))
            trunk.face.reset();
        else if (!agrees)
            chin = jaw;
    } else {
        trunk.hasHead = chart.thickest < lumpRadius * height || pinch.merit > 1.3F * leastPinch;
        if (pinch.merit < leastPinch || !trunk.hasHead) chin = top + usualHead * height;
    }
    trunk.isNeckPlain = pinch.merit > 2 * leastPinch;
    trunk.headWidth =
        quantile(std::vector(widths.begin() + chart.box.y, widths.begin() + chart.pixelAt({0, chin}).y + 1), 0.7);
    const float stature = chart.floor() - chin;
    trunk.chin = onSpine(chin - 0.03F * height);
    trunk.chin.y = chin;
    trunk.neck = onSpine(chin + 0.04F * stature);
    trunk.chest = onSpine(chin + 0.2F * stature);
    std::vector<float> depths;
    for (float y = chin + 0.12F * stature; y < chin + 0.35F * stature; ++y) depths.push_back(chart.depthAt(onSpine(y)));
    trunk.halfWidth = std::max(1.F, median(depths));
    return trunk;
}

}  // namespace cw::figure
