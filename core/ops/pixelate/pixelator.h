#pragma once

#include "core/ops/pixelate/native_clip.h"

#include <mutex>
#include <optional>

namespace cw {

/// All that has been decided about one result. Copies are cheap, and any thread may call it.
class Pixelation {
public:
    /// `native` is of `clip`. Throws Error.
    Pixelation(std::shared_ptr<const Clip> clip, std::shared_ptr<const NativeClip> native, PixelateOptions options,
               const Job& job);

    [[nodiscard]] const Clip& clip() const { return *m_clip; }
    [[nodiscard]] const PixelLayout& layout() const { return m_native->layout(); }
    [[nodiscard]] const PixelateOptions& options() const { return m_options; }
    /// Empty if colours are not limited.
    [[nodiscard]] const Colours& paletteAt(int frame) const;

    /// Runs `work` in parallel on the finished frames, which are not enlarged.
    void forEachFrame(FrameRange frames, const Job& job,
                      const std::function<void(int number, const QImage& picture)>& work) const;

private:
    struct Look {
        Colours palette{};
        Colours inks{};  // for the outline
        bool hasOutline = false;
    };

    [[nodiscard]] Look lookOf(const QList<QImage>& digests, const Job& job) const;
    [[nodiscard]] const Look& lookAt(int frame) const;
    [[nodiscard]] QImage coloured(QImage picture, const Look& look) const;

    std::shared_ptr<const Clip> m_clip;
    std::shared_ptr<const NativeClip> m_native;
    PixelateOptions m_options;
    QList<Look> m_looks;  // one for all shots, or one for each
};

/// Turns one picture or clip into pixel art, as often as the options change, and repeats no work that they leave alone.
/// Any thread may call it.
class Pixelator {
public:
    explicit Pixelator(std::shared_ptr<const Clip> clip) : m_clip(std::move(clip)), m_finder(*m_clip) {}

    [[nodiscard]] const Clip& clip() const { return *m_clip; }
    /// Throws Error.
    [[nodiscard]] Pixelation plan(PixelateOptions options, const Job& job);

private:
    struct Sampling {
        SizeOptions size;
        bool cutsOut;
        QString holes;
        bool needsShots;
        bool operator==(const Sampling&) const = default;
    };

    std::shared_ptr<const Clip> m_clip;
    std::mutex m_mutex;  // guards all that follows
    GridFinder m_finder;
    std::shared_ptr<const Survey> m_survey;
    std::optional<Sampling> m_sampling;  // of m_native
    std::shared_ptr<const NativeClip> m_native;
};

}  // namespace cw
