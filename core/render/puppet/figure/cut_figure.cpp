#include "core/render/puppet/figure/cut_figure.h"

#include "core/base/error.h"
#include "core/media/clip.h"
#include "core/media/mat_view.h"
#include "core/render/puppet/figure/paper.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/resample.h"
#include "core/sprite/statistics.h"
#include "core/sprite/still/lifted_picture.h"
#include "core/sprite/still/pixel_blocks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

QImage offPaper(const figure::PaperDrawing& drawing, QImage picture) {
    cv::Mat4b pixels = matView(picture);
    figure::liftOffPaper(drawing, pixels);
    return picture;
}

/// The matte keeps what is enclosed and near white, since eyes and teeth are. But on a tinted backdrop, a patch of
/// just that tint is a gap, as in the fork of a staff.
void clearPockets(const QImage& picture, QImage& cutout) {
    constexpr int leastTint = 8, sameColour = 6, blended = 60;  // levels
    const cv::Mat4b source = matView(picture);
    const cv::Vec4b backdrop = source(0, 0);
    const auto nearTo = [&](const cv::Mat4b& pixels, int levels) {
        cv::Mat1b mask;
        cv::inRange(pixels, cv::Scalar(backdrop) - cv::Scalar::all(levels),
                    cv::Scalar(backdrop) + cv::Scalar::all(levels), mask);
        return mask;
    };
    const auto [least, most] = std::minmax({backdrop[0], backdrop[1], backdrop[2]});
    if (most - least < leastTint || least < 200) return;
    cv::Mat4b pixels = matView(cutout);
    const cv::Mat1b alpha = alphaOf(pixels);
    const cv::Rect box = cv::boundingRect(alpha);
    if (box.empty()) return;
    const cv::Mat1b same = nearTo(source(box), sameColour), near = nearTo(source(box), blended);
    // A pocket is small and flat, and lies near the outside: a shirt or an eye of that colour does not.
    const cv::Mat1b rim = grown(alpha(box) == 0, std::max(2, box.height / 50));
    cv::Mat1b pockets(box.size(), 0);
    for (const Region& region : regionsOf(near & (alpha(box) != 0)))
        if (region.area > 12 && region.area < box.area() / 100 && region.overlap(same) * 2 > region.area &&
            region.overlap(rim) > 0)
            region.paint(pockets, 255);
    pixels(box).setTo(0, grown(pockets, box.height > largestPixelArt ? 1 : 0));
}

/// On grey or white, the matte leaves a flat shadow that might be a shoe. Here it would tie the feet together.
void clearGroundShadow(const QImage& picture, QImage& cutout) {
    constexpr float mostTint = 0.13F, darkest = 0.42F, palest = 0.85F;  // of the light; and of the backdrop's
    cv::Mat4b whole = matView(cutout);
    cv::Rect feet = cv::boundingRect(alphaOf(whole));
    const int height = feet.height, floor = feet.br().y;
    feet = padded({feet.x, floor - height / 5, feet.width, height / 5}, 1) & cv::Rect(0, 0, whole.cols, whole.rows);
    if (height <= largestPixelArt) return;
    const cv::Mat4b source = matView(picture)(feet);
    cv::Mat4b pixels = whole(feet);
    const cv::Mat1b clear = alphaOf(pixels) == 0;
    const cv::Scalar backdrop = cv::mean(source, clear);
    const double light = (backdrop[0] + backdrop[1] + backdrop[2]) / 3;
    if (std::max({backdrop[0], backdrop[1], backdrop[2]}) > 1.15 * light || light < 80) return;
    cv::Mat1b shaded(feet.size(), 0);
    forEachSetPixel(~clear, [&](cv::Point point) {
        const auto [least, most] = std::minmax(
            {source(point)[0] / backdrop[0], source(point)[1] / backdrop[1], source(point)[2] / backdrop[2]});
        if (most - least < mostTint && least > darkest && most < 1.02) shaded(point) = 255;
    });
    // The soft edge of every outline is such a grey too, and would join them all.
    const cv::Mat1b broad = opened(shaded, std::max(1, height / 400)), beside = grown(clear, 2);
    cv::Mat1b shadow(feet.size(), 0);
    for (const Region& region : regionsOf(broad))
        if (region.box.width > region.box.height && region.box.height < height / 14 &&
            region.overlap(beside) > region.box.width && feet.y + region.box.br().y > floor - height / 25 &&
            cv::mean(source, region.maskOf({{}, feet.size()}))[1] < palest * backdrop[1])
            region.paint(shadow, 255);
    pixels.setTo(0, grownWithin(shadow, shaded, height / 30));
    // What is left of its rim would float there.
    const cv::Mat1b around = grown(shadow, height / 60);
    for (const Region& crumb : regionsOf(alphaOf(pixels) != 0, Joins::SidesAndCorners))
        if (crumb.box.y > 0 && crumb.box.height < height / 25 && crumb.overlap(around) > 0)
            crumb.forEachPixel([&](cv::Point point) { pixels(point) = cv::Vec4b(); });
}

