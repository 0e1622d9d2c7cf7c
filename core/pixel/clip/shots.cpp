#include "core/pixel/clip/shots.h"

#include "core/pixel/clip/cell_means.h"
#include "core/pixel/clip/noise.h"

#include <numeric>

namespace cw {
namespace {

QImage sketchOf(const Frame& frame) {
    constexpr int side = 20, mostFactor = 8;
    int factor = 1;
    while (factor < mostFactor && std::min(frame.size().width(), frame.size().height()) >= 2 * factor * side)
        factor *= 2;
    const QImage small = frame.shrunk(factor);
    return cellMeans(small, evenGrid(small.size(), small.size().boundedTo({side, side})));
}

double meanChange(const QImage& before, const QImage& after) {
    const auto *one = reinterpret_cast<const QRgb*>(before.constBits()),
               *other = reinterpret_cast<const QRgb*>(after.constBits());
    const int count = before.width() * before.height();
    return double(std::inner_product(one, one + count, other, 0, std::plus(), levelsApart)) / count;
}

}  // namespace

std::vector<int> shotStarts(const Clip& clip, const Job& job) {
    constexpr int reach = 12;          // frames each way
    constexpr int shortestShot = 4;    // frames; less is a flash
    constexpr double leastChange = 8;  // levels
    constexpr double leastTimesUsual = 3;
    const int count = clip.frameCount();
    if (count < 2 * shortestShot) return {0};
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::vector<QImage> sketches(count);
    clip.forEachFrame(numbers, job, [&](int number, const Frame& frame) { sketches[number] = sketchOf(frame); });
    std::vector<double> changes(count);
    for (int number = 1; number < count; ++number) changes[number] = meanChange(sketches[number - 1], sketches[number]);

    std::vector<int> starts{0};
    for (int number = shortestShot; number <= count - shortestShot; ++number) {
        if (changes[number] < leastChange || number - starts.back() < shortestShot) continue;
        // Besides this change, the window may hold one other cut.
        std::vector around(changes.begin() + std::max(0, number - reach),
                           changes.begin() + std::min(count, number + reach + 1));
        std::ranges::nth_element(around, around.begin() + 2, std::greater());
        const bool comesBack = meanChange(sketches[number - 1], sketches[number + shortestShot - 1]) < leastChange ||
                               meanChange(sketches[number - shortestShot], sketches[number]) < leastChange;
        if (changes[number] >= leastTimesUsual * around[2] && !comesBack) starts.push_back(number);
    }
    return starts;
}

}  // namespace cw
