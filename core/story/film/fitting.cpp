#include "core/story/film/fitting.h"

#include "core/media/colour_numbers.h"
#include "core/media/mat_view.h"

#include <opencv2/imgproc.hpp>

#include <array>
#include <cstring>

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
    cv::resize(withCrispPixels(matView(solid)(from), scale), target, to.size(), 0, 0,
               scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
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
    const double stepX = across * seen.width() / size.width(), stepY = down * seen.height() / size.height();
    const cv::Matx23d map(stepX, 0, across * corner.x() + (stepX - 1) / 2, 0, stepY,
                          down * corner.y() + (stepY - 1) / 2);
    QImage result(size, QImage::Format_ARGB32);
    cv::Mat4b target = matView(result);
    cv::warpAffine(source, target, map, target.size(), cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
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
