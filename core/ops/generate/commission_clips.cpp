#include "core/ops/generate/commission_clips.h"

#include "core/generate/choosing.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/commission_pictures.h"
#include "core/ops/generate/entrants.h"
#include "core/project/content_id.h"

#include <QEventLoop>

namespace cw {
namespace {

QString castInto(Commission& commission, const QString& asset, const Casting& casting, const Job& job) {
    const Cast cast = castClip(commission.errand.store(), commission.project, asset, casting, job);
    if (cast.animation.isEmpty())
        throw Error(commission.store().assets().find(asset).value_or(Asset()).name,
                    QObject::tr("It is finished art, and no clip to be cut."), QObject::tr("Import it in the studio."));
    commission.project = cast.project;
    return cast.project.animation(cast.animation)->name;
}

void waitForSet(ProjectErrand& errand, const std::function<bool()>& isWorking, const Job& job) {
    constexpr int cancelNoticed = 50;  // ms
    QEventLoop loop;
    QTimer tick;
    tick.callOnTimeout(&loop, &QEventLoop::quit);
    tick.start(cancelNoticed);
    for (; isWorking(); loop.exec()) {
        if (errand.orders().isBusy()) errand.wait(job.part(0, 0));
        job.checkpoint(0);
    }
}

QList<Order> ordersOfBatch(ProjectErrand& errand, const QString& batch) {
    QList<Order> orders = errand.orders().orders();
    orders.removeIf([&](const Order& order) { return order.purpose.batch != batch; });
    return orders;
}

}  // namespace

const Fields<BriefExtras>& BriefExtras::fields() {
    static const Fields<BriefExtras> table{
        {&BriefExtras::prompt, {"prompt", "TEXT", QT_TRANSLATE_NOOP("Options", "In place of the composed prompt")}},
        {&BriefExtras::negative,
         {"negative", "TEXT", QT_TRANSLATE_NOOP("Options", "In place of the standing negative list")}},
        {&BriefExtras::image,
         {"image", "FILE", QT_TRANSLATE_NOOP("Options", "A picture to approve first as the character's own")}},
        {&BriefExtras::endImage, {"end-image", "FILE", QT_TRANSLATE_NOOP("Options", "The picture to end on")}},
        {&BriefExtras::clip, {"clip", "FILE", QT_TRANSLATE_NOOP("Options", "A clip whose movement is to be followed")}},
    };
    return table;
}

ClipPlan planClips(Commission& commission, const BriefExtras& extras, const std::function<void(Design&)>& restyle,
                   const Job& job) {
    if (!extras.image.isEmpty()) {
        Design styled = commission.design();
        restyle(styled);
        approvePicture(commission, extras.image, styled.guise.options, {}, job);
    }
    ClipPlan plan{
        .character = commission.character(), .design = commission.design(), .bible = commission.project.bible};
    Design& design = plan.design;
    restyle(design);
    if (!extras.endImage.isEmpty()) {
        design.endFrame = commission.assetNamed(extras.endImage, job);
        design.brief.road = "end";
    }
    if (!extras.clip.isEmpty()) {
        design.drivingClip = commission.assetNamed(extras.clip, job);
        design.brief.road = "drive";
    }
    EditedWords words = editedWords(design.brief);
    if (!extras.prompt.isEmpty()) words.prompt = extras.prompt;
    if (!extras.negative.isEmpty()) words.negative = extras.negative;
    design.brief = withEditedWords(design.brief, words);
    plan.models = commission.models(
        clipKind, Medium::Video, [&](const Model& model) { return suitsRoad(model, design.brief.road); }, job);
    for (const Model& model : std::as_const(plan.models)) plan.settings[model.ref()] = commission.settingsFor(model);
    return plan;
}

QList<JudgedClip> judgeClips(const ProjectErrand& errand, const QList<Order>& orders, const Job& job) {
    QList<JudgedClip> judged;
    for (const Order& order : orders) {
        if (order.results.isEmpty()) continue;
        const QString& asset = order.results.first();
        judged.append({asset, appraise(contenderOf(asset, &order, errand.project(), *errand.store()), job.part(1, 1))});
    }
    std::ranges::stable_sort(judged, std::greater(),
                             [](const JudgedClip& clip) { return clip.appraisal.score.rank(); });
    return judged;
}

QString keepClip(Commission& commission, const QString& clip, const Casting& casting, const Job& job) {
    const QString asset = commission.assetNamed(clip, job.part(0, 0));
    const QList<Entrant> entrants = entrantsOf(commission.project, commission.character(), commission.errand.orders(),
                                               commission.store().assets().list());
    const auto entrant = std::ranges::find(entrants, asset, &Entrant::asset);
    Casting place = entrant == entrants.end() ? Casting{commission.character()} : entrant->casting();
    if (!casting.action.isEmpty()) place.action = casting.action;
    if (casting.facing) place.facing = casting.facing;
    place.displaces = true;
    return castInto(commission, asset, place, job);
}

SetOutcome runMoveSet(Commission& commission, const ClipPlan& plan, const QByteArray& identity, const Job& job) {
    if (const std::optional<Error> obstacle = obstacleToSet(plan)) obstacle->raise();
    ProjectErrand& errand = commission.errand;
    const QString& character = commission.character();
    Project asked = commission.project;
    asked.generating.designs[character] = plan.design;
    asked.generating.budget = errand.budget();
    Appraiser appraiser;
    appraiser.reset(errand.isDryRun() ? QString() : commission.store().cacheFolder());
    Campaigner campaigner(
        errand.orders(), appraiser, [&]() -> const Project& { return asked; }, [&] { return errand.store(); });
    const auto isWorking = [&] {
        std::ignore = campaigner.standing(character);  // which sets the appraiser to what it has not seen
        return campaigner.isRunning(character) || appraiser.isBusy() || errand.orders().isBusy();
    };
    waitForSet(errand, isWorking, job);

    SetOutcome outcome{campaigner.forecast(plan)};
    errand.tell(QObject::tr("Orders: %1 to %2. Estimated cost: %3 to %4, and never more than %5.")
                    .arg(outcome.forecast.least.size())
                    .arg(outcome.forecast.most.size())
                    .arg(labelOf(totalOf(outcome.forecast.least)), labelOf(totalOf(outcome.forecast.most)),
                         inDollars(outcome.forecast.allowance)));
    if (!errand.isDryRun()) {
        for (const Model& model : plan.models) {
            if (!errand.isReady(model.provider)) throw Accounts::notReady(model.provider);
            errand.tellOfUploads(model.provider);
        }
        const Guise& guise = plan.design.guise;
        const QString command = contentId(identity + (guise.picture + guise.views.values().join(',')).toUtf8());
        const QString memoKey = "setCommand/" + character + '/' + command;
        const QString earlier = errand.isAgain() ? QString() : errand.orders().memo(memoKey).value("batch").toString();
        if (!earlier.isEmpty() && earlier == campaigner.campaignOf(character).batch) {
            campaigner.resume(character);
        } else if (!earlier.isEmpty() && spendingOf(ordersOfBatch(errand, earlier)).committed() > 0) {
            throw Error(QObject::tr("Move set"),
                        QObject::tr("This set has been ordered before, and the character has begun another since."),
                        QObject::tr("Its clips are in the project. Add --again to pay for it anew."));
        } else {
            const auto isTooDear = [&](const Cost& cost) { return cost.dollars > outcome.forecast.allowance; };
            if (!outcome.forecast.least.isEmpty() && std::ranges::all_of(outcome.forecast.least, isTooDear))
                throw Error(QObject::tr("Move set"), QObject::tr("The budget does not cover one clip."),
                            QObject::tr("Give a larger --budget or --limit."));
            const Campaign campaign = prepareCampaign(plan, commission.store(), job.part(0, 0));
            errand.save(commission.project);
            errand.orders().setMemo(memoKey, {{"batch", campaign.batch}});
            campaigner.start(campaign);
        }
        waitForSet(errand, isWorking, job);
        errand.orders().flush();
    }
    outcome.standing = campaigner.standing(character);
    outcome.orders = ordersOfBatch(errand, campaigner.campaignOf(character).batch);
    return outcome;
}

QStringList keepBest(Commission& commission, const ClipPlan& plan, const SetStanding& standing, const Job& job) {
    const QList<Keeping> keepings = bestOfEach(standing.moves, commission.project, commission.character());
    QStringList names;
    for (const Keeping& keeping : keepings)
        names.append(castInto(commission, keeping.asset, keeping.casting, job.part(1, 1)));
    // Which directions are left to mirroring is the command's choice.
    const Design stored = std::exchange(commission.design(), plan.design);
    commission.project = withKept(commission.project, commission.character(), keepings);
    commission.design() = stored;
    return names;
}

}  // namespace cw
