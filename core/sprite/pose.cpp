#include "core/sprite/pose.h"

#include <opencv2/core/hal/hal.hpp>
#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int thumbnailSide = 48;
constexpr double radiiAcross = 4.4;  // an upright figure is 3.5 radii tall

/// The mean height of the steps between neighbours, weighted by that height. Blur splits steps into smaller ones.
float sharpnessOf(const cv::Mat4b& picture) {
    if (picture.cols < 2) return 0;
    const cv::Mat left = picture.colRange(0, picture.cols - 1), right = picture.colRange(1, picture.cols);
    return float(cv::norm(left, right, cv::NORM_L2SQR) / std::max(1.0, cv::norm(left, right, cv::NORM_L1)));
}

/// The centre of the lowest part of the solid mass. Taken by mass and not by rows, it moves by parts of a pixel.
cv::Point2d feetOf(const cv::Mat1b& alpha, cv::Point2d centre, double radius) {
    constexpr int faint = 100;         // alpha; shadows and glows stay below
    constexpr double feetArea = 0.08;  // square radii
    double wanted = feetArea * radius * radius * (255 - faint);
    cv::Point3d sum;  // x and y times mass, and mass
    for (int y = alpha.rows - 1; y >= 0 && wanted > 0; --y) {
        int mass = 0, moment = 0;
        for (int x = 0; x < alpha.cols; ++x) {
            const int weight = std::max(0, alpha(y, x) - faint);
            mass += weight;
            moment += weight * x;
        }
        if (mass == 0) continue;
        sum += std::min(1.0, wanted / mass) * cv::Point3d(moment, double(y) * mass, mass);
        wanted -= mass;
    }
    return sum.z > 0 ? cv::Point2d(sum.x, sum.y) / sum.z : centre;
}

}  // namespace

Pose poseOf(const Glimpse& glimpse) {
    if (glimpse.picture.empty()) return {};
    const cv::Mat1b alpha = alphaOf(glimpse.picture);
    const cv::Moments moments = cv::moments(alpha);
    if (moments.m00 <= 0) return {};
    const cv::Point2d centre(moments.m10 / moments.m00, moments.m01 / moments.m00);
    const double radius = std::max(1.0, std::sqrt((moments.mu20 + moments.mu02) / moments.m00));

    // Sampled twice as finely and then averaged, so that a shift by part of a pixel changes nothing.
    constexpr int fineSide = 2 * thumbnailSide;
    const double step = radiiAcross * radius / fineSide, corner = -step * (fineSide - 1) / 2;
    cv::Mat4b fine, thumbnail;
    cv::warpAffine(glimpse.picture, fine, cv::Matx23d(step, 0, centre.x + corner, 0, step, centre.y + corner),
                   {fineSide, fineSide}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
    cv::pyrDown(fine, thumbnail);
    return {thumbnail,
            glimpse.toSource(centre),
            glimpse.toSource(feetOf(alpha, centre, radius)),
            radius * glimpse.factor,
            sharpnessOf(glimpse.picture),
            std::max(1.0, cv::sum(thumbnail)[3])};
}

double legSpread(const Pose& pose) {
    if (pose.isEmpty()) return 0;
    const cv::Moments legs = cv::moments(alphaOf(pose.thumbnail.rowRange(thumbnailSide * 3 / 4, thumbnailSide)));
    return legs.m00 > 0 ? std::sqrt(legs.mu20 / legs.m00) : 0;
}

float poseDistance(const Pose& one, const Pose& other) {
    if (one.isEmpty() || other.isEmpty()) return one.isEmpty() == other.isEmpty() ? 0 : 1;
    return float(cv::hal::normL1_(one.thumbnail.data, other.thumbnail.data, 4 * thumbnailSide * thumbnailSide) /
                 (2 * (one.mass + other.mass)));
}

}  // namespace cw
