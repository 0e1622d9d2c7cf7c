#include "core/pixel/grid/cell_colours.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int mostPairs = 3000;  // enough to measure four numbers
constexpr int cellsVisited = 40'000;
constexpr float edgeStep = 24;  // 8-bit levels; neighbours further apart than this differ by more than noise
constexpr float mostLightBleed = 0.2F, mostColourBleed = 0.3F;  // more cannot be undone without ringing
constexpr float usualBleed = 0.04F;      // of the contrast around a cell, from a middle that is slightly missed
constexpr float leastLightNoise = 0.6F;  // 8-bit levels, as deviations: rounding
constexpr float leastColourNoise = 0.4F;
constexpr float mostLightNoise = 4;  // beyond these it is the artist's texture
constexpr float mostColourNoise = 2.5F;

/// A cell with what lies around it.
struct Surrounded {
    CellTone tone{};
    CellTone pull{};                              ///< the sum of the clear steps to its neighbours
    float lightContrast = 0, colourContrast = 0;  ///< the sums of their squares
};

QRgb pixelAt(const QImage& picture, int x, int y) {
    return picture.valid(x, y) ? reinterpret_cast<const QRgb*>(picture.constScanLine(y))[x] : 0;
}

Surrounded surrounded(const QImage& native, int x, int y) {
    Surrounded cell{toneOf(pixelAt(native, x, y))};
    for (const QPoint side : {QPoint(-1, 0), QPoint(1, 0), QPoint(0, -1), QPoint(0, 1)}) {
        const QRgb pixel = pixelAt(native, x + side.x(), y + side.y());
        if (qAlpha(pixel) == 0) continue;
        CellTone step = toneOf(pixel);
        for (int part = 0; part < 3; ++part) step[part] -= cell.tone[part];
        const float light = step[0] * step[0], colour = step[1] * step[1] + step[2] * step[2];
        const float clearness = (light + colour) / (light + colour + edgeStep * edgeStep);
        for (int part = 0; part < 3; ++part) cell.pull[part] += clearness * step[part];
        cell.lightContrast += light;
        cell.colourContrast += colour;
    }
    return cell;
}

/// The differences between two neighbours.
struct NeighbourPair {
    CellTone tone{}, pull{};

    [[nodiscard]] float light(float bleed) const { return squared(0, bleed); }
    [[nodiscard]] float colour(float bleed) const { return squared(1, bleed) + squared(2, bleed); }
    [[nodiscard]] float squared(int part, float bleed) const {
        const float step = tone[part] - bleed * pull[part];
        return step * step;
    }
};

/// Neighbours beside an edge, since a backdrop is calmer than the subject; or any, if there are few edges.
std::vector<NeighbourPair> pairsOf(const QImage& native) {
    constexpr size_t enough = 100;
    std::vector<NeighbourPair> besideEdges, others;
    const qint64 cells = qint64(native.width()) * native.height(), stride = (cells / cellsVisited) | 1;
    for (qint64 index = 0; index < cells; index += stride) {
        const int x = int(index % native.width()), y = int(index / native.width());
        if (qAlpha(pixelAt(native, x, y)) == 0) continue;
        const Surrounded one = surrounded(native, x, y);
        for (const QPoint next : {QPoint(x + 1, y), QPoint(x, y + 1)}) {
            if (qAlpha(pixelAt(native, next.x(), next.y())) == 0) continue;
            const Surrounded other = surrounded(native, next.x(), next.y());
            NeighbourPair pair;
            for (int part = 0; part < 3; ++part)
                pair.tone[part] = one.tone[part] - other.tone[part],
                pair.pull[part] = one.pull[part] - other.pull[part];
            const float contrast =
                std::max(one.lightContrast + one.colourContrast, other.lightContrast + other.colourContrast);
            (contrast > 4 * edgeStep * edgeStep ? besideEdges : others).push_back(pair);
        }
    }
    if (besideEdges.size() < enough) besideEdges.insert(besideEdges.end(), others.begin(), others.end());
    std::vector<NeighbourPair> pairs;
    for (size_t index = 0; index < besideEdges.size(); index += (besideEdges.size() / mostPairs) | 1)
        pairs.push_back(besideEdges[index]);
    return pairs;
}

