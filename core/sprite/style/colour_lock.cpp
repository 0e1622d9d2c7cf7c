#include "core/sprite/style/colour_lock.h"

#include "core/pixel/oklab.h"
#include "core/pixel/palette/making.h"
#include "core/sprite/resample.h"

#include <span>

namespace cw {
namespace {

constexpr int mainColours = 16;  // few enough that a drifted colour is still nearest to its own
constexpr float reach = 0.1F;    // in Oklab; further from every main colour, a pixel shows something else

using Samples = std::vector<Oklab>;

Samples samplesOf(const QImage& picture) {
    constexpr double enough = 3000;
    constexpr int solid = 250;
    const int step = std::max(1, int(std::sqrt(double(picture.width()) * picture.height() / enough)));
    Samples samples;
    for (int y = step / 2; y < picture.height(); y += step) {
        const auto* row = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        for (int x = step / 2; x < picture.width(); x += step)
            if (qAlpha(row[x]) >= solid) samples.push_back(toOklab(row[x]));
    }
    return samples;
}

Samples inOklab(const Colours& colours) {
    Samples places;
    for (const QRgb colour : colours) places.push_back(toOklab(colour));
    return places;
}

/// What exposure, contrast, saturation and a cast do to a whole frame.
struct Grade {
    float contrast = 1, lift = 0, saturation = 1;
    float castA = 0, castB = 0;  ///< at full lightness

