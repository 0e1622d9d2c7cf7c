#include "core/base/parallel.h"
#include "core/pixel/grid/cell_colours.h"
#include "core/pixel/grid/grid.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int mostCellsStudied = 60'000;
constexpr float furthest = 16;       // squared deviations from a shade; noise takes one cell in a thousand further
constexpr float founding = 9;        // the same while shades are known by one cell only
constexpr float straggling = 24;     // the same at last, so that the tail of the noise leaves no specks
constexpr float favourOfCommon = 2;  // squared deviations for each factor of e in a shade's count, as in Bayes' rule
constexpr int rounds = 4;
constexpr float sameShade = 5;  // squared deviations between shades that one cloud of noise would give
constexpr float mostMove = 24;  // 8-bit levels, in any part of a tone

float squaredDeviations(const CellTone& one, const CellTone& other, float lightVariance, float colourVariance) {
    const float light = one[0] - other[0], blue = one[1] - other[1], red = one[2] - other[2];
    return light * light / lightVariance + (blue * blue + red * red) / colourVariance;
}

/// The cells that were meant to be of one colour.
struct ColourGroup {
    CellTone tone{};
    float lightWeight = 0, colourWeight = 0;  ///< the inverse variances of the tone
    float count = 0;
    float favour = 0;

    void add(const ColourGroup& other) {
        lightWeight += other.lightWeight, colourWeight += other.colourWeight, count += other.count;
        for (int part = 0; part < 3; ++part)
            tone[part] += (other.tone[part] - tone[part]) *
                          (part == 0 ? other.lightWeight / lightWeight : other.colourWeight / colourWeight);
    }
};

ColourGroup shadeOf(const CellReading& cell) {
    return {cell.tone, 1 / cell.lightVariance, 1 / cell.colourVariance, 1};
}

/// Shades, filed by tone so that those near one are found at once.
class ShadeIndex {
public:
    std::vector<ColourGroup> all;

    void add(ColourGroup shade) {
        shade.favour = favourOfCommon * std::log(shade.count);
        m_boxes[(boxOf(shade.tone, 0, 0) * boxes + boxOf(shade.tone, 1, 0)) * boxes + boxOf(shade.tone, 2, 0)]
            .push_back(int(all.size()));
        all.push_back(shade);
    }

    /// The likeliest within `most` squared deviations, or -1. A common shade is likelier than a rare one.
    [[nodiscard]] int likeliest(const CellReading& cell, float most) const {
        const float light = std::min(mostMove, std::sqrt(most * cell.lightVariance)),
                    colour = std::min(mostMove, std::sqrt(most * cell.colourVariance));
        const float lightVariance = light * light / most, colourVariance = colour * colour / most;
        std::pair best{most + 1, -1};
        for (int y = boxOf(cell.tone, 0, -light), lastY = boxOf(cell.tone, 0, light); y <= lastY; ++y)
            for (int b = boxOf(cell.tone, 1, -colour), lastB = boxOf(cell.tone, 1, colour); b <= lastB; ++b)
                for (int r = boxOf(cell.tone, 2, -colour), lastR = boxOf(cell.tone, 2, colour); r <= lastR; ++r)
                    for (const int index : m_boxes[(y * boxes + b) * boxes + r]) {
                        const float distance =
                            squaredDeviations(cell.tone, all[index].tone, lightVariance, colourVariance);
                        if (distance <= most) best = std::min(best, {distance - all[index].favour, index});
                    }
        return best.second;
    }

private:
    static constexpr int boxes = 16;  // on a side

    static int boxOf(const CellTone& tone, int part, float offset) {
        return std::clamp(int(tone[part] + offset + (part == 0 ? 0 : 128)) * boxes / 256, 0, boxes - 1);
    }

    std::vector<std::vector<int>> m_boxes{size_t{boxes} * boxes * boxes};
};

/// Gives each cell to its likeliest shade, or to a new one, and returns what each shade then holds.
std::vector<ColourGroup> regrouped(ShadeIndex shades, const std::vector<CellReading>& cells, float most) {
    std::vector<ColourGroup> groups(shades.all.size());
    for (const CellReading& cell : cells) {
        if (const int index = shades.likeliest(cell, most); index >= 0) {
            groups[index].add(shadeOf(cell));
        } else {
            shades.add(shadeOf(cell));
            groups.push_back(shadeOf(cell));
        }
    }
    std::erase_if(groups, [](const ColourGroup& group) { return group.count == 0; });
    return groups;
}

/// Joins each group to a larger one that it cannot be told from.
ShadeIndex joined(std::vector<ColourGroup> groups, const CellReading& noise) {
    std::ranges::stable_sort(groups, std::greater{}, &ColourGroup::count);
    ShadeIndex shades;
    for (const ColourGroup& group : groups) {
        constexpr float doubt = 4;  // variances of a group's mean: a small group may lie further off
        const CellReading mean{group.tone, noise.lightVariance + doubt / group.lightWeight,
                               noise.colourVariance + doubt / group.colourWeight};
        if (const int index = shades.likeliest(mean, sameShade); index >= 0)
            shades.all[index].add(group);
        else
            shades.add(group);
    }
    return shades;
}

}  // namespace

QImage withNoiseMerged(const QImage& native) {
    const CellReader reader(native);
    if (reader.isClean()) return native;

    std::vector<CellReading> cells;
    const qint64 count = qint64(native.width()) * native.height();
    for (qint64 index = 0; index < count; index += (count / mostCellsStudied) | 1)
        if (const int x = int(index % native.width()), y = int(index / native.width()); qAlpha(native.pixel(x, y)) > 0)
            cells.push_back(reader.read(x, y));
    // The surest cells found the shades.
    std::ranges::stable_sort(cells, {},
                             [](const CellReading& cell) { return cell.lightVariance + cell.colourVariance; });
    ShadeIndex shades;
    for (int round = 0; round < rounds; ++round)
        shades = joined(regrouped(std::move(shades), cells, round == 0 ? founding : furthest), reader.flatNoise());

    std::vector<QRgb> colours;
    for (const ColourGroup& shade : shades.all) colours.push_back(colourOf(shade.tone));
    QImage merged = native;
    uchar* bits = merged.bits();
    parallelFor(merged.height(), Job(), [&](int y) {
        auto* row = reinterpret_cast<QRgb*>(bits + y * merged.bytesPerLine());
        for (int x = 0; x < merged.width(); ++x) {
            if (qAlpha(row[x]) == 0) continue;
            if (const int index = shades.likeliest(reader.read(x, y), straggling); index >= 0)
                row[x] = (row[x] & ~RGB_MASK) | (colours[index] & RGB_MASK);
        }
    });
    return merged;
}

}  // namespace cw
