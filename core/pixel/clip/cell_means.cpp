#include "core/pixel/clip/cell_means.h"

#include "core/pixel/clip/shown_colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cw {
namespace {

constexpr int channels = 4;

struct Stretch {
    int first, end;  // px
};

/// Each has a px, even if its cell lies beyond the picture.
std::vector<Stretch> stretchesOf(const std::vector<double>& cuts, int length) {
    std::vector<Stretch> stretches;
    for (size_t cut = 1; cut < cuts.size(); ++cut) {
        const int first = std::clamp(int(std::lround(cuts[cut - 1])), 0, length - 1);
        stretches.push_back({first, std::clamp(int(std::lround(cuts[cut])), first + 1, length)});
    }
    return stretches;
}

void addRow(const uchar* __restrict row, std::uint32_t* __restrict sums, size_t count) {
    for (size_t at = 0; at < count; ++at) sums[at] += row[at];
}

}  // namespace

QImage cellMeans(const QImage& picture, const Grid& grid) {
    const bool isNative = grid.size() == picture.size();
    QImage weighted =
        !isNative && isSolid(picture) ? picture : picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    if (isNative) return weighted;
    const std::vector columns = stretchesOf(grid.columns, picture.width());
    const std::vector rows = stretchesOf(grid.rows, picture.height());
    QImage means(grid.size(), QImage::Format_ARGB32_Premultiplied);
    std::vector<std::uint32_t> sums(size_t(picture.width()) * channels);
    for (int y = 0; y < means.height(); ++y) {
        std::ranges::fill(sums, 0);
        for (int row = rows[y].first; row < rows[y].end; ++row)
            addRow(weighted.constScanLine(row), sums.data(), sums.size());
        uchar* mean = means.scanLine(y);
        for (const Stretch& column : columns) {
            std::array<float, channels> sum{};
            for (int x = column.first; x < column.end; ++x)
                for (int channel = 0; channel < channels; ++channel)
                    sum[channel] += float(int(sums[x * channels + channel]));
            const float share = 1 / float((column.end - column.first) * (rows[y].end - rows[y].first));
            for (const float each : sum) *mean++ = uchar(std::min(255.F, each * share + 0.5F));
        }
    }
    return means;
}

}  // namespace cw
