#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

#include <cstring>
#include <numeric>

namespace cw {
namespace {

cv::Mat1b morph(const cv::Mat1b& plane, cv::MorphTypes operation, int radius) {
    cv::Mat1b result;
    cv::morphologyEx(plane, result, operation, cv::Mat1b(2 * radius + 1, 2 * radius + 1, 1), {-1, -1}, 1,
                     cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return result;
}

void append(Region& region, const Run& run) {
    region.runs.push_back(run);
    region.box |= cv::Rect(run.left, run.y, run.right - run.left, 1);
    region.area += run.right - run.left;
}

}  // namespace

cv::Mat1b alphaOf(const cv::Mat4b& picture) {
    cv::Mat1b alpha;
    cv::extractChannel(picture, alpha, 3);
    return alpha;
}

cv::Mat1b grown(const cv::Mat1b& plane, int radius) {
    return morph(plane, cv::MORPH_DILATE, radius);
}

cv::Mat1b shrunk(const cv::Mat1b& plane, int radius) {
    return morph(plane, cv::MORPH_ERODE, radius);
}

cv::Mat1b opened(const cv::Mat1b& mask, int radius) {
    return grown(shrunk(mask, radius), radius);
}

cv::Mat1b feathered(const cv::Mat1b& mask) {
    cv::Mat1b alpha;
    cv::GaussianBlur(mask, alpha, {3, 3}, 0, 0, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return alpha;
}

cv::Mat1b grownWithin(const cv::Mat1b& seeds, const cv::Mat1b& within, int steps) {
    cv::Mat1b result = seeds;
    for (int step = 0; step < steps; ++step) {
        result = grown(result, 1);
        result &= within;
    }
    return result;
}

// Four times as fast as cv::distanceTransform, whose sweeps along a row cannot use vector instructions.
cv::Mat1b depthIn(const cv::Mat1b& mask, uchar most) {
    cv::Mat1b depth(mask.size(), 0);
    for (const Run& run : runsOf(mask)) {
        uchar* row = depth[run.y];
        std::fill(row + run.left, row + run.right, most);
        for (int step = 1; step < most && step <= run.right - run.left; ++step) {
            if (run.left > 0) row[run.left + step - 1] = std::min(row[run.left + step - 1], uchar(step));
            if (run.right < mask.cols) row[run.right - step] = std::min(row[run.right - step], uchar(step));
        }
    }
    const auto follow = [&depth, width = depth.cols](int y, int from) {
        const uchar* __restrict before = depth[from];
        uchar* __restrict row = depth[y];
        for (int x = 0; x < width; ++x) row[x] = std::min(row[x], uchar(std::min(before[x], uchar(254)) + 1));
    };
    for (int y = 1; y < depth.rows; ++y) follow(y, y - 1);
    for (int y = depth.rows - 2; y >= 0; --y) follow(y, y + 1);
    return depth;
}

void Region::paint(cv::Mat1b& plane, uchar value) const {
    for (const Run& run : runs) std::fill(plane[run.y] + run.left, plane[run.y] + run.right, value);
}

void Region::paintWithin(const cv::Rect& shown, cv::Mat1b& plane, uchar value) const {
    for (const Run& run : runs) {
        const int left = std::max(run.left, shown.x), right = std::min(run.right, shown.br().x);
        if (left < right && shown.contains({left, run.y}))
            std::fill_n(&plane(run.y - shown.y, left - shown.x), right - left, value);
    }
}

cv::Mat1b Region::maskOf(const cv::Rect& shown) const {
    cv::Mat1b mask(shown.size(), 0);
    paintWithin(shown, mask, 255);
    return mask;
}

int Region::overlap(const cv::Mat1b& mask) const {
    std::ptrdiff_t clear = 0;
    for (const Run& run : runs) clear += std::count(mask[run.y] + run.left, mask[run.y] + run.right, 0);
    return area - int(clear);
}

bool Region::touchesBorderOf(cv::Size size) const {
    return box.x == 0 || box.y == 0 || box.br().x == size.width || box.br().y == size.height;
}

std::vector<Run> runsOf(const cv::Mat1b& mask) {
    std::vector<Run> runs;
    for (int y = 0; y < mask.rows; ++y) {
        const uchar* row = mask[y];
        const auto next = [&](int from, int value) {
            const auto* found = static_cast<const uchar*>(std::memchr(row + from, value, mask.cols - from));
            return found ? int(found - row) : mask.cols;
        };
        for (int left = next(0, 255); left < mask.cols; left = next(runs.back().right, 255))
            runs.push_back({y, left, next(left, 0)});
    }
    return runs;
}

Region regionOf(const cv::Mat1b& mask, cv::Point origin) {
    Region region;
    for (const Run& run : runsOf(mask)) append(region, {run.y + origin.y, run.left + origin.x, run.right + origin.x});
    return region;
}

std::vector<Region> regionsOf(const cv::Mat1b& mask, Joins joins) {
    const std::vector<Run> runs = runsOf(mask);
    std::vector<size_t> parent(runs.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](size_t run) {
        while (parent[run] != run) run = parent[run] = parent[parent[run]];
        return run;
    };
    const int reach = joins == Joins::SidesAndCorners ? 1 : 0;
    size_t firstAbove = 0;
    for (size_t index = 0; index < runs.size(); ++index) {
        const Run& run = runs[index];
        while (runs[firstAbove].y < run.y - 1 ||
               (runs[firstAbove].y == run.y - 1 && runs[firstAbove].right + reach <= run.left))
            ++firstAbove;
        for (size_t above = firstAbove; runs[above].y < run.y && runs[above].left < run.right + reach; ++above) {
            const size_t one = root(above), other = root(index);
            parent[std::max(one, other)] = std::min(one, other);
        }
    }
    std::vector<Region> regions;
    std::vector<size_t> placeOf(runs.size());
    for (size_t index = 0; index < runs.size(); ++index) {
        if (root(index) == index) {
            placeOf[index] = regions.size();
            regions.emplace_back();
        }
        append(regions[placeOf[root(index)]], runs[index]);
    }
    return regions;
}

}  // namespace cw
