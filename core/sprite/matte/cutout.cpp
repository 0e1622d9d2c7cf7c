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

void keyFigure(const KeyDraft& draft, const Scene& scene, const Guidance& guidance, Rulings& rulings,
               cv::Mat4b& cutout) {
    const auto figureHeight = float(scene.body.height);
    Plate plate = draft.plate;
    cv::Mat1b bare = draft.bare.clone();
    shiftBare(plate, toleranceOf(guidance.options), bare);
    rulings.correct(plate, bare);
    clear(cutout, runsOf(bare));
    unmixEdges(plate, bare, draft.ink, cutout);
    if (plate.kind == BackdropKind::Coloured) {
        const cv::Mat1b depth = depthIn(~bare, deepestSpill);
        unmixKeyBleed(plate, depth, cutout);
        despill(plate, depth, cutout);
    }
    unmixStrands(plate, bare, figureHeight, cutout);
    for (const Veil& veil : findVeils(plate, bare, figureHeight)) paintVeil(plate, veil, cutout);
    rulings.uphold(plate, bare, matView(draft.picture), cutout);
}

bool isEffect(const Guidance& guidance) {
    return guidance.options.mode == "effect" || (guidance.options.mode != "figure" && guidance.traits.isLight);
}

/// The options that work on a finished cut-out of the scene's extent. `shade` may be empty.
Patch adjusted(QImage picture, const cv::Mat4b& source, const cv::Mat1b& shade, const Scene& scene,
               const Guidance& guidance) {
    const CutoutOptions& options = guidance.options;
    cv::Mat4b cutout = matView(picture);
    if (options.despill < 100 && !isEffect(guidance)) restoreTint(1 - float(options.despill) / 100, source, cutout);
    shiftAlpha(toleranceOf(options), cutout);
    const cv::Rect box = padded(scene.extent, std::max(options.edge, 0)) & scene.backdrop.area;
    if (box != scene.extent) picture = picture.copy(toQt(box - scene.extent.tl()));
    cutout = matView(picture);
    moveOutline(options.edge, cutout);
    cv::Mat4b shaded = cutout(scene.extent - box.tl());
    if (!shade.empty()) putShadeUnder(shade, shaded);
    zeroClearPixels(cutout);
    return {picture, toQt(box).topLeft()};
}

}  // namespace

MatteTraits traitsOf(const Frame& frame, const Scene& scene) {
    constexpr float leastFadingOfLight = 0.6F;  // real effects have over 0.9, and characters next to none
    MatteTraits traits;
    if (scene.kind != Scene::Kind::Keyed) return traits;
    if (scene.backdrop.kind() == BackdropKind::Black) {
        constexpr int enoughHeight = 160;  // px; a glow is wide
        int factor = 1;
        while (scene.body.height / factor > 2 * enoughHeight && scene.extent.width >= 2 * factor) factor *= 2;
        const QImage picture = Frame(frame.picture(toQt(scene.extent))).shrunk(factor);
        traits.isLight = fadingShare(Plate(matView(picture), scene.extent, scene.backdrop)) >= leastFadingOfLight;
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
    return extent & scene.backdrop.area;
}

bool needsDraft(const Scene& scene, const Guidance& guidance) {
    return scene.kind == Scene::Kind::Keyed && !isEffect(guidance);
}

KeyDraft draftOf(const Frame& frame, const Scene& scene, const MatteTraits& traits, const OpensNearby& opensNearby) {
    const QImage picture = frame.picture(toQt(scene.extent));
    const cv::Point origin = scene.extent.tl();
    Plate plate(matView(picture), scene.extent, scene.backdrop);
    absorbShadow(plate, scene.body - origin, traits.hardShadowTone);
    cv::Mat1b bare = findBare(plate, float(scene.body.height), opensNearby);
    for (const Region& stray : sortIslands(~bare, scene.backdrop.area - origin, &plate).strays) stray.paint(bare, 255);
    return {picture, plate, bare, inkLimit(plate, bare)};
}

Patch cutOut(const Frame& frame, const Scene& scene, const Guidance& guidance, const KeyDraft* draft) {
    const QImage source = draft ? draft->picture : frame.picture(toQt(scene.extent));
    QImage picture = source.copy();
    cv::Mat4b cutout = matView(picture);
    Rulings rulings(guidance.rulings, scene.extent, float(scene.body.height));
    cv::Mat1b shade;
    if (draft) {
        keyFigure(*draft, scene, guidance, rulings, cutout);
        if (guidance.options.keepShadow)
            shade = shadeIn(draft->plate, scene.backdrop.planes(scene.extent, cutout.size()));
    } else {
        if (scene.kind == Scene::Kind::Traced) cutAlong(guidance.tracing, scene, toleranceOf(guidance.options), cutout);
        if (scene.kind == Scene::Kind::Keyed)
            unmixEffect(Plate(cutout, scene.extent, scene.backdrop), cutout);
        else if (isEffect(guidance))
            fadeByBrightness(cutout);
        rulings.blendIn(matView(source), cutout);
    }
    return adjusted(std::move(picture), matView(source), shade, scene, guidance);
}

}  // namespace cw
