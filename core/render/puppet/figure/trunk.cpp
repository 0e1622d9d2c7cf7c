#include "core/render/puppet/figure/joints.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::figure {
namespace {

/// From pale to tan. Darker skin is the colour of leather and wood, so such a figure goes by its outline alone.
bool isSkin(const cv::Vec4b& pixel) {
    const int blue = pixel[0], green = pixel[1], red = pixel[2];
    return red > 165 && red > green + 6 && green + 4 >= blue && green * 100 > red * 56 && blue * 100 > red * 40 &&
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

/// The row at which the figure is most plainly pinched, between a head above and shoulders below.
Narrowing neckOf(const Chart& chart, const std::vector<int>& spine, const std::vector<float>& widths) {
    const float height = chart.height();
    Narrowing best;
    for (int y = chart.box.y + int(0.09F * height); y < chart.box.y + int(0.66F * height); ++y) {
        const auto widest = [&](int from, int to) {
            return *std::max_element(widths.begin() + std::max(from, 0), widths.begin() + to + 1);
        };
        const float above = widest(y - int(0.2F * height), y), below = widest(y, y + int(0.18F * height));
        float thickest = 0;
        for (int row = chart.box.y; row < y; ++row) thickest = std::max(thickest, chart.depth(row, spine[row]));
        const float own = widths[y] + 0.02F * height;
        const float pinch =
            0.7F * std::log(std::min(above, below) / own + 0.1F) + 0.3F * std::log(std::max(above, below) / own);
        // A head is about as wide as it is high, which a head and chest above a waist are not.
        const float slenderness = float(y - chart.box.y) / (2 * thickest + 1);
        const float merit = pinch * ramp(slenderness, 2.6F, 1.5F) * ramp(thickest / height, 0.025F, 0.05F);
        if (merit > best.merit) best = {y, merit};
    }
    return best;
}

/// The highest sizeable patch of skin near the middle line.
std::optional<Blot> faceOf(const Chart& chart, const std::vector<int>& spine) {
    const float height = chart.height();
    std::optional<Blot> face;
    for (const Blot& blot : skinBlotsOf(chart, {})) {
        const int row = cvRound(blot.centre.y);
        const bool isPlaced = blot.centre.y < float(chart.box.y) + 0.55F * height &&
                              std::abs(blot.centre.x - float(spine[row])) < 0.16F * height;
        const bool isSized = float(blot.area) > 0.0012F * height * height && float(blot.box.height) < 0.4F * height &&
                             blot.box.height < 2 * blot.box.width && blot.box.width < 3 * blot.box.height;
        if (isPlaced && isSized && (!face || blot.area > 3 * face->area)) face = blot;
    }
    return face;
}

}  // namespace

std::vector<Blot> skinBlotsOf(const Chart& chart, const std::optional<Tone>& face) {
    constexpr float alike = 13;
    cv::Mat1b mask(chart.solid.size(), 0);
    forEachSetPixel(chart.solid, [&](cv::Point point) {
        if (face ? differenceOf(chart.tones(point), *face) < alike : isSkin(chart.picture(point))) mask(point) = 255;
    });
    return blotsOf(chart, mask);
}

Trunk findTrunk(const Chart& chart) {
    constexpr float leastPinch = 0.12F, plainPinch = 0.3F;
    const float height = chart.height(), top = float(chart.box.y);
    const std::vector<int> spine = spineOf(chart);
    const auto onSpine = [&](float y) { return Spot(float(spine[chart.pixelAt({0, y}).y]), y); };
    // Thin things that touch the neck, such as plaits and staffs, do not widen it.
    const cv::Mat1b stout = roundedOff(chart.solid, 0.018F * height);
    std::vector<float> widths(spine.size(), 0);
    for (const Run& run : runsOf(stout))
        if (run.left <= spine[run.y] && spine[run.y] < run.right) widths[run.y] = float(run.right - run.left);
    const Narrowing pinch = neckOf(chart, spine, widths);

    Trunk trunk;
    trunk.face = faceOf(chart, spine);
    float chin = float(pinch.row) - 0.01F * height;
    if (trunk.face) {
        const auto jaw = float(trunk.face->box.br().y);
        const bool agrees = pinch.merit > leastPinch && chin > trunk.face->centre.y && chin < jaw + 0.04F * height;
        if (!agrees && pinch.merit > 2 * plainPinch && chin < float(trunk.face->box.y))
            trunk.face.reset();
        else if (!agrees)
            chin = jaw;
    } else if (pinch.merit < leastPinch) {
        double thickest = 0;
        cv::minMaxLoc(chart.depth, nullptr, &thickest);
        trunk.hasHead = thickest < 0.17 * height;
        chin = top + 0.25F * height;
    }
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
