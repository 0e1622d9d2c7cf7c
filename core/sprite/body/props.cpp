#include "core/sprite/body/props.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/stance.h"

namespace cw {
namespace {

constexpr int levels = 16;  // of each channel
constexpr int faintAlpha = 32, solidAlpha = 128;

/// For each colour, how many pixels have it or one near it.
using ColourCounts = std::vector<int>;

int binOf(const cv::Vec4b& pixel) {
    constexpr int step = 256 / levels;
    return (pixel[0] / step * levels + pixel[1] / step) * levels + pixel[2] / step;
}

ColourCounts countsOf(const QImage& picture) {
    ColourCounts counts(size_t{levels} * levels * levels);
    const cv::Mat4b pixels = matView(picture);
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x)
            if (pixels(y, x)[3] >= faintAlpha) ++counts[binOf(pixels(y, x))];
    return counts;
}

ColourCounts widened(ColourCounts counts, int reach) {
    for (const int stride : {1, levels, levels * levels}) {
        const ColourCounts before = counts;
        for (int bin = 0; bin < std::ssize(counts); ++bin) {
            const int level = bin / stride % levels;
            for (int step = std::max(-reach, -level); step <= std::min(reach, levels - 1 - level); ++step)
                if (step != 0) counts[bin] += before[bin + step * stride];
        }
    }
    return counts;
}

/// The colours that it never loses, give or take what a model's grading does to them between clips.
ColourCounts lastingColoursOf(const Animation& animation) {
    constexpr int gradingReach = 2;
    const QList<Cell>& cells = animation.cells;
    ColourCounts lasting = widened(countsOf(cells.first().picture), gradingReach);
    // A one-shot may end in nothing, and so has only its start to go by.
    if (animation.loops)
        std::ranges::transform(lasting, widened(countsOf(cells[cells.size() / 2].picture), gradingReach),
                               lasting.begin(), std::ranges::min);
    return lasting;
}

/// Empty if there are none.
cv::Mat1b propsIn(const QImage& picture, const ColourCounts& known) {
    constexpr int foreign = 12;          // times as many pixels; another size or side accounts for some 4
    constexpr int leastPropInArea = 25;  // a smaller patch is a detail that was hidden
    const ColourCounts counts = countsOf(picture), own = widened(counts, 1);
    const auto isForeign = [&](int bin) { return own[bin] > foreign * known[bin]; };
    int area = 0, foreignArea = 0;
    for (int bin = 0; bin < std::ssize(counts); ++bin) {
        area += counts[bin];
        if (isForeign(bin)) foreignArea += counts[bin];
    }
    if (foreignArea * leastPropInArea <= area) return {};

    // A prop's outline and inner lines may have the body's colours.
    constexpr double linesInRootOfArea = 45;
    const int lineRadius = std::max(1, int(std::lround(std::sqrt(area) / linesInRootOfArea))), rim = lineRadius + 2;
    const cv::Mat4b pixels = matView(picture);
    cv::Mat1b strange(pixels.size()), props(pixels.size(), 0);
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x)
            strange(y, x) = pixels(y, x)[3] >= faintAlpha && isForeign(binOf(pixels(y, x))) ? 255 : 0;
    const cv::Mat1b patches = opened(strange, 1);
    for (const Region& patch : regionsOf(grown(patches, lineRadius), Joins::SidesAndCorners))
        if (patch.overlap(patches) * leastPropInArea > area) patch.paint(props, 255);
    if (cv::countNonZero(props) == 0) return {};
    const cv::Mat1b rest = (alphaOf(pixels) >= solidAlpha) & ~(props & strange);
    return grown(props, rim) & ~grownWithin(opened(rest, lineRadius), rest, lineRadius);
}

/// `share` is that of the figure's area which they cover.
void strip(QImage& picture, const cv::Mat1b& props, double share) {
    // The arm that held a weapon up would be too short to be known for one. Wings, though, hide where the head ends.
    constexpr double mostWeaponShare = 0.45;
    const int crown = share < mostWeaponShare ? int(stanceOf({picture, {}}).value_or(Stance()).top) : 0;
    cv::Mat4b pixels = matView(picture);
    pixels.setTo(0, props);
    if (crown > 1) pixels.rowRange(0, crown - 1).setTo(0);
}

}  // namespace

Stripped withoutProps(const Animation& animation, const Animation& other) {
    constexpr double mostShare = 0.9;  // with less left, it is the body that has other colours
    const ColourCounts known = lastingColoursOf(other);
    Stripped stripped{animation, 1};
    for (Cell& cell : stripped.animation.cells) {
        const cv::Mat1b props = propsIn(cell.picture, known);
        double share = 0;
        if (!props.empty()) {
            const cv::Mat1b alpha = alphaOf(matView(std::as_const(cell.picture)));
            share = cv::sum(alpha & props)[0] / cv::sum(alpha)[0];
            if (share <= mostShare) strip(cell.picture, props, share);
        }
        stripped.share = std::min(stripped.share, share);
    }
    return stripped;
}

}  // namespace cw
