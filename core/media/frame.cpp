#include "core/media/frame.h"

#include "core/media/mat_view.h"
#include "core/media/yuv_planes.h"

#include <opencv2/imgproc.hpp>

#include <optional>

namespace cw {
namespace {

QRgb meanByAlpha(const QImage& picture, QPoint corner, int side) {
    std::uint64_t red = 0, green = 0, blue = 0, alpha = 0;
    for (int y = 0; y < side; ++y) {
        const auto* pixels = reinterpret_cast<const QRgb*>(picture.constScanLine(corner.y() + y)) + corner.x();
        for (int x = 0; x < side; ++x) {
            const std::uint64_t weight = qAlpha(pixels[x]);
            red += weight * qRed(pixels[x]);
            green += weight * qGreen(pixels[x]);
            blue += weight * qBlue(pixels[x]);
            alpha += weight;
        }
    }
    if (alpha == 0) return 0;
    const auto over = [](std::uint64_t sum, std::uint64_t count) { return int((sum + count / 2) / count); };
    return qRgba(over(red, alpha), over(green, alpha), over(blue, alpha), over(alpha, std::uint64_t(side) * side));
}

QImage shrinkPicture(const QImage& picture, int factor) {
    QImage result(picture.width() / factor, picture.height() / factor, QImage::Format_ARGB32);
    if (result.isNull()) return result;
    cv::Mat4b means = matView(result);
    cv::resize(matView(picture)(cv::Rect({}, means.size() * factor)), means, means.size(), 0, 0, cv::INTER_AREA);
    // The plain mean is right for solid blocks, which leaves few to weigh.
    for (int y = 0; y < result.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(result.scanLine(y));
        for (int x = 0; x < result.width(); ++x) {
            const int alpha = qAlpha(pixels[x]);
            if (alpha < 255) pixels[x] = alpha == 0 ? 0 : meanByAlpha(picture, QPoint(x, y) * factor, factor);
        }
    }
    return result;
}

}  // namespace

struct Frame::Data {
    std::optional<YuvPlanes> planes;
    QImage picture;  ///< holds the pixels if there are no planes
    bool hasAlpha = false;
};

Frame::Frame(const QImage& picture)
    : m_data(std::make_shared<Data>(
          Data{std::nullopt, picture.convertToFormat(QImage::Format_ARGB32), picture.hasAlphaChannel()})) {}

Frame::Frame(const YuvPlanes& planes)
    : m_data(std::make_shared<Data>(Data{planes, {}, planes.alpha.first != nullptr})) {}

QSize Frame::size() const {
    return m_data->planes ? m_data->planes->size : m_data->picture.size();
}

bool Frame::hasAlpha() const {
    return m_data->hasAlpha;
}

QImage Frame::picture(const QRect& area) const {
    if (area.isEmpty()) return {};
    if (m_data->planes) return toPicture(*m_data->planes, area);
    return area == m_data->picture.rect() ? m_data->picture : m_data->picture.copy(area);
}

QImage Frame::shrunk(int factor) const {
    if (factor == 1) return picture();
    if (m_data->planes && canShrinkPlanes(*m_data->planes, factor)) return shrinkPlanes(*m_data->planes, factor);
    return shrinkPicture(picture(), factor);
}

qsizetype Frame::bytes() const {
    return m_data->planes ? m_data->planes->bytes : m_data->picture.sizeInBytes();
}

}  // namespace cw
