#include "core/ops/generate/cutout.h"

#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/media/moving/png_movie.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/generate/stills.h"
#include "core/project/store.h"
#include "core/recipe/propose.h"
#include "core/recipe/studies.h"
#include "core/recipe/study.h"
#include "core/sprite/mend/mask_trip.h"

namespace cw {
namespace {

constexpr auto sourceKey = "source";                         // in Purpose::more
constexpr auto originalKey = "cutFrom", answerKey = "mask";  // in Asset::making

QStringList writeCutOut(const Clip& clip, const QStringList& answers, const QString& name, const QString& path,
                        const Job& job) {
    if (clip.frameCount() == 1)
        return cutByAnswer(clip, answers, name, job, [&](const QByteArray& png) { writeAtomically(path, png); });
    std::vector<Time> starts;
    for (int frame = 0; frame <= clip.frameCount(); ++frame) starts.push_back(clip.startOf(frame));
    PngMovie movie(path, clip.size(), starts);
    const QStringList notes = cutByAnswer(clip, answers, name, job, [&](const QByteArray& png) { movie.add(png); });
    movie.finish();
    return notes;
}

}  // namespace

QString originalOf(const AssetShelf& assets, const QString& source) {
    return assets.find(source).value_or(Asset()).making.value(originalKey).toString(source);
}

bool cutsOut(const Model& model, int frameCount) {
    return model.use == Use::CutOut && model.medium == (frameCount == 1 ? Medium::Image : Medium::Video);
}

Wish cutOutWish(const Clip& clip, const QString& source) {
    if (clip.frameCount() == 1) return {.image = source};
    return {.clip = source, .clipSeconds = clip.frameCount() / tripRate(clip)};
}

Draft draftCutOut(Store& store, const QString& source, const QString& character, const Model& model, Wish wish,
                  const Job& job) {
    const Asset original = intactAsset(store.assets(), originalOf(store.assets(), source));
    const Clip clip(store.assets().pathOf(original.id));
    if (!cutsOut(model, clip.frameCount()))
        throw UsageError(model.label,
                         clip.frameCount() == 1 ? QObject::tr("It does not remove the background of a picture.")
                                                : QObject::tr("It does not remove the background of a clip."),
                         QObject::tr("Choose a model that does."));
    job.beginStage("prepare", QObject::tr("Preparing a copy to send"));
    if (clip.frameCount() == 1) {
        wish.image = keepPrepared(store, tripPicture(clip.frame(0)), original.id, job);
    } else {
        const Asset record{.name = QObject::tr("%1, as sent").arg(stemOf(original.name)),
                           .origin = Asset::Origin::Prepared,
                           .from = original.id,
                           .size = tripSize(clip),
                           .frameCount = clip.frameCount()};
        const auto write = [&](const QString& path) { writeAtomically(path, tripVideo(clip, original.name, job)); };
        wish.clip = addWritten(store, record, "mp4", write, job.part(1, 1)).id;
    }
    return {requestFor(model, wish), {.kind = cutOutKind, .character = character, .more = {{sourceKey, original.id}}}};
}

QList<Order> cutOutOrders(const QList<Order>& orders, const AssetShelf& assets, const QString& source) {
    const QString original = originalOf(assets, source);
    QList<Order> found;
    for (const Order& order : orders)
        if (order.purpose.kind == cutOutKind && order.purpose.more.value(sourceKey) == original) found.append(order);
    return found;
}

std::optional<Order> standingCutOut(const QList<Order>& orders, const AssetShelf& assets, const QString& source) {
    QList<Order> found = cutOutOrders(orders, assets, source);
    found.removeIf([](const Order& order) {
        return order.hasEnded() && order.results.isEmpty() && order.money == Order::Money::Released;
    });
    return found.isEmpty() ? std::nullopt : std::optional(found.last());
}

bool isCutBy(const AssetShelf& assets, const QString& source, const Order& order) {
    return !order.results.isEmpty() &&
           assets.find(source).value_or(Asset()).making.value(answerKey) == order.results.join(' ');
}

CutClip makeCutOut(Store& store, Studies& studies, const Project& project, const Order& order, const Job& job) {
    constexpr double cutShare = 0.7, keepShare = 0.75, studyShare = 0.95;  // of the time
    const AssetShelf& assets = store.assets();
    const Asset original = intactAsset(assets, order.purpose.more.value(sourceKey).toString());
    const Clip clip(assets.pathOf(original.id));
    Asset record{.name = QObject::tr("%1, cut out").arg(stemOf(original.name)),
                 .origin = Asset::Origin::Prepared,
                 .from = original.id,
                 .size = clip.size(),
                 .frameCount = clip.frameCount()};
    QStringList answers;
    for (const QString& result : order.results) {
        const Asset answer = intactAsset(assets, result);
        if (answer.frameCount == 0) continue;
        record.making = answer.making;
        answers.append(assets.pathOf(result));
    }
    record.making[originalKey] = original.id;
    record.making[answerKey] = order.results.join(' ');

    job.beginStage("matte", QObject::tr("Cutting out"));
    CutClip cut{.replaced = {original.id}};
    const auto write = [&](const QString& path) {
        cut.notes = writeCutOut(clip, answers, original.name, path, job.part(0, cutShare));
    };
    cut.asset = addWritten(store, record, clip.frameCount() == 1 ? "png" : "mov", write, job.part(cutShare, keepShare));
    for (const Asset& asset : assets.list())
        if (asset.making.value(originalKey) == original.id) cut.replaced.append(asset.id);

    const auto cutouts = studies.cutouts(assets.pathOf(cut.asset.id), project.mattes.value(cut.asset.id),
                                         job.part(keepShare, studyShare));
    for (const AnimationEntry& entry : project.animations)
        if (cut.replaced.contains(entry.source) && entry.recipe.picks.isEmpty())
            cut.fresh[entry.id] = proposeRecipe(*cutouts, cutouts->study().candidates.actions.first(), {},
                                                entry.recipe.height, job.part(studyShare, 1));
    return cut;
}

Project withCutOut(Project project, const CutClip& cut) {
    for (AnimationEntry& entry : project.animations) {
        if (!cut.replaced.contains(entry.source)) continue;
        entry.source = cut.asset.id;
        if (!entry.recipe.picks.isEmpty() || !cut.fresh.contains(entry.id)) continue;
        const std::optional<Direction> facing = entry.recipe.facing;
        entry.recipe = cut.fresh[entry.id];
        entry.recipe.facing = facing;
    }
    return project;
}

Project withoutCutOut(Project project, const AssetShelf& assets, const QString& source) {
    const QString original = originalOf(assets, source);
    if (assets.health(original) != AssetShelf::Health::Sound) return project;
    return withCutOut(std::move(project), {.asset = {.id = original}, .replaced = {source}});
}

}  // namespace cw