    [[nodiscard]] Oklab operator()(const Oklab& colour) const {
        return {contrast * colour.l + lift, saturation * colour.a + castA * colour.l,
                saturation * colour.b + castB * colour.l};
    }
};

/// Whether a model's drift could have come to this. Beyond it, the frame shows other things than the still.
bool isPlausible(const Grade& grade) {
    constexpr float mostContrast = 1.3F, mostSaturation = 1.6F, mostCast = 0.07F;  // the gains also the other way
    return std::max(grade.contrast, 1 / grade.contrast) < mostContrast && grade.saturation > 1 / mostSaturation &&
           grade.saturation < mostSaturation && grade.contrast > 0 && std::hypot(grade.castA, grade.castB) < mostCast;
}

/// The samples that belong to one main colour. Those nearest to it count most, so that a detail which only this pose
/// shows does not drag it along.
struct Following {
    Oklab mean{};
    float weight = 0;  ///< as a share of all samples
};

std::vector<Following> followingsOf(const Samples& samples, const Samples& centres, const Grade& grade) {
    constexpr float spread = 0.04F;  // in Oklab, of one colour under noise and soft shading
    std::vector<Following> followings(centres.size());
    for (const Oklab& sample : samples) {
        const Oklab graded = grade(sample);
        const auto distance = [&](const Oklab& centre) { return (centre - graded).squaredLength(); };
        const auto nearest = std::ranges::min_element(centres, {}, distance);
        if (distance(*nearest) > reach * reach) continue;
        Following& following = followings[nearest - centres.begin()];
        const float closeness = 1 / (1 + distance(*nearest) / (spread * spread));
        following.mean += closeness * closeness * sample;
        following.weight += closeness * closeness;
    }
    for (Following& following : followings) {
        if (following.weight > 0) following.mean = 1 / following.weight * following.mean;
        following.weight /= float(samples.size());
    }
    return followings;
}

/// The grade that takes each following to its centre. A figure of one colour says little, and is changed little.
Grade gradeFor(const std::vector<Following>& followings, const Samples& centres) {
    constexpr float doubt = 1e-4F;  // the spread, squared, below which a gain is not believed
    // By the root of its share, a large flat area does not outvote all the others.
    const auto sum = [&](auto term) {
        float total = 0;
        for (size_t index = 0; index < centres.size(); ++index)
            total += std::sqrt(followings[index].weight) * term(followings[index].mean, centres[index]);
        return total;
    };
    const float all = sum([](auto&, auto&) { return 1.0F; });
    const float light = sum([](auto& from, auto&) { return from.l * from.l; });
    if (light == 0) return {};
    const float fromL = sum([](auto& from, auto&) { return from.l; }) / all;
    const float toL = sum([](auto&, auto& to) { return to.l; }) / all;
    const float contrast = (doubt + sum([&](auto& from, auto& to) { return (from.l - fromL) * (to.l - toL); })) /
                           (doubt + sum([&](auto& from, auto&) { return (from.l - fromL) * (from.l - fromL); }));

    // Each side's chroma, less what a cast would give it.
    const Oklab fromCast{0, sum([](auto& from, auto&) { return from.l * from.a; }) / light,
                         sum([](auto& from, auto&) { return from.l * from.b; }) / light};
    const Oklab toCast{0, sum([](auto& from, auto& to) { return from.l * to.a; }) / light,
                       sum([](auto& from, auto& to) { return from.l * to.b; }) / light};
    const auto chromaDot = [](const Oklab& one, const Oklab& other) { return one.a * other.a + one.b * other.b; };
    const float saturation =
        (doubt + sum([&](auto& from, auto& to) { return chromaDot(from - from.l * fromCast, to - from.l * toCast); })) /
        (doubt + sum([&](auto& from, auto&) { return chromaDot(from - from.l * fromCast, from - from.l * fromCast); }));
    return {contrast, toL - contrast * fromL, saturation, toCast.a - saturation * fromCast.a,
            toCast.b - saturation * fromCast.b};
}

float misfitOf(const Samples& samples, const Samples& centres, const Grade& grade) {
    float total = 0;
    for (const Oklab& sample : samples) {
        float least = reach * reach;
        for (const Oklab& centre : centres) least = std::min(least, (centre - grade(sample)).squaredLength());
        total += std::sqrt(least);
    }
    return total;
}

/// Tried from several exposures, since a shade that has drifted far settles on its neighbour in the ramp. It is
/// believed by how much it gains, and by degrees, so that the frames of one clip do not flicker.
std::pair<Grade, float> bestGrade(const Samples& samples, const Samples& centres) {
    constexpr int rounds = 8;
    constexpr float slightGain = 0.05F, plainGain = 0.2F;  // as shares of the misfit
    const float ungraded = misfitOf(samples, centres, {});
    Grade best;
    float least = ungraded;
    for (const float exposure : {1.0F, 0.93F, 1.07F, 1.14F}) {
        Grade grade{.contrast = exposure, .saturation = exposure};
        for (int round = 0; round < rounds; ++round) grade = gradeFor(followingsOf(samples, centres, grade), centres);
        if (const float misfit = misfitOf(samples, centres, grade); misfit < least && isPlausible(grade))
            std::tie(best, least) = std::pair(grade, misfit);
    }
    const float gain = ungraded > 0 ? 1 - least / ungraded : 0;
    const float belief = std::clamp((gain - slightGain) / (plainGain - slightGain), 0.0F, 1.0F);
    return {{std::lerp(1.0F, best.contrast, belief), belief * best.lift, std::lerp(1.0F, best.saturation, belief),
             belief * best.castA, belief * best.castB},
            least / float(samples.size())};
}

}  // namespace

Colours coloursOfStill(const QImage& still, const Job& job) {
    constexpr double usualSide = 160;  // px; frames on a sheet are about as fine, and mix their lines in alike
    constexpr int rounds = 12;
    if (still.isNull()) return {};
    const QImage shrunk =
        resampled({still, {}}, {}, std::min(1.0, usualSide / std::max(still.width(), still.height()))).picture;
    const Samples samples = samplesOf(shrunk);
    if (samples.empty()) return {};
    // Each is the mean of its following, so that a frame which has not drifted stays as it is.
    Samples centres = inOklab(makePalette({shrunk}, mainColours, {}, job));
    for (int round = 0; round < rounds; ++round) {
        const std::vector<Following> followings = followingsOf(samples, centres, {});
        for (size_t index = 0; index < centres.size(); ++index)
            if (followings[index].weight > 0) centres[index] = followings[index].mean;
    }
    Colours colours;
    for (const Oklab& centre : centres)
        if (const QRgb colour = toRgb(centre); !colours.contains(colour)) colours.append(colour);
    return colours;
}

QImage lockedToColours(const QImage& frame, const Colours& still, float share) {
    constexpr float sway = 0.06F;        // in Oklab: how far round it a main colour's own correction is felt
    constexpr float fewSamples = 0.01F;  // a following of this share is half believed
    constexpr float elsewhere = 0.05F;   // the weight of no correction, which wins far from every main colour
    // The mean distance from the main colours that a graded frame of the same character has, and that of another.
    constexpr float kindredMisfit = 0.034F, strangerMisfit = 0.044F;
    const Samples samples = samplesOf(frame), centres = inOklab(still);
    if (samples.empty()) return frame;
    const auto [grade, misfit] = bestGrade(samples, centres);
    share *= std::clamp((strangerMisfit - misfit) / (strangerMisfit - kindredMisfit), 0.0F, 1.0F);
    std::vector<Following> followings = followingsOf(samples, centres, grade);
    for (Following& following : followings)
        following = {grade(following.mean), following.weight / (following.weight + fewSamples)};

    QImage locked = frame;
    for (int y = 0; y < locked.height(); ++y)
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(locked.scanLine(y)), locked.width())) {
            if (qAlpha(pixel) == 0) continue;
            const Oklab filmed = toOklab(pixel), graded = grade(filmed);
            Oklab pull;
            float weights = elsewhere;
            for (size_t index = 0; index < centres.size(); ++index) {
                const auto& [mean, belief] = followings[index];
                const float closeness = 1 / (1 + (graded - mean).squaredLength() / (sway * sway));
                const float weight = belief * closeness * closeness * closeness;
                pull += weight * (centres[index] - mean);
                weights += weight;
            }
            const QRgb moved = toRgb(filmed + share * (graded + 1 / weights * pull - filmed));
            pixel = qRgba(qRed(moved), qGreen(moved), qBlue(moved), qAlpha(pixel));
        }
    return locked;
}

}  // namespace cw
