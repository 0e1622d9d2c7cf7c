#include "core/sprite/mend/masked.h"

#include "core/media/mat_view.h"
#include "core/sprite/hints/flow.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int widestGuess = 8;  // px over which the colours beside an edge are gathered

/// Video has neither pure black nor pure white, and rings beside every edge.
cv::Mat1b withoutNoise(const cv::Mat1b& mask) {
    constexpr double black = 18, white = 233;
    constexpr int faint = 64, ringing = 3;  // levels, and px
    cv::Mat1b clean;
    mask.convertTo(clean, CV_8U, 255 / (white - black), -black * 255 / (white - black));
    clean.setTo(0, grown(clean, ringing) < faint);
    return clean;
}

/// An edge that was crisp in a small mask is crisp in the large one too. Wide fades stay as they are.
cv::Mat1b atSize(const cv::Mat1b& mask, cv::Size size) {
    constexpr double leastBlur = 1.25;
    constexpr int crispRise = 230;  // levels, over a pixel each way
    const double factor = std::sqrt(double(size.area()) / double(mask.total()));
    cv::Mat1b sized, crisp, steep;
    cv::resize(mask, sized, size, 0, 0, factor < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
    if (factor < leastBlur) return sized;
    cv::resize(cv::Mat1b(grown(mask, 2) - shrunk(mask, 2) >= crispRise), crisp, size, 0, 0, cv::INTER_NEAREST);
    sized.convertTo(steep, CV_8U, factor, 127.5 * (1 - factor));
    steep.copyTo(sized, crisp);
    return sized;
}

/// For each pixel, the colour of those nearby that are most surely of one side. `share` is each one's share of it.
cv::Mat4f coloursBeside(const cv::Mat4b& picture, const cv::Mat1b& share) {
    constexpr double farWeight = 0.01;
    cv::Mat4f weighted(picture.size()), close, distant;
    for (int y = 0; y < picture.rows; ++y)
        for (int x = 0; x < picture.cols; ++x) {
            const float pure = float(share(y, x)) / 255, squared = pure * pure, fourth = squared * squared;
            const cv::Vec4b& pixel = picture(y, x);
            weighted(y, x) = cv::Vec4f(pixel[0], pixel[1], pixel[2], 1) * (fourth * fourth);
        }
    cv::GaussianBlur(weighted, close, {5, 5}, 0);
    cv::blur(weighted, distant, {2 * widestGuess + 1, 2 * widestGuess + 1});
    cv::scaleAdd(distant, farWeight, close, close);
    return close;
}

cv::Vec3f tintOf(const cv::Vec3f& colour) {
    return colour - cv::Vec3f::all(colour.dot({0.114F, 0.587F, 0.299F}));
}

/// Unmixing divides by alpha, and so the fainter a pixel is, the more it takes the colour of the figure beside it.
cv::Vec3f unmixed(const cv::Vec3f& seen, float share, const cv::Vec3f& own, const cv::Vec3f& behind) {
    constexpr float doubt = 6;  // how much worse scenery is guessed from its neighbours than the figure is, squared
    const float rest = 1 - share, gain = share / (share * share + doubt * rest * rest);
    return own + (seen - own * share - behind * rest) * gain;
}

/// Without whatever it has of the scenery's tint beyond what the figure has further in. Its brightness stays, and so
/// does an ink outline.
cv::Vec3f despilt(const cv::Vec3f& colour, const cv::Vec3f& inner, const cv::Vec3f& behind) {
    const cv::Vec3f tint = tintOf(behind);
    const float strength = std::max(1.F, tint.dot(tint));
    const float excess = tintOf(colour).dot(tint) - std::max(0.F, tintOf(inner).dot(tint));
    return colour - tint * std::clamp(excess / strength, 0.F, 1.F);
}

void cleanEdge(const cv::Mat1b& alpha, cv::Mat4b& picture) {
    constexpr int bleed = 2;  // px; video keeps hue at half size, so the scenery's reaches into solid pixels
    constexpr float leastWeight = 1e-6F;
    const cv::Mat1b core = shrunk(alpha, bleed);
    const cv::Mat4f figure = coloursBeside(picture, alpha), inside = coloursBeside(picture, core),
                    scenery = coloursBeside(picture, shrunk(~alpha, 1));
    forEachSetPixel((alpha > 0) & (core < 255), [&](cv::Point at) {
        cv::Vec4b& pixel = picture(at);
        const cv::Vec3f seen(pixel[0], pixel[1], pixel[2]);
        const auto mean = [&](const cv::Mat4f& sums) {
            const cv::Vec4f& sum = sums(at);
            return sum[3] > leastWeight ? cv::Vec3f(sum[0], sum[1], sum[2]) / sum[3] : seen;
        };
        if (scenery(at)[3] <= leastWeight) return;
        const cv::Vec3b own = unmixed(seen, float(alpha(at)) / 255, mean(figure), mean(scenery));
        const cv::Vec3b colour = core(at) < 128 ? cv::Vec3b(despilt(own, mean(inside), mean(scenery))) : own;
        pixel = {colour[0], colour[1], colour[2], pixel[3]};
    });
}

cv::Mat1b greyAt(const QImage& picture, cv::Size size) {
    cv::Mat1b grey;
    cv::cvtColor(matView(picture), grey, cv::COLOR_BGRA2GRAY);
    cv::resize(grey, grey, size, 0, 0, cv::INTER_AREA);
    return grey;
}

}  // namespace

Patch cutByMask(const QImage& picture, const cv::Mat1b& mask) {
    const cv::Mat1b whole = atSize(withoutNoise(mask), {picture.width(), picture.height()});
    const cv::Rect visible = cv::boundingRect(whole);
    if (visible.empty()) return {};
    const cv::Rect area = padded(visible, widestGuess) & cv::Rect({}, whole.size());
    const cv::Mat1b alpha = whole(area);
    QImage part = picture.copy(toQt(area));
    cv::Mat4b pixels = matView(part);
    cleanEdge(alpha, pixels);
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x) {
            cv::Vec4b& pixel = pixels(y, x);
            pixel[3] = uchar((pixel[3] * alpha(y, x) + 127) / 255);
            if (pixel[3] == 0) pixel = {};
        }
    return trimmed({part, toQt(area).topLeft()});
}

cv::Mat1b carriedMask(const cv::Mat1b& mask, const QImage& from, const QImage& to) {
    constexpr double mostPixels = 960 * 540;  // limbs are plain enough at this size
    const double scale = std::min(1.0, std::sqrt(mostPixels / to.width() / to.height()));
    const cv::Size size(std::max(1, cvRound(to.width() * scale)), std::max(1, cvRound(to.height() * scale)));
    cv::Mat2f origins;
    cv::resize(flowBack(greyAt(to, size), greyAt(from, size)), origins, mask.size());
    const float across = float(mask.cols) / float(size.width), down = float(mask.rows) / float(size.height);
    for (int y = 0; y < origins.rows; ++y)
        for (int x = 0; x < origins.cols; ++x)
            origins(y, x) = {float(x) + origins(y, x)[0] * across, float(y) + origins(y, x)[1] * down};
    cv::Mat1b carried;
    cv::remap(mask, carried, origins, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return carried;
}

}  // namespace cw
