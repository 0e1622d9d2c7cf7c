#include "core/sprite/mend/colour_match.h"

#include "core/media/mat_view.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

using Terms = cv::Vec<double, 5>;

/// What a channel's change may depend on: the three channels, from -1 to 1, and its own square.
Terms termsOf(const cv::Vec4b& pixel, int channel) {
    const auto level = [&](int index) { return pixel[index] / 127.5 - 1; };
    return {1, level(0), level(1), level(2), level(channel) * level(channel)};
}

struct Grade {
    std::array<Terms, 3> changes{};

    [[nodiscard]] cv::Vec4b of(const cv::Vec4b& pixel) const {
        cv::Vec4b graded = pixel;
        for (int channel = 0; channel < 3; ++channel)
            graded[channel] = cv::saturate_cast<uchar>(pixel[channel] + changes[channel].dot(termsOf(pixel, channel)));
        return graded;
    }
};

struct Swatch {
    cv::Vec4b redrawn, original;
};

/// From solid parts. Both pictures are softened, since the redrawn one has been scaled twice.
std::vector<Swatch> swatchesOf(const Patch& redrawn, const Patch& original) {
    constexpr double enough = 20'000;
    constexpr int nearlySolid = 250;
    const QImage under = onCanvas(original, redrawn.box());
    cv::Mat4b own, theirs;
    cv::GaussianBlur(matView(redrawn.picture), own, {5, 5}, 0);
    cv::GaussianBlur(matView(under), theirs, {5, 5}, 0);
    const int step = std::max(1, int(std::sqrt(double(own.total()) / enough)));
    std::vector<Swatch> swatches;
    for (int y = 0; y < own.rows; y += step)
        for (int x = 0; x < own.cols; x += step)
            if (std::min(own(y, x)[3], theirs(y, x)[3]) >= nearlySolid) swatches.push_back({own(y, x), theirs(y, x)});
    return swatches;
}

/// From 1, down to 0 at the bar.
double weightOf(double miss, double bar) {
    const double fit = std::max(0.0, 1 - miss * miss / (bar * bar));
    return fit * fit;
}

/// A better grade, fitted to the swatches that `grade` explains best.
Grade refitted(const std::vector<Swatch>& swatches, const Grade& grade) {
    constexpr double leastBar = 10;      // levels; grain and compression
    constexpr double barToUsual = 3;     // a swatch that is off by this many usual misses has been changed
    constexpr double usualShare = 0.4;   // at least this much of the figure is taken to be unchanged
    constexpr double stiffness = 0.002;  // keeps colours that no swatch has from running wild
    std::vector<double> misses;
    for (const Swatch& swatch : swatches)
        misses.push_back(cv::norm(cv::Vec4d(grade.of(swatch.redrawn)) - cv::Vec4d(swatch.original)));
    const double bar = std::max(leastBar, barToUsual * quantile(misses, usualShare));
    Grade next;
    for (int channel = 0; channel < 3; ++channel) {
        cv::Matx<double, 5, 5> normal;
        Terms pull;
        for (size_t index = 0; index < swatches.size(); ++index) {
            const auto& [redrawn, original] = swatches[index];
            const double weight = weightOf(misses[index], bar);
            const Terms terms = termsOf(redrawn, channel);
            normal += terms * terms.t() * weight;
            pull += terms * (weight * (original[channel] - redrawn[channel]));
        }
        for (int term = 1; term < Terms::channels; ++term) normal(term, term) += stiffness * normal(0, 0);
        next.changes[channel] = normal.solve(pull, cv::DECOMP_CHOLESKY);
    }
    return next;
}

/// What a grade leaves over for each colour, as where the model has clipped a channel, on a coarse grid of colours.
class Leftovers {
public:
    Leftovers(const std::vector<Swatch>& swatches, const Grade& grade) {
        constexpr double mostDrift = 45;  // levels; a larger change was meant
        for (const auto& [redrawn, original] : swatches) {
            cv::Vec4d miss = cv::Vec4d(original) - cv::Vec4d(grade.of(redrawn));
            miss[3] = 0;
            const double weight = weightOf(cv::norm(miss), mostDrift);
            miss[3] = 1;
            forNodesAround(redrawn, [&](size_t node, double share) { m_sums[node] += miss * (weight * share); });
        }
    }

    [[nodiscard]] cv::Vec4d at(const cv::Vec4b& colour) const {
        constexpr double doubt = 8;  // swatches; a colour that fewer have is left more to the grade
        cv::Vec4d leftover;
        forNodesAround(
            colour, [&](size_t node, double share) { leftover += m_sums[node] * (share / (m_sums[node][3] + doubt)); });
        leftover[3] = 0;
        return leftover;
    }

private:
    static constexpr int spacing = 32, side = 256 / spacing + 1;

    template <class Visit> static void forNodesAround(const cv::Vec4b& colour, Visit visit) {
        for (int corner = 0; corner < 8; ++corner) {
            size_t node = 0;
            double share = 1;
            for (int channel = 0; channel < 3; ++channel) {
                const int step = (corner >> channel) & 1, beyond = colour[channel] % spacing;
                node = node * side + colour[channel] / spacing + step;
                share *= double(step == 1 ? beyond : spacing - beyond) / spacing;
            }
            visit(node, share);
        }
    }

    std::vector<cv::Vec4d> m_sums = std::vector<cv::Vec4d>(size_t(side) * side * side);
};

}  // namespace

Patch withColoursOf(const Patch& redrawn, const Patch& original) {
    constexpr size_t leastSwatches = 100;
    constexpr int rounds = 6;
    if (redrawn.picture.isNull()) return redrawn;
    const std::vector<Swatch> swatches = swatchesOf(redrawn, original);
    if (swatches.size() < leastSwatches) return redrawn;
    Grade grade;
    for (int round = 0; round < rounds; ++round) grade = refitted(swatches, grade);
    const Leftovers leftovers(swatches, grade);
    Patch matched = redrawn;
    for (cv::Vec4b& pixel : matView(matched.picture))
        if (pixel[3] > 0) pixel = cv::Vec4d(grade.of(pixel)) + leftovers.at(pixel);
    return matched;
}

}  // namespace cw
