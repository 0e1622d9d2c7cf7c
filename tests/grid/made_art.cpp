#include "tests/grid/made_art.h"

#include "core/media/mat_view.h"

#include <QBuffer>
#include <QSet>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cw::test {
namespace {

cv::Scalar anyColour(cv::RNG& random) {
    static const std::array<cv::Scalar, 8> colours{{{40, 24, 28, 255},
                                                    {60, 50, 170, 255},
                                                    {80, 140, 235, 255},
                                                    {170, 220, 240, 255},
                                                    {70, 130, 50, 255},
                                                    {110, 200, 130, 255},
                                                    {150, 80, 60, 255},
                                                    {220, 170, 110, 255}}};
    return colours[random.uniform(0, int(colours.size()))];
}

cv::Point anyPlace(QSize size, cv::RNG& random) {
    return {random.uniform(0, size.width()), random.uniform(0, size.height())};
}

}  // namespace

QImage madeArt(QSize size, int seed) {
    cv::RNG random(seed + 1);
    QImage art(size, QImage::Format_ARGB32);
    cv::Mat4b view = matView(art);
    view.setTo(anyColour(random));
    const int shapes = size.width() * size.height() / 40 + 4;
    for (int shape = 0; shape < shapes; ++shape) {
        const cv::Point centre = anyPlace(size, random);
        const cv::Size radii{random.uniform(2, 8), random.uniform(2, 8)};
        cv::ellipse(view, centre, radii, 0, 0, 360, anyColour(random), cv::FILLED);
    }
    for (int stroke = 0; stroke < shapes; ++stroke) {
        const cv::Point from = anyPlace(size, random), way{random.uniform(-3, 4), random.uniform(-3, 4)};
        cv::line(view, from, from + way, anyColour(random));
    }
    return art;
}

QImage madePainting(QSize size, int seed) {
    cv::RNG random(seed + 1);
    QImage painting(size, QImage::Format_ARGB32);
    cv::Mat4b view = matView(painting);
    view.setTo(anyColour(random));
    for (int shape = 0; shape < 60; ++shape) {
        const cv::Point centre = anyPlace(size, random);
        const cv::Size radii{random.uniform(8, size.width() / 5), random.uniform(8, size.width() / 5)};
        const int angle = random.uniform(0, 180);
        cv::ellipse(view, centre, radii, angle, 0, 360, anyColour(random), cv::FILLED, cv::LINE_AA);
        cv::ellipse(view, centre, radii, angle, 0, 360, {20, 20, 20, 255}, 3, cv::LINE_AA);
    }
    view.forEach([&](cv::Vec4b& pixel, const int* place) {
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = uchar(pixel[channel] * (1 - 0.3 * place[0] / size.height()));
    });
    return painting;
}

QImage enlarged(const QImage& native, double pitch, const Wear& wear, int seed) {
    constexpr double turn = 2 * std::numbers::pi;
    cv::RNG random(seed + 1);
    const auto addNoise = [&](cv::Mat4b pixels, double levels) {
        if (levels == 0) return;
        for (cv::Vec4b& pixel : pixels) {
            const double light = random.gaussian(levels);
            for (int channel = 0; channel < 3; ++channel)
                pixel[channel] = cv::saturate_cast<uchar>(pixel[channel] + light + random.gaussian(levels / 2));
        }
    };
    QImage cells = native.copy();
    addNoise(matView(cells), wear.tint);

    QImage picture(native.size() * pitch, QImage::Format_ARGB32);
    // One slow swell of the cells along each axis, and a bow across it that fades towards the borders.
    const auto cellAt = [&](double along, double across, int count) {
        const double place = count * (along + wear.drift * std::sin(turn * along) / turn) +
                             wear.bend * std::sin(turn * across) * std::sin(turn * along / 2);
        return std::clamp(int(place), 0, count - 1);
    };
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            const double u = (x + 0.5) / picture.width(), v = (y + 0.5) / picture.height();
            picture.setPixel(x, y, cells.pixel(cellAt(u, v, cells.width()), cellAt(v, u, cells.height())));
        }
    cv::Mat4b view = matView(picture);
    if (wear.blur > 0) cv::GaussianBlur(view, view, {}, wear.blur);
    addNoise(view, wear.grain);
    return picture;
}

QImage throughJpeg(const QImage& picture, int quality) {
    QBuffer file;
    picture.save(&file, "JPEG", quality);
    return QImage::fromData(file.data()).convertToFormat(QImage::Format_ARGB32);
}

double shareRight(const QImage& result, const QImage& truth, int levels) {
    if (result.size() != truth.size()) return 0;
    cv::Mat4b difference;
    cv::absdiff(matView(result), matView(truth), difference);
    const auto right = std::count_if(difference.begin(), difference.end(),
                                     [&](const cv::Vec4b& pixel) { return std::ranges::max(pixel.val) <= levels; });
    return double(right) / double(difference.total());
}

int colourCount(const QImage& picture) {
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) colours.insert(picture.pixel(x, y));
    return int(colours.size());
}

}  // namespace cw::test
