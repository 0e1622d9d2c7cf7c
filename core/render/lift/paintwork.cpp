#include "core/render/lift/paintwork.h"

#include "core/render/lift/cushion.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::lifting {
namespace {

/// Fills in where `weights` fall short of 1, from ever smaller copies. `values` are multiplied by their weights.
cv::Mat spread(const cv::Mat& values, const cv::Mat1f& weights) {
    constexpr float plenty = 0.25F;  // a small copy's pixel that is known this far needs nothing from further off
    const int channels = values.channels();
    cv::Mat result = cv::Mat::zeros(values.size(), values.type());
    if (values.total() > 1) {
        const cv::Size half((values.cols + 1) / 2, (values.rows + 1) / 2);
        cv::Mat smallValues, smallWeights;
        cv::pyrDown(values, smallValues, half);
        cv::pyrDown(weights, smallWeights, half);
        cv::resize(spread(smallValues, smallWeights), result, values.size());
    }
    for (int y = 0; y < values.rows; ++y)
        for (int x = 0; x < values.cols; ++x) {
            const float weight = weights(y, x);
            if (weight < 1e-12F) continue;
            const float trust = values.total() > 1 ? std::min(1.0F, weight / plenty) : 1;
            const auto* given = values.ptr<float>(y, x);
            auto* out = result.ptr<float>(y, x);
            for (int channel = 0; channel < channels; ++channel)
                out[channel] += (given[channel] / weight - out[channel]) * trust;
        }
    return result;
}

cv::Mat1f sharesOf(const cv::Mat1b& mask) {
    cv::Mat1f shares;
    mask.convertTo(shares, CV_32F, 1 / 255.0);
    return shares;
}

cv::Mat1b brightnessOf(const cv::Mat4b& picture) {
    std::array<cv::Mat, 4> planes;
    cv::split(picture, planes.data());
    return cv::Mat(cv::max(cv::max(planes[0], planes[1]), planes[2]));
}

/// The rim of a thick part stretches every speck and scrap of outline into a dash, so it is blurred there.
void calmRim(cv::Mat4b& paint, const cv::Mat1f& depth, float outline) {
    constexpr int blurring = 17, around = 65;                   // px
    constexpr float band = 5, fade = 8, slim = 22, thick = 32;  // px from the rim
    cv::Mat4b calm;
    cv::blur(paint, calm, {blurring, blurring});
    cv::Mat1b deepest;
    depth.convertTo(deepest, CV_8U);
    deepest = grown(deepest, around / 2);
    cv::Mat1f share(depth.size());
    for (int y = 0; y < depth.rows; ++y)
        for (int x = 0; x < depth.cols; ++x)
            share(y, x) = (1 - ramp(depth(y, x) - outline, band, band + fade)) * ramp(deepest(y, x), slim, thick);
    cv::blendLinear(calm, paint, share, 1 - share, paint);
}

/// Returns each sample's colour.
std::vector<int> sortColours(const std::vector<cv::Vec3f>& samples, int count, cv::Mat1f& colours) {
    constexpr int rounds = 8;
    std::vector<int> labels;
    cv::setRNGSeed(1);  // of this thread, so that one picture always gives the same
    cv::kmeans(cv::Mat(samples).reshape(1), count, labels, {cv::TermCriteria::COUNT, rounds, 0}, 1,
               cv::KMEANS_PP_CENTERS, colours);
    return labels;
}

/// Positive inside, in px.
cv::Mat1f signedDepthOf(const cv::Mat1b& mask) {
    return depthOf(mask) - depthOf(~mask);
}

cv::Mat2f placesOf(cv::Size size) {
    cv::Mat2f places(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) places(y, x) = {float(x), float(y)};
    return places;
}

/// For each pixel of `wanted`, the smooth step to its like in `given`, by Thirion's demons on small copies.
cv::Mat2f stepsBetween(const cv::Mat1b& wanted, const cv::Mat1b& given) {
    constexpr int shrink = 6, rounds = 40;
    constexpr double stiffness = 3, band = 6;  // small px; only near the outline do the two tell anything
    const cv::Size size(wanted.cols / shrink + 1, wanted.rows / shrink + 1);
    cv::Mat1f goal, source, slopeX, slopeY, now;
    cv::resize(signedDepthOf(wanted) / shrink, goal, size, 0, 0, cv::INTER_AREA);
    cv::resize(signedDepthOf(given) / shrink, source, size, 0, 0, cv::INTER_AREA);
    cv::Sobel(goal, slopeX, CV_32F, 1, 0, 1, 0.5);
    cv::Sobel(goal, slopeY, CV_32F, 0, 1, 1, 0.5);
    const cv::Mat2f places = placesOf(size);
    cv::Mat2f steps = cv::Mat2f::zeros(size);
    for (int round = 0; round < rounds; ++round) {
        cv::remap(source, now, places + steps, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                if (std::abs(goal(y, x)) < band)
                    steps(y, x) +=
                        cv::Vec2f(slopeX(y, x), slopeY(y, x)) * std::clamp(goal(y, x) - now(y, x), -1.0F, 1.0F);
        cv::GaussianBlur(steps, steps, {}, stiffness);
    }
    cv::resize(steps * shrink, steps, wanted.size());
    return steps;
}

}  // namespace

Ink inkOf(const cv::Mat4b& picture, const cv::Mat1b& mask) {
    constexpr float widestShare = 0.05F;  // of the figure's size: one cell of a 20 px sprite
    constexpr float leastContrast = 15, palestInk = 130, inkSpread = 50;  // levels
    const cv::Mat1b brightness = brightnessOf(picture);
    const cv::Mat1f depth = depthOf(mask);
    std::vector<std::vector<uchar>> rings(size_t(widestShare * float(std::max(mask.rows, mask.cols))) + 2);
    forEachSetPixel(mask, [&](cv::Point pixel) {
        if (const auto ring = size_t(depth(pixel)); ring < rings.size()) rings[ring].push_back(brightness(pixel));
    });
    std::vector<float> levels;  // from 1 px in
    for (size_t ring = 1; ring < rings.size() && rings[ring].size() * 4 > rings[1].size(); ++ring)
        levels.push_back(median(rings[ring]));
    if (levels.size() < 2) return {};
    const auto darkest = std::min_element(levels.begin(), levels.begin() + std::ssize(levels) / 4 + 1);
    const float inner = *std::max_element(darkest, levels.end());
    if (inner - *darkest < leastContrast || *darkest > palestInk) return {};
    const float between = std::min((*darkest + inner) / 2, *darkest + inkSpread);
    const auto end = std::find_if(darkest, levels.end(), [&](float level) { return level > between; });
    return {float(end - levels.begin() + 1), between};
}

cv::Mat4b frontPaint(const cv::Mat4b& picture, const cv::Mat1b& seen, const Ink& ink, float fringe) {
    constexpr float thickening = 1.45F;  // an outline is wider at its corners
    const cv::Mat1f depth = depthOf(seen);
    const float reach = std::max(thickening * ink.width, fringe);
    const cv::Mat1b line = (depth <= reach) & (brightnessOf(picture) < ink.lightest);
    cv::Mat1b kept = (depth > fringe) & ~(grown(line, 1) & (depth <= reach + 1));
    // What is left between the outline and the edge is a halo. A stroke that is all outline keeps its own middle.
    kept = opened(kept, 1);
    cv::Mat1f ridge;
    cv::dilate(depth, ridge, cv::Mat1b::ones(5, 5));
    kept |= seen & (depthOf(~kept) > 2 * reach + 2) & ((depth > fringe) | (depth >= ridge));
    if (cv::countNonZero(kept) == 0) kept = seen.clone();

    // At half size, as what is filled in is smooth.
    cv::Mat4b known = cv::Mat4b::zeros(picture.size()), paint;
    picture.copyTo(known, kept);
    cv::Mat values, weights;
    known.convertTo(values, CV_32F);
    cv::pyrDown(values, values);
    cv::pyrDown(sharesOf(kept), weights);
    spread(values, weights).convertTo(paint, CV_8U);
    cv::resize(paint, paint, picture.size());
    picture.copyTo(paint, kept);
    calmRim(paint, depth, std::max(ink.width, fringe));
    return paint | cv::Scalar(0, 0, 0, 255);
}

cv::Mat4b backPaint(const cv::Mat4b& front, const BackPlan& plan, const Ink& ink) {
    constexpr int cellWidth = 12, cellHeight = 6;  // px; colours spread alike from cell to cell
    constexpr int mostColours = 10, crispness = 8, blending = 13;
    const cv::Mat1b& faced = plan.faced;
    std::vector<cv::Vec3f> samples;
    std::vector<cv::Point> places;
    const cv::Mat1b dark = brightnessOf(front) < ink.lightest, lines = dark & ~opened(dark, int(ink.width));
    forEachSetPixel((plan.rim | plan.clothes) & ~lines, [&](cv::Point pixel) {
        if (pixel.x % 2 != 0 || pixel.y % 2 != 0) return;
        samples.emplace_back(front(pixel)[0], front(pixel)[1], front(pixel)[2]);
        places.push_back(pixel);
    });
    if (samples.size() < mostColours || cv::countNonZero(faced) == 0) return front;
    cv::Mat1f colours;
    const std::vector<int> labels = sortColours(samples, mostColours, colours);

    // Each colour's votes spread, and the strongest wins, so the back has flat areas where a blur would give mud. The
    // clothes vote only for their whole row, so no button or mouth comes through.
    constexpr float common = 0.07F;  // of all; a rarer colour of the rim, such as a hand's, should not become a band
    constexpr double calm = 1.5, reach = 10;  // cells: smaller marks do not spread, and a row is this long each way
    constexpr double rimWeight = 4, clothesWeight = 20;
    const cv::Size grid(front.cols / cellWidth + 1, front.rows / cellHeight + 1);
    cv::Mat ofRim = cv::Mat::zeros(grid, CV_32FC(colours.rows)), ofClothes = ofRim.clone(), ofRows, votes;
    std::vector<float> shares(colours.rows);
    for (const int label : labels) shares[label] += 1 / float(labels.size());
    for (size_t sample = 0; sample < places.size(); ++sample) {
        const bool isOfRim = plan.rim(places[sample]) != 0;
        const float vote = isOfRim ? std::pow(std::min(1.0F, shares[labels[sample]] / common), 3.0F) : 1;
        (isOfRim ? ofRim : ofClothes)
            .ptr<float>(places[sample].y / cellHeight, places[sample].x / cellWidth)[labels[sample]] +=
            vote * 4 / (cellWidth * cellHeight);
    }
    cv::GaussianBlur(ofRim * rimWeight + ofClothes * clothesWeight, ofRows, {}, reach, calm, cv::BORDER_CONSTANT);
    cv::GaussianBlur(ofRim * rimWeight, votes, {}, calm);
    votes += ofRows;
    cv::Mat weights;
    cv::reduce(votes.reshape(1, grid.area()), weights, 1, cv::REDUCE_SUM);
    votes = spread(votes, weights.reshape(1, grid.height));
    cv::resize(votes, votes, {}, cellWidth / 2.0, cellHeight / 2.0);
    cv::Mat4b plain(votes.size());
    for (int y = 0; y < votes.rows; ++y)
        for (int x = 0; x < votes.cols; ++x) {
            cv::Vec4f sum;
            for (int label = 0; label < colours.rows; ++label) {
                float share = 1;
                for (int power = 0; power < crispness; ++power) share *= votes.ptr<float>(y, x)[label];
                sum += cv::Vec4f(colours(label, 0), colours(label, 1), colours(label, 2), 255) * share;
            }
            plain(y, x) = sum * (255 / std::max(sum[3], 1e-20F));
        }
    cv::resize(plain, plain, {}, 2, 2);

    cv::Mat1f share;
    cv::blur(sharesOf(grown(faced, blending / 2)), share, {blending, blending});
    cv::Mat4b back;
    cv::blendLinear(plain(cv::Rect({}, front.size())), front, share, 1 - share, back);
    return back | cv::Scalar(0, 0, 0, 255);
}

cv::Mat4b fittedBack(const cv::Mat4b& back, const cv::Mat1b& mask) {
    const cv::Rect from = cv::boundingRect(alphaOf(back) >= 128), to = cv::boundingRect(mask);
    cv::Mat4b placed = cv::Mat4b::zeros(mask.size()), sized, bent;
    if (from.empty()) return placed;
    cv::resize(back(from), sized, to.size(), 0, 0, cv::INTER_NEAREST_EXACT);
    cv::flip(sized, placed(to), 1);
    cv::remap(placed, bent, placesOf(mask.size()) + stepsBetween(mask, alphaOf(placed) >= 128), cv::noArray(),
              cv::INTER_NEAREST);
    return bent;
}

}  // namespace cw::lifting
