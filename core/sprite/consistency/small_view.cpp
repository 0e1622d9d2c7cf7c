#include "core/sprite/consistency/small_view.h"

#include "core/media/mat_view.h"
#include "core/sprite/consistency/hearing.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/resample.h"

#include <QObject>

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

using namespace consistency;

constexpr int shows = 85;  // alpha: a third of a px

/// A character at the small size.
struct Miniature {
    qsizetype index = 0;  // among the specimens
    const Sample* sample = nullptr;
    QImage picture{};
    cv::Mat1b shown{};
    cv::Mat3f colours{};  // Oklab
};

Miniature miniatureOf(qsizetype index, const Sample& sample) {
    Miniature small{index, &sample, smallViewOf(sample.picture)};
    small.shown = alphaOf(matView(std::as_const(small.picture))) >= shows;
    small.colours = cv::Mat3f::zeros(small.shown.size());
    forEachSetPixel(small.shown, [&](cv::Point at) {
        const Oklab colour = toOklab(small.picture.pixel(at.x, at.y));
        small.colours(at) = {colour.l, colour.a, colour.b};
    });
    return small;
}

std::optional<Stray> vanishes(const Miniature& small) {
    constexpr double leastKept = 0.45;  // as on the ship checklist
    const cv::Mat1b alpha = alphaOf(matView(small.picture));
    const double kept = cv::sum(alpha & small.shown)[0] / std::max(1.0, cv::sum(alpha)[0]);
    if (kept >= leastKept) return {};
    return strayIn(*small.sample, Stray::Kind::Vanishes,
                   QObject::tr("It is so thin that %1% of it vanishes.").arg(percentOf(1 - kept)),
                   [&](const Slide& slide) {
                       cv::Mat1b lost;
                       cv::resize(~small.shown, lost, slide.solid.size(), 0, 0, cv::INTER_NEAREST_EXACT);
                       return cv::Mat1b(lost & slide.solid);
                   });
}

/// The standard deviation of the colours, away from the rim; 0 if all is rim.
double contrastIn(const cv::Mat3f& colours, const cv::Mat1b& solid, int rim) {
    cv::Mat1b inner;
    cv::erode(solid, inner, {}, {-1, -1}, rim, cv::BORDER_CONSTANT, 0);
    cv::Scalar mean, spread;
    cv::meanStdDev(colours, mean, spread, inner);
    return cv::norm(spread);
}

/// A plain slime is meant to be plain, and a dark figure may read by its limbs. One that needs its detail does not.
std::optional<Stray> featureless(const Miniature& small) {
    constexpr double lump = 0.85;                        // of its convex hull
    constexpr double flat = 0.04, leastContrast = 0.07;  // when small, and as it is
    std::vector<cv::Point> corners, hull;
    for (const Run& run : runsOf(small.shown))
        for (const int y : {run.y, run.y + 1}) corners.insert(corners.end(), {{run.left, y}, {run.right, y}});
    cv::convexHull(corners, hull);
    if (cv::countNonZero(small.shown) < lump * cv::contourArea(hull)) return {};
    const double left = contrastIn(small.colours, small.shown, 1);
    if (left > flat) return {};
    const Slide slide = slideOf(small.sample->picture);
    if (slide.isEmpty() ||
        contrastIn(slide.colours, slide.solid, slide.side() / smallViewSide + 1) < std::max(leastContrast, 2 * left))
        return {};
    return Stray{Stray::Kind::Featureless,
                 QObject::tr("Its detail blurs to one tone, and its silhouette is a plain lump."), small.sample->cell};
}

