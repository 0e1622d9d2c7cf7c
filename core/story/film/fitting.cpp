#include "core/story/film/fitting.h"

#include "core/media/colour_numbers.h"
#include "core/media/mat_view.h"

#include <opencv2/core/hal/intrin.hpp>
#include <opencv2/imgproc.hpp>

#include <array>
#include <bit>
#include <cmath>

namespace cw::filming {
namespace {

using Move = StoryShot::CameraMove;

constexpr QRgb black = 0xff000000;
constexpr double moveZoom = 1.18;  // room for a move that is plain to see, at little cost in sharpness

template <class Pixel> void enlargeInto(QImage& result, const QImage& native, const QRect& place) {
    const int times = place.width() / native.width();
    for (int y = 0; y < native.height(); ++y) {
        const auto* from = reinterpret_cast<const Pixel*>(native.constScanLine(y));
        Pixel* row = reinterpret_cast<Pixel*>(result.scanLine(place.y() + y * times)) + place.x();
        for (int x = 0; x < native.width(); ++x) std::fill_n(row + x * times, times, from[x]);
        for (int copy = 1; copy < times; ++copy)
            std::copy_n(row, place.width(),
                        reinterpret_cast<Pixel*>(result.scanLine(place.y() + y * times + copy)) + place.x());
    }
}

QImage overBlack(const QImage& picture) {
    QRgb inAll = ~QRgb();
    for (int y = 0; y < picture.height(); ++y)
        for (const QRgb pixel : pixelRow(picture, y)) inAll &= pixel;
    if (qAlpha(inAll) == 255) return picture;
    QImage solid = picture.copy();
    for (int y = 0; y < solid.height(); ++y)
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(solid.scanLine(y)), size_t(solid.width())))
            pixel = qPremultiply(pixel) | black;
    return solid;
}

/// Enlarged this much, a picture is pixel art, or else too small for any filter to help: its pixels stay square.
cv::Mat4b withCrispPixels(const cv::Mat4b& picture, double scale) {
    constexpr double leastScale = 4;
    if (scale < leastScale) return picture;
    cv::Mat4b blocks;
    cv::resize(picture, blocks, picture.size() * int(scale), 0, 0, cv::INTER_NEAREST);
    return blocks;
}

/// Four neighbours, with Catmull and Rom's weights. The first may lie before the picture, and the last two after it.
struct Taps {
    int first;
    std::array<float, 4> weights;

    /// For the px `index` of `count` that cover `length` px from `start`, of `whole`.
    Taps(int index, int count, double start, double length, int whole) {
        const double place = std::clamp(start + (index + 0.5) * length / count - 0.5, 0.0, whole - 1.0);
        first = int(place) - 1;
        const auto way = float(place - int(place)), back = 1 - way;
        weights = {-way * back * back / 2, 1 + way * way * (3 * way - 5) / 2, 1 + back * back * (3 * back - 5) / 2,
                   -back * way * way / 2};
    }
};

