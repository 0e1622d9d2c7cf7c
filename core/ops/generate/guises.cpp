#include "core/ops/generate/guises.h"

#include "core/generate/prompts/guise_words.h"
#include "core/generate/providers/service.h"
#include "core/ops/generate/stills.h"

namespace cw {
namespace {

bool lacksFilesFor(const Model& model, const Guise& guise) {
    return std::ranges::any_of(model.controls, [&](const Control& control) {
        return control.isRequired &&
               (control.role == Role::Mask || (control.role == Role::Style && guise.style.isEmpty()));
    });
}

/// A model that only starts from a picture's pixels keeps its pose, whatever the prompt says. What a server of the
/// artist's own does is for the artist to know.
bool followsReferences(const Model& model) {
    const Service* service = serviceNamed(model.provider);
    const bool isOwn = service && service->isOwnServer();
    return takesPicture(model) &&
           (model.use == Use::Edit || (model.use == Use::Make && (model.control(Role::References) || isOwn)));
}

Wish guiseWish(const Guise& guise, const StyleBible& bible) {
    return {.prompt = guisePrompt(guise.options, !guise.references.isEmpty(), bible),
            .negative = guiseNegative(guise.options),
            .image = guise.references.value(0),
            .references = guise.references.mid(1),
            .style = guise.style,
            .seed = guise.seed,
            .shape = 1};
}

Wish viewWish(const Guise& guise, const Model& model, Direction facing, const QString& keyName) {
    const bool turns = model.use == Use::Turn;
    return {.prompt = turns ? turnPrompt(guise.options, keyName) : viewPrompt(guise.options, facing, keyName),
            .negative = guiseNegative(guise.options),
            .image = sourceOfViews(guise, model),
            .references = turns ? QStringList() : guise.references,  // it would blend them into the picture
            .style = guise.style,
            .seed = guise.seed,
            .shape = 1,
            .yaw = yawOf(facing),
            .pitch = pitchOf(guise.options.elevation)};
}

Wish ownWish(const PicturePlan& plan, std::optional<Direction> view, const QString& keyName) {
    const Guise guise = underBible(plan.guise, plan.bible);
    Wish wish = view ? viewWish(guise, plan.model, *view, keyName) : guiseWish(guise, plan.bible);
    wish.settings = plan.settings;
    return wish;
}

Latitude latitudeOf(const PicturePlan& plan, std::optional<Direction> view) {
    const Latitude ofNew = latitudeOfNew(plan.guise.options.framing);
    if (!view) return ofNew;
    return plan.model.use == Use::Turn || ofNew == Latitude::Effect ? Latitude::Kept : Latitude::Turned;
}

QList<Wish> wishesOf(const PicturePlan& plan) {
    QList<Wish> wishes;
    if (plan.views.isEmpty()) wishes.append(pictureWish(plan, {}));
    for (const Direction view : plan.views) wishes.append(pictureWish(plan, view, keyColours().first().name));
    return wishes;
}

}  // namespace

bool suitsGuise(const Model& model, const Guise& guise, const StyleBible& bible) {
    if (model.medium != Medium::Image || lacksFilesFor(model, underBible(guise, bible))) return false;
    if (!guise.references.isEmpty()) return followsReferences(model);
    if (model.use == Use::Make && !needsPicture(model)) return true;
    return followsReferences(model) && !model.control(Role::Image) &&
           !bibleShareOf({.guise = guise, .model = model, .bible = bible}, {}).references.isEmpty();
}

bool suitsViews(const Model& model, const Guise& guise, const StyleBible& bible) {
    return model.medium == Medium::Image && !lacksFilesFor(model, underBible(guise, bible)) &&
           (model.use == Use::Turn || followsReferences(model));
}

QString sourceOfViews(const Guise& guise, const Model& model) {
    // Such a model counts its angles from the front, and is surest of that when it is shown the front.
    return model.use == Use::Turn ? guise.views.value(wordOf(Direction::South), guise.picture) : guise.picture;
}

Wish pictureWish(const PicturePlan& plan, std::optional<Direction> view, const QString& keyName) {
    return underBible(ownWish(plan, view, keyName), plan.model, plan.bible, latitudeOf(plan, view));
}

BibleShare bibleShareOf(const PicturePlan& plan, std::optional<Direction> view) {
    return bibleShareOf(ownWish(plan, view, keyColours().first().name), plan.model, plan.bible, latitudeOf(plan, view));
}

QList<Cost> costsOf(const PicturePlan& plan) {
    QList<Cost> costs;
    for (const Wish& wish : wishesOf(plan)) costs.insert(costs.size(), plan.count, costOf(plan.model, wish));
    return costs;
}

std::optional<Error> obstacleTo(const PicturePlan& plan) {
    const Guise& guise = plan.guise;
    const QString subject = QObject::tr("Character");
    if (plan.views.isEmpty() && guise.options.description.trimmed().isEmpty() && guise.references.isEmpty())
        return Error(subject, QObject::tr("There is nothing to draw yet."),
                     QObject::tr("Describe it, or add a reference picture."));
    if (!plan.views.isEmpty() && guise.picture.isEmpty())
        return Error(subject, QObject::tr("There is no picture to turn."), QObject::tr("Approve one first."));
    if (plan.views.isEmpty() ? !suitsGuise(plan.model, guise, plan.bible) : !suitsViews(plan.model, guise, plan.bible))
        return Error(plan.model.label, QObject::tr("The model cannot make these pictures."),
                     plan.views.isEmpty() && guise.references.isEmpty()
                         ? QObject::tr("Choose one that draws from a prompt alone.")
                         : QObject::tr("Choose one that edits pictures."));
    try {
        for (const Wish& wish : wishesOf(plan)) std::ignore = requestFor(plan.model, wish);
    } catch (const Error& error) {
        return error;
    }
    return {};
}

}  // namespace cw
