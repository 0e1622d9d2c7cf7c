#pragma once

#include <QImage>

#include <memory>

namespace cw {

struct YuvPlanes;

/// One decoded frame, upright and with square pixels. It stays in the codec's own layout until a part of it is asked
/// for, since most frames are only ever seen small. Copies are cheap, and it may be read from any thread.
class Frame {
public:
    explicit Frame(const QImage& picture);
    explicit Frame(const YuvPlanes& planes);

    [[nodiscard]] QSize size() const;
    /// Whether the file has an alpha channel, which may still be solid throughout.
    [[nodiscard]] bool hasAlpha() const;
    /// The part `area`, which lies inside the frame, as straight-alpha Format_ARGB32.
    [[nodiscard]] QImage picture(const QRect& area) const;
    [[nodiscard]] QImage picture() const { return picture(QRect(QPoint(), size())); }
    /// Format_ARGB32 in which each pixel is the mean of a `factor` x `factor` block (1, 2, 4, 8...), colour weighted
    /// by alpha. Blocks start at the top left; part blocks at the right and bottom are left out. Video is
    /// averaged before it becomes RGB, so at a sharp change of colour this differs a little from a shrunk picture().
    [[nodiscard]] QImage shrunk(int factor) const;
    [[nodiscard]] qsizetype bytes() const;

private:
    struct Data;
    std::shared_ptr<const Data> m_data;
};

}  // namespace cw
