#include "core/sprite/style/pixel_motion.h"

#include "core/media/mat_view.h"

#include <opencv2/core/hal/intrin.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <map>

namespace cw {
namespace {

constexpr int blockWidth = 16, blockHeight = 8;  // px; a row is one vector
constexpr int mostShifts = 5;                    // a head, a body and what stands still, with some to spare
constexpr int window = 7;                        // px a side that are taken to move as one

QImage premultiplied(const Patch& patch, const QRect& area) {
    return onCanvas(patch, area).convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// Clear is 0, and even black is well above that.
cv::Mat1b greyOf(const QImage& picture) {
    cv::Mat1b grey(picture.height(), picture.width());
    for (int y = 0; y < grey.rows; ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        uchar* __restrict to = grey[y];
        for (int x = 0, width = grey.cols; x < width; ++x)
            to[x] = uchar((qRed(line[x]) + qGreen(line[x]) + qBlue(line[x]) + qAlpha(line[x])) / 4);
    }
    return grey;
}

int differenceOf(const cv::Mat1b& one, cv::Point corner, const cv::Mat1b& other, cv::Point otherCorner, int enough) {
    int sum = 0;
    for (int y = 0; y < blockHeight && sum < enough; y += 2)
        for (const int row : {y, y + 1})
            sum += int(cv::v_reduce_sad(cv::v_load(&one(corner.y + row, corner.x)),
                                        cv::v_load(&other(otherCorner.y + row, otherCorner.x))));
    return sum;
}

/// The shifts that most blocks of `now` agree on, after no shift at all. `then` is wider by `reach` on each side.
std::vector<cv::Point> commonShifts(const cv::Mat1b& now, const cv::Mat1b& then, int reach) {
    std::map<std::pair<int, int>, double> votes;
    const cv::Point margin(reach, reach);
    for (int top = 0; top + blockHeight <= now.rows; top += blockHeight)
        for (int left = 0; left + blockWidth <= now.cols; left += blockWidth) {
            const cv::Point corner(left, top);
            const int solid = cv::countNonZero(now(cv::Rect(left, top, blockWidth, blockHeight)));
            if (4 * solid < blockWidth * blockHeight) continue;
            int least = differenceOf(now, corner, then, corner + margin, INT_MAX);
            cv::Point best;
            for (int y = -reach; y <= reach; ++y)
                for (int x = -reach; x <= reach; ++x)
                    if (const int sum = differenceOf(now, corner, then, corner + margin + cv::Point(x, y), least);
                        sum < least)
                        least = sum, best = {x, y};
            if (best != cv::Point()) votes[{best.x, best.y}] += solid / (1 + double(least) / solid);
        }
    std::vector<std::pair<std::pair<int, int>, double>> ranked(votes.begin(), votes.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
    std::vector<cv::Point> shifts{{}};
    for (const auto& [shift, weight] : ranked)
        if (shifts.size() < mostShifts) shifts.emplace_back(shift.first, shift.second);
    return shifts;
}

/// Per pixel, the mean of the channels' differences, held down so that a few flipped pixels do not hide a match.
void compare(const cv::Mat4b& now, const cv::Mat4b& then, cv::Mat1b& difference) {
    constexpr int most = 64;
    cv::Mat4b apart;
    cv::absdiff(now, then, apart);
    for (int y = 0; y < now.rows; ++y) {
        const auto* line = apart.ptr<QRgb>(y);
        uchar* __restrict to = difference[y];
        for (int x = 0, width = now.cols; x < width; ++x)
            to[x] = uchar(std::min(most, (qRed(line[x]) + qGreen(line[x]) + qBlue(line[x]) + qAlpha(line[x])) / 3));
    }
}

}  // namespace

PixelTrail trailOf(const Patch& frame, const Patch& earlier) {
    const QRect box = frame.box();
    const int reach = std::clamp(box.height() / 12, 4, 12);  // px; what moves faster shows no shimmer
    const QRect blocks(box.topLeft(), box.size() + QSize(blockWidth - 1, blockHeight - 1));
    const QImage now = premultiplied(frame, blocks);
    const QImage then = premultiplied(earlier, blocks.adjusted(-reach, -reach, reach, reach));
    const cv::Mat1b grey = greyOf(now);
    const cv::Rect own(0, 0, box.width(), box.height());

    cv::Mat_<ushort> least(own.size(), USHRT_MAX), sum, solid;
    PixelTrail trail{cv::Mat_<cv::Vec2s>(own.size(), cv::Vec2s()), cv::Mat1b(own.size())};
    for (const cv::Point shift : commonShifts(grey, greyOf(then), reach)) {
        compare(matView(now)(own), matView(then)(own + shift + cv::Point(reach, reach)), trail.change);
        cv::boxFilter(trail.change, sum, CV_16U, {window, window}, {-1, -1}, false, cv::BORDER_CONSTANT);
        for (int y = 0; y < own.height; ++y)
            for (int x = 0; x < own.width; ++x)
                if (sum(y, x) < least(y, x))
                    least(y, x) = sum(y, x), trail.shift(y, x) = {short(shift.x), short(shift.y)};
    }
    cv::boxFilter(cv::min(grey(own), 1), solid, CV_16U, {window, window}, {-1, -1}, false, cv::BORDER_CONSTANT);
    cv::divide(least, cv::max(solid, 1), trail.change, 1, CV_8U);
    return trail;
}

}  // namespace cw
