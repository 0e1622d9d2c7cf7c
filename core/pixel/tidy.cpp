#include "core/pixel/tidy.h"

#include "core/pixel/tidy_dots.h"

#include <algorithm>
#include <span>

namespace cw {
namespace {

int solidSides(const Dots& dots, int place) {
    return int(std::ranges::count_if(dots.sides(), [&](int step) { return dots.isSolid(place + step); }));
}

/// The colour that most of the pixel's sides have, and of those the nearest to its own.
int usualSide(const Dots& dots, int place) {
    int best = Dots::clear;
    float bestScore = 0;
    for (const int step : dots.sides()) {
        const int number = dots.dots[place + step];
        if (number == Dots::clear) continue;
        const auto count = std::ranges::count_if(dots.sides(), [&](int to) { return dots.dots[place + to] == number; });
        const float score = 2 * float(count) - (dots.labs[number] - dots.labAt(place)).length();
        if (score > bestScore) best = number, bestScore = score;
    }
    return best;
}

void dropSpecksAndPinholes(Dots& dots) {
    const Dots before = dots;
    before.forEach([&](int place) {
        const auto isSolid = [&](int step) { return before.isSolid(place + step); };
        if (before.isSolid(place) && std::ranges::none_of(before.ring(), isSolid)) dots.dots[place] = Dots::clear;
        if (!before.isSolid(place) && solidSides(before, place) == 4) dots.dots[place] = usualSide(before, place);
    });
}

/// A lone pixel that hardly differs from a flat area round it is noise, and so is a dull one in a vivid area. One that
/// stands out is an eye or a glint.
void dropStrays(Dots& dots) {
    constexpr float meantContrast = 0.13F;
    constexpr int flatSides = 3;
    dots.forEach([&](int place) {
        const int own = dots.dots[place];
        if (!dots.isInner(place) ||
            std::ranges::any_of(dots.ring(), [&](int step) { return dots.dots[place + step] == own; }))
            return;
        const int usual = usualSide(dots, place);
        const auto alike =
            std::ranges::count_if(dots.sides(), [&](int step) { return dots.dots[place + step] == usual; });
        const Oklab &lab = dots.labs[own], &around = dots.labs[usual];
        const bool isDirt =
            std::abs(lab.l - around.l) < lineContrast && 2 * std::hypot(lab.a, lab.b) < std::hypot(around.a, around.b);
        if (isDirt ? alike >= flatSides - 1 : alike >= flatSides && (lab - around).length() < meantContrast)
            dots.dots[place] = usual;
    });
}

/// Takes the pixel out of a thin dark line if it only fills the angle of a step, from `one` side to the `other`.
void thinCorner(Dots& dots, int place, int one, int other) {
    const float lightness = dots.labAt(place).l;
    const auto isLine = [&](int step) {
        return dots.isSolid(place + step) && std::abs(dots.labAt(place + step).l - lightness) < lineContrast;
    };
    const auto isFill = [&](int step) {
        return dots.isSolid(place + step) && dots.labAt(place + step).l >= lightness + lineContrast;
    };
    const auto isOff = [&](int step) { return !dots.isSolid(place + step) || isFill(step); };
    if (!isLine(one) || !isLine(other) || !isOff(-one) || !isOff(-other) || !isOff(one + other) || !isOff(-one - other))
        return;
    // The corner of a box has two straight arms, and a shape of three pixels, such as an eye, leads nowhere.
    const auto stepsOn = [&](int arm, int from) {
        return !isLine(2 * arm) && (isLine(arm - from) || isLine(2 * arm - from));
    };
    if (!stepsOn(one, other) && !stepsOn(other, one)) return;
    if (isFill(-one) && isFill(-other))
        dots.dots[place] = dots.dots[place - (dots.labAt(place - one).l < dots.labAt(place - other).l ? one : other)];
    else if (!isFill(-one) && !isFill(-other) && isFill(one + other))
        dots.dots[place] = Dots::clear;
}

void dropDoubledCorners(Dots& dots) {
    const std::array sides = dots.sides();
    // Inner corners go first, so that the silhouette stays as it is wherever it can.
    for (const bool isOnRim : {false, true})
        dots.forEach([&](int place) {
            if (!dots.isSolid(place) || dots.isRim(place) != isOnRim) return;
            for (int side = 0; side < 4 && dots.isSolid(place); ++side)
                thinCorner(dots, place, sides[side], sides[(side + 1) % 4]);
        });
}

}  // namespace

QImage hardened(const QImage& picture) {
    QImage hard = picture;
    for (int y = 0; y < hard.height(); ++y)
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(hard.scanLine(y)), hard.width()))
            pixel = qAlpha(pixel) >= 128 ? pixel | 0xff000000U : 0U;
    return hard;
}

QImage tidied(const QImage& picture) {
    if (picture.isNull()) return picture;
    Dots dots(picture);
    dropSpecksAndPinholes(dots);
    dropDoubledCorners(dots);
    dropStrays(dots);
    return dots.picture();
}

}  // namespace cw
