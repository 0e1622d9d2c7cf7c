#include "core/sprite/matte/masks.h"
#include "tests/support/catch.h"

#include <opencv2/imgproc.hpp>

using namespace cw;

TEST_CASE("Regions and depths agree with OpenCV's slower ones on random masks") {
    cv::RNG random(11);
    for (int trial = 0; trial < 200; ++trial) {
        cv::Mat1b noise(random.uniform(1, 40), random.uniform(1, 40));
        random.fill(noise, cv::RNG::UNIFORM, 0, 256);
        const cv::Mat1b mask = noise >= random.uniform(1, 200);
        cv::Mat labels;
        for (const auto& [joins, connectivity] : {std::pair(Joins::Sides, 4), std::pair(Joins::SidesAndCorners, 8)}) {
            const std::vector<Region> regions = regionsOf(mask, joins);
            REQUIRE(std::ssize(regions) == cv::connectedComponents(mask, labels, connectivity) - 1);
            cv::Mat1b painted(mask.size(), 0);
            for (const Region& region : regions) region.paint(painted, 255);
            REQUIRE(cv::countNonZero(painted != mask) == 0);
        }
        cv::Mat1f expected;
        cv::distanceTransform(mask, expected, cv::DIST_L1, 3);
        REQUIRE(cv::countNonZero(depthIn(mask, 10) != cv::Mat1b(cv::Mat(cv::min(expected, 10)))) == 0);
    }
}
