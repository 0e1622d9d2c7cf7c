#include "core/sprite/matte/backdrop.h"

#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int gridSide = 20;  // samples a side: many times the terms, and few enough to fit in 0.1 ms
using Basis = cv::Vec<float, Backdrop::termCount>;

/// x and y run from -1 to 1. A tilted bowl, with steeper corners for vignettes.
Basis basisAt(float x, float y) {
    const float radial = (x * x + y * y) / 2;
    return {1, x, y, x * x, x * y, y * y, x * radial, y * radial, radial * radial};
}

Ycc evaluate(const std::array<Ycc, Backdrop::termCount>& terms, const Basis& basis) {
    Ycc sum;
    for (int term = 0; term < Backdrop::termCount; ++term) sum = sum + terms[term] * basis[term];
    return sum;
}

struct Sample {
    Basis basis;
    Ycc colour;
    bool onRim = false;
    bool trusted = false;
};

std::vector<Sample> sampleGrid(const cv::Mat4b& picture) {
    std::vector<Sample> samples;
    samples.reserve(size_t(gridSide) * gridSide);
    cv::Mat4b grid(gridSide, gridSide);
    const int block = std::min({3, picture.cols, picture.rows});  // averaged against grain and dither
    for (int row = 0; row < gridSide; ++row)
        for (int column = 0; column < gridSide; ++column) {
            const int left = column * (picture.cols - block) / (gridSide - 1);
            const int top = row * (picture.rows - block) / (gridSide - 1);
            cv::Vec4i sum;
            for (int y = top; y < top + block; ++y)
                for (int x = left; x < left + block; ++x) sum += cv::Vec4i(picture(y, x));
            grid(row, column) = cv::Vec4f(sum) / float(block * block);
            samples.push_back({basisAt(float(2 * left + block) / float(picture.cols) - 1,
                                       float(2 * top + block) / float(picture.rows) - 1),
                               {},
                               std::min(row, column) == 0 || std::max(row, column) == gridSide - 1});
        }
    cv::Mat3b ycc;
    cv::cvtColor(grid, ycc, cv::COLOR_BGR2YCrCb);
    auto stored = ycc.begin();
    for (Sample& sample : samples) {
        const cv::Vec3f colour = *stored++;
        sample.colour = {colour[0], colour[1] - chromaZero, colour[2] - chromaZero};
    }
    return samples;
}

/// Trusts the smooth stretch of samples that holds most of the rim.
void trustLargestSmoothStretch(std::vector<Sample>& samples) {
    constexpr float mostStep = 10;  // levels between neighbours; a strong vignette's corner makes 8
    std::vector<int> stretchOf(samples.size(), -1), pending;
    int best = 0, bestOnRim = 0;
    for (int start = 0; start < std::ssize(samples); ++start) {
        if (!samples[start].onRim || stretchOf[start] >= 0) continue;
        int onRim = 0;
        stretchOf[start] = start;
        for (pending = {start}; !pending.empty();) {
            const int here = pending.back(), column = here % gridSide;
            pending.pop_back();
            onRim += samples[here].onRim ? 1 : 0;
            for (const int next : {column > 0 ? here - 1 : -1, column < gridSide - 1 ? here + 1 : -1, here - gridSide,
                                   here + gridSide}) {
                if (next < 0 || next >= std::ssize(samples) || stretchOf[next] >= 0) continue;
                if ((samples[next].colour - samples[here].colour).length() > mostStep) continue;
                stretchOf[next] = start;
                pending.push_back(next);
            }
        }
        if (onRim > bestOnRim) std::tie(best, bestOnRim) = std::pair(start, onRim);
    }
    for (size_t index = 0; index < samples.size(); ++index) samples[index].trusted = stretchOf[index] == best;
}

