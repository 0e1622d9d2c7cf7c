#include "core/ops/generate/commission_pictures.h"

#include "core/ops/generate/guises.h"
#include "core/ops/generate/guises_approval.h"
#include "core/ops/generate/stills.h"

namespace cw {
namespace {

QList<Draft> draftsFor(Commission& commission, PicturePlan plan, const Job& job) {
    const bool isMain = plan.views.isEmpty();
    const auto suits = [&](const Model& model) {
        return (isMain ? suitsGuise : suitsViews)(model, plan.guise, plan.bible);
    };
    plan.bible = commission.project.bible;
    plan.character = commission.character();
    plan.model = commission.models(isMain ? guiseKind : viewKind, Medium::Image, suits, job).first();
    plan.settings = commission.settingsFor(plan.model);
    if (const std::optional<Error> obstacle = obstacleTo(plan)) obstacle->raise();
    const QString note = noteOn(bibleShareOf(plan, isMain ? std::nullopt : std::optional(plan.views.first())));
    if (!note.isEmpty()) commission.errand.tell(note);
    return commission.saveFor(pictureDrafts(plan, commission.errand.orders().orders(), commission.store(), job));
}

}  // namespace

QList<Draft> draftCharacter(Commission& commission, const GuiseOptions& options, const QStringList& references,
                            int count, const Job& job) {
    Guise guise = commission.design().guise;
    guise.options = options;
    if (!references.isEmpty()) guise.references.clear();
    for (const QString& reference : references) guise.references.append(commission.assetNamed(reference, job));
    // An approved version stays as it was frozen. The order itself records what was asked for.
    if (guise.picture.isEmpty()) commission.design().guise = guise;
    return draftsFor(commission, {.guise = guise, .count = count}, job);
}

QList<Draft> draftTurnaround(Commission& commission, QList<Direction> views, int count, const Job& job) {
    const Guise guise = commission.design().guise;
    if (guise.picture.isEmpty())
        throw Error(QObject::tr("Turnaround"), QObject::tr("The character has no approved picture."),
                    QObject::tr("Give it one with \"generate approve\"."));
    if (views.isEmpty()) views = missingViews(guise, commission.errand.orders().orders());
    if (views.isEmpty())
        throw Error(QObject::tr("Turnaround"), QObject::tr("Every view is approved, or has a picture to approve."),
                    QObject::tr("Name those that you want again with --views."));
    return draftsFor(commission, {.guise = guise, .views = views, .count = count}, job);
}

std::optional<Direction> approvePicture(Commission& commission, const QString& picture, const GuiseOptions& options,
                                        std::optional<Direction> view, const Job& job) {
    const QString id = commission.assetNamed(picture, job);
    const QList<Order>& orders = commission.errand.orders().orders();
    for (const Order& order : orders)
        if (!view && order.purpose.kind == viewKind && order.results.contains(id))
            view = directionNamed(order.purpose.facing);
    Design& design = commission.design();
    const Guise before = design.guise;
    if (view && before.picture.isEmpty())
        throw Error(picture, QObject::tr("A view belongs to a main picture, and the character has none."),
                    QObject::tr("Approve one first, without --view."));
    if (!view) design.guise.options = options;
    const StillFigure figure = figureOf(commission.store(), id, isEffectPicture(design.guise, id, orders), job);
    design = view ? withView(design, *view, id, figure) : withApproved(design, id, figure, orders);
    for (Guise& other : design.otherGuises)
        if (other.picture == before.picture) other = before;
    return view;
}

}  // namespace cw
