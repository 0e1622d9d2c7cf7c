#pragma once

#include <QImage>

namespace cw {

/// Some rows of every frame of a shot, in one picture that is small enough to make a palette from. Colours that show
/// only for a moment are in it too.
class FrameDigest {
public:
    /// For `frameCount` Format_ARGB32 frames of `size`. It has about `mostPixels`, or one row of each if that is more.
    FrameDigest(QSize size, int frameCount, qint64 mostPixels);

    void add(const QImage& frame);
    [[nodiscard]] QImage picture() const;

private:
    int m_stride;
    QImage m_picture;
    int m_frames = 0, m_rows = 0;
};

}  // namespace cw
