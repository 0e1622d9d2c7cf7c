#include "core/pixel/clip/digest.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cw {

FrameDigest::FrameDigest(QSize size, int frameCount, qint64 mostPixels)
    : m_stride(int(
          std::min<qint64>(1 + (qint64(size.width()) * size.height() * frameCount - 1) / mostPixels, size.height()))),
      m_picture(size.width(), (size.height() + m_stride - 1) / m_stride * frameCount, QImage::Format_ARGB32) {}

void FrameDigest::add(const QImage& frame) {
    // Steps of the golden ratio spread the rows evenly over any run of frames.
    const int first = int(std::fmod(m_frames++ * std::numbers::phi, 1) * m_stride);
    for (int y = first; y < frame.height(); y += m_stride)
        std::copy_n(frame.constScanLine(y), m_picture.bytesPerLine(), m_picture.scanLine(m_rows++));
}

QImage FrameDigest::picture() const {
    return m_picture.copy(0, 0, m_picture.width(), m_rows);
}

}  // namespace cw
