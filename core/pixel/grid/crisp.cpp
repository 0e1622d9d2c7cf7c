#include "core/pixel/grid/crisp.h"

#include "core/base/size_limits.h"

#include <QSet>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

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

/// The pitch of an even grid that gives every change when its lines are rounded to pixels. `narrowest` is the px of
/// the narrowest cell.
std::optional<double> pitchFitting(const Changes& changes, int narrowest) {
    // Single cells give the pitch roughly. That tells how many cells a longer gap holds, which gives it better.
    double pitch = narrowest + 0.5;
    const auto cellsBefore = [&](size_t index) {
        return std::max(1, int(std::lround((changes[index] - changes[index - 1]) / pitch)));
    };
    for (int most = 1; most <= limits::pictureSide; most *= 2) {
        int pixels = 0, cells = 0;
        for (size_t index = 1; index < changes.size(); ++index)
            if (const int own = cellsBefore(index); own <= most)
                pixels += changes[index] - changes[index - 1], cells += own;
        if (cells > 0) pitch = double(pixels) / cells;
    }
    // Rounding moves any two lines less than a pixel against each other, which bounds the pitch.
    double low = 0, high = limits::pictureSide;
    std::vector<int> lines{0};
    for (size_t index = 1; index < changes.size(); ++index) {
        lines.push_back(lines.back() + cellsBefore(index));
        for (size_t back = 1; back <= index; back += back / 16 + 1) {
            const double span = changes[index] - changes[index - back], cells = lines[index] - lines[index - back];
            low = std::max(low, (span - 1) / cells), high = std::min(high, (span + 1) / cells);
        }
    }
    return low <= high && pitch >= leastCrispPitch ? std::optional(pitch) : std::nullopt;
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
    std::vector<int> gaps;
    for (const Changes& axis : changes)
        for (size_t index = 1; index < axis.size(); ++index) gaps.push_back(axis[index] - axis[index - 1]);
    int whole = std::accumulate(gaps.begin(), gaps.end(), 0, [](int one, int other) { return std::gcd(one, other); });
    const int narrowest = gaps.empty() ? 0 : std::ranges::min(gaps);
    if (whole < narrowest && int(gaps.size()) >= leastLines) {
        const auto across = pitchFitting(changes[0], narrowest), down = pitchFitting(changes[1], narrowest);
        if (across && down) return QSizeF(*across, *down);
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
    constexpr int mostColours = 256;
    constexpr int mostSheetColours = 4096;  // a sheet of many palettes, if it has next to no slight steps
    constexpr int fewColours = 32;          // so few are a palette, however they are used
    constexpr int rowsRead = 256;
    constexpr int slight = 12;          // 8-bit levels; an artist's shades mostly differ by more
    constexpr double mostSlight = 0.4;  // of all steps
    constexpr double mostRamps = 0.2;   // of all steps: those that go on the way of the one before, as soft edges do
    QSet<QRgb> colours;
    int steps = 0, slightSteps = 0, ramps = 0;
    for (int y = 0; y < picture.height(); y += picture.height() / rowsRead + 1) {
        const QRgb* row = rowOf(picture, y);
        for (int x = 1, lastRise = 0; x < picture.width(); ++x) {
            const QRgb pixel = shown(row[x]), before = shown(row[x - 1]);
            const int rise = qGray(pixel) - qGray(before);
            ramps += rise * std::exchange(lastRise, rise) > 0;
            if (pixel == before) continue;
            colours.insert(pixel);
            ++steps;
            slightSteps +=
                std::max({std::abs(qRed(pixel) - qRed(before)), std::abs(qGreen(pixel) - qGreen(before)),
                          std::abs(qBlue(pixel) - qBlue(before)), std::abs(qAlpha(pixel) - qAlpha(before))}) <= slight;
        }
        if (colours.size() > mostSheetColours) return false;
    }
    if (colours.size() <= fewColours) return true;
    return slightSteps <= mostSlight / (colours.size() > mostColours ? 8 : 1) * steps &&
           (std::max(picture.width(), picture.height()) <= largestNativeSide || ramps <= mostRamps * steps);
}

}  // namespace cw
