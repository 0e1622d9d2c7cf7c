#include "core/media/video_frame.h"

#include "core/media/mat_view.h"
#include "core/media/plane_pool.h"
#include "core/media/refusal.h"
#include "core/media/yuv_planes.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <utility>

namespace cw {
namespace {

/// Nine numbers, row by row, or null.
const std::int32_t* displayMatrixOf(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData* found = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return found ? reinterpret_cast<const std::int32_t*>(found->data) : nullptr;
#else
    return reinterpret_cast<const std::int32_t*>(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

AVColorSpace matrixOf(const AVFrame& frame, const Presentation& presentation) {
    return frame.colorspace != AVCOL_SPC_UNSPECIFIED ? frame.colorspace : presentation.matrix;
}

bool isFullRange(const AVFrame& frame, const Presentation& presentation) {
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(AVPixelFormat(frame.format));
    const AVColorRange range = frame.color_range != AVCOL_RANGE_UNSPECIFIED ? frame.color_range : presentation.range;
    const bool grey = layout.nb_components <= 2;  // which FFmpeg always takes as full
    return range == AVCOL_RANGE_JPEG || grey || QByteArrayView(layout.name).startsWith("yuvj");
}

YuvColours coloursOf(AVColorSpace matrix, bool fullRange) {
    switch (matrix) {
    case AVCOL_SPC_BT709:
        return {0.2126, 0.0722, fullRange};
    case AVCOL_SPC_FCC:
        return {0.30, 0.11, fullRange};
    case AVCOL_SPC_SMPTE240M:
        return {0.212, 0.087, fullRange};
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return {0.2627, 0.0593, fullRange};
    default:
        return {.fullRange = fullRange};
    }
}

YuvPlanes planesOf(const std::shared_ptr<const AVFrame>& frame, const Presentation& presentation) {
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(AVPixelFormat(frame->format));
    const auto plane = [&](int index) { return Plane{frame->data[index], frame->linesize[index]}; };
    qsizetype bytes = 0;
    for (const AVBufferRef* buffer : frame->buf) bytes += buffer ? qsizetype(buffer->size) : 0;
    return {.size = {frame->width, frame->height},
            .y = plane(0),
            .u = plane(1),
            .v = plane(2),
            .alpha = (layout.flags & AV_PIX_FMT_FLAG_ALPHA) != 0 ? plane(3) : Plane(),
            .chromaShiftX = layout.log2_chroma_w,
            .chromaShiftY = layout.log2_chroma_h,
            .colours = coloursOf(matrixOf(*frame, presentation), isFullRange(*frame, presentation)),
            .owner = frame,
            .bytes = bytes};
}

QImage convertWithSwscale(const AVFrame& frame, const Presentation& presentation, const QString& path) {
    const auto layout = AVPixelFormat(frame.format);
    const Owned<SwsContext> scaler(
        sws_getContext(frame.width, frame.height, layout, frame.width, frame.height, AV_PIX_FMT_RGB32,
                       SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, nullptr, nullptr, nullptr));
    if (!scaler) throw refusal::unknownCodec(path, av_get_pix_fmt_name(layout));
    constexpr int unchanged = 1 << 16;  // contrast and saturation, in 16.16 fixed point
    const int* weights = sws_getCoefficients(matrixOf(frame, presentation));
    sws_setColorspaceDetails(scaler.get(), weights, isFullRange(frame, presentation), weights, 1, 0, unchanged,
                             unchanged);
    // swscale may write past the end of a row, so it gets a padded buffer of FFmpeg's own.
    const auto converted = own(av_frame_alloc());
    converted->width = frame.width;
    converted->height = frame.height;
    converted->format = AV_PIX_FMT_RGB32;
    if (av_frame_get_buffer(converted.get(), 0) < 0) throw std::bad_alloc();
    sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, converted->data, converted->linesize);
    return QImage(converted->data[0], frame.width, frame.height, converted->linesize[0], QImage::Format_ARGB32).copy();
}

QImage turnedUpright(QImage picture, const Presentation& presentation) {
    if (presentation.transposed) {
        QImage turned(picture.size().transposed(), picture.format());
        cv::transpose(matView(std::as_const(picture)), matView(turned));
        picture = std::move(turned);
    }
    constexpr int aboutVertical = 1, aboutHorizontal = 0;
    if (presentation.flippedX) cv::flip(matView(picture), matView(picture), aboutVertical);
    if (presentation.flippedY) cv::flip(matView(picture), matView(picture), aboutHorizontal);
    return picture;
}

}  // namespace

Presentation presentationOf(const AVStream& stream, const AVFrame& first) {
    Presentation presentation{.size = {first.width, first.height},
                              .matrix = stream.codecpar->color_space,
                              .range = stream.codecpar->color_range};
    const AVRational aspect =
        stream.sample_aspect_ratio.num > 0 ? stream.sample_aspect_ratio : first.sample_aspect_ratio;
    if (aspect.num > 0 && aspect.den > 0)
        presentation.size.setWidth(
            int(std::clamp<std::int64_t>(av_rescale(first.width, aspect.num, aspect.den), 1, INT_MAX)));
    if (const std::int32_t* matrix = displayMatrixOf(stream)) {
        // A stored (x, y) is shown at (a x + c y, b x + d y). Other angles go to the nearest quarter turn.
        const double a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
        presentation.transposed = std::abs(b) > std::abs(a);
        presentation.flippedX = (presentation.transposed ? c : a) < 0;
        presentation.flippedY = (presentation.transposed ? b : d) < 0;
    }
    return presentation;
}

Frame toFrame(const std::shared_ptr<const AVFrame>& decoded, const Presentation& presentation, const QString& path) {
    const QRect stored(0, 0, decoded->width, decoded->height);
    const bool upright = !presentation.transposed && !presentation.flippedX && !presentation.flippedY;
    const bool planar = isPlanarYuv8(decoded->format);
    if (planar && upright && stored.size() == presentation.size) return Frame(planesOf(decoded, presentation));

    QImage picture =
        planar ? toPicture(planesOf(decoded, presentation), stored) : convertWithSwscale(*decoded, presentation, path);
    if ((av_pix_fmt_desc_get(AVPixelFormat(decoded->format))->flags & AV_PIX_FMT_FLAG_ALPHA) == 0)
        picture.reinterpretAsFormat(QImage::Format_RGB32);
    if (picture.size() != presentation.size)
        picture = picture.scaled(presentation.size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return Frame(turnedUpright(std::move(picture), presentation));
}

}  // namespace cw
