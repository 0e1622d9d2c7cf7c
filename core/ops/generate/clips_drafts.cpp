#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/media/clip.h"
#include "core/ops/generate/clips.h"
#include "core/ops/generate/clips_end_frame.h"
#include "core/project/edits.h"
#include "core/project/store.h"

#include <QFileInfo>
#include <QSet>

#include <limits>

namespace cw {
namespace {

Asset soundAsset(const QString& id, const QString& role, const Store& store) {
    const std::optional<Asset> asset = store.assets().find(id);
    if (!asset || store.assets().health(id) != AssetShelf::Health::Sound)
        throw Error(asset ? asset->name : role, QObject::tr("The project's copy of this file is missing or damaged."),
                    QObject::tr("Import it again, or choose another."));
    return *asset;
}

StillFigure figureOf(const Asset& asset, const Design& design, const Store& store, const Job& job) {
    try {
        return figureAt(store.assets().pathOf(asset.id), moverOf(design.guise.options.framing) == Mover::Effect, job);
    } catch (const BusyScene&) {
        throw Error(asset.name, QObject::tr("It has no plain backdrop, so it cannot be cut out for a clip."),
                    QObject::tr("Use a picture on a plain or transparent backdrop."));
    } catch (const Error& error) {
        throw Error(asset.name, error.cause, error.remedy);
    }
}

double drivingSeconds(const Design& design, const Store& store) {
    if (design.brief.road != "drive" || design.drivingClip.isEmpty()) return 0;
    const Asset asset = soundAsset(design.drivingClip, QObject::tr("Driving clip"), store);
    const QString path = store.assets().pathOf(asset.id);
    if (asset.frameCount < 2 || QFileInfo(path).isDir())
        throw Error(asset.name, QObject::tr("It is not a video, so it cannot drive a clip."),
                    QObject::tr("Choose a video file, such as an MP4."));
    const Clip clip(path);
    return std::chrono::duration<double>(clip.startOf(clip.frameCount())).count();
}

ClipPattern patternOf(const ClipPlan& plan, const Model& model, const QString& batch, Store& store, const Job& job) {
    const Design design = underBible(plan.design, plan.bible);
    const QJsonObject settings = plan.settings.value(model.ref());
    const ClipStills stills = clipStills(design, model, settings, store, job);
    Wish wish = withLegibleReferences(clipWish(plan, model, stills.facts), plan.bible, store, job);
    QJsonObject more{{"loops", wish.loops}};
    if (!stills.first.isNull()) {
        more.insert("view", wish.image);
        wish.image = keepPrepared(store, stills.first, wish.image, job);
        more.insert("still", wish.image);
    }
    if (!stills.last.isNull()) wish.endImage = keepPrepared(store, stills.last, wish.endImage, job);

    ClipPattern pattern;
    if (const Control* seed = model.control(Role::Seed)) {
        constexpr double largest = std::numeric_limits<int>::max();

        pattern.mostSeed = int(std::clamp(seed->most.value_or(largest), 0.0, largest));
        // A seed of the artist's is the first of the series: on every candidate it would buy one clip several times.
        wish.seed = wish.settings.take(seed->key).toInt(design.guise.seed);
        // One that lies deep in a field cannot be changed later, and so is left to the provider's chance.
        if (requestFor(model, wish).input.value(seed->key).isDouble())
            pattern.seedKey = seed->key;
        else
            wish.seed.reset();
    }
    pattern.draft = {requestFor(model, wish),
                     {clipKind, plan.character, presetFor(design.brief.action).word, design.brief.facing, batch, more}};
    return pattern;
}

}  // namespace

ClipStills clipStills(const Design& design, const Model& model, const QJsonObject& settings, const Store& store,
                      const Job& job) {
    if (design.brief.road == "text") return {};
    const Direction facing = facingOf(design.brief);
    const Asset view = soundAsset(stillFacing(design.guise, facing).asset, QObject::tr("Still"), store);
    const StillFigure figure = figureOf(view, design, store, job.part(0, 0.5));
    const StillPlan plan = stillPlanFor(design, model, settings, facing, figure);
    const double shape = shapeFor(figure, plan.room);
    if (design.brief.road != "end" || design.endFrame.isEmpty()) {
        const PreparedStill still = prepareStill(figure, plan);
        return {still.picture, {}, {shape, still.keyName, drivingSeconds(design, store)}};
    }
    const Asset end = soundAsset(design.endFrame, QObject::tr("End frame"), store);
    const StillPair pair =
        prepareAlike(figure, figureOf(end, design, store, job.part(0.5, 1)), end.size == view.size, plan);
    return {pair.first.picture, pair.last.picture, {shape, pair.first.keyName}};
}

QList<ClipPattern> clipPatterns(const ClipPlan& plan, const QString& batch, Store& store, const Job& job) {
    if (const std::optional<Error> obstacle = obstacleTo(plan)) obstacle->raise();
    QList<ClipPattern> patterns;
    const double each = 1 / double(plan.models.size());
    for (const Model& model : plan.models) {
        const double from = each * double(patterns.size());
        patterns.append(patternOf(plan, model, batch, store, job.part(from, from + each)));
    }
    return patterns;
}

Draft freshDraft(const ClipPattern& pattern, const QList<Draft>& earlier) {
    Draft draft = pattern.draft;
    if (pattern.seedKey.isEmpty()) return draft;
    const Purpose& purpose = draft.purpose;
    QSet<int> taken;
    for (const auto& [request, other] : earlier)
        if (request.model == draft.request.model && other.kind == purpose.kind && other.action == purpose.action &&
            other.facing == purpose.facing && other.character == purpose.character)
            taken.insert(request.input[pattern.seedKey].toInt(-1));
    const qint64 seeds = pattern.mostSeed + 1LL;
    const Guise frozen{.seed = draft.request.input[pattern.seedKey].toInt()};
    int seed = frozen.seed;
    for (int turn = 1; taken.contains(seed) && taken.size() < seeds; ++turn)
        seed = int(seedFor(frozen, purpose.action + ' ' + purpose.facing, turn) % seeds);
    draft.request.input.insert(pattern.seedKey, seed);
    draft.request.seed = seed;
    return draft;
}

QList<Draft> draftsOf(const QList<Order>& orders) {
    QList<Draft> drafts;
    for (const Order& order : orders) drafts.append({order.request, order.purpose});
    return drafts;
}

QList<Draft> clipDrafts(const ClipPlan& plan, const QList<Order>& earlier, Store& store, const Job& job) {
    job.beginStage("prepare", QObject::tr("Preparing the still"));
    ClipPlan used = plan;
    used.models = plan.models.mid(0, plan.design.brief.count);
    const QList<ClipPattern> patterns = clipPatterns(used, newId(), store, job);
    QList<Draft> drafts = draftsOf(earlier);
    for (int turn = 0; turn < plan.design.brief.count; ++turn)
        drafts.append(freshDraft(patterns[turn % patterns.size()], drafts));
    return drafts.mid(earlier.size());
}

}  // namespace cw