/// A picture that was keyed elsewhere often keeps a hairline of magenta or green all round. A drawn outline is wider,
/// or is the same colour a little way in.
void dropKeyFringe(QImage& cutout) {
    constexpr uchar widestFringe = 3;  // px
    constexpr int plainTint = 30;      // levels
    cv::Mat4b whole = matView(cutout);
    const cv::Rect box = cv::boundingRect(alphaOf(whole));
    if (box.height <= largestPixelArt) return;
    cv::Mat4b pixels = whole(padded(box, 1) & cv::Rect({}, whole.size()));
    const cv::Mat1b depth = depthIn(alphaOf(pixels) != 0, widestFringe + 2);
    for (const bool isGreen : {false, true}) {
        const auto tintOf = [&](const cv::Vec4b& pixel) {
            return isGreen ? pixel[1] - std::max(pixel[0], pixel[2]) : std::min(pixel[0], pixel[2]) - pixel[1];
        };
        const auto shareAt = [&](int layer) {
            double tinted = 0, all = 1;
            forEachSetPixel(depth == layer,
                            [&](cv::Point point) { ++all, tinted += tintOf(pixels(point)) > plainTint ? 1 : 0; });
            return tinted / all;
        };
        if (shareAt(1) < 0.6 || shareAt(widestFringe) > 0.15) continue;
        forEachSetPixel((depth > 0) & (depth <= widestFringe), [&](cv::Point point) {
            cv::Vec4b& pixel = pixels(point);
            const int tint = std::max(0, tintOf(pixel));
            pixel -= cv::Vec4b(isGreen ? cv::Vec4i(0, tint, 0, 0) : cv::Vec4i(tint, 0, tint, 0));
        });
    }
}

QImage withoutBackdrop(const QImage& picture, const QString& name, const Job& job) {
    const bool hasAlpha = isCutOutAlready(picture), mayBePaper = !hasAlpha && blockSideOf(picture) == 1;
    const auto drawing = mayBePaper ? figure::readPaper(matView(picture)) : std::nullopt;
    job.checkpoint(0.3);
    if (drawing && drawing->defeatsKey) return offPaper(*drawing, picture);
    try {
        QImage cutout = liftedPictureOf(Clip(name, {picture}), job.part(0.3, 1));
        if (hasAlpha) {
            dropKeyFringe(cutout);
        } else {
            clearPockets(picture, cutout);
            clearGroundShadow(picture, cutout);
        }
        return cutout;
    } catch (const BusyScene&) {
        // A table round the sheet makes a busy scene, but a picture that is marks all over is no drawing.
        if (!drawing || size_t(cv::countNonZero(drawing->marks)) * 3 > drawing->marks.total()) throw;
        return offPaper(*drawing, picture);
    }
}

/// For the usual row of cells, how much more the picture changes at its upper cut than in its middle. It is about 1
/// in a painting, even if a few straight lines have suggested the grid.
double stepsAt(const cv::Mat1b& plane, const std::vector<double>& cuts) {
    const int slack = int((cuts.back() - cuts.front()) / double(cuts.size()) / 8);  // px by which a cut may be out
    const auto changeAt = [&](double place) {
        const int first = cvRound(place) - 1 - slack, last = cvRound(place) + slack;
        return first < 0 || last >= plane.rows ? 0 : cv::norm(plane.row(first), plane.row(last), cv::NORM_L1);
    };
    std::vector<double> ratios;
    for (size_t index = 1; index + 1 < cuts.size(); ++index)
        if (const double atCut = changeAt(cuts[index]), within = changeAt((cuts[index] + cuts[index + 1]) / 2);
            atCut + within > 0)
            ratios.push_back(atCut / (within + 1));
    return median(std::move(ratios));
}

bool showsCells(const QImage& cutout, const Grid& grid) {
    constexpr double leastSteps = 1.6;
    cv::Mat1b green;
    cv::extractChannel(matView(cutout), green, 1);
    return grid.isCrisp || std::min(stepsAt(green, grid.rows), stepsAt(green.t(), grid.columns)) > leastSteps;
}

}  // namespace

QImage cutFigureOut(const QImage& picture, const QString& name, const Job& job) {
    QImage cutout;
    if (!picture.isNull()) cutout = withoutBackdrop(picture.convertToFormat(QImage::Format_ARGB32), name, job);
    if (trimmed({cutout, {}}).picture.isNull())
        throw Error(name, QObject::tr("There is no figure in it: nothing stands out from the backdrop."),
                    QObject::tr("Use a picture of one figure on paper, on one plain colour, or on none."));
    job.checkpoint(1);
    return cutout;
}

std::optional<Grid> pixelGridOf(const QImage& cutout, const Job& job) {
    const QImage shown = trimmed({cutout, {}}).picture;
    if (shown.isNull()) return {};
    const GridSearch search = findGrid({cutout}, job);
    if (search.outcome == GridSearch::Outcome::Found && showsCells(cutout, search.grids.first()))
        return search.grids.first();
    // Flat colours pass for pixel art at its own size, but a soft edge gives them away.
    if (hardEdged(shown) != shown || (search.outcome != GridSearch::Outcome::Native && !isPlainlyPixelArt(shown)))
        return {};
    Grid grid = evenGrid(cutout.size(), cutout.size());
    grid.isCrisp = true;
    return grid;
}

}  // namespace cw