/// Fills `target` with a part of `source` that may begin between pixels, and is at most about twice as large. Through
/// cv::warpAffine() a moving camera would take half as long as the encoder does.
void resample(const cv::Mat4b& source, const QRectF& part, cv::Mat4b target) {
    constexpr int channels = 4, taps = 4;
    // Rows are held at 64 times their levels and weights at 2^14, so the upper half of a product is at 16 times.
    constexpr int weightBits = 14, rowBits = 6, sumBits = 4;
    constexpr short loss = 2;  // by which the four products fall short, on average
    constexpr size_t lanes = 8;
    const auto scaled = [](float weight) { return short(qRound(weight * (1 << weightBits))); };
    struct Column {
        int first;
        std::array<int, 2> pairs;  // of weights
    };
    std::vector<Column> columns;
    for (int x = 0; x < target.cols; ++x) {
        const Taps column(x, target.cols, part.x(), part.width(), source.cols);
        std::array<short, taps> weights{};
        std::ranges::transform(column.weights, weights.begin(), scaled);
        columns.push_back({column.first, std::bit_cast<std::array<int, 2>>(weights)});
    }
    const size_t length = columns.size() * channels;
    std::vector<uchar> line(length + 2 * lanes);
    // For each px from the one before the first, its channels in turn with those of the next.
    std::vector<short> pairs(size_t(source.cols + taps) * lanes);
    std::vector<QRgb> padded(size_t(source.cols + 2 * taps));
    std::array<std::pair<int, std::vector<short>>, taps> held;
    held.fill({-1, std::vector<short>(line.size())});
    const auto rowOf = [&](int wanted) {
        const int y = std::clamp(wanted, 0, source.rows - 1);
        auto& [number, row] = held[size_t(y % taps)];
        if (std::exchange(number, y) == y) return row.data();
        const auto* pixels = source.ptr<QRgb>(y);
        padded.front() = pixels[0];
        std::fill(std::copy_n(pixels, source.cols, padded.begin() + 1), padded.end(), pixels[source.cols - 1]);
        const auto* bytes = reinterpret_cast<const uchar*>(padded.data());
        short* const paired = pairs.data();
        for (size_t x = 0, end = size_t(source.cols) + 2; x < end; x += 2) {
            cv::v_uint16x8 one, two;
            cv::v_zip(cv::v_load_expand(bytes + x * channels), cv::v_load_expand(bytes + (x + 1) * channels), one, two);
            cv::v_store(paired + x * lanes, cv::v_reinterpret_as_s16(one));
            cv::v_store(paired + (x + 1) * lanes, cv::v_reinterpret_as_s16(two));
        }
        short* to = row.data();
        for (const Column& column : columns) {
            const short* from = paired + size_t(column.first + 1) * lanes;
            const auto weights = [&](size_t half) {
                return cv::v_reinterpret_as_s16(cv::v_setall_s32(column.pairs[half]));
            };
            const cv::v_int32x4 sum =
                cv::v_dotprod(cv::v_load(from), weights(0), cv::v_dotprod(cv::v_load(from + 2 * lanes), weights(1)));
            cv::v_rshr_pack_store<weightBits - rowBits>(std::exchange(to, to + channels), sum);
        }
        return row.data();
    };
    for (int y = 0; y < target.rows; ++y) {
        const Taps row(y, target.rows, part.y(), part.height(), source.rows);
        std::array<const short*, taps> from{};
        std::array<cv::v_int16x8, taps> weights;
        for (size_t tap = 0; tap < taps; ++tap) {
            from[tap] = rowOf(row.first + int(tap));
            weights[tap] = cv::v_setall_s16(scaled(row.weights[tap]));
        }
        uchar* const to = line.data();
        const auto sumAt = [&](size_t at) {
            cv::v_int16x8 sum = cv::v_setall_s16(loss);
            for (size_t tap = 0; tap < taps; ++tap)
                sum = cv::v_add_wrap(sum, cv::v_mul_hi(cv::v_load(from[tap] + at), weights[tap]));
            return sum;
        };
        for (size_t at = 0; at < length; at += 2 * lanes)
            cv::v_store(to + at, cv::v_rshr_pack_u<sumBits>(sumAt(at), sumAt(at + lanes)));
        std::copy_n(to, length, target.ptr(y));
    }
}

}  // namespace

QImage filled(QSize size, QRgb colour) {
    QImage picture(size, QImage::Format_ARGB32);
    picture.fill(colour);
    return picture;
}

QRect wholeMultipleIn(QSize native, QSize size) {
    const QSize whole = native * std::max(1, std::min(size.width() / native.width(), size.height() / native.height()));
    // Video shares a hue among 2 x 2 px, which must not lie across the art's pixels.
    const auto margin = [](int room) { return room / 4 * 2; };
    return {QPoint(margin(size.width() - whole.width()), margin(size.height() - whole.height())), whole};
}

QImage enlarged(const QImage& native, QSize size) {
    if (native.size() == size) return native;
    if (native.width() > size.width() || native.height() > size.height()) return fitted(native, size);
    const QRect place = wholeMultipleIn(native.size(), size);
    const bool isIndexed = native.format() == QImage::Format_Indexed8;
    QImage result(size, native.format());
    if (place.size() != size) result.fill(isIndexed ? 0 : black);
    if (isIndexed) {
        result.setColorTable(native.colorTable());
        enlargeInto<uchar>(result, native, place);
    } else {
        enlargeInto<QRgb>(result, native, place);
    }
    return result;
}

