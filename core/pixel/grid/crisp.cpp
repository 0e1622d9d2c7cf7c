#include "core/pixel/grid/crisp.h"

#include <QSet>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace cw {
namespace {

constexpr double leastCrispPitch = 2;  // px

QRgb shown(QRgb pixel) {
    return qAlpha(pixel) == 0 ? 0 : pixel;
}

const QRgb* rowOf(const QImage& picture, int y) {
    return reinterpret_cast<const QRgb*>(picture.constScanLine(y));
}

/// The places on an axis where any pixel differs from the one before.
using Changes = std::vector<int>;

/// Nothing, and soon, if some pixel differs from both its neighbours.
std::optional<std::array<Changes, 2>> changesOf(const QList<QImage>& pictures, const Job& job) {
    const int width = pictures.first().width(), height = pictures.first().height();
    std::array changed{std::vector<std::uint32_t>(width), std::vector<std::uint32_t>(height)};
    for (int y = 0; y < height; ++y) {
        job.checkpoint(double(y) / height);
        for (const QImage& picture : pictures) {
            const QRgb *row = rowOf(picture, y), *above = rowOf(picture, std::max(0, y - 1));
            std::uint32_t differs = 0;
            for (int x = 0; x < width; ++x) differs |= shown(row[x]) ^ shown(above[x]);
            changed[1][y] |= differs;
            if (y > 0 && differs == 0) continue;
            for (int x = 1; x < width; ++x) changed[0][x] |= shown(row[x]) ^ shown(row[x - 1]);
            if (std::ranges::adjacent_find(changed[0], std::logical_and{}) != changed[0].end()) return {};
        }
        if (y > 0 && changed[1][y] && changed[1][y - 1]) return {};
    }
    std::array<Changes, 2> changes;
    for (int axis = 0; axis < 2; ++axis)
        for (int place = 0; place < int(changed[axis].size()); ++place)
            if (changed[axis][place]) changes[axis].push_back(place);
    return changes;
}

/// The pitch near `guess` of an even grid that gives every change when its lines are rounded to pixels.
std::optional<double> pitchFitting(const Changes& changes, double guess) {
    if (changes.size() < 2) return guess;
    // Rounding moves any two lines less than a pixel against each other, which bounds the pitch ever more tightly.
    double low = std::max(guess - 0.5, leastCrispPitch - 1e-6), high = guess + 0.5;
    std::vector<int> lines{0};
    for (size_t index = 1; index < changes.size(); ++index) {
        lines.push_back(lines.back() +
                        std::max(1, int(std::lround((changes[index] - changes[index - 1]) * 2 / (low + high)))));
        for (size_t other = 0; other < index; ++other) {
            const double span = changes[index] - changes[other], cells = lines[index] - lines[other];
            low = std::max(low, (span - 1) / cells), high = std::min(high, (span + 1) / cells);
        }
        if (low >= high) return {};
    }
    return double(changes.back() - changes.front()) / lines.back();
}

std::vector<double> cutsThrough(const Changes& changes, int extent, double pitch) {
    std::vector<double> cuts{0};
    const auto fillTo = [&](double to, int cells, double step) {
        for (int cell = cells - 1; cell >= 0; --cell) cuts.push_back(to - cell * step);
    };
    // Even a sliver at the border holds a true colour; only what rounding leaves over is no cell.
    const double leftOver = pitch == std::round(pitch) ? 0 : std::max(1.0, pitch / 3);
    const auto borderCells = [&](double span) { return std::max(1, int(std::ceil((span - leftOver) / pitch))); };
    for (const int change : changes) {
        const double span = change - cuts.back();
        const int cells = std::max(1, int(std::lround(span / pitch)));
        if (cuts.size() == 1)
            fillTo(change, borderCells(span), pitch);
        else
            fillTo(change, cells, span / cells);
    }
    const double last = cuts.back();
    for (int cell = 1; cell < borderCells(extent - last); ++cell) cuts.push_back(last + cell * pitch);
    cuts.push_back(extent);
    return cuts;
}

/// Px across and down.
std::optional<QSizeF> crispPitch(const std::array<Changes, 2>& changes, QSize size) {
    constexpr int leastLines = 6;  // fewer fit nearly any fractional pitch
    constexpr double mostStretch = 1.2;
    std::vector<int> gaps;
    for (const Changes& axis : changes)
        for (size_t index = 1; index < axis.size(); ++index) gaps.push_back(axis[index] - axis[index - 1]);
    int whole = std::accumulate(gaps.begin(), gaps.end(), 0, [](int one, int other) { return std::gcd(one, other); });
    const int narrowest = gaps.empty() ? 0 : std::ranges::min(gaps);
    if (whole < narrowest && int(gaps.size()) >= leastLines) {
        const auto fitted = [&](const Changes& axis) -> std::optional<double> {
            for (int pitch = narrowest; pitch <= narrowest * mostStretch; ++pitch)
                if (const auto fit = pitchFitting(axis, pitch + 0.5)) return fit;
            return {};
        };
        if (const auto across = fitted(changes[0]), down = fitted(changes[1]); across && down)
            return QSizeF(*across, *down);
    }
    // With so few lines, only a picture that is made of whole cells is believed.
    if (int(gaps.size()) < leastLines) {
        whole = std::gcd(whole, std::gcd(size.width(), size.height()));
        for (const Changes& axis : changes)
            if (!axis.empty()) whole = std::gcd(whole, axis.front());
        if (changes[0].size() < 2 || changes[1].size() < 2) return {};
    }
    return whole >= leastCrispPitch ? std::optional(QSizeF(whole, whole)) : std::nullopt;
}

}  // namespace

std::optional<Grid> findCrispGrid(const QList<QImage>& pictures, const Job& job) {
    const auto changes = changesOf(pictures, job);
    const QSize size = pictures.first().size();
    const auto pitch = changes ? crispPitch(*changes, size) : std::nullopt;
    if (!pitch) return {};
    return Grid{.pitch = *pitch,
                .columns = cutsThrough((*changes)[0], size.width(), pitch->width()),
                .rows = cutsThrough((*changes)[1], size.height(), pitch->height()),
                .isCrisp = true};
}

bool looksNative(const QImage& picture) {
    constexpr int iconSide = 64;  // px; nothing this small gains from being reduced
    constexpr int mostColours = 256;
    constexpr int rowsRead = 256;
    constexpr int slight = 12;  // 8-bit levels; a palette's neighbours differ by more than shading and dither do
    constexpr double mostSlight = 0.4;  // of all steps
    if (std::max(picture.width(), picture.height()) <= iconSide) return true;
    QSet<QRgb> colours;
    int steps = 0, slightSteps = 0;
    for (int y = 0; y < picture.height(); y += picture.height() / rowsRead + 1) {
        const QRgb* row = rowOf(picture, y);
        for (int x = 1; x < picture.width(); ++x) {
            const QRgb pixel = shown(row[x]), before = shown(row[x - 1]);
            if (pixel == before) continue;
            colours.insert(pixel);
            ++steps;
            slightSteps +=
                std::max({std::abs(qRed(pixel) - qRed(before)), std::abs(qGreen(pixel) - qGreen(before)),
                          std::abs(qBlue(pixel) - qBlue(before)), std::abs(qAlpha(pixel) - qAlpha(before))}) <= slight;
        }
        if (colours.size() > mostColours) return false;
    }
    constexpr int handPicked = 32;  // colours; so few are a palette however close they lie
    return colours.size() <= handPicked || slightSteps <= mostSlight * steps;
}

}  // namespace cw
