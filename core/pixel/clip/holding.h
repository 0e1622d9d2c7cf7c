#pragma once

#include "core/base/job.h"
#include "core/pixel/clip/noise.h"

#include <cstdint>
#include <deque>

namespace cw {

/// One frame at native size.
struct NativeFrame {
    QImage means;  ///< cellMeans()
    /// The pixels themselves, as straight-alpha Format_ARGB32. They may be dear, so only the parts in which something
    /// has moved are asked for, from any thread.
    std::function<QImage(const QRect& part)> draw;
    bool hasFlatMeans = false;  ///< where the picture is flat, a pixel is its mean, and need not be asked for
};

/// Takes the shimmer out of one shot. A pixel keeps its colour until the source leaves it by more than noise would, or
/// stays off to one side, or its neighbours move. So no pixel is further from its own frame than noise could take it,
/// and whatever is then done to each frame alike stands still too.
class PixelHold {
public:
    /// It looks `lookahead` frames ahead, to choose colours that last.
    PixelHold(QSize size, int lookahead);

    /// Takes frames in order, and gives them back in order, as late as it looks ahead.
    [[nodiscard]] QList<QImage> push(NativeFrame frame, const ClipNoise& noise, const Job& job);
    /// Those that are still owed.
    [[nodiscard]] QList<QImage> finish(const Job& job);

private:
    struct Waiting {
        NativeFrame frame;
        const QRgb* means;  // of `frame`
        std::vector<uchar> leeway;
        int flatLeeway;
    };
    /// A pixel as some frame drew it, and the mean of its cell there.
    struct Drawn {
        QRgb colour = 0, mean = 0;
    };
    struct Memory {
        Drawn drawn{};
        Drawn formerDrawn{};  // what it showed before something passed over it
        QRgb formerMean = 0;
        uchar age = 0;  // frames since it was renewed
    };

    [[nodiscard]] QImage next(const Job& job);
    void compare();
    [[nodiscard]] bool isAmidMotion(int x, int y) const;
    [[nodiscard]] QRgb lastingMean(size_t at) const;
    /// Returns whether the pixel has to be drawn anew.
    bool renew(size_t at);
    [[nodiscard]] bool isFlat(int x, int y) const;
    void redraw(const Job& job);
    void show(size_t at);

    QSize m_size;
    size_t m_lookahead;
    std::deque<Waiting> m_waiting;
    bool m_hasBegun = false;

    // For each pixel.
    std::vector<QRgb> m_means, m_colours;  // what it stands for, and what it shows
    std::vector<uchar> m_leeway;           // when it was renewed
    std::vector<std::int16_t> m_drift;     // for each channel, the recent mean of how far the source lies off
    std::vector<Memory> m_memories;
    std::vector<uchar> m_signs;  // of the frame in hand
};

}  // namespace cw
