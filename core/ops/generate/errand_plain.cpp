#include "core/ops/generate/errand_plain.h"

#include "core/generate/catalogue/adding/published.h"
#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/setting.h"
#include "core/generate/prompts/actions.h"
#include "core/media/clip.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/intake.h"
#include "core/ops/generate/stills.h"
#include "core/project/store.h"
#include "core/sprite/still/still_layout.h"

#include <QRandomGenerator>

namespace cw {
namespace {

constexpr int mostOrders = 1000;
constexpr int largestSeed = std::numeric_limits<int>::max() - mostOrders;

/// A video model takes a clear backdrop for black, into which outlines and dark clothes would melt.
void putOnKey(Store& store, const Model& model, Wish& wish, const Job& job) {
    const QImage picture = Clip(store.assets().pathOf(wish.image)).frame(0).picture();
    if (flattened(picture, qRgb(0, 0, 0)) == flattened(picture, qRgb(255, 255, 255))) return;
    const StillFigure figure = figureOf(store, wish.image, false, job);
    const QMarginsF room = roomFor(wish.prompt, Direction::South);
    wish.shape = shapeFor(figure, room);
    wish.image = keepPrepared(store, prepareStill(figure, {canvasOf(model, wish), room}).picture, wish.image, job);
}

}  // namespace

const Fields<PlainOptions>& PlainOptions::fields() {
    static const Fields<PlainOptions> table{
        {&PlainOptions::model,
         {"model", "ID", QT_TRANSLATE_NOOP("Options", "The provider's own id, as \"generate models\" lists it")}},
        {&PlainOptions::prompt,
         {"prompt", "TEXT", QT_TRANSLATE_NOOP("Options", "What to make; only the style bible is added to it")}},
        {&PlainOptions::image, {"image", "FILE", QT_TRANSLATE_NOOP("Options", "The picture to start from")}},
        {&PlainOptions::count,
         {"count", "N", QT_TRANSLATE_NOOP("Options", "How many to order, each with its own seed; 1 by default"), 1,
          mostOrders}},
        {&PlainOptions::endImage,
         {"end-image", "FILE", QT_TRANSLATE_NOOP("Options", "The picture for a video to end on")}},
        {&PlainOptions::clip, {"clip", "FILE", QT_TRANSLATE_NOOP("Options", "A clip to follow or to work on")}},
        {&PlainOptions::negative,
         {"negative", "TEXT", QT_TRANSLATE_NOOP("Options", "What to avoid, where the model takes that")}},
        {&PlainOptions::seed,
         {"seed", "N", QT_TRANSLATE_NOOP("Options", "The first order's seed; a new one by default"), 0, largestSeed}},
        {&PlainOptions::seconds,
         {"seconds", "S", QT_TRANSLATE_NOOP("Options", "The least length of a video, motion or sound; 2 by default"),
          0.1, 600}},
        {&PlainOptions::isOnce,
         {"once", "", QT_TRANSLATE_NOOP("Options", "Do not ask a video to end on the picture that it starts from")}},
        {&PlainOptions::ignoresBible,
         {"no-bible", "", QT_TRANSLATE_NOOP("Options", "Leave the project's style bible out of a picture or a video")}},
    };
    return table;
}

Model modelFor(ProjectErrand& errand, const QString& name, Medium medium, const Job& job) {
    const Catalogue catalogue = readCatalogue();
    for (const Error& problem : catalogue.problems) errand.tell(problem.message());
    const auto isReady = [&](const QString& provider) { return errand.isReady(provider); };
    const bool isListed = std::ranges::any_of(
        catalogue.models, [&](const Model& model) { return model.id == name || model.ref() == name; });
    if (isListed || !name.contains('/')) return modelNamed(catalogue, name, medium, isReady);
    const QString ref = refFromPaste(name, !isReady("fal") && isReady("replicate") ? "replicate" : "fal");
    if (catalogue.find(ref)) return modelNamed(catalogue, ref, medium, isReady);
    const QString provider = ref.section(':', 0, 0);
    if (!isReady(provider)) throw Accounts::notReady(provider);
    errand.tell(
        QObject::tr("%1 is not in the catalogue, so its controls are read from its published schema.").arg(ref));
    const Model model = lookUpModel(ref, errand.accounts().account(provider), medium, job);
    return modelNamed({.models = {model}}, model.ref(), medium, isReady);
}

Wish plainWish(Store& store, const Model& model, const PlainOptions& options, const Job& job) {
    // To leave a file out in silence would be to pay for something else than was asked for.
    const auto taken = [&](const QString& path, const char* flag, bool hasUse) {
        if (path.isEmpty()) return QString();
        if (!hasUse)
            throw UsageError(flag, QObject::tr("%1 has no use for it.").arg(model.label),
                             QObject::tr("Leave it out, or choose another model."));
        return takeIn(store, path, job).id;
    };
    Wish wish{.prompt = options.prompt,
              .negative = options.negative,
              .image = taken(options.image, "--image", takesPicture(model)),
              .endImage = taken(options.endImage, "--end-image", model.control(Role::EndImage)),
              .clip = taken(options.clip, "--clip", model.control(Role::Clip)),
              .seconds = options.seconds,
              .settings = settingsFrom(model, options.settings)};
    for (const QString& path : options.references)
        wish.references.append(taken(path, "--reference", model.control(Role::References)));
    wish.loops = model.medium == Medium::Video && !wish.image.isEmpty() && wish.endImage.isEmpty() && !options.isOnce;
    if (options.seed >= 0) wish.seed = options.seed;
    if (!wish.clip.isEmpty()) {
        const Clip clip(options.clip);
        wish.clipSeconds = std::chrono::duration<double>(clip.startOf(clip.frameCount())).count();
    }
    if (model.medium == Medium::Video && !wish.image.isEmpty() && wish.endImage.isEmpty())
        putOnKey(store, model, wish, job);
    return wish;
}

Wish plainWish(ProjectErrand& errand, const Model& model, const PlainOptions& options, const Job& job) {
    Wish wish = plainWish(*errand.store(), model, options, job);
    if (options.ignoresBible) return wish;
    const StyleBible& bible = errand.project().bible;
    if (model.medium == Medium::Image) wish.style = bible.adapter;
    const Latitude latitude = latitudeOf(wish);
    if (const QString note = noteOn(bibleShareOf(wish, model, bible, latitude)); !note.isEmpty()) errand.tell(note);
    return withLegibleReferences(underBible(wish, model, bible, latitude), bible, *errand.store(), job);
}

QList<Draft> seededDrafts(const Model& model, Wish wish, int count) {
    if (const Control* control = model.control(Role::Seed);
        control && count > 1 && wish.settings.contains(control->key))
        wish.seed = std::clamp(wish.settings.take(control->key).toInt(), 0, largestSeed);
    const int first = wish.seed.value_or(QRandomGenerator::global()->bounded(largestSeed));
    QList<Draft> drafts;
    for (int index = 0; index < count; ++index) {
        wish.seed = first + index;
        drafts.append({requestFor(model, wish)});
    }
    return drafts;
}

}  // namespace cw
