#include "core/sprite/still/still_shadow.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

namespace cw {

void dropHardShadow(const Frame& frame, const Survey& survey, QImage& cutout) {
    constexpr float usualTone = 0.6F;                  // of the backdrop's luma
    constexpr double feet = 0.12, leastLength = 0.05;  // of the figure's height
    constexpr double leastFlatness = 3;                // length over mean thickness; a toe has less
    constexpr int leastLoss = 64;                      // alpha
    const Scene& scene = survey.scene(0);
    if (survey.traits().hardShadowTone || scene.backdrop.kind() == BackdropKind::Black) return;
    const Guidance guidance{.traits = {usualTone}, .options = {}, .rulings = {}, .tracing = {}};
    const KeyDraft draft = draftOf(frame, scene, guidance.traits, [](const auto&, const auto&) { return false; });
    const QImage unshaded = onCanvas(cutOut(frame, scene, guidance, &draft), cutout.rect());

    const cv::Range rows(scene.body.br().y - int(feet * scene.body.height) - 1, cutout.height());
    cv::Mat4b kept = matView(cutout).rowRange(rows);
    const cv::Mat4b tried = matView(unshaded).rowRange(rows);
    const cv::Mat1b lost = alphaOf(kept) - alphaOf(tried) > leastLoss;
    const auto isWing = [&](const Region& part) {
        const double length = part.box.width;
        return length >= leastLength * scene.body.height && length * length >= leastFlatness * part.area;
    };
    if (std::ranges::any_of(regionsOf(opened(lost, 1)), isWing)) tried.copyTo(kept, alphaOf(tried) < alphaOf(kept));
}

}  // namespace cw