/// The bleed from 0 to `most` that makes the most neighbours alike, by `squaredStep(pair, bleed)`.
float bestBleed(const std::vector<NeighbourPair>& pairs, float most, const auto& squaredStep) {
    constexpr int steps = 16;
    constexpr float alike = 32;  // squared 8-bit levels
    std::pair best{0.F, 0.F};
    for (int step = 0; step <= steps; ++step) {
        const float bleed = most * float(step * step) / (steps * steps);
        float likeness = 0;
        for (const NeighbourPair& pair : pairs) likeness += 1 / (1 + squaredStep(pair, bleed) / alike);
        if (likeness > best.first) best = {likeness, bleed};
    }
    return best.second;
}

}  // namespace

CellTone toneOf(QRgb colour) {
    const float luma = 0.299F * float(qRed(colour)) + 0.587F * float(qGreen(colour)) + 0.114F * float(qBlue(colour));
    return {luma, 0.564F * (float(qBlue(colour)) - luma), 0.713F * (float(qRed(colour)) - luma)};
}

QRgb colourOf(const CellTone& tone) {
    const float blue = tone[0] + tone[1] / 0.564F, red = tone[0] + tone[2] / 0.713F;
    const auto level = [](float value) { return int(std::lround(std::clamp(value, 0.F, 255.F))); };
    return qRgb(level(red), level((tone[0] - 0.299F * red - 0.114F * blue) / 0.587F), level(blue));
}

CellReader::CellReader(const QImage& native) : m_native(native) {
    const std::vector<NeighbourPair> pairs = pairsOf(native);
    const auto within = [&](float most) {
        return std::ranges::count_if(
            pairs, [most](const NeighbourPair& pair) { return pair.light(0) + pair.colour(0) <= most; });
    };
    constexpr float faint = 9;  // squared 8-bit levels: a step that no artist would draw
    m_isClean = within(faint) - within(0) <= within(0) / 20;
    if (m_isClean) return;

    for (int round = 0; round < 2; ++round) {
        m_colourBleed = bestBleed(pairs, mostColourBleed, [&](const NeighbourPair& pair, float bleed) {
            return pair.light(m_lightBleed) + pair.colour(bleed);
        });
        m_lightBleed = bestBleed(pairs, mostLightBleed, [&](const NeighbourPair& pair, float bleed) {
            return pair.light(bleed) + pair.colour(m_colourBleed);
        });
    }
    // Widen from the least noise until the neighbours that it would explain vary by just that much.
    constexpr float explained = 13;  // squared deviations
    m_lightVariance = m_colourVariance = 1;
    for (int round = 0; round < 12; ++round) {
        float light = 0, colour = 0, count = 1e-3F;
        for (const NeighbourPair& pair : pairs) {
            const float ownLight = pair.light(m_lightBleed) / 2, ownColour = pair.colour(m_colourBleed) / 2;
            if (ownLight / m_lightVariance + ownColour / m_colourVariance < explained)
                light += ownLight, colour += ownColour / 2, ++count;
        }
        m_lightVariance = std::clamp(light / count, leastLightNoise * leastLightNoise, mostLightNoise * mostLightNoise);
        m_colourVariance =
            std::clamp(colour / count, leastColourNoise * leastColourNoise, mostColourNoise * mostColourNoise);
    }
}

CellReading CellReader::read(int x, int y) const {
    const Surrounded cell = surrounded(m_native, x, y);
    // How much bleeds in varies from cell to cell, so a cell among strong contrasts is less sure.
    const float light = usualBleed + 0.3F * m_lightBleed, colour = usualBleed + 0.4F * std::sqrt(m_colourBleed);
    return {{cell.tone[0] - m_lightBleed * cell.pull[0], cell.tone[1] - m_colourBleed * cell.pull[1],
             cell.tone[2] - m_colourBleed * cell.pull[2]},
            m_lightVariance + light * light * cell.lightContrast,
            m_colourVariance + colour * colour * cell.colourContrast};
}

}  // namespace cw
