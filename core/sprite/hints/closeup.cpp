#include "core/sprite/hints/closeup.h"

#include "core/media/mat_view.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

Planes flat(Ycc colour, cv::Size size) {
    const auto plane = [&](float level) { return cv::Mat1b(size, cv::saturate_cast<uchar>(level)); };
    return {plane(colour.y), plane(colour.cr + chromaZero), plane(colour.cb + chromaZero)};
}

/// Shading changes a colour's luma far more than its chroma, so that counts double.
cv::Mat1b distanceByHue(const Planes& planes, const Planes& colour) {
    cv::Mat1b distance = distanceBetween({colour[0], planes[1], planes[2]}, colour);
    cv::add(distance, distance, distance);
    return cv::Mat1b(cv::max(distance, distanceBetween(planes, colour)));
}

cv::Mat1b exitsOf(const SurveyedFrame& seen, const cv::Rect& box) {
    cv::Mat1b exits(box.size(), 0);
    // A shirt that the picture's edge cuts off is still a shirt, so of that edge only the corners count.
    const cv::Rect inner = padded(seen.scene.backdrop.area, -1);
    const auto mark = [&](cv::Point at, bool isCorner) {
        const cv::Point source = at + box.tl();
        if ((isCorner || inner.contains(source)) && !seen.silhouette.covers(source)) exits(at) = 255;
    };
    for (int x = 0; x < box.width; ++x)
        for (const int y : {0, box.height - 1}) mark({x, y}, x == 0 || x == box.width - 1);
    for (int y = 0; y < box.height; ++y)
        for (const int x : {0, box.width - 1}) mark({x, y}, false);
    return exits;
}

}  // namespace

Closeup::Closeup(const SurveyedFrame& seen, const cv::Rect& wanted)
    : m_box(wanted & seen.scene.backdrop.area), m_picture(seen.frame.picture(toQt(m_box))),
      m_plate(matView(std::as_const(m_picture)), m_box, seen.scene.backdrop),
      m_hasAlpha(seen.scene.kind == Scene::Kind::Transparent), m_exits(exitsOf(seen, m_box)) {}

cv::Mat1b Closeup::pixelsLike(const Likeness& likeness) const {
    cv::Mat1b sharp = m_plate.distance, smooth = m_plate.smoothDistance;
    for (size_t index = 0; index < likeness.colours.size(); ++index) {
        const Planes colour = flat(likeness.colours[index], m_box.size());
        const auto nearest = [&](const cv::Mat1b& soFar, const Planes& planes) -> cv::Mat1b {
            const cv::Mat1b distance = distanceByHue(planes, colour);
            return index == 0 ? distance : cv::Mat1b(cv::min(soFar, distance));
        };
        sharp = nearest(sharp, m_plate.colour);
        smooth = nearest(smooth, m_plate.smooth);
    }
    // Smoothing hides grain, and a gap of a few pixels too. Such a gap also holds some of the colour of its walls.
    constexpr int wallShare = 52;  // 256ths
    const cv::Mat1b strongest = grown(sharp, 2);
    cv::Mat1b like(m_box.size());
    const int tolerance = likeness.tolerance, width = like.cols;
    const bool admitsBackdrop = !likeness.shunsBackdrop;
    for (int y = 0; y < like.rows; ++y) {
        const uchar *sharps = sharp[y], *smooths = smooth[y], *walls = strongest[y];
        const uchar* fromBackdrop = m_plate.smoothDistance[y];
        uchar* __restrict out = like[y];
        for (int x = 0; x < width; ++x) {
            const bool isNear = std::min(sharps[x], smooths[x]) <= tolerance + (walls[x] * wallShare >> 8);
            const bool isOwn = std::min(sharps[x], smooths[x]) < fromBackdrop[x] || admitsBackdrop;
            out[x] = isNear && isOwn ? 255 : 0;
        }
    }
    if (m_hasAlpha) like &= alphaOf(matView(m_picture)) > 0;
    return like;
}

cv::Mat1b Closeup::outside(const cv::Mat1b& like, int seal) const {
    cv::Mat1b found(like.size(), 0);
    for (const Region& region : regionsOf(shrunk(like, seal)))
        if (region.touchesBorderOf(like.size()) && region.overlap(m_exits) > 0) region.paint(found, 255);
    return grown(found, seal + 1) & like;
}

int Closeup::missOf(const Region& patch) const {
    constexpr double purestShare = 0.1;
    std::vector<uchar> levels;
    patch.forEachPixel([&](cv::Point at) { levels.push_back(m_plate.smoothDistance(at)); });
    return quantile(levels, purestShare);
}

std::vector<Ycc> Closeup::coloursIn(const Region& region) const {
    constexpr int mostSamples = 250;
    std::vector<Ycc> colours;
    int count = 0;
    region.forEachPixel([&](cv::Point at) {
        if (count++ % (1 + region.area / mostSamples) == 0) colours.push_back(colourAt(m_plate.smooth, at));
    });
    return colours;
}

std::vector<Region> patchesIn(const cv::Mat1b& like, int neck) {
    return regionsOf(opened(like, neck));
}

cv::Mat1b withTips(const cv::Mat1b& patches, const cv::Mat1b& like, int neck) {
    cv::Mat1b whole = patches.clone();
    const cv::Rect box = padded(cv::boundingRect(patches), 2 * neck) & cv::Rect({}, like.size());
    if (!box.empty()) grownWithin(patches(box), like(box), 2 * neck).copyTo(whole(box));
    return whole;
}

std::vector<Ycc> mainColours(std::vector<Ycc> colours, float tolerance, size_t most) {
    constexpr size_t rarestShare = 40;  // one in so many; rarer colours are mixtures along an edge
    const auto least = std::ptrdiff_t(colours.size() / rarestShare);
    const auto isNear = [tolerance](Ycc one) {
        return [=](Ycc other) { return (one - other).dot(one - other) <= tolerance * tolerance; };
    };
    std::vector<Ycc> chosen;
    while (chosen.size() < most && !colours.empty()) {
        std::vector<std::ptrdiff_t> counts;
        for (const Ycc colour : colours) counts.push_back(std::ranges::count_if(colours, isNear(colour)));
        const auto commonest = std::ranges::max_element(counts);
        if (*commonest < least) break;
        chosen.push_back(colours[size_t(commonest - counts.begin())]);
        std::erase_if(colours, isNear(chosen.back()));
    }
    return chosen;
}

}  // namespace cw
