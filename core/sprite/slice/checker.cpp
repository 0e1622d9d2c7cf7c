#include "core/sprite/slice/checker.h"

#include "core/sprite/slice/planes.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace cw {
namespace {

constexpr int linesSampled = 96;

template <class Visit> void forEachSample(cv::Size size, Visit visit) {
    // The stagger keeps the samples from falling in step with the squares.
    for (int y = 0; y < size.height; y += 1 + size.height / (2 * linesSampled))
        for (int x = y % 7; x < size.width; x += 1 + size.width / (2 * linesSampled)) visit(cv::Point(x, y));
}

/// The lumas that most of the sheet has, commonest first.
std::vector<int> commonLumas(const cv::Mat1b& luma) {
    constexpr int most = 4, apart = 3;  // the latter in levels
    std::array<int, 256> counts{};
    forEachSample(luma.size(), [&](cv::Point at) { ++counts.at(luma(at)); });
    std::vector<int> peaks;
    for (int level = 0; level < 256; ++level) {
        const auto first = counts.begin() + std::max(0, level - apart),
                   end = counts.begin() + std::min(256, level + apart + 1);
        if (counts.at(level) > 0 && std::max_element(first, end) - counts.begin() == level) peaks.push_back(level);
    }
    std::ranges::stable_sort(peaks, std::greater(), [&](int level) { return counts.at(level); });
    peaks.resize(std::min<size_t>(peaks.size(), most));
    return peaks;
}

/// Two lumas that may be those of the squares.
struct Tones {
    const cv::Mat1b& luma;
    int light = 0, dark = 0;

    /// 1 for light, -1 for dark and 0 for anything else.
    [[nodiscard]] int at(cv::Point pixel) const {
        constexpr int slack = 12;  // levels
        const int level = luma(pixel);
        if (level > light + slack || level < dark - slack) return 0;
        return 2 * level > light + dark ? 1 : -1;
    }

    /// The length of the runs of one tone, between two of the other, that most pixels are in.
    [[nodiscard]] int usualRun() const {
        std::vector<int> lengths;
        for (int y = 0; y < luma.rows; y += 1 + luma.rows / linesSampled)
            for (int x = 1, start = -1; x < luma.cols; ++x) {
                const int before = at({x - 1, y}), here = at({x, y});
                if (here == before) continue;
                if (start >= 0 && here != 0) lengths.insert(lengths.end(), x - start, x - start);
                start = before != 0 && here != 0 ? x : -1;
            }
        return median(lengths);
    }

