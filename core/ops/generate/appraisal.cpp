#include "core/ops/generate/appraisal.h"

#include "core/base/task.h"
#include "core/ops/dressing.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/propose.h"
#include "core/recipe/study.h"
#include "core/sprite/score/marking.h"

namespace cw {
namespace {

Semblance readStill(const QString& path, const Job& job) {
    const Clip still(path, {Clip(path).frame(0).picture()});
    const Survey survey(still, job);
    return semblanceOf(survey.cutOut(0, still.frame(0)), survey.scene(0).backdrop.area);
}

/// Empty if there is none, or it cannot be cut out: the clip is then held to its own start.
Semblance stillOf(const QString& path, const Job& job) {
    try {
        return path.isEmpty() ? Semblance() : readStill(path, job);
    } catch (const Error&) {
        return {};
    }
}

std::map<int, Semblance> witness(const Cutouts& cutouts, const Job& job) {
    const Study& study = cutouts.study();
    const std::vector<int> frames = framesToWitness(study.footage);
    std::map<int, Semblance> seen;
    for (const int frame : frames) seen[frame] = {};
    cutouts.forEach(frames, job, [&](int place, const Patch& cutout) {
        seen.at(frames[place]) = semblanceOf(cutout, study.survey.scene(frames[place]).backdrop.area);
    });
    return seen;
}

/// Small enough, whatever the figure's shape and however far it leaps, that hundreds can be held.
void drawPreview(Appraisal& appraisal, const Cutouts& cutouts, const Action& action, const Job& job) {
    constexpr double mostPixels = 2 * previewHeight * previewHeight;  // in a cell
    Recipe recipe = proposeRecipe(cutouts, action, {}, previewHeight, job.part(0, 0.8));
    appraisal.preview = evaluate(cutouts, recipe, job.part(0.8, 0.9));
    const QSize size = appraisal.preview.cells.first().picture.size();
    const double scale = std::sqrt(mostPixels / size.width() / size.height());
    if (scale >= 1) return;
    appraisal.height = recipe.height = std::max(1, int(previewHeight * scale));
    appraisal.preview = evaluate(cutouts, recipe, job.part(0.9, 1));
}

/// At the character's size, as far as that is one for a preview.
void drawInStyle(Appraisal& appraisal, const std::shared_ptr<const Cutouts>& cutouts, const Contender& contender,
                 const Action& action, const Job& job) {
    const GameLook& look = *contender.look;
    Recipe recipe = proposeRecipe(*cutouts, action, {}, previewHeight, job.part(0, 0.6));
    recipe.style = look.style;
    recipe.height = look.height;
    if (look.height == 0) {
        Renderer renderer;
        renderer.adopt(contender.path, cutouts);
        const SheetItem item{{.recipe = recipe}, contender.path, contender.matte};
        recipe.height = nativeHeightsOf(item, renderer, job.part(0.6, 0.8)).value(0, usualNativeHeight);
    }
    appraisal.height = recipe.height = std::min(recipe.height, 2 * previewHeight);
    appraisal.preview = evaluate(*cutouts, recipe, job.part(0.8, 1));
}

std::shared_ptr<const Study> studyOf(const Contender& contender, const Job& job) {
    try {
        return std::make_shared<const Study>(std::make_shared<const Clip>(contender.path), contender.matte, job);
    } catch (BusyScene& scene) {
        scene.remedy = QObject::tr("Open it in Frame-pick, and mark the character with a stroke.");
        throw;
    }
}

Appraisal judge(const Contender& contender, const Job& job) {
    const auto study = studyOf(contender, job.part(0, 0.5));
    const auto cutouts = std::make_shared<const Cutouts>(study, contender.matte);
    const Action action = actionAmong(study->footage, study->candidates, contender.loops);
    job.beginStage("score", QObject::tr("Scoring"));
    const FigureEvidence figure =
        figureOf(witness(*cutouts, job.part(0.5, 0.7)), stillOf(contender.stillPath, job.part(0.7, 0.75)),
                 action.playback != Playback::Once);
    Appraisal appraisal{
        scoreOf(movementOf(study->footage, study->candidates, action), figure, action.playback, contender.action)};
    if (contender.look)
        drawInStyle(appraisal, cutouts, contender, action, job.part(0.75, 1));
    else
        drawPreview(appraisal, *cutouts, action, job.part(0.75, 1));
    return appraisal;
}

}  // namespace

void requireStill(const QString& path, const Job& job) {
    std::ignore = readStill(path, job);
}

Appraisal appraise(const Contender& contender, const Job& job) {
    Appraisal appraisal;
    const Ending ending =
        attempt(contender.path, makeTask([&](const Job& own) { appraisal = judge(contender, own); }, [] {}), job);
    if (ending.delivery) return appraisal;
    if (!ending.error) throw Cancelled();
    return {.score = {.reasons = {{ending.error->cause, Remedy::FixStill}}}, .problem = ending.error};
}

}  // namespace cw
