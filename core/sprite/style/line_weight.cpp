#include "core/sprite/style/line_weight.h"

#include "core/media/mat_view.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr double widestLine = 4;  // px; anything broader is an area

/// Of premultiplied pixels over white, so that an outline is a line, and a bare edge is not.
cv::Mat1b brightnessOf(const cv::Mat4b& pixels) {
    cv::Mat1b grey;
    cv::transform(pixels, grey, cv::Matx<float, 1, 5>(0.114F, 0.587F, 0.299F, -1, 255));
    return grey;
}

/// From 0 to 1: how plainly each pixel lies in a narrow valley of brightness.
cv::Mat1f linesOf(const cv::Mat1b& brightness, double zoom) {
    constexpr double faint = 10, plain = 40;  // levels below both its sides
    const int side = int(std::lround(widestLine * zoom)) | 1;
    cv::Mat1b depth;
    cv::morphologyEx(brightness, depth, cv::MORPH_BLACKHAT, cv::getStructuringElement(cv::MORPH_RECT, {side, side}));
    cv::Mat1f lines;
    depth.convertTo(lines, CV_32F, 1 / (plain - faint), -faint / (plain - faint));
    cv::threshold(cv::min(lines, 1), lines, 0, 0, cv::THRESH_TOZERO);
    return lines;
}

/// A line that is thinner than a pixel is pale, and grows by darkening. Spread as it is, it would only blur.
void fillOut(cv::Mat4b& pixels, const cv::Mat1f& lines, double share) {
    constexpr double mostDarkening = 0.25, mostFirming = 0.5;
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x) {
            const double part = share * lines(y, x), alpha = pixels(y, x)[3];
            if (part == 0) continue;
            const double firmer = alpha * (1 + mostFirming * part * (1 - alpha / 255));
            pixels(y, x) *= 1 - mostDarkening * part;
            pixels(y, x)[3] = cv::saturate_cast<uchar>(firmer);
        }
}

struct Neighbour {
    cv::Point step;
    float cover;  ///< the share of a pixel that it reaches over, when its edge moves
};

std::vector<Neighbour> neighboursWithin(double distance) {
    std::vector<Neighbour> neighbours;
    const int most = int(std::ceil(distance));
    for (int y = -most; y <= most; ++y)
        for (int x = -most; x <= most; ++x)
            if (const double cover = distance + 1 - std::hypot(x, y); cover > 0 && (x != 0 || y != 0))
                neighbours.push_back({{x, y}, float(std::min(1.0, cover))});
    return neighbours;
}

}  // namespace

Patch withLineWeight(const Patch& frame, double weight, double zoom) {
    const bool grows = weight > 0;
    const double eachSide = std::abs(weight) * zoom / 2;
    const int reach = int(std::ceil(eachSide)), margin = 2 * reach + int(std::ceil(widestLine * zoom));
    const QRect area = frame.box().adjusted(-margin, -margin, margin, margin);
    QImage weighted = onCanvas(frame, area).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    cv::Mat4b to = matView(weighted);
    const cv::Mat1f lines = linesOf(brightnessOf(to), zoom);
    if (grows) fillOut(to, lines, std::min(1.0, weight * zoom));
    const cv::Mat4b from = to.clone();
    const cv::Mat1b brightness = brightnessOf(from);
    const std::vector<Neighbour> neighbours = neighboursWithin(eachSide);

    // Each pixel moves towards the neighbour that changes it most: a line that covers it, or what lies beside its line.
    for (int y = reach; y < from.rows - reach; ++y)
        for (int x = reach; x < from.cols - reach; ++x) {
            const cv::Point here(x, y);
            if (!grows && lines(here) == 0) continue;
            float most = 0, share = 0;
            cv::Point giver = here;
            for (const auto& [step, cover] : neighbours) {
                const cv::Point there = here + step;
                // A thinner outline gives way to the body, so that the silhouette stays.
                if (!grows && from(there)[3] < from(here)[3]) continue;
                const float part = cover * lines(grows ? there : here);
                const float change = part * float(brightness(here) - brightness(there)) * (grows ? 1.0F : -1.0F);
                if (change > most) std::tie(most, share, giver) = std::tuple(change, part, there);
            }
            if (most == 0) continue;
            const cv::Vec4f own = from(here), other = from(giver);
            cv::Vec4f mixed = (1 - share) * own + share * other;
            const float alpha = grows ? std::max(own[3], mixed[3]) : own[3];
            to(here) = mixed * (alpha / std::max(1.0F, mixed[3]));
        }
    return trimmed({weighted.convertToFormat(QImage::Format_ARGB32), area.topLeft()});
}

}  // namespace cw
