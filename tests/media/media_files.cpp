#include "tests/media/media_files.h"

#include "tests/support/catch.h"

#include <QProcess>

#include <numeric>
#include <random>

namespace cw::test {
namespace {

constexpr int barCount = 8, barWidth = 8, barHeight = 16;

template <class Colour> QImage painted(QSize size, Colour colourAt) {
    QImage picture(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x) picture.setPixel(x, y, colourAt(x, y));
    return picture;
}

}  // namespace

QString MediaFiles::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    REQUIRE(file.open(QIODevice::WriteOnly));
    REQUIRE(file.write(bytes) == bytes.size());
    return path(name);
}

QString MediaFiles::save(const QString& name, const QImage& picture, const char* format) const {
    constexpr int lossless = 100;
    REQUIRE(picture.save(path(name), format, lossless));
    return path(name);
}

QString MediaFiles::ffmpeg(const QString& name, const QString& arguments) const {
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.start(CYCLEWRIGHT_FFMPEG, ("-v error -nostdin -y " + arguments).split(' ', Qt::SkipEmptyParts) << name);
    REQUIRE(process.waitForFinished());
    INFO(process.readAllStandardError().toStdString());
    REQUIRE(process.exitCode() == 0);
    return path(name);
}

QString MediaFiles::encode(const QString& name, const QList<QImage>& frames, const QString& arguments) const {
    QByteArray pixels;
    for (const QImage& frame : frames) pixels.append(QByteArrayView(frame.constBits(), frame.sizeInBytes()));
    write("frames.raw", pixels);
    const QSize size = frames.first().size();
    return ffmpeg(name, QString("-f rawvideo -pixel_format bgra -video_size %1x%2 -framerate 24 -i frames.raw ")
                                .arg(size.width())
                                .arg(size.height()) +
                            arguments);
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    REQUIRE(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

QList<QImage> numberedFrames(int count) {
    QList<QImage> frames;
    for (int number = 0; number < count; ++number) {
        frames.append(painted({barCount * barWidth, 64}, [&](int x, int y) {
            const int bar = (number >> (x / barWidth) & 1) * 255;
            return y < barHeight ? qRgb(bar, bar, bar)
                                 : qRgb((x + number) * 8 % 256, y * 4, (x + number) / 8 % 2 * 200);
        }));
    }
    return frames;
}

int numberOn(const QImage& picture) {
    int number = 0;
    for (int bar = 0; bar < barCount; ++bar)
        if (qGray(picture.pixel(bar * barWidth + barWidth / 2, barHeight / 2)) > 127) number |= 1 << bar;
    return number;
}

std::vector<int> numbersOn(const Clip& clip) {
    std::vector<int> numbers(clip.frameCount());
    clip.forEachFrame(countUp(0, clip.frameCount()), Job(),
                      [&](int place, const Frame& frame) { numbers[place] = numberOn(frame.picture()); });
    return numbers;
}

std::vector<int> countUp(int first, int end) {
    std::vector<int> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

QImage plain(QSize size, QRgb colour) {
    QImage picture(size, QImage::Format_ARGB32);
    picture.fill(colour);
    return picture;
}

QImage quarters(QSize size, const QList<QRgb>& colours) {
    return painted(size, [&](int x, int y) { return colours[2 * x / size.width() + 2 * (2 * y / size.height())]; });
}

QList<QRgb> quartersOf(const QImage& picture) {
    const auto at = [&](int x, int y) { return picture.pixel(x * picture.width() / 4, y * picture.height() / 4); };
    return {at(1, 1), at(3, 1), at(1, 3), at(3, 3)};
}

QImage noise(QSize size, unsigned seed) {
    std::mt19937 random(seed);
    return painted(size, [&](int, int) { return QRgb(random()); });
}

int distance(QRgb a, QRgb b) {
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b)),
                     std::abs(qAlpha(a) - qAlpha(b))});
}

int distance(const QList<QRgb>& a, const QList<QRgb>& b) {
    REQUIRE(a.size() == b.size());
    int largest = 0;
    for (qsizetype index = 0; index < a.size(); ++index) largest = std::max(largest, distance(a[index], b[index]));
    return largest;
}

int distance(const QImage& a, const QImage& b) {
    REQUIRE(a.size() == b.size());
    int largest = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x) largest = std::max(largest, distance(a.pixel(x, y), b.pixel(x, y)));
    return largest;
}

}  // namespace cw::test
