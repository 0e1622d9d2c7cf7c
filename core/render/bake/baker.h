#pragma once

#include "core/render/bake/staged_clip.h"
#include "core/render/rasteriser.h"

namespace cw {

/// Draws a model's clips from any angles, about one pivot. It knows nothing of files, and any thread may ask.
class Baker {
public:
    /// `stand` turns the model to Y up and facing +Z. It has triangles, and they do not all lie at one point.
    Baker(RiggedMesh model, const QQuaternion& stand, const Job& job);

    /// Translated sentences on what could not be drawn.
    [[nodiscard]] QStringList notes() const { return m_rasteriser.notes(); }
    /// The metres that the model's height covers on the screen: at rest, so that no clip can change it, and as the mean
    /// over all directions.
    [[nodiscard]] double spanAt(float pitch) const;
    /// `clip` is for the model's skeleton; one with no poses gives a still. See staged().
    [[nodiscard]] StagedClip stage(const MotionClip& clip, std::optional<bool> loops, const Job& job) const;

    /// What each view shows at each of those times, by view and then by time. A view leads from the stage to the
    /// screen, as screenFrom() does. Throws Error if they are more than a sheet holds.
    [[nodiscard]] QList<QList<Rastered>> draw(const StagedClip& clip, const QList<double>& seconds,
                                              const QList<QMatrix4x4>& views, const RasterLook& look,
                                              const Job& job) const;
    /// For each view, the box on the screen that holds the model at all of those times.
    [[nodiscard]] QList<QRectF> reach(const StagedClip& clip, const QList<double>& seconds,
                                      const QList<QMatrix4x4>& views, const Job& job) const;

private:
    struct Posed {
        Mesh mesh;
        QMatrix4x4 toStage;
    };
    [[nodiscard]] Posed posedAt(const StagedClip& clip, double seconds) const;

    RiggedMesh m_model;
    QMatrix4x4 m_toStage;  // where the pivot is the origin
    Rasteriser m_rasteriser;
};

/// `count` even moments. A loop's stop short of its end, which is its start again; any other clip's include it.
[[nodiscard]] QList<double> momentsOf(const StagedClip& clip, int count);

}  // namespace cw
