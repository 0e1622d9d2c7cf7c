#pragma once

#include "core/sprite/style/pixel_sprite.h"

#include <QStringList>

/// Small sprites with known pixels, and what a camera makes of them.
namespace cw::test {

constexpr QRgb inkColour = 0xff1c1428, skinColour = 0xfff0c098, coatColour = 0xffc03c38, coatShade = 0xff84283c;
constexpr QRgb hairColour = 0xff80502c, eyeColour = 0xff2878d8, whiteColour = 0xfff8f8f8;

/// A letter for each pixel: # ink, s skin, c coat, d its shade, h hair, e eye, w white, and a dot for clear.
[[nodiscard]] QImage sketched(const QStringList& rows);
[[nodiscard]] QStringList lettersOf(const QImage& picture);

struct Posture {
    QPointF head{};  ///< px by which it has moved
    bool blinks = false;
};

/// An outlined figure of about 40 px, whose feet are at (0, 0). The seed chooses the marks on its coat and hair.
[[nodiscard]] Patch pixelFigure(int seed, const Posture& posture = {});

struct Camera {
    double pitch = 5;  ///< px to a pixel of the sprite
    QPointF origin{};  ///< where the sprite's (0, 0) falls
    double blur = 0;   ///< px
    double noise = 0;  ///< levels
    int seed = 0;
};

[[nodiscard]] Patch filmedFigure(int seed, const Posture& posture, const Camera& camera);
/// A smooth drawing of 400 px with thin lines, two dots for eyes and a thin tail, whose feet are at `origin`.
[[nodiscard]] Patch paintedFigure(QPointF origin, bool hasContour);

/// The whole way from cut-outs to frames, with the first as the guide.
[[nodiscard]] QList<Patch> spriteFrom(const QList<Patch>& cutouts, QPointF origin, double scale,
                                      const StyleOptions& options = {});

/// Pixels within `area`, or anywhere, that differ by more than `slack` in Oklab, or are clear in only one.
[[nodiscard]] int differences(const Patch& one, const Patch& other, float slack = 0, QRect area = {});

}  // namespace cw::test
