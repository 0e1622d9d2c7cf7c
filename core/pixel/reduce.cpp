#include "core/pixel/reduce.h"

#include "core/pixel/reduce_samples.h"

#include <QTransform>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace cw {
namespace {

using reduction::Samples;

constexpr int tileSide = 256;   // px of the result that are made at once, which bounds the memory
constexpr int tileMargin = 8;   // px; nothing further off has a say in a pixel
constexpr float half = 127.5F;  // levels of alpha

float rising(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.F, 1.F);
}

cv::Mat1f meanPerPixel(const cv::Mat& plane, int side) {
    cv::Mat1f exact, mean;
    plane.convertTo(exact, CV_32F);
    cv::resize(exact, mean, plane.size() / side, 0, 0, cv::INTER_AREA);
    return mean;
}

/// Thin features drawn one pixel wide: where a line runs between two pixels, the nearer gets all of it. The values
/// are the plane's levels times the feature's width in px.
cv::Mat1f strokesOf(const cv::Mat1b& plane, int side) {
    constexpr float leastOfStroke = 0.5F;  // of the next pixel along it; less is the blurred end of a line or dot
    cv::Mat1f slopeX, slopeY, steepness;
    cv::Sobel(plane, slopeX, CV_32F, 1, 0);
    cv::Sobel(plane, slopeY, CV_32F, 0, 1);
    cv::GaussianBlur(meanPerPixel(slopeX.mul(slopeX) - slopeY.mul(slopeY), side), steepness, {3, 3}, 0.6);
    const cv::Mat1f mass = meanPerPixel(plane, side);
    cv::Mat1f strokes(mass.size(), 0.F);
    for (int y = 1; y < mass.rows - 1; ++y)
        for (int x = 1; x < mass.cols - 1; ++x) {
            const cv::Point at(x, y), across = steepness(at) > 0 ? cv::Point(1, 0) : cv::Point(0, 1);
            const cv::Point along(across.y, across.x);
            if (mass(at) <= mass(at - across) || mass(at) < mass(at + across)) continue;
            const auto whole = [&](cv::Point on) { return mass(on) + std::abs(mass(on - across) - mass(on + across)); };
            if (whole(at) >= leastOfStroke * std::max(whole(at - along), whole(at + along))) strokes(at) = whole(at);
        }
    return strokes;
}

/// How far a sample's colour is to be trusted. What is left of the backdrop clings to the outermost.
float sayOf(const Samples& samples, cv::Point at) {
    constexpr float shoreSay = 0.3F;
    const float alpha = float(samples.alpha(at)) / 255;
    return alpha * alpha * (samples.shore(at) != 0 || alpha < 0.5F ? shoreSay : 1);
}

/// The colour that covers most of the pixel, not counting thin features. Two fills that meet in it are not mixed.
std::optional<cv::Vec3f> fillOf(const Samples& samples, cv::Point pixel) {
    constexpr float sameFill = 40;    // levels within which samples are shades of one fill
    constexpr float faintLine = 20;   // levels of contrast at which a sample counts half
    constexpr float leastSay = 0.1F;  // so that a line which fills the pixel is its fill
    std::array<cv::Vec3f, 16> colours;
    std::array<float, 16> weights{};
    int count = 0;
    const int side = samples.side;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column) {
            const cv::Point at = pixel * side + cv::Point(column, row);
            if (samples.alpha(at) == 0) continue;
            const float line = float(std::max({samples.dark(at), samples.light(at), samples.contour(at)})) / faintLine;
            const float solid = sayOf(samples, at);
            const int inner = int(row > 0 && row < side - 1) + int(column > 0 && column < side - 1);
            colours[count] = samples.colour(at);
            weights[count++] = solid * (1 + 0.5F * float(inner)) * std::max(leastSay, 1 / (1 + line * line));
        }
    if (count == 0) return {};
    // Channel by channel and over all places, so that it becomes vector instructions.
    std::array<std::array<float, 16>, 3> planes{};
    for (int one = 0; one < count; ++one)
        for (int channel = 0; channel < 3; ++channel) planes[channel][one] = colours[one][channel];
    std::array<float, 16> supports{};
    for (int other = 0; other < count; ++other)
        for (size_t one = 0; one < supports.size(); ++one) {
            const auto apart = [&](int channel) { return planes[channel][one] - colours[other][channel]; };
            const float squared = apart(0) * apart(0) + apart(1) * apart(1) + apart(2) * apart(2);
            supports[one] += weights[other] * (sameFill * sameFill) / (sameFill * sameFill + squared);
        }
    cv::Vec3f sum;
    float total = 0;
    for (int one = 0; one < count; ++one) {
        const float support = supports[one];
        // A steep vote and not a plain winner, so that a near tie changes gradually from frame to frame.
        const double squared = double(support) * support, say = weights[one] * squared * squared * squared;
        sum += colours[one] * float(say);
        total += float(say);
    }
    return total > 1e-30F ? sum / total : colours[0];
}

struct Ink {
    cv::Vec3f colour;
    float contrast = 0;  // levels
};

