#pragma once

#include "core/media/clip.h"
#include "core/sprite/matte/masks.h"

#include <map>

namespace cw {

/// A clip made smaller, for one thread that works its way through it in either direction. Only the frames round the
/// last one asked for are held.
class SmallClip {
public:
    /// `job` is only asked whether to stop.
    SmallClip(const Clip& clip, int factor, Job job);

    [[nodiscard]] cv::Mat4b picture(int number) { return at(number).picture; }
    [[nodiscard]] cv::Mat1b grey(int number) { return at(number).grey; }

    /// Whether the next frame shows another scene.
    [[nodiscard]] bool cutsAfter(int number);

    static constexpr uchar unknownChange = 255;
    /// For each pixel of `area`, the levels by which it differs from the same spot of the scenery in other frames.
    /// Scenery only moves with the camera, so that is high on the figure.
    [[nodiscard]] cv::Mat1b change(int number, const cv::Rect& area);
    /// Says roughly where the figure is in each frame, so that change() can leave out the scenery that it hides.
    void setFigures(std::vector<Region> figures) { m_figures = std::move(figures); }

private:
    struct Copy {
        cv::Mat4b picture;
        cv::Mat1b grey;
    };
    [[nodiscard]] Copy at(int number);
    /// Takes a point of the scenery from frame `number` to the next.
    [[nodiscard]] cv::Matx33d cameraStep(int number);

    const Clip& m_clip;
    int m_factor;
    Job m_job;
    std::map<int, std::vector<Copy>> m_batches;
    std::map<int, cv::Matx33d> m_steps;
    std::vector<Region> m_figures;
};

}  // namespace cw
