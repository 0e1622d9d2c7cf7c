#include "core/sprite/style/pixel_frames.h"

#include "core/media/mat_view.h"
#include "core/pixel/palette/nearest.h"
#include "core/sprite/statistics.h"
#include "core/sprite/style/pixel_colours.h"

#include <algorithm>

namespace cw::pixels {
namespace {

QRect withMargin(const QRect& box) {
    return box.adjusted(-Draft::margin, -Draft::margin, Draft::margin, Draft::margin);
}

/// Evens out grain and a GIF's dithering, which would come out as mottle. Steps well above the grain stay sharp.
void smoothGrain(Draft& draft) {
    constexpr float reachInGrains = 3, widestReach = 0.09F;  // the latter in Oklab
    constexpr double flatShare = 0.35;                       // of neighbours, which surely differ by grain alone
    std::vector<float> steps;
    draft.forEach([&](int place) {
        const Shade &own = draft.shades[place], &next = draft.shades[place + 1];
        if (place % 3 == 0 && own.isSolid() && next.isSolid())
            steps.push_back((own.colour - next.colour).squaredLength());
    });
    const float reach = std::min(widestReach, reachInGrains * std::sqrt(quantile(std::move(steps), flatShare)));
    if (reach <= 0) return;
    const std::vector<Shade> before = draft.shades;
    const std::array ring = draft.ring();
    const float falloff = 1 / (reach * reach);
    draft.forEach([&](int place) {
        if (!before[place].isSolid()) return;
        Oklab sum;
        float total = 1;
        for (const int step : ring) {
            const Oklab apart = before[place + step].colour - before[place].colour;
            const float weight = before[place + step].alpha * std::max(0.F, 1 - apart.squaredLength() * falloff);
            sum += weight * apart;
            total += weight;
        }
        draft.shades[place].colour += 1 / total * sum;
    });
}

/// Oklab that each side of the same ink is worth. A blurred edge should fall to one side, and not keep a shade of its
/// own.
float pullAt(const Draft& draft, int place) {
    constexpr float plainPull = 0.009F, perBlend = 0.25F;
    constexpr float rimPull = 0.03F;  // an outline has only two neighbours of its own kind
    const auto sideAt = [&](int step) {
        return draft.shades[place + step].isSolid() ? &draft.shades[place + step].colour : nullptr;
    };
    const int down = draft.box.width();
    const std::array sides{sideAt(-1), sideAt(1), sideAt(-down), sideAt(down)};
    if (std::ranges::count(sides, nullptr) > 0) return rimPull;
    const float blend = blendOf(draft.shades[place].colour, sides);
    return plainPull + perBlend * std::min(blend, 0.1F);
}

/// Whether fewer than three of its sides have its ink.
bool isInDoubt(const Draft& draft, int place) {
    const int *at = &draft.inks[place], down = draft.box.width();
    return int(at[-1] == *at) + int(at[1] == *at) + int(at[-down] == *at) + int(at[down] == *at) < 3;
}

/// Among its own and its neighbours'. Colours are asSeen().
int bestInkAt(const Draft& draft, const std::vector<uchar>& isRim, int place, const Oklab& seen,
              const OklabList& inks) {
    const int own = draft.inks[place];
    const std::array ring = draft.ring();
    std::array<int, 8> beside{};
    for (int way = 0; way < 8; ++way)
        beside[way] = isRim[place] && !isRim[place + ring[way]] ? Draft::clear : draft.inks[place + ring[way]];
    const auto sayOf = [&](int ink) {
        int halves = 0;
        for (int way = 0; way < 8; ++way) halves += int(beside[way] == ink) * (way < 4 || isRim[place] ? 2 : 1);
        return halves;
    };
    const int ownSay = sayOf(own);
    const float pull = pullAt(draft, place);
    const auto costOf = [&](int ink, int say) { return (inks[ink] - seen).length() - 0.5F * pull * float(say); };
    int best = own;
    float least = costOf(own, ownSay);
    for (int way = 0; way < (isRim[place] ? 8 : 4); ++way)
        if (const int ink = beside[way]; ink != Draft::clear && ink != own)
            if (const float cost = costOf(ink, sayOf(ink)); cost < least) least = cost, best = ink;
    return best;
}

}  // namespace

Draft draftOf(const Patch& frame, const Patch& earlier) {
    Draft draft{withMargin(frame.box())};
    const size_t area = size_t(draft.box.width()) * draft.box.height();
    draft.shades.resize(area);
    draft.sources.resize(area, Draft::nowhere);
    draft.change.resize(area);
    if (frame.picture.isNull()) return draft;
    const PixelTrail trail = earlier.picture.isNull() ? PixelTrail() : trailOf(frame, earlier);
    const QRect earlierBox = withMargin(earlier.box());
    const cv::Rect readable = toCv(earlierBox.adjusted(1, 1, -1, -1));
    std::vector<QRgb> colours;
    std::vector<int> places;
    for (int y = 0; y < frame.picture.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(frame.picture.constScanLine(y));
        for (int x = 0, width = frame.picture.width(); x < width; ++x) {
            const int place = (y + Draft::margin) * draft.box.width() + x + Draft::margin;
            if (qAlpha(line[x]) > 0) {
                colours.push_back(line[x]);
                places.push_back(place);
            }
            if (trail.shift.empty()) continue;
            const QPoint source = frame.place + QPoint(x + trail.shift(y, x)[0], y + trail.shift(y, x)[1]);
            if (!readable.contains({source.x(), source.y()})) continue;
            draft.sources[place] = (source.y() - earlierBox.y()) * earlierBox.width() + source.x() - earlierBox.x();
            draft.change[place] = trail.change(y, x);
        }
    }
    const OklabList labs = toOklab(colours);
    for (size_t index = 0; index < places.size(); ++index)
        draft.shades[places[index]] = {labs[index], float(qAlpha(colours[index])) / 255};
    smoothGrain(draft);
    return draft;
}

void chooseInks(Draft& draft, const std::vector<Oklab>& palette) {
    constexpr int rounds = 2;
    OklabList colours, inks;
    std::vector<int> places;
    std::vector<uchar> isRim(draft.shades.size());
    draft.forEach([&](int place) {
        if (!draft.shades[place].isSolid()) return;
        colours.append(asSeen(draft.shades[place].colour));
        places.push_back(place);
        for (const int step : {-1, 1, -draft.box.width(), draft.box.width()})
            if (!draft.shades[place + step].isSolid()) isRim[place] = 1;
    });
    for (const Oklab& ink : palette) inks.append(asSeen(ink));
    const palettes::Nearest nearest = palettes::nearestOf(colours, inks);
    draft.inks.assign(draft.shades.size(), Draft::clear);
    for (size_t index = 0; index < places.size(); ++index) draft.inks[places[index]] = nearest.entries[index];
    for (int round = 0; round < rounds; ++round)
        for (size_t index = 0; index < places.size(); ++index)
            if (const int place = places[index]; isInDoubt(draft, place))
                draft.inks[place] = bestInkAt(draft, isRim, place, colours[index], inks);
}

QImage pictureOf(const Draft& draft, const Colours& palette) {
    QImage picture(draft.box.size(), QImage::Format_ARGB32);
    std::ranges::transform(draft.inks, reinterpret_cast<QRgb*>(picture.bits()),
                           [&](int ink) { return ink == Draft::clear ? 0 : palette[ink]; });
    return picture;
}

}  // namespace cw::pixels
