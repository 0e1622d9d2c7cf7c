#include "core/media/yuv_planes.h"
#include "tests/media/media_files.h"
#include "tests/support/catch.h"

#include <cmath>
#include <random>

using namespace cw;
using namespace cw::test;

namespace {

/// Planes of noise, with no padding, so that a sanitiser sees a read past their end.
struct RandomVideo {
    explicit RandomVideo(std::mt19937& random) {
        planes.size = QSize(17 + int(random() % 40), 17 + int(random() % 20));
        planes.chromaShiftX = int(random() % 3 != 0);
        planes.chromaShiftY = planes.chromaShiftX * int(random() % 2);
        planes.colours = random() % 2 == 0 ? YuvColours{} : YuvColours{0.2627, 0.0593};
        planes.colours.fullRange = random() % 2 == 0;
        chroma = QSize(((planes.size.width() - 1) >> planes.chromaShiftX) + 1,
                       ((planes.size.height() - 1) >> planes.chromaShiftY) + 1);
        const auto fill = [&](QSize size) {
            auto& samples = storage.emplace_back(size.width() * size.height());
            for (std::uint8_t& sample : samples) sample = std::uint8_t(random());
            return Plane{samples.data(), size.width()};
        };
        planes.y = fill(planes.size);
        planes.u = fill(chroma);
        planes.v = fill(chroma);
    }

    [[nodiscard]] double chromaAt(Plane plane, int x, int y) const {
        const double column = std::clamp((x + 0.5) / (1 << planes.chromaShiftX) - 0.5, 0.0, chroma.width() - 1.0);
        const double row = std::clamp((y + 0.5) / (1 << planes.chromaShiftY) - 0.5, 0.0, chroma.height() - 1.0);
        const auto along = [&](double line) {
            const std::uint8_t* samples = plane.row(int(line));
            return std::lerp(samples[int(column)], samples[int(std::ceil(column))], column - std::floor(column));
        };
        return std::lerp(along(row), along(std::ceil(row)), row - std::floor(row));
    }

    /// How far `pixel` is from the colour that the standard's formula gives, in levels.
    [[nodiscard]] double errorOf(QRgb pixel, double y, double u, double v) const {
        const auto [redShare, blueShare, fullRange] = planes.colours;
        const double luma = fullRange ? y : (y - 16) * 255 / 219, gain = fullRange ? 1 : 255.0 / 224;
        const double red = luma + 2 * (1 - redShare) * (v - 128) * gain;
        const double blue = luma + 2 * (1 - blueShare) * (u - 128) * gain;
        const double green = (luma - redShare * red - blueShare * blue) / (1 - redShare - blueShare);
        const auto off = [](int level, double exact) { return std::abs(level - std::clamp(exact, 0.0, 255.0)); };
        return std::max({off(qRed(pixel), red), off(qGreen(pixel), green), off(qBlue(pixel), blue)});
    }

    YuvPlanes planes;
    QSize chroma;
    std::vector<std::vector<std::uint8_t>> storage;
};

constexpr double roundingError = 0.6;  // levels

}  // namespace

TEST_CASE("Video becomes RGB with no more error than rounding, and any part matches the whole") {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        const RandomVideo video(random);
        const Frame frame(video.planes);
        const QImage whole = frame.picture();
        double worst = 0;
        for (int y = 0; y < whole.height(); ++y)
            for (int x = 0; x < whole.width(); ++x)
                worst = std::max(worst, video.errorOf(whole.pixel(x, y), video.planes.y.row(y)[x],
                                                      video.chromaAt(video.planes.u, x, y),
                                                      video.chromaAt(video.planes.v, x, y)));
        CHECK(worst < roundingError);
        for (int part = 0; part < 10; ++part) {
            const QRect area = whole.rect() & QRect(int(random() % 17), int(random() % 17), 1 + int(random() % 50),
                                                    1 + int(random() % 30));
            REQUIRE(frame.picture(area) == whole.copy(area));
        }
    }
}

TEST_CASE("Shrunk video shows each block's mean") {
    std::mt19937 random(2);
    for (int round = 0; round < 40; ++round) {
        const RandomVideo video(random);
        const int factor = 2 << (round % 4);
        const QImage small = Frame(video.planes).shrunk(factor);
        REQUIRE(small.size() == QSize(video.planes.size.width() / factor, video.planes.size.height() / factor));
        double worst = 0;
        for (int block = 0; block < small.width() * small.height(); ++block) {
            const QPoint at(block % small.width(), block / small.width());
            const auto mean = [&](Plane plane, int shiftX, int shiftY) {
                double sum = 0;
                for (int y = at.y() * factor; y < (at.y() + 1) * factor; ++y)
                    for (int x = at.x() * factor; x < (at.x() + 1) * factor; ++x)
                        sum += plane.row(y >> shiftY)[x >> shiftX];
                return sum / (factor * factor);
            };
            const YuvPlanes& planes = video.planes;
            worst = std::max(worst, video.errorOf(small.pixel(at), mean(planes.y, 0, 0),
                                                  mean(planes.u, planes.chromaShiftX, planes.chromaShiftY),
                                                  mean(planes.v, planes.chromaShiftX, planes.chromaShiftY)));
        }
        CHECK(worst < roundingError);
    }
}

TEST_CASE("Colour under clear pixels does not tint a shrunk frame") {
    const Frame frame(quarters({4, 4}, {0xffff0000, 0x0000ff00, 0x0000ff00, 0x550000ff}));
    CHECK(frame.shrunk(4).pixel(0, 0) == qRgba(191, 0, 64, 85));
}

TEST_CASE("Part blocks are left out of a shrunk frame") {
    QImage picture = plain({9, 5}, 0xff102030);
    picture.setPixel(8, 4, 0xffffffff);
    CHECK(Frame(picture).shrunk(4) == plain({2, 1}, 0xff102030));
    CHECK(Frame(picture).shrunk(1) == picture);
    CHECK(Frame(picture).shrunk(8).isNull());
}
