#include "core/sprite/style/pixel_frames.h"

#include <algorithm>

namespace cw::pixels {
namespace {

QRect withMargin(const QRect& box) {
    return box.adjusted(-Draft::margin, -Draft::margin, Draft::margin, Draft::margin);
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
    const QRect earlierBox = withMargin(earlier.box()), readable = earlierBox.adjusted(1, 1, -1, -1);
    for (int y = 0; y < frame.picture.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(frame.picture.constScanLine(y));
        for (int x = 0; x < frame.picture.width(); ++x) {
            const int place = (y + Draft::margin) * draft.box.width() + x + Draft::margin;
            if (qAlpha(line[x]) > 0) draft.shades[place] = {toOklab(line[x]), float(qAlpha(line[x])) / 255};
            if (trail.shift.empty()) continue;
            const QPoint source = frame.place + QPoint(x + trail.shift(y, x)[0], y + trail.shift(y, x)[1]);
            if (!readable.contains(source)) continue;
            draft.sources[place] = (source.y() - earlierBox.y()) * earlierBox.width() + source.x() - earlierBox.x();
            draft.change[place] = trail.change(y, x);
        }
    }
    return draft;
}

void chooseInks(Draft& draft, const std::vector<Oklab>& palette) {
    constexpr float sidePull = 0.011F, cornerPull = 0.005F;  // Oklab that each neighbour of the same ink is worth
    constexpr int rounds = 2;
    draft.inks.assign(draft.shades.size(), Draft::clear);
    draft.forEach([&](int place) {
        const Shade& shade = draft.shades[place];
        if (shade.isSolid())
            draft.inks[place] =
                int(std::ranges::min_element(palette, {}, [&](const Oklab& ink) { return misfit(ink, shade.colour); }) -
                    palette.begin());
    });
    const std::array ring = draft.ring();
    for (int round = 0; round < rounds; ++round)
        draft.forEach([&](int place) {
            const int own = draft.inks[place];
            if (own == Draft::clear) return;
            std::array<int, 8> near{};
            for (int way = 0; way < 8; ++way) near[way] = draft.inks[place + ring[way]];
            const auto costOf = [&](int ink) {
                float cost = std::sqrt(misfit(palette[ink], draft.shades[place].colour));
                for (int way = 0; way < 8; ++way) cost -= near[way] == ink ? (way < 4 ? sidePull : cornerPull) : 0;
                return cost;
            };
            float least = costOf(own);
            for (const int ink : near)
                if (ink != Draft::clear && ink != own)
                    if (const float cost = costOf(ink); cost < least) least = cost, draft.inks[place] = ink;
        });
}

QImage pictureOf(const Draft& draft, const Colours& palette) {
    QImage picture(draft.box.size(), QImage::Format_ARGB32);
    std::ranges::transform(draft.inks, reinterpret_cast<QRgb*>(picture.bits()),
                           [&](int ink) { return ink == Draft::clear ? 0 : palette[ink]; });
    return picture;
}

}  // namespace cw::pixels
