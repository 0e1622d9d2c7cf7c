#include "core/sprite/matte/cutout.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/adjust.h"
#include "core/sprite/matte/bleed.h"
#include "core/sprite/matte/despill.h"
#include "core/sprite/matte/edge.h"
#include "core/sprite/matte/effect.h"
#include "core/sprite/matte/islands.h"
#include "core/sprite/matte/shadow.h"
#include "core/sprite/matte/strands.h"
#include "core/sprite/matte/veil.h"

#include <span>

namespace cw {
namespace {

float toleranceOf(const CutoutOptions& options) {
    return float(options.tolerance) / 100;
}

void clear(cv::Mat4b& cutout, const std::vector<Run>& runs) {
    for (const Run& run : runs) std::fill(cutout[run.y] + run.left, cutout[run.y] + run.right, cv::Vec4b());
}

void zeroClearPixels(cv::Mat4b& cutout) {
    for (int y = 0; y < cutout.rows; ++y)
        for (QRgb& pixel : std::span(cutout.ptr<QRgb>(y), cutout.cols)) pixel = qAlpha(pixel) == 0 ? 0 : pixel;
}

/// Returns the alpha of the ground shadow, if that is to be kept.
cv::Mat1b keyFigure(Plate& plate, const Scene& scene, const Guidance& guidance, Rulings& rulings,
                    const cv::Mat4b& source, cv::Mat4b& cutout) {
    const auto figureHeight = float(scene.body.height);
    const cv::Point origin = scene.extent.tl();
    absorbShadow(plate, scene.body - origin, guidance.traits.hardShadowTone, rulings.kept());
    cv::Mat1b shade;
    if (guidance.options.keepShadow) shade = shadeIn(plate, scene.backdrop.planes(scene.extent, plate.size()));
    cv::Mat1b bare = findBare(plate, figureHeight, guidance.opensNearby);
    for (const Region& stray : sortIslands(~bare, scene.backdrop.area - origin, &plate).strays) stray.paint(bare, 255);
    const int ink = inkLimit(plate, bare);  // before any correction, which must not change outlines elsewhere
    shiftBare(plate, toleranceOf(guidance.options), bare);
    rulings.correct(plate, bare);
    clear(cutout, runsOf(bare));
    unmixEdges(plate, bare, ink, cutout);
    if (plate.kind == BackdropKind::Coloured) {
        const cv::Mat1b depth = depthIn(~bare, deepestSpill);
        unmixKeyBleed(plate, depth, cutout);
        despill(plate, depth, cutout);
    }
    unmixStrands(plate, bare, figureHeight, cutout);
    for (const Veil& veil : findVeils(plate, bare, figureHeight).found) paintVeil(plate, veil, cutout);
    rulings.uphold(plate, bare, source, cutout);
    return shade;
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

cv::Rect extentToCut(const Scene& scene, const Guidance& guidance) {
    cv::Rect extent = guidance.options.keepShadow ? scene.extent | scene.ground : scene.extent;
    for (const Ruling& ruling : guidance.rulings)
        if (ruling.kind == Ruling::Kind::Keep) extent |= padded(ruling.region.box, 2 * deepestMix);
    return padded(extent, std::max(guidance.options.edge, 0)) & scene.backdrop.area;
}

QImage cutOut(const Frame& frame, const Scene& scene, const Guidance& guidance) {
    const CutoutOptions& options = guidance.options;
    QImage picture = frame.picture(toQt(scene.extent));
    cv::Mat4b cutout = matView(picture);
    const cv::Mat4b source = guidance.rulings.empty() && options.despill == 100 ? cv::Mat4b() : cutout.clone();
    Rulings rulings(guidance.rulings, scene.extent, float(scene.body.height));
    const bool isEffect = options.mode == "effect" || (options.mode != "figure" && guidance.traits.isLight);
    cv::Mat1b shade;
    if (scene.kind == Scene::Kind::Keyed && !isEffect) {
        Plate plate(cutout, scene.extent, scene.backdrop);
        shade = keyFigure(plate, scene, guidance, rulings, source, cutout);
    } else {
        if (scene.kind == Scene::Kind::Traced) cutAlong(guidance.tracing, scene, toleranceOf(options), cutout);
        if (scene.kind == Scene::Kind::Keyed)
            unmixEffect(Plate(cutout, scene.extent, scene.backdrop), cutout);
        else if (isEffect)
            fadeByBrightness(cutout);
        rulings.blendIn(source, cutout);
    }
    if (options.despill < 100 && !isEffect) restoreTint(1 - float(options.despill) / 100, source, cutout);
    shiftAlpha(toleranceOf(options), cutout);
    moveOutline(options.edge, cutout);
    if (!shade.empty()) putShadeUnder(shade, cutout);
    zeroClearPixels(cutout);
    return picture;
}

}  // namespace cw