QImage fitted(const QImage& picture, QSize size) {
    // Models round their sizes to blocks, as in 832 x 480, and slivers of black would look like a fault.
    constexpr double mostCropped = 1.04;
    const double across = double(size.width()) / picture.width(), down = double(size.height()) / picture.height();
    const bool fills = std::max(across, down) <= mostCropped * std::min(across, down);
    const auto centred = [](QSize part, QSize whole) {
        part = part.expandedTo({1, 1});
        return cv::Rect((whole.width() - part.width()) / 2, (whole.height() - part.height()) / 2, part.width(),
                        part.height());
    };
    const cv::Rect from =
        centred(fills ? size.scaled(picture.size(), Qt::KeepAspectRatio) : picture.size(), picture.size());
    const cv::Rect to = centred(fills ? size : picture.size().scaled(size, Qt::KeepAspectRatio), size);

    const QImage solid = overBlack(picture);
    if (solid.size() == size) return solid;
    QImage result = fills ? QImage(size, QImage::Format_ARGB32) : filled(size, black);
    const double scale = double(to.height) / from.height;
    cv::Mat4b target = matView(result)(to);
    const cv::Mat4b source = withCrispPixels(matView(solid)(from), scale);
    if (scale < 1)
        cv::resize(source, target, to.size(), 0, 0, cv::INTER_AREA);
    else
        resample(source, QRectF(0, 0, source.cols, source.rows), target);
    return result;
}

QImage filmed(const QImage& still, Move move, double share, QSize size) {
    if (move == Move::Still) return fitted(still, size);
    const QSizeF whole = still.size(), widest = QSizeF(size).scaled(whole, Qt::KeepAspectRatio);
    // It eases a little at each end, and yet never stands: a cut on a camera at rest looks like a stall.
    share = std::clamp(share, 0.0, 1.0);
    const double way = (share + share * share * (3 - 2 * share)) / 2;
    const bool pans = move == Move::PanLeft || move == Move::PanRight || move == Move::Follow;
    const bool tilts = move == Move::TiltUp || move == Move::TiltDown;
    const double done = move == Move::PanLeft || move == Move::TiltUp || move == Move::PullOut ? 1 - way : way;
    // A panorama has its own room to move in.
    const double room = pans ? whole.width() / widest.width() : whole.height() / widest.height();
    const double zoom = pans || tilts ? std::max(1.0, moveZoom / room) : std::pow(moveZoom, done);
    const QSizeF seen = widest / zoom, spare = whole - seen;
    const QPointF corner(spare.width() * (pans ? done : 0.5), spare.height() * (tilts ? done : 0.5));

    const QImage solid = overBlack(still);
    const double scale = size.height() / widest.height();
    cv::Mat4b source = withCrispPixels(matView(solid), scale);
    if (const double finest = scale * moveZoom; finest < 0.5) {
        const cv::Size small(std::max(1, qRound(whole.width() * finest)), std::max(1, qRound(whole.height() * finest)));
        source = cv::Mat4b();
        cv::resize(matView(solid), source, small, 0, 0, cv::INTER_AREA);
    }
    const double across = source.cols / whole.width(), down = source.rows / whole.height();
    QImage result(size, QImage::Format_ARGB32);
    resample(source, {across * corner.x(), down * corner.y(), across * seen.width(), down * seen.height()},
             matView(result));
    return result;
}

QImage blended(const QImage& from, const QImage& to, double share) {
    QImage result(from.size(), QImage::Format_ARGB32);
    cv::Mat4b target = matView(result);
    cv::addWeighted(matView(from), 1 - share, matView(to), share, 0, target);
    return result;
}

QImage dithered(QImage from, const QImage& to, double share) {
    constexpr std::array<std::array<int, 4>, 4> turns{{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};
    const int taken = qRound(16 * share);
    for (int y = 0; y < from.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(from.scanLine(y));
        const std::span<const QRgb> other = pixelRow(to, y);
        for (size_t x = 0; x < other.size(); ++x)
            if (turns[size_t(y) % 4][x % 4] < taken) row[x] = other[x];
    }
    return from;
}

}  // namespace cw::filming
