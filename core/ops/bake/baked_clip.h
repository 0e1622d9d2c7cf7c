#pragma once

#include "core/ops/bake/clip_choice.h"
#include "core/ops/spritify.h"
#include "core/render/bake/baker.h"
#include "core/render/bake/compass.h"

#include <mutex>

namespace cw {

/// What all the clips of one bake share.
struct BakeStage {
    Baker baker;
    QList<Compass> compass;
    RasterLook look;
    double span;  ///< see Baker::spanAt()
};

/// One clip from every direction. It keeps what it has drawn, and any thread may ask.
class BakedClip {
public:
    /// Its timing is that of `sheet`. Throws Error about `subject` if the loop asks for frames that it lacks.
    BakedClip(std::shared_ptr<const BakeStage> stage, const ChosenClip& chosen, const SpritifyOptions& sheet,
              const QString& subject, const Job& job);

    [[nodiscard]] const BakeStage& stage() const { return *m_stage; }
    [[nodiscard]] const StagedClip& staged() const { return m_staged; }
    /// For one direction, by its place in the compass. A source frame is one of the poses that were taken.
    [[nodiscard]] AnimationEntry entry(int direction) const;

    /// By source frame, for a model `height` px tall. All directions are drawn at once, since they share their poses.
    [[nodiscard]] QList<Rastered> frames(int direction, double height, int outline, const Job& job);

private:
    std::shared_ptr<const BakeStage> m_stage;
    QString m_word;
    StagedClip m_staged;
    QList<double> m_moments;
    Recipe m_recipe;

    std::mutex m_mutex;
    std::map<std::pair<double, int>, QList<QList<Rastered>>> m_drawn;  // by height and outline
};

}  // namespace cw
