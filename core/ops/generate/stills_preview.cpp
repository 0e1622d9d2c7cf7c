#include "core/ops/generate/stills_preview.h"

#include "core/generate/choosing.h"
#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/ops/generate/clips.h"
#include "core/ops/generate/clips_end_frame.h"
#include "core/ops/generate/scratch_asset.h"

namespace cw {

Model modelForStill(const Catalogue& catalogue, const Generating& generating, const Design& design,
                    const Accounts& accounts) {
    const QString road = design.brief.road == "text" ? "still" : design.brief.road;
    QList<Model> offered = catalogue.models;
    offered.removeIf([&](const Model& model) { return !suitsRoad(model, road); });
    return chosenAmong(offered, generating.models.value(clipKind), accounts).value(0);
}

PreparedStill stillAsSent(const Design& design, const Model& model, const QJsonObject& settings, const Store& store,
                          const Job& job) {
    const Direction facing = facingOf(design.brief);
    const QString view = stillFacing(design.guise, facing).asset;
    const bool isEffect = moverOf(design.guise.options.framing) == Mover::Effect;
    const StillFigure figure = figureOf(store, view, isEffect, job.part(0, 0.5));
    StillPlan plan = stillPlanFor(design, model, settings, facing, figure);
    plan.isItem = moverOf(design.guise.options.framing) == Mover::Item;
    if (design.brief.road != "end" || design.endFrame.isEmpty()) return prepareStill(figure, plan);
    const bool areAlike = intactAsset(store.assets(), view).size == intactAsset(store.assets(), design.endFrame).size;
    return prepareAlike(figure, figureOf(store, design.endFrame, isEffect, job.part(0.5, 1)), areAlike, plan).first;
}

}  // namespace cw
