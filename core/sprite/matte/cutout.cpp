#include "core/sprite/matte/cutout.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/bleed.h"
#include "core/sprite/matte/despill.h"
#include "core/sprite/matte/edge.h"
#include "core/sprite/matte/islands.h"
#include "core/sprite/matte/shadow.h"
#include "core/sprite/matte/strands.h"
#include "core/sprite/matte/veil.h"
#include "core/sprite/statistics.h"

#include <span>

namespace cw {
namespace {

void clear(cv::Mat4b& cutout, const std::vector<Run>& runs) {
    for (const Run& run : runs) std::fill(cutout[run.y] + run.left, cutout[run.y] + run.right, cv::Vec4b());
}

/// Light adds to black, so its brightest channel is the least alpha that can show it.
void brightnessAsAlpha(const Plate& plate, cv::Mat4b& cutout) {
    const auto noise = float(plate.noise);
    cutout = cv::Vec4b();
    forEachSetPixel(plate.distance > 0, [&](cv::Point at) {
        const cv::Vec3f light = plate.deltaAt(at).bgr();
        const float brightest = std::max({light[0], light[1], light[2], 1.F});
        const cv::Vec3b colour = light * (255 / brightest);
        const float alpha = brightest * ramp(brightest, noise, 4 * noise);
        cutout(at) = {colour[0], colour[1], colour[2], cv::saturate_cast<uchar>(alpha)};
    });
}

void zeroClearPixels(cv::Mat4b& cutout) {
    for (int y = 0; y < cutout.rows; ++y)
        for (QRgb& pixel : std::span(cutout.ptr<QRgb>(y), cutout.cols)) pixel = qAlpha(pixel) == 0 ? 0 : pixel;
}

void keyFigure(Plate& plate, const Scene& scene, const MatteTraits& traits, const OpensNearby& opensNearby,
               cv::Mat4b& cutout) {
    const auto figureHeight = float(scene.body.height);
    absorbShadow(plate, scene.body - scene.extent.tl(), traits.hardShadowTone);
    cv::Mat1b bare = findBare(plate, figureHeight, opensNearby);
    for (const Region& stray : sortIslands(~bare, scene.backdrop.area - scene.extent.tl(), &plate).strays)
        stray.paint(bare, 255);
    clear(cutout, runsOf(bare));
    unmixEdges(plate, bare, cutout);
    if (plate.kind == BackdropKind::Coloured) {
        const cv::Mat1b depth = depthIn(~bare, deepestSpill);
        unmixKeyBleed(plate, depth, cutout);
        despill(plate, depth, cutout);
    }
    unmixStrands(plate, bare, figureHeight, cutout);
    for (const Veil& veil : findVeils(plate, bare, figureHeight).found) paintVeil(plate, veil, cutout);
}

}  // namespace

MatteTraits traitsOf(const Frame& frame, const Scene& scene) {
    constexpr float leastGlowingRimOfLight = 0.3F;
    MatteTraits traits;
    if (scene.kind != Scene::Kind::Keyed) return traits;
    if (scene.backdrop.kind() == BackdropKind::Black) {
        constexpr int enoughHeight = 160;  // px; a glow is wide
        int factor = 1;
        while (scene.body.height / factor > 2 * enoughHeight && scene.extent.width >= 2 * factor) factor *= 2;
        const QImage picture = Frame(frame.picture(toQt(scene.extent))).shrunk(factor);
        const Plate plate(matView(picture), scene.extent, scene.backdrop);
        const auto height = float(scene.body.height) / float(factor);
        traits.isLight = findVeils(plate, findBare(plate, height, {}), height).glowingRim >= leastGlowingRimOfLight;
    } else {
        const cv::Rect ground = shadowZone(scene.body, scene.extent);
        const QImage picture = frame.picture(toQt(ground));
        traits.hardShadowTone =
            hardShadowTone(Plate(matView(picture), ground, scene.backdrop), scene.body - ground.tl());
    }
    return traits;
}

QImage cutOut(const Frame& frame, const Scene& scene, const MatteTraits& traits, const OpensNearby& opensNearby) {
    QImage picture = frame.picture(toQt(scene.extent));
    cv::Mat4b cutout = matView(picture);
    if (scene.kind == Scene::Kind::Keyed) {
        Plate plate(cutout, scene.extent, scene.backdrop);
        if (traits.isLight)
            brightnessAsAlpha(plate, cutout);
        else
            keyFigure(plate, scene, traits, opensNearby, cutout);
    }
    zeroClearPixels(cutout);
    return picture;
}

}  // namespace cw