    /// The share of places at which the tone changes one square across and one down, and is back diagonally.
    [[nodiscard]] double alternation(int square) const {
        constexpr int samplesPerQuad = 12;  // poses may hide the rest
        int samples = 0, quads = 0, alternating = 0;
        forEachSample(luma.size() - cv::Size(square, square), [&](cv::Point corner) {
            const int own = at(corner), across = at(corner + cv::Point(square, 0));
            const int down = at(corner + cv::Point(0, square)), both = at(corner + cv::Point(square, square));
            ++samples;
            quads += std::abs(own * across * down * both);
            alternating += own != 0 && across == -own && down == -own && both == own ? 1 : 0;
        });
        return quads * samplesPerQuad > samples ? double(alternating) / quads : 0;
    }
};

/// Takes each tone for the product of one sign for its column and one for its row, so squares may be of any widths.
cv::Mat1b patternOf(const Tones& tones, const cv::Mat1b& showing, int square) {
    constexpr int rounds = 3;
    cv::Mat_<schar> signs(showing.size(), 0);
    forEachSetPixel(showing, [&](cv::Point at) { signs(at) = schar(tones.at(at)); });
    std::vector<int> columns(signs.cols), rows(signs.rows, 0), counts;
    for (int y = 0; y < signs.rows; ++y) {
        // The row that shows most of both tones is the first guess.
        const auto lights = std::count(signs[y], signs[y] + signs.cols, 1);
        counts.push_back(int(std::min(lights, std::count(signs[y], signs[y] + signs.cols, -1))));
    }
    rows[std::ranges::max_element(counts) - counts.begin()] = 1;
    for (int round = 0; round < rounds; ++round) {
        std::ranges::fill(columns, 0);
        for (int y = 0; y < signs.rows; ++y)
            if (const int row = rows[y]; row != 0)
                std::transform(columns.begin(), columns.end(), signs[y], columns.begin(),
                               [row](int sum, int sign) { return sum + row * sign; });
        for (int& column : columns) column = std::clamp(column, -1, 1);
        for (int y = 0; y < signs.rows; ++y)
            rows[y] = std::clamp(std::inner_product(columns.begin(), columns.end(), signs[y], 0), -1, 1);
    }
    cv::Mat1b isLight(signs.size());
    for (int y = 0; y < signs.rows; ++y)
        std::ranges::transform(columns, isLight[y], [row = rows[y]](int column) { return row * column > 0 ? 255 : 0; });

    constexpr double mostMisfit = 0.04;  // of what shows, away from the poses and from the squares' edges
    const cv::Mat1b open = shrunk(showing, std::max(4, square / 2));
    const cv::Mat1b misfit = shrunk(((signs > 0) ^ isLight) & open, square > 6 ? 1 : 0);
    return cv::countNonZero(misfit) <= mostMisfit * cv::countNonZero(open) ? isLight : cv::Mat1b();
}

Checker measure(const cv::Mat4b& sheet, const Tones& tones, int square) {
    constexpr int leastTolerance = 5, mostTolerance = 24;  // levels
    std::vector<cv::Vec4b> lights, darks;
    forEachSample(sheet.size(), [&](cv::Point at) {
        if (const int tone = tones.at(at); tone != 0) (tone > 0 ? lights : darks).push_back(sheet(at));
    });
    Checker checker{medianColour(lights), medianColour(darks), square, 0, {}};
    const cv::Mat1b distance = checker.distanceOf(sheet);
    std::vector<int> strays;
    forEachSample(sheet.size(), [&](cv::Point at) {
        if (distance(at) <= mostTolerance) strays.push_back(distance(at));
    });
    checker.tolerance = std::min(leastTolerance + 2 * quantile(strays, 0.85), mostTolerance);
    checker.isLight = patternOf(tones, distance <= checker.tolerance, square);
    return checker;
}

}  // namespace

int Checker::contrast() const {
    return levelsApart(light, dark);
}

bool Checker::isFaint() const {
    constexpr int tellingContrast = 16;  // levels
    return contrast() < tellingContrast;
}

cv::Mat4b Checker::painted(const cv::Rect& area) const {
    cv::Mat4b picture(area.size(), isLight.empty() ? middle() : dark);
    if (!isLight.empty()) picture.setTo(light, isLight(area));
    return picture;
}

cv::Mat1b Checker::distanceOf(const cv::Mat4b& picture) const {
    const int from = dark[0] + dark[1] + dark[2], to = light[0] + light[1] + light[2];
    std::array<cv::Vec4b, 3 * 255 + 1> mixes;  // by the sum of the channels
    for (int sum = 0; sum < std::ssize(mixes); ++sum) {
        const float share = ramp(float(sum), float(from), float(std::max(to, from + 1)));
        mixes.at(sum) = cv::Vec4f(dark) * (1 - share) + cv::Vec4f(light) * share;
    }
    cv::Mat4b nearest(picture.size());
    for (int y = 0; y < picture.rows; ++y)
        std::transform(picture[y], picture[y] + picture.cols, nearest[y],
                       [&](const cv::Vec4b& pixel) { return mixes[pixel[0] + pixel[1] + pixel[2]]; });
    cv::absdiff(picture, nearest, nearest);
    return strongestChannel(nearest);
}

std::optional<Checker> findChecker(const cv::Mat4b& sheet) {
    constexpr int leastSquare = 3;            // px; finer than this is dither
    constexpr double leastAlternation = 0.4;  // chance gives an eighth
    cv::Mat1b luma;
    cv::cvtColor(sheet, luma, cv::COLOR_BGRA2GRAY);
    cv::GaussianBlur(luma, luma, {3, 3}, 0);
    const std::vector<int> lumas = commonLumas(luma);
    for (size_t second = 1; second < lumas.size(); ++second)
        for (size_t first = 0; first < second; ++first) {
            const Tones tones{luma, std::max(lumas[first], lumas[second]), std::min(lumas[first], lumas[second])};
            const int square = tones.usualRun();
            if (square >= leastSquare && tones.alternation(square) >= leastAlternation)
                return measure(sheet, tones, square);
        }
    return {};
}

}  // namespace cw
