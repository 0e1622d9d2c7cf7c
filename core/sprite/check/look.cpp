#include "core/sprite/check/look.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/stance.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace cw::check {
namespace {

/// The greatest common divisor of the places at which the colour changes.
int blockSideOf(const cv::Mat4b& pixels) {
    const auto shown = [&](int y, int x) { return pixels(y, x)[3] == 0 ? cv::Vec4b() : pixels(y, x); };
    int side = std::gcd(pixels.rows, pixels.cols);
    for (int y = 0; y < pixels.rows && side > 1; ++y)
        for (int x = 0; x < pixels.cols; ++x) {
            if (x > 0 && shown(y, x) != shown(y, x - 1)) side = std::gcd(side, x);
            if (y > 0 && shown(y, x) != shown(y - 1, x)) side = std::gcd(side, y);
        }
    constexpr int leastBlocks = 8;  // along the longer side; a plain box is no enlargement
    return side * leastBlocks <= std::max(pixels.rows, pixels.cols) ? side : 1;
}

/// A soft rim takes colour from the backdrop, so it counts only in a figure that is nearly all rim. In small pixel art
/// a limb is all rim in one frame and not in the next, so there only the outline is left out.
cv::Mat1b colouredPartOf(const Look& look) {
    constexpr int largestSmall = 1000;  // px
    constexpr int ink = 72;             // the brightest level of an outline
    cv::Mat1b part = shrunk(look.solid, 1);
    if (look.isHard && look.area < largestSmall) {
        cv::Mat1b dark;
        cv::inRange(look.pixels, cv::Scalar::all(0), cv::Scalar(ink, ink, ink, 255), dark);
        part |= look.solid & ~dark;
    }
    return 3 * cv::countNonZero(part) > look.area ? part : look.solid;
}

}  // namespace

Look lookAt(const QImage& picture, QPoint pivot) {
    constexpr int faintestSeen = 8, opaque = 250;  // alpha
    constexpr int softInHard = 50;                 // a hard picture has no more than one soft px in so many of its rim
    const cv::Mat1b whole = alphaOf(matView(picture));
    Look look{.box = cv::boundingRect(whole >= visibleAlpha)};
    if (look.box.empty()) return look;
    look.pixels = matView(picture)(look.box);
    const cv::Mat1b alpha = whole(look.box);
    double densest = 0;
    cv::minMaxLoc(alpha, nullptr, &densest);
    look.solid = alpha > densest / 2;

    const cv::Point2d corner(look.box.x - pivot.x(), look.box.y - pivot.y());
    const cv::Moments mass = cv::moments(look.solid, true);
    look.area = int(mass.m00);
    look.centre = corner + cv::Point2d(mass.m10 / mass.m00 + 0.5, mass.m01 / mass.m00 + 0.5);
    look.radius = std::max(1.0, std::sqrt((mass.mu20 + mass.mu02) / mass.m00));
    look.width = std::sqrt(12 * mass.mu20 / mass.m00);
    const Stance stance = stanceOf({picture.copy(toQt(look.box)), {}}).value_or(Stance{0, double(alpha.rows)});
    look.top = corner.y + stance.top;
    look.soles = corner.y + stance.soles;
    const cv::Moments legs =
        cv::moments(look.solid.rowRange(int(stance.soles - look.height() / 4), int(stance.soles)), true);
    look.legSpread = std::sqrt(legs.mu20 / std::max(1.0, legs.m00));

    const int seen = cv::countNonZero(whole >= faintestSeen);
    look.faintShare = 1 - double(look.area) / seen;
    look.isHard = (seen - cv::countNonZero(alpha >= opaque)) * softInHard <= 2 * (alpha.rows + alpha.cols);
    look.artPixel = blockSideOf(look.pixels);
    look.palette = paletteOf(look.pixels, colouredPartOf(look));
    return look;
}

}  // namespace cw::check
