#pragma once

#include "core/media/media_time.h"
#include "core/motion/rigged_mesh.h"
#include "core/render/puppet/figure/figure_study.h"
#include "core/render/puppet/puppet_move.h"
#include "core/sprite/resample.h"

namespace cw {

namespace puppet {
struct Staging;
}

/// One frame of an act.
struct PuppetBeat {
    double share = 0;  ///< of the way through: a loop's last frame stops short of 1, and any other's is at 1
    Time duration{};
    Markers joints{};  ///< where the markers have gone, in the picture's px
};

/// An animation that is worked out and ready to be drawn at any size. It is cheap to copy, and any thread may ask.
struct PuppetAct {
    QList<PuppetBeat> beats{};  ///< at least one
    bool loops = false;
    std::optional<double> stride{};  ///< as in Recipe: heights that a walk or run seen from the side covers in a cycle
    QPointF pivot{};                 ///< the picture's px: on the ground, between the feet
    double span = 1;                 ///< the picture's px that the resting figure's height covers
    QStringList notes{};             ///< translated warnings
    std::shared_ptr<const puppet::Staging> staging{};

    /// About the pivot, for a figure `height` px tall, so a point of the picture is at (point - pivot) * height / span.
    /// It keeps a source's grid and palette if Puppeteer::keepsGridAt() that height. Throws Error if it is too large.
    [[nodiscard]] Patch frame(int beat, double height, const Job& job) const;
    /// All of them, on several threads.
    [[nodiscard]] QList<Patch> frames(double height, const Job& job) const;
};

/// Reads the file of a PuppetMove. Throws Error.
using MotionReader = std::function<RiggedMesh(const QString& file, const Job& job)>;

/// Moves one cut-out picture. It keeps the last recipe's meshes and the motions that it has read, so an edit pays only
/// for what it changes. Any thread may ask.
class Puppeteer {
public:
    /// Without `seeksGrid`, pixel art is taken for a painting.
    Puppeteer(const FigureStudy& study, bool seeksGrid, const Job& job);
    ~Puppeteer();
    Q_DISABLE_COPY_MOVE(Puppeteer)

    [[nodiscard]] const FigureStudy& study() const;
    /// The figure's height in the cells of its own grid; 0 unless it is pixel art.
    [[nodiscard]] int nativeHeight() const;
    /// Whether that is its native height or a whole multiple. Such frames are finished art, and need no style.
    [[nodiscard]] bool keepsGridAt(double height) const;

    /// `read` is needed only for a File. Throws Error if the motion cannot be read or is no person's.
    [[nodiscard]] PuppetAct act(const PuppetRecipe& recipe, const PuppetMove& move, const Job& job,
                                const MotionReader& read = {}) const;

private:
    struct State;
    const std::unique_ptr<State> m_state;
};

}  // namespace cw