/// The core of the feature that `plane` shows in the pixel.
Ink inkOf(const Samples& samples, const cv::Mat1b& plane, cv::Point pixel) {
    Ink ink;
    float total = 0;
    const int side = samples.side;
    for (int y = pixel.y * side; y < (pixel.y + 1) * side; ++y)
        for (int x = pixel.x * side; x < (pixel.x + 1) * side; ++x) {
            const float contrast = plane(y, x), weight = contrast * contrast * contrast * float(samples.alpha(y, x));
            ink.colour += samples.colour(y, x) * weight;
            ink.contrast += contrast * weight;
            total += weight;
        }
    return total > 0 ? Ink{ink.colour / total, ink.contrast / total} : ink;
}

/// The samples of a thin line are mixed with the fill, and so paler than its ink.
Ink deepened(Ink ink) {
    constexpr float lostContrast = 0.3F, mostDeepening = 0.25F;
    const float brightest = std::max({ink.colour[0], ink.colour[1], ink.colour[2], 1.F});
    ink.colour *= 1 - std::min(mostDeepening, lostContrast * ink.contrast / brightest);
    return ink;
}

/// A line far thinner than a pixel is drawn in a shade between its ink and the fill, as an artist would.
cv::Vec3f withStroke(const cv::Vec3f& fill, const Ink& ink, float stroke, float fullWidth) {
    constexpr float unseen = 8, plain = 18;  // levels times px: texture and noise, and a line that was meant
    if (ink.contrast <= 0) return fill;
    return fill + (ink.colour - fill) * (rising(stroke, unseen, plain) * rising(stroke / ink.contrast, 0, fullWidth));
}

cv::Mat1f coverageOf(const Samples& samples) {
    // Levels times px: a hair that is left out, and a tail or string that is not.
    constexpr float wisp = 25, strand = 70;
    cv::Mat1f coverage = meanPerPixel(samples.alpha, samples.side);
    const cv::Mat1f strokes = strokesOf(samples.thin, samples.side);
    for (int y = 0; y < coverage.rows; ++y)
        for (int x = 0; x < coverage.cols; ++x)
            coverage(y, x) = std::max(coverage(y, x), 255 * rising(strokes(y, x), wisp, strand));
    return coverage;
}

/// The line that is drawn round the figure, smoothed along its length so that it comes out unbroken and even.
struct Contour {
    cv::Mat1f presence;  // from 0 to 1
    cv::Mat3f colour;
};

Contour contourOf(const Samples& samples) {
    constexpr float unseen = 6, plain = 14;  // levels times px
    constexpr float deepening = 0.8F;        // a line's samples are mixed with the fill, and so paler than its ink
    cv::Mat4f inks(samples.colour.size() / samples.side, cv::Vec4f());
    for (int y = 0; y < samples.colour.rows; ++y)
        for (int x = 0; x < samples.colour.cols; ++x)
            if (const float contrast = samples.contour(y, x); contrast > 0) {
                const cv::Vec3f& colour = samples.colour(y, x);
                inks(y / samples.side, x / samples.side) += cv::Vec4f(colour[0], colour[1], colour[2], 1) *
                                                            (contrast * contrast * contrast * sayOf(samples, {x, y}));
            }
    cv::GaussianBlur(inks, inks, {5, 5}, 0.8);
    cv::Mat1f mass, length;
    cv::GaussianBlur(meanPerPixel(samples.contour, samples.side), mass, {7, 7}, 2);
    cv::GaussianBlur(meanPerPixel(samples.shore, samples.side), length, {7, 7}, 2);
    Contour contour{cv::Mat1f(inks.size(), 0.F), cv::Mat3f(inks.size(), cv::Vec3f())};
    for (int at = 0; at < int(inks.total()); ++at) {
        const cv::Vec4f& ink = inks(at);
        if (ink[3] < 1) continue;
        contour.presence(at) = rising(mass(at) / (length(at) * float(samples.side) / 255 + 1e-2F), unseen, plain);
        contour.colour(at) = cv::Vec3f(ink[0], ink[1], ink[2]) * (deepening / ink[3]);
    }
    return contour;
}

