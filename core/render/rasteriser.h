#pragma once

#include "core/base/job.h"
#include "core/render/raster_look.h"
#include "core/rig/mesh.h"
#include "core/sprite/resample.h"

#include <QMatrix4x4>
#include <QStringList>

#include <memory>

namespace cw {

namespace raster {
struct Coats;
}

/// Both lie on the screen, and are trimmed to what is visible.
struct Rastered {
    Patch colours;
    Patch normals;  ///< only if they were asked for: red to the right, green up, and the alpha of `colours`
};

/// Draws one mesh, in any pose, on the processor. Copies share its decoded textures, and any thread may ask.
class Rasteriser {
public:
    Rasteriser(const Mesh& mesh, const Job& job);

    /// `posed` is the mesh with any positions and normals. `toScreen` turns, scales evenly and shifts it to px, with x
    /// to the right, y down and z towards the viewer. At equal depths the later triangle wins. It uses one thread, and
    /// throws Error if the picture would be too large.
    [[nodiscard]] Rastered draw(const Mesh& posed, const QMatrix4x4& toScreen, const RasterLook& look,
                                const Job& job) const;

    /// Translated sentences on textures that could not be read.
    [[nodiscard]] QStringList notes() const;

private:
    std::shared_ptr<const raster::Coats> m_coats;
};

/// Where an orthographic camera stands, in degrees.
struct ViewAngle {
    float turn = 0;   ///< 0 shows a character's front, and 90 has it face to the right
    float pitch = 0;  ///< 0 is level, and 90 looks straight down
};

/// From a space with Y up and the front at +Z to the screen, with the origin at (0, 0).
[[nodiscard]] QMatrix4x4 screenFrom(ViewAngle angle, float pixelsPerMetre);
/// The box round `points` on the screen.
[[nodiscard]] QRectF boxOnScreen(const QList<QVector3D>& points, const QMatrix4x4& toScreen);
/// `toScreen`, scaled and shifted so that what it put in `box` fills the middle of `room`.
[[nodiscard]] QMatrix4x4 fittedInto(const QRectF& room, const QRectF& box, const QMatrix4x4& toScreen);

/// The mesh as large as it fits, in the middle of a clear picture of `size`. It has Y up and its front at +Z.
[[nodiscard]] QImage pictureOfMesh(const Mesh& mesh, ViewAngle angle, QSize size, const Job& job,
                                   const RasterLook& look = {});

}  // namespace cw
