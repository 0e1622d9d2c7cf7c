#include "core/sprite/matte/graph_cut.h"

#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/imgproc/detail/gcgraph.hpp>

namespace cw {
namespace {

constexpr int binLevels = 10, binsAcross = 255 / binLevels + 3;  // with an empty one at each end, to blur into
constexpr int binCount = binsAcross * binsAcross * binsAcross;

int binOf(const cv::Vec4b& pixel) {
    return ((pixel[0] / binLevels + 1) * binsAcross + pixel[1] / binLevels + 1) * binsAcross + pixel[2] / binLevels + 1;
}

float squaredGap(const cv::Vec4b& one, const cv::Vec4b& other) {
    const int blue = one[0] - other[0], green = one[1] - other[1], red = one[2] - other[2];
    return float(blue * blue + green * green + red * red);
}

}  // namespace

ColourShares::ColourShares() : m_counts(binCount) {}

void ColourShares::add(const cv::Mat4b& picture, const cv::Mat1b& mask, float weight) {
    const float each = weight / float(std::max(1, cv::countNonZero(mask)));
    forEachSetPixel(mask, [&](cv::Point at) { m_counts[binOf(picture(at))] += each; });
}

cv::Mat1f ColourShares::logShares() const {
    constexpr double unseen = 2e-5;  // the share of a colour that was never seen
    cv::Mat1f shares = cv::Mat1f(m_counts).t() / std::max(cv::sum(m_counts)[0], 1e-9);
    for (const int stride : {1, binsAcross, binsAcross * binsAcross}) {
        const cv::Mat1f before = shares.clone();
        for (int bin = stride; bin < binCount - stride; ++bin)
            shares(bin) = 0.6F * before(bin) + 0.2F * (before(bin - stride) + before(bin + stride));
    }
    cv::log(shares + unseen, shares);
    return shares;
}

cv::Mat1f colourOdds(const cv::Mat4b& picture, const ColourShares& figure, const ColourShares& backdrop) {
    const cv::Mat1f byBin = figure.logShares() - backdrop.logShares();
    cv::Mat1f odds(picture.size());
    for (int y = 0; y < odds.rows; ++y)
        for (int x = 0; x < odds.cols; ++x) odds(y, x) = byBin(binOf(picture(y, x)));
    return odds;
}

cv::Mat1b cutGraph(const cv::Mat4b& picture, const cv::Mat1f& odds, const cv::Mat1b& open, const cv::Mat1b& settled,
                   float stiffness) {
    constexpr float edgeLevels = 30;    // a step of this size between neighbours is an edge
    constexpr float leastTie = 0.06F;   // of the stiffness; keeps the outline short in thick texture too
    constexpr float unitsPerOdds = 64;  // whole numbers leave the flow no crumbs to chase
    const Region pixels = regionOf(open);
    // One spare node and edge, since the graph must have some.
    cv::detail::GCGraph<int> graph(unsigned(pixels.area) + 2, 8 * unsigned(pixels.area) + 2);
    const int spare = graph.addVtx();
    graph.addEdges(spare, graph.addVtx(), 0, 0);
    cv::Mat1i nodes(open.size(), -1);
    pixels.forEachPixel([&](cv::Point at) { nodes(at) = graph.addVtx(); });
    const cv::Rect all({}, open.size());
    pixels.forEachPixel([&](cv::Point at) {
        int pull = cvRound(unitsPerOdds * odds(at));
        for (int dy = -1; dy <= 1; ++dy)
            for (int dx = -1; dx <= 1; ++dx) {
                const cv::Point next = at + cv::Point(dx, dy);
                if (!all.contains(next) || nodes(next) >= nodes(at)) continue;
                const float likeness = 1 / (1 + squaredGap(picture(at), picture(next)) / (edgeLevels * edgeLevels));
                const float share =
                    dx != 0 && dy != 0 ? 0.3F : 0.4F;  // a straight outline cuts one side and two corners
                const int tie = cvRound(unitsPerOdds * stiffness * share * (leastTie + likeness * likeness));
                if (nodes(next) >= 0)
                    graph.addEdges(nodes(at), nodes(next), tie, tie);
                else
                    pull += settled(next) ? tie : -tie;
            }
        graph.addTermWeights(nodes(at), std::max(pull, 0), std::max(-pull, 0));
    });
    graph.maxFlow();
    cv::Mat1b figure = settled.clone();
    pixels.forEachPixel([&](cv::Point at) { figure(at) = graph.inSourceSegment(nodes(at)) ? 255 : 0; });
    return figure;
}

}  // namespace cw
