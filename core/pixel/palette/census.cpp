#include "core/pixel/palette/census.h"

#include "core/media/colour_numbers.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>

namespace cw::palettes {
namespace {

constexpr int mostCounted = 4096;   // colours; art that has more is not made of chosen ones
constexpr int sampleSize = 30'000;  // px; a gem of a thousandth of the figure is met thirty times
constexpr QRgb opaque = 0xff000000;

class Counter {
public:
    explicit Counter(int most) : m_numbers(most), m_alphas(most) {}

    [[nodiscard]] bool isFull() const { return m_numbers.colours().size() == m_alphas.size(); }

    void add(QRgb pixel, qint64 times) {
        const int number = m_numbers.add(pixel | opaque);
        if (number != ColourNumbers::none) m_alphas[number] += times * qAlpha(pixel);
    }

    [[nodiscard]] Census census(bool isComplete) const {
        Census all{m_numbers.colours(), {toOklab(m_numbers.colours()), {}}, isComplete};
        all.weighed.weights.resize(all.colours.size());
        for (size_t at = 0; at < all.colours.size(); ++at) all.weighed.weights[at] = float(m_alphas[at]) / 255;
        return all;
    }

private:
    ColourNumbers m_numbers;
    std::vector<qint64> m_alphas;
};

std::optional<Census> ofEveryPixel(const QList<QImage>& pictures, const Job& job) {
    Counter counter(mostCounted);
    for (const QImage& picture : pictures) {
        job.checkpoint(0);
        for (int y = 0; y < picture.height(); ++y) {
            forEachStretch(pixelRow(picture, y), [&](QRgb pixel, size_t, size_t count) {
                if (pixel != 0) counter.add(pixel, qint64(count));
            });
            if (counter.isFull()) return std::nullopt;
        }
    }
    return counter.census(true);
}

qint64 visiblePixelsIn(const QList<QImage>& pictures) {
    qint64 count = 0;
    for (const QImage& picture : pictures)
        for (int y = 0; y < picture.height(); ++y) {
            int inRow = 0;
            for (const QRgb pixel : pixelRow(picture, y)) inRow += int(qAlpha(pixel) > 0);
            count += inRow;
        }
    return count;
}

/// The steps are uneven, so that they fall in with no grid.
Census ofSample(const QList<QImage>& pictures, const Job& job) {
    const qint64 meanStep = (visiblePixelsIn(pictures) + sampleSize - 1) / sampleSize;
    Counter counter(sampleSize + sampleSize / 16);
    std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same pictures must give the same palette
    qint64 x = 0;
    for (const QImage& picture : pictures) {
        job.checkpoint(0);
        for (int y = 0; y < picture.height(); ++y, x -= picture.width())
            for (const auto row = pixelRow(picture, y); x < picture.width();
                 x += 1 + qint64(random()) % (2 * meanStep - 1))
                if (qAlpha(row[x]) > 0) counter.add(row[x], meanStep);
    }
    return counter.census(false);
}

/// A colour that weighs more than `heaviest` stays alone.
WeighedColours pooledInCells(const WeighedColours& colours, float side, float heaviest) {
    const auto cellOf = [perUnit = 1 / side](float value) { return QRgb(int((value + 1) * perUnit)); };
    ColourNumbers cells(int(colours.weights.size()));
    std::vector<Oklab> sums;
    WeighedColours pools;
    for (size_t at = 0; at < colours.weights.size(); ++at) {
        const Oklab place = colours.places[at];
        const QRgb shared = cellOf(place.l) << 20 | cellOf(place.a) << 10 | cellOf(place.b), own = ~QRgb(at);
        const auto cell = size_t(cells.add(colours.weights[at] > heaviest ? own : shared));
        if (cell == sums.size()) {
            sums.emplace_back();
            pools.weights.push_back(0);
        }
        sums[cell] += colours.weights[at] * place;
        pools.weights[cell] += colours.weights[at];
    }
    for (size_t cell = 0; cell < sums.size(); ++cell) pools.places.append(1 / pools.weights[cell] * sums[cell]);
    return pools;
}

}  // namespace

Census censusOf(const QList<QImage>& pictures, const Job& job) {
    std::optional<Census> complete = ofEveryPixel(pictures, job);
    return complete ? *std::move(complete) : ofSample(pictures, job);
}

WeighedColours pooled(WeighedColours colours, int most) {
    constexpr float finestCell = 0.003F, growth = 1.4F;  // about one level of sRGB
    // A flat backdrop can be most of a picture, and then its own spread is most of the error.
    constexpr float mostHidden = 1.5e-5F;  // of the mean error, by any one pool
    const auto all = float(std::accumulate(colours.weights.begin(), colours.weights.end(), 0.0));
    for (float side = finestCell; std::ssize(colours.weights) > most; side *= growth)
        colours = pooledInCells(colours, side, std::max(mostHidden / side, 2 / float(most)) * all);
    return colours;
}

}  // namespace cw::palettes
