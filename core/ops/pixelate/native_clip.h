#pragma once

#include "core/ops/pixelate/layout.h"

#include <memory>

namespace cw {

class Survey;
struct NativeFrame;

/// How the backdrop goes. With neither, it stays.
struct BackdropCut {
    std::shared_ptr<const Survey> survey{};  ///< of the clip: it is matted before it is sampled
    QString holes{};                         ///< whole cells are cleared, as withoutBackdrop() does with this
};

/// A clip or a picture at its native size, with nothing shimmering, and its colours not limited yet. Memory does not
/// grow with its length. Any thread may call it.
class NativeClip {
public:
    /// The clip outlives it. Throws Error.
    NativeClip(const Clip& clip, PixelLayout layout, BackdropCut cut, const Job& job);

    [[nodiscard]] const PixelLayout& layout() const { return m_layout; }
    /// For each shot, a picture that has its colours in about their shares.
    [[nodiscard]] const QList<QImage>& digests() const { return m_digests; }

    using Taker = std::function<void(int first, const QList<QImage>& pictures)>;
    /// Hands over all of `frames`, in order, a few of one shot at a time. In a long clip, the noise that a pixel is
    /// held at depends on where they begin.
    void stream(FrameRange frames, const Job& job, const Taker& take) const;

private:
    [[nodiscard]] QImage wholeOf(int number, const Frame& frame) const;
    [[nodiscard]] QImage keyed(const QImage& native) const;
    [[nodiscard]] NativeFrame nativeOf(const QImage& whole, const ShotGrid& shot) const;
    void hold(FrameRange frames, const Job& job, const Taker& take) const;
    void study(const ShotGrid& shot, const Job& job);

    const Clip& m_clip;
    PixelLayout m_layout;
    BackdropCut m_cut;
    QList<QImage> m_digests;
    QList<QImage> m_kept;  // all frames, if there is room for them
};

}  // namespace cw