std::optional<Stray> lostIn(const Specimen& scene, const Miniature& small) {
    constexpr float alike = 0.1F;   // five times the least that shows: too little for something that moves
    constexpr double mostly = 0.5;  // of all pairs of one of its px and one of the scene's
    if (scene.traits->samples.empty()) return {};
    const auto shareLike = [&](const cv::Vec3f& colour) {
        double share = 0;
        for (const Tint& tint : scene.traits->samples[0].tints)
            if ((tint.colour - Oklab{colour[0], colour[1], colour[2]}).length() < alike) share += double(tint.share);
        return share;
    };
    double sum = 0;
    forEachSetPixel(small.shown, [&](cv::Point at) { sum += shareLike(small.colours(at)); });
    if (sum < mostly * cv::countNonZero(small.shown)) return {};
    return strayIn(*small.sample, Stray::Kind::LostInScene,
                   QObject::tr("It melts into the environment reference, whose colours are too like its own."),
                   [&](const Slide& slide) {
                       cv::Mat1b lost = cv::Mat1b::zeros(slide.solid.size());
                       forEachSetPixel(slide.solid, [&](cv::Point at) {
                           lost(at) = shareLike(slide.colours(at)) >= mostly ? 255 : 0;
                       });
                       return lost;
                   });
}

bool lookAlike(const Miniature& one, const Miniature& other) {
    constexpr double leastOverlap = 0.8, mostDistance = 0.06;
    const cv::Size size(std::min(one.shown.cols, other.shown.cols), std::min(one.shown.rows, other.shown.rows));
    const auto partOf = [&](const Miniature& small) {
        return cv::Rect({(small.shown.cols - size.width) / 2, small.shown.rows - size.height}, size);
    };
    const cv::Mat1b both = one.shown(partOf(one)) & other.shown(partOf(other));
    const int shared = cv::countNonZero(both);
    if (shared < leastOverlap * (cv::countNonZero(one.shown) + cv::countNonZero(other.shown) - shared)) return false;
    double distance = 0;
    forEachSetPixel(both, [&](cv::Point at) {
        distance += cv::norm(one.colours(at + partOf(one).tl()) - other.colours(at + partOf(other).tl()));
    });
    return distance < mostDistance * shared;
}

}  // namespace

QImage smallViewOf(const QImage& picture, SmallLook look) {
    QImage small = trimmed({picture, {}}).picture;
    if (small.isNull()) return small;
    if (std::max(small.width(), small.height()) > smallViewSide)
        small =
            averaged(small, small.size().scaled(smallViewSide, smallViewSide, Qt::KeepAspectRatio).expandedTo({1, 1}));
    if (look == SmallLook::AsItIs) return small;
    for (int y = 0; y < small.height(); ++y)
        for (int x = 0; x < small.width(); ++x) {
            const QRgb pixel = small.pixel(x, y);
            small.setPixel(x, y,
                           look == SmallLook::Silhouette ? qRgba(0, 0, 0, qAlpha(pixel) >= shows ? 255 : 0)
                                                         : toRgb({toOklab(pixel).l}) & (pixel | RGB_MASK));
        }
    return small;
}

QList<QList<Stray>> troublesWhenSmall(const QList<Specimen>& specimens, const Job& job) {
    std::vector<Miniature> designs;
    QSet<QString> owners;
    for (const Specimen::Role role : {Specimen::Role::Animation, Specimen::Role::Still})
        for (qsizetype index = 0; index < specimens.size(); ++index) {
            const Specimen& specimen = specimens[index];
            if (specimen.role != role || specimen.isEffect || specimen.changesColour ||
                specimen.traits->samples.empty() || owners.contains(specimen.owner))
                continue;
            owners.insert(specimen.owner);
            designs.push_back(miniatureOf(index, specimen.traits->samples[0]));
        }
    const auto scene = std::ranges::find(specimens, Specimen::Role::Environment, &Specimen::role);
    QList<QList<Stray>> troubles(specimens.size());
    for (const Miniature& small : designs) {
        job.checkpoint(double(&small - designs.data()) / double(designs.size()));
        std::optional<Stray> trouble = vanishes(small);
        if (!trouble) trouble = featureless(small);
        if (!trouble && scene != specimens.end()) trouble = lostIn(*scene, small);
        for (const Miniature& other : designs)
            if (!trouble && &other < &small && lookAlike(small, other))
                trouble = {Stray::Kind::LookAlike,
                           QObject::tr("It cannot be told from %1.").arg(specimens[other.index].name),
                           small.sample->cell};
        if (trouble) troubles[small.index].append(*trouble);
    }
    return troubles;
}

}  // namespace cw