std::array<Ycc, Backdrop::termCount> fitTrusted(const std::vector<Sample>& samples) {
    constexpr int count = Backdrop::termCount;
    constexpr double stiffness = 0.02;  // in samples; keeps the field flat where the character hides it
    auto normal = cv::Matx<double, count, count>::eye() * stiffness;
    normal(0, 0) = 1e-6;
    cv::Matx<double, count, 3> target;
    for (const Sample& sample : samples) {
        if (!sample.trusted) continue;
        const cv::Vec<double, count> basis = sample.basis;
        for (int row = 0; row < count; ++row)
            for (int column = 0; column <= row; ++column) normal(row, column) += basis[row] * basis[column];
        target += basis * cv::Matx13d(sample.colour.y, sample.colour.cr, sample.colour.cb);
    }
    cv::completeSymm(normal, true);
    const cv::Matx<float, count, 3> solved = normal.solve(target, cv::DECOMP_CHOLESKY);
    std::array<Ycc, count> terms;
    for (int term = 0; term < count; ++term) terms[term] = {solved(term, 0), solved(term, 1), solved(term, 2)};
    return terms;
}

}  // namespace

Ycc Backdrop::at(cv::Point2f source) const {
    return evaluate(terms, basisAt(2 * (source.x - float(area.x)) / float(area.width) - 1,
                                   2 * (source.y - float(area.y)) / float(area.height) - 1));
}

BackdropKind Backdrop::kind() const {
    constexpr float leastKeyChroma = 20;   // levels; the dullest green screen seen, (129,169,121), has 20.5
    constexpr float mostBlackLuma = 40;    // ink outlines are darker than this
    constexpr float leastWhiteLuma = 215;  // eyes and teeth are lighter than this
    if (middle().chroma().length() >= leastKeyChroma) return BackdropKind::Coloured;
    if (middle().y <= mostBlackLuma) return BackdropKind::Black;
    return middle().y >= leastWhiteLuma ? BackdropKind::White : BackdropKind::Grey;
}

std::array<cv::Mat1b, 3> Backdrop::planes(const cv::Rect& part, cv::Size size) const {
    constexpr int nodes = 24;  // a side; the field is all but straight between them
    std::array<cv::Mat1b, 3> coarse, fine;
    for (auto& plane : coarse) plane.create(nodes, nodes);
    for (int row = 0; row < nodes; ++row)
        for (int column = 0; column < nodes; ++column) {
            const Ycc colour = at({float(part.x) + (float(column) + 0.5F) * float(part.width) / nodes,
                                   float(part.y) + (float(row) + 0.5F) * float(part.height) / nodes});
            coarse[0](row, column) = cv::saturate_cast<uchar>(colour.y);
            coarse[1](row, column) = cv::saturate_cast<uchar>(colour.cr + chromaZero);
            coarse[2](row, column) = cv::saturate_cast<uchar>(colour.cb + chromaZero);
        }
    for (int plane = 0; plane < 3; ++plane) cv::resize(coarse.at(plane), fine.at(plane), size);
    return fine;
}

Backdrop fitBackdrop(const cv::Mat4b& picture, const cv::Rect& area) {
    constexpr int rounds = 3;
    constexpr float leastTolerance = 2.5F;  // levels; rounding alone reaches 1
    constexpr float plainTolerance = 12;    // levels; past this, a mottled backdrop would key as subject
    std::vector<Sample> samples = sampleGrid(picture);
    trustLargestSmoothStretch(samples);
    Backdrop backdrop{area, fitTrusted(samples)};
    std::vector<float> misses(samples.size());
    // Soft shadows and glows get into the stretch; each round drops more of them.
    for (int round = 0; round < rounds; ++round) {
        std::vector<float> trustedMisses;
        for (size_t index = 0; index < samples.size(); ++index) {
            misses[index] = (samples[index].colour - evaluate(backdrop.terms, samples[index].basis)).length();
            if (samples[index].trusted) trustedMisses.push_back(misses[index]);
        }
        const float tolerance = std::max(leastTolerance, 2.5F * median(trustedMisses));
        for (size_t index = 0; index < samples.size(); ++index) samples[index].trusted = misses[index] <= tolerance;
        backdrop.terms = fitTrusted(samples);
    }
    int explained = 0;
    for (size_t index = 0; index < samples.size(); ++index)
        explained += samples[index].onRim && misses[index] <= plainTolerance ? 1 : 0;
    backdrop.plainShare = float(explained) / (4 * (gridSide - 1));
    return backdrop;
}

}  // namespace cw
