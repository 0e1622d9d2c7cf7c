#include "core/sprite/resample.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// Catmull-Rom: crisp at a quarter of the size, and exact where nothing moves or scales.
double kernel(double distance) {
    const double x = std::abs(distance);
    if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

/// The source pixels that make one output pixel.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

struct Axis {
    int start = 0;  // the first output pixel's coordinate
    std::vector<Taps> taps;
};

/// `sourceStart` is the edge of the first source pixel, measured from the origin.
Axis planAxis(double sourceStart, int sourceCount, double scale) {
    const double width = std::max(1.0, 1 / scale), reach = 2 * width;  // source px
    Axis axis{cvFloor((sourceStart - reach) * scale), {}};
    for (int output = axis.start; output < cvCeil((sourceStart + sourceCount + reach) * scale); ++output) {
        const double centre = (output + 0.5) / scale - sourceStart - 0.5;
        Taps taps{std::clamp(cvCeil(centre - reach), 0, sourceCount), {}};
        double total = 0;
        for (int source = cvCeil(centre - reach); source <= cvFloor(centre + reach); ++source) {
            const double weight = kernel((source - centre) / width);
            total += weight;
            if (source >= 0 && source < sourceCount) taps.weights.push_back(float(weight));
        }
        for (float& weight : taps.weights) weight /= float(total);
        axis.taps.push_back(std::move(taps));
    }
    return axis;
}

cv::Vec4b straightened(const cv::Vec4f& premultiplied) {
    constexpr float leastAlpha = 2;  // levels; the filter's ripple beside an edge is fainter
    if (premultiplied[3] < leastAlpha) return {};
    cv::Vec4f straight = premultiplied * (255 / premultiplied[3]);
    straight[3] = premultiplied[3];
    return straight;
}

}  // namespace

Patch trimmed(const Patch& patch) {
    if (patch.picture.isNull()) return {};
    const QRect visible = toQt(cv::boundingRect(alphaOf(matView(patch.picture))));
    return visible.isEmpty() ? Patch{} : Patch{patch.picture.copy(visible), patch.place + visible.topLeft()};
}

Patch resampled(const Patch& patch, QPointF origin, double scale) {
    if (patch.picture.isNull()) return {};
    const QImage premultiplied = patch.picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const Axis across = planAxis(patch.place.x() - origin.x(), premultiplied.width(), scale);
    const Axis down = planAxis(patch.place.y() - origin.y(), premultiplied.height(), scale);
    QImage result(int(across.taps.size()), int(down.taps.size()), QImage::Format_ARGB32);
    cv::Mat4b pixels = matView(result);
    cv::Mat4f line(1, premultiplied.width());
    const int values = 4 * line.cols;
    for (int y = 0; y < pixels.rows; ++y) {
        line = cv::Vec4f();
        int row = down.taps[y].first;
        for (const float weight : down.taps[y].weights) {
            const uchar* source = premultiplied.constScanLine(row++);
            auto* __restrict sum = line.ptr<float>();
            for (int value = 0; value < values; ++value) sum[value] += weight * float(source[value]);
        }
        for (int x = 0; x < pixels.cols; ++x) {
            cv::Vec4f sum;
            const cv::Vec4f* source = line[0] + across.taps[x].first;
            for (const float weight : across.taps[x].weights) sum += *source++ * weight;
            pixels(y, x) = straightened(sum);
        }
    }
    return trimmed({result, {across.start, down.start}});
}

Patch mirrored(const Patch& patch) {
    Patch flipped{patch.picture.copy(), {-patch.place.x() - patch.picture.width(), patch.place.y()}};
    if (!patch.picture.isNull()) cv::flip(matView(patch.picture), matView(flipped.picture), 1);
    return flipped;
}

QImage onCanvas(const Patch& patch, const QRect& area) {
    if (!patch.picture.isNull()) return patch.picture.copy(area.translated(-patch.place));
    QImage clear(area.size(), QImage::Format_ARGB32);
    clear.fill(0);
    return clear;
}

}  // namespace cw
