#include "core/sprite/seam.h"

#include "core/media/mat_view.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace cw {
namespace {

/// Premultiplied BGRA over mid grey, where both a dark and a light outline show.
cv::Mat1b greyOf(const cv::Mat4b& picture) {
    cv::Mat1b grey;
    cv::transform(picture, grey, cv::Matx<float, 1, 5>(0.114F, 0.587F, 0.299F, -0.5F, 127.5F));
    return grey;
}

/// `picture` with each part moved by `share` of its way to where `other` has it.
cv::Mat4b movedTowards(const cv::Mat4b& picture, const cv::Mat4b& other, float share, int filter = cv::INTER_LINEAR) {
    const int window = std::max(5, picture.rows / 8) | 1;  // px; wide, so that limbs move whole
    cv::Mat2f flow;
    cv::calcOpticalFlowFarneback(greyOf(other), greyOf(picture), flow, 0.5, 4, window, 4, 5, 1.1,
                                 cv::OPTFLOW_FARNEBACK_GAUSSIAN);
    for (int y = 0; y < flow.rows; ++y)
        for (int x = 0; x < flow.cols; ++x) flow(y, x) = cv::Vec2f(float(x), float(y)) + share * flow(y, x);
    cv::Mat4b moved;
    cv::remap(picture, moved, flow, cv::noArray(), filter);
    return moved;
}

}  // namespace

void closeSeam(Animation& animation) {
    QList<Cell>& cells = animation.cells;
    const qsizetype morphed = cells.size() / 3;  // enough to hide the gap, and the rest stay as they were filmed
    const QImage first = cells.first().picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    for (qsizetype step = 1; step <= morphed; ++step) {
        QImage& picture = cells[cells.size() - morphed + step - 1].picture;
        picture.convertTo(QImage::Format_ARGB32_Premultiplied);
        const float share = float(step) / float(morphed + 1);
        cv::Mat4b pixels = matView(picture);
        if (animation.isPixelArt)
            movedTowards(pixels, matView(first), share, cv::INTER_NEAREST).copyTo(pixels);
        else
            cv::addWeighted(movedTowards(pixels, matView(first), share), 1 - share,
                            movedTowards(matView(first), pixels, 1 - share), share, 0, pixels);
        picture.convertTo(QImage::Format_ARGB32);
    }
}

}  // namespace cw
