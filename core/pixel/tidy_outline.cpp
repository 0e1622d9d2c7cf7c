#include "core/pixel/tidy.h"
#include "core/pixel/tidy_dots.h"

#include <algorithm>

namespace cw {
namespace {

/// The colours that a rim is drawn in, as numbers of one picture.
class RimInks {
public:
    RimInks(Dots& dots, const Colours& palette) : m_dots(dots) {
        for (const QRgb colour : palette) m_palette.push_back(dots.numberOf(colour));
        m_darkest = *std::ranges::min_element(m_palette, {}, [&](int number) { return dots.labs[number].l; });
        m_lit.resize(dots.colours.size(), Dots::clear);
    }

    [[nodiscard]] int darkest() const { return m_darkest; }

    /// A plainly darker shade of `fill`, if the palette has one.
    int litBeside(int fill) {
        constexpr float hueWeight = 2;  // a shade of another hue looks like dirt
        if (m_lit[fill] != Dots::clear) return m_lit[fill];
        const Oklab wanted = toOklab(litOutlineOf(m_dots.colours[fill]));
        const auto cost = [&](int number) {
            const Oklab apart = m_dots.labs[number] - wanted;
            return Oklab{apart.l, hueWeight * apart.a, hueWeight * apart.b}.squaredLength();
        };
        int best = m_darkest;
        for (const int number : m_palette)
            if (m_dots.labs[number].l < m_dots.labs[fill].l - lineContrast && cost(number) < cost(best)) best = number;
        return m_lit[fill] = best;
    }

private:
    const Dots& m_dots;
    std::vector<int> m_palette, m_lit;
    int m_darkest = 0;
};

/// Judged over two pixels each way, so that the steps of a slope agree.
bool facesLight(const Dots& dots, int place, QPoint light) {
    constexpr double leastCosine = 0.3;
    QPoint outwards;
    for (int y = -2; y <= 2; ++y)
        for (int x = -2; x <= 2; ++x)
            if (!dots.isSolid(place + y * dots.stride + x)) outwards += QPoint(x, y);
    return QPoint::dotProduct(outwards, light) >
           leastCosine * std::hypot(outwards.x(), outwards.y()) * std::hypot(light.x(), light.y());
}

/// The commonest colour near the place that is not part of the line; the nearer count for more.
int fillNear(const Dots& dots, const std::vector<bool>& isLine, int place) {
    std::vector<std::pair<int, int>> votes;
    for (int y = -2; y <= 2; ++y)
        for (int x = -2; x <= 2; ++x) {
            const int beside = place + y * dots.stride + x;
            if (!dots.isSolid(beside) || isLine[beside]) continue;
            auto vote = std::ranges::find(votes, dots.dots[beside], &std::pair<int, int>::first);
            if (vote == votes.end()) vote = votes.insert(vote, {dots.dots[beside], 0});
            vote->second += 5 - std::abs(x) - std::abs(y);
        }
    return votes.empty() ? Dots::clear : std::ranges::max_element(votes, {}, &std::pair<int, int>::second)->first;
}

/// Where the outline goes. A drawn one is taken as it is, but a light part that is all rim, such as a string or a
/// blade, would be lost to it, and gets a line outside.
std::vector<bool> lineOf(const Dots& dots, bool hasOutline) {
    constexpr float lightPart = 0.55F;
    std::vector<bool> isLine(dots.dots.size());
    dots.forEach([&](int place) {
        if (!dots.isRim(place)) return;
        if (hasOutline && (dots.labAt(place).l < lightPart ||
                           std::ranges::any_of(dots.ring(), [&](int step) { return dots.isInner(place + step); }))) {
            isLine[place] = true;
            return;
        }
        for (const int step : dots.sides())
            if (!dots.isSolid(place + step)) isLine[dots.holds(place + step) ? place + step : place] = true;
    });
    return isLine;
}

}  // namespace

QRgb litOutlineOf(QRgb fill) {
    constexpr float darkening = 0.62F;  // enough to read as a line on a light ground too
    const Oklab lab = toOklab(fill);
    return toRgb({darkening * lab.l, lab.a, lab.b});
}

bool haveOutline(const QList<QImage>& pictures) {
    constexpr double leastShare = 0.65;  // shading alone darkens about half of a rim
    qint64 rim = 0, inked = 0;
    for (const QImage& picture : pictures) {
        const Dots dots(picture);
        dots.forEach([&](int place) {
            if (!dots.isRim(place)) return;
            ++rim;
            inked += int(isInkedRim(dots, place));
        });
    }
    return double(inked) > leastShare * double(rim);
}

QImage outlined(const QImage& picture, const StyleOptions& options, const Colours& palette, bool hasOutline) {
    if (options.outline == "none" || picture.isNull() || palette.isEmpty()) return picture;
    Dots before(picture);
    RimInks inks(before, palette);
    const std::vector<bool> isLine = lineOf(before, hasOutline);
    const bool isSelective = options.outline == "selective";
    const QPoint light = options.towardsLight();
    Dots after = before;
    before.forEach([&](int place) {
        if (!isLine[place]) return;
        const int fill =
            isSelective && facesLight(before, place, light) ? fillNear(before, isLine, place) : Dots::clear;
        after.dots[place] = fill == Dots::clear ? inks.darkest() : inks.litBeside(fill);
    });
    return after.picture();
}

QImage outlined(const QImage& picture, const StyleOptions& options, const Colours& palette) {
    return options.outline == "none" ? picture : outlined(picture, options, palette, haveOutline({picture}));
}

}  // namespace cw