/// A line of a whole pixel would leave nothing of a thin limb or blade, so there it goes round the fill instead.
void makeRoomForContour(const Samples& samples, const Contour& contour, cv::Mat1f& coverage) {
    constexpr int leastLine = 24;                         // levels
    constexpr float filled = 225, limb = 150;             // levels, and the same times px
    constexpr double lineFoot = 0.35;                     // of a line's contrast, where the fill begins
    constexpr float limbShare = 100, plainlySolid = 192;  // levels
    const int side = samples.side;
    cv::Mat1b line, narrow;
    cv::dilate(samples.contour, line, cv::Mat1b(side + 1, side + 1, 1));
    const cv::Mat1b fill = samples.alpha & (line >= leastLine) & (samples.contour < lineFoot * line);
    cv::morphologyEx(samples.alpha, narrow, cv::MORPH_TOPHAT, cv::Mat1b(3 * side + 1, 3 * side + 1, 1));
    const cv::Mat1f share = meanPerPixel(fill, side), limbs = strokesOf(narrow & fill, side);
    const cv::Mat1b core = ((share >= filled) | ((limbs >= limb) & (share >= limbShare))) & (contour.presence >= 0.5);
    cv::Mat1b covered;
    cv::dilate(core, covered, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
    coverage.setTo(plainlySolid, covered & (coverage < plainlySolid));
}

/// Levels a bump or dent of one pixel in a straight edge, unless the picture plainly has it.
void levelEdges(cv::Mat1f& coverage) {
    constexpr float doubt = 80, barely = 20;  // levels either side of half
    const cv::Mat1f before = coverage.clone();
    for (int y = 1; y < before.rows - 1; ++y)
        for (int x = 1; x < before.cols - 1; ++x) {
            const cv::Point at(x, y);
            if (std::abs(before(at) - half) > doubt) continue;
            const bool isSolid = before(at) >= half;
            const auto isAlike = [&](cv::Point step) { return (before(at + step) >= half) == isSolid; };
            for (const cv::Point out : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
                const cv::Point along(out.y, out.x);
                if (!isAlike(out) && !isAlike(along) && !isAlike(-along) && !isAlike(out + along) &&
                    !isAlike(out - along) && isAlike(-out) && isAlike(along - out) && isAlike(-along - out))
                    coverage(at) = isSolid ? half - barely : half + barely;
            }
        }
}

void drawTile(const Samples& samples, const QRect& tile, QImage& result) {
    constexpr float darkWidth = 0.45F, lightWidth = 0.6F;  // px from which a line has its full colour
    const Contour contour = contourOf(samples);
    cv::Mat1f coverage = coverageOf(samples);
    makeRoomForContour(samples, contour, coverage);
    levelEdges(coverage);
    const cv::Mat1f dark = strokesOf(samples.dark, samples.side), light = strokesOf(samples.light, samples.side);
    const auto isClear = [&](int x, int y) { return coverage(y, x) < half; };
    for (int y = tileMargin; y < tileMargin + tile.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(result.scanLine(tile.top() + y - tileMargin)) + tile.left();
        for (int x = tileMargin; x < tileMargin + tile.width(); ++x) {
            const cv::Point at(x, y);
            if (coverage(at) < 1) continue;
            const std::optional<cv::Vec3f> fill = fillOf(samples, at);
            cv::Vec3f colour = fill.value_or(contour.colour(at));
            if (light(at) > dark(at))
                colour = withStroke(colour, inkOf(samples, samples.light, at), light(at), lightWidth);
            else if (dark(at) > 0)
                colour = withStroke(colour, deepened(inkOf(samples, samples.dark, at)), dark(at), darkWidth);
            if (isClear(x, y) || isClear(x - 1, y) || isClear(x + 1, y) || isClear(x, y - 1) || isClear(x, y + 1))
                colour += (contour.colour(at) - colour) * contour.presence(at);
            const cv::Vec3b levels = colour;
            if (fill || contour.presence(at) > 0)
                line[x - tileMargin] = qRgba(levels[2], levels[1], levels[0], cv::saturate_cast<uchar>(coverage(at)));
        }
    }
}

/// Without room for a line between pixels, each takes the source pixel under its middle.
void drawNearest(const QImage& picture, const QRectF& area, QImage& result) {
    for (int y = 0; y < result.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(result.scanLine(y));
        const int row = cvFloor(area.top() + (y + 0.5) * area.height() / result.height());
        for (int x = 0; x < result.width(); ++x) {
            const int column = cvFloor(area.left() + (x + 0.5) * area.width() / result.width());
            if (picture.valid(column, row)) line[x] = reinterpret_cast<const QRgb*>(picture.constScanLine(row))[column];
        }
    }
}

}  // namespace

QImage reduced(const QImage& picture, const QRectF& area, QSize size) {
    return reduced(picture, area, size, QRect(QPoint(), size));
}

QImage reduced(const QImage& picture, const QRectF& area, QSize size, const QRect& part) {
    constexpr double leastPitch = 1.05;  // source px to a pixel
    QImage result(part.size(), QImage::Format_ARGB32);
    result.fill(0);
    if (picture.isNull() || result.isNull() || area.isEmpty()) return result;
    if (area.width() < leastPitch * size.width() && area.height() < leastPitch * size.height()) {
        const QTransform toSource = QTransform::fromScale(area.width() / size.width(), area.height() / size.height());
        drawNearest(picture, part.size() == size ? area : toSource.mapRect(QRectF(part)).translated(area.topLeft()),
                    result);
        return result;
    }
    for (int top = 0; top < part.height(); top += tileSide)
        for (int left = 0; left < part.width(); left += tileSide) {
            const QRect tile = QRect(left, top, tileSide, tileSide) & result.rect();
            const QRect around =
                tile.translated(part.topLeft()).adjusted(-tileMargin, -tileMargin, tileMargin, tileMargin);
            drawTile(reduction::samplesOf(picture, area, size, around), tile, result);
        }
    return result;
}

}  // namespace cw
