#include "core/media/colour_numbers.h"
#include "core/media/mat_view.h"
#include "core/pixel/oklab.h"
#include "core/pixel/palette/mapping.h"

#include <QHash>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>

namespace cw {
namespace {

/// The size of a detail in px, which is 1 in art at its native size.
int reachIn(const QImage& picture) {
    constexpr int nativeSide = 400;
    return 1 + std::min(picture.width(), picture.height()) / nativeSide;
}

cv::Mat squareOf(int reach) {
    return cv::Mat1b::ones(2 * reach + 1, 2 * reach + 1);
}

/// Solid pixels with no edge in reach.
cv::Mat1b smoothParts(const cv::Mat4b& calm, int reach) {
    constexpr int steepest = 14;  // levels across the reach and back
    cv::Mat4b range;
    cv::morphologyEx(calm, range, cv::MORPH_GRADIENT, squareOf(reach));
    cv::Mat1b even, solid;
    cv::inRange(range, cv::Scalar::all(0), cv::Scalar::all(steepest), even);
    cv::inRange(calm, cv::Scalar(0, 0, 0, 255), cv::Scalar::all(255), solid);
    return even & solid;
}

/// The smooth parts that are large, and whose colour changes through most of them. So a cheek is none, and nor is a
/// flat backdrop with a soft shadow on it.
cv::Mat1b washesIn(const cv::Mat4b& calm, int reach) {
    constexpr double leastShare = 0.01, leastArea = 200;  // of the picture, and px
    constexpr double leastChange = 4;                     // levels from the mean, on average
    struct Part {
        double area = 0;
        cv::Vec4d sum, change;
    };
    cv::Mat1i labels;
    std::vector<Part> parts(cv::connectedComponents(smoothParts(calm, reach), labels, 4, CV_32S));
    const auto forEachPixel = [&](auto take) {
        for (int y = 0; y < calm.rows; ++y)
            for (int x = 0; x < calm.cols; ++x) take(parts[labels(y, x)], cv::Vec4d(calm(y, x)));
    };
    forEachPixel([](Part& part, const cv::Vec4d& colour) {
        ++part.area;
        part.sum += colour;
    });
    forEachPixel([](Part& part, const cv::Vec4d& colour) {
        for (int channel = 0; channel < 3; ++channel)
            part.change[channel] += std::abs(colour[channel] - part.sum[channel] / part.area);
    });
    const double smallest = std::max(leastArea, leastShare * double(calm.total()));
    cv::Mat1b washes(calm.size());
    std::transform(labels.begin(), labels.end(), washes.begin(), [&](int label) {
        const Part& part = parts[label];
        return uchar(label > 0 && part.area >= smallest &&
                     std::ranges::max(part.change.val) >= leastChange * part.area);
    });
    return washes;
}

/// Away from edges the mean is taken, or grain would fray the lines along which a pattern changes.
void evenOut(cv::Mat4b& calm, const cv::Mat1b& washes, int reach) {
    cv::Mat4b mean;
    cv::blur(calm, mean, squareOf(2 * reach).size());
    cv::Mat1b inner;
    cv::erode(washes, inner, squareOf(reach));
    mean.copyTo(calm, inner);
}

/// Two colours, and the share of the second in a pattern that stands for a third.
struct Mixture {
    QRgb first = 0, second = 0;
    float share = 0;
};

/// The first is the nearest. A partner that is far from it must help more, since the pattern then shows.
Mixture mixtureFor(QRgb colour, const Colours& palette, const OklabList& places) {
    constexpr float patternCost = 0.25F;  // it also leaves a plain band round each colour, as artists do
    const Oklab wanted = toOklab(colour);
    size_t nearest = 0;
    for (size_t entry = 1; entry < places.size(); ++entry)
        if ((places[entry] - wanted).squaredLength() < (places[nearest] - wanted).squaredLength()) nearest = entry;
    const Oklab off = wanted - places[nearest];
    Mixture best{palette[qsizetype(nearest)], 0, 0};
    float least = off.squaredLength();
    for (size_t entry = 0; entry < places.size(); ++entry) {
        const Oklab way = places[entry] - places[nearest];
        const float length = way.squaredLength();
        const float share = length > 0 ? (off.l * way.l + off.a * way.a + off.b * way.b) / length : 0;
        const float cost = (off - share * way).squaredLength() + patternCost * share * (1 - share) * length;
        if (share <= 0 || cost >= least) continue;
        least = cost;
        best = {best.first, palette[qsizetype(entry)], share};
    }
    return best;
}

/// Bayer's pattern of 4 x 4, with its steps paired: the odd ones leave lone dots that look like dirt.
float thresholdAt(int x, int y) {
    constexpr std::array<std::array<int, 4>, 4> ranks{{{0, 4, 1, 5}, {6, 2, 7, 3}, {1, 5, 0, 4}, {7, 3, 6, 2}}};
    return (float(ranks[y % 4][x % 4]) + 0.5F) / 8;
}

}  // namespace

QImage ditheredInPalette(const QImage& picture, const Colours& palette) {
    QImage result = inPalette(picture, palette);
    if (picture.isNull()) return result;
    const int reach = reachIn(picture);
    cv::Mat4b calm;
    cv::medianBlur(matView(picture), calm, 3);
    cv::Mat1b washes = washesIn(calm, reach);
    evenOut(calm, washes, reach);
    cv::dilate(washes, washes, squareOf(reach));  // up to the edges that bound them

    const OklabList places = toOklab(palette);
    QHash<QRgb, Mixture> mixtures;
    for (int y = 0; y < picture.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(result.scanLine(y));
        const std::span<const QRgb> own = pixelRow(picture, y);
        for (int x = 0; x < picture.width(); ++x) {
            constexpr int grain = 10;  // levels; a pixel that stands out by more is a star or a line
            const QRgb wash = qRgb(calm(y, x)[2], calm(y, x)[1], calm(y, x)[0]);
            const int standsOut =
                std::max({std::abs(qRed(own[x]) - qRed(wash)), std::abs(qGreen(own[x]) - qGreen(wash)),
                          std::abs(qBlue(own[x]) - qBlue(wash))});
            if (washes(y, x) == 0 || qAlpha(own[x]) < 255 || standsOut > grain) continue;
            Mixture& mixture = mixtures[wash];
            if (mixture.first == 0) mixture = mixtureFor(wash, palette, places);
            // Counted from the same colour on both sides of halfway, or the pattern would break there.
            const float threshold = mixture.first < mixture.second ? thresholdAt(x, y) : 1 - thresholdAt(x, y);
            row[x] = mixture.share > threshold ? mixture.second : mixture.first;
        }
    }
    return result;
}

}  // namespace cw
