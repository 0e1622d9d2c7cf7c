#include "core/ops/generate/guises_approval.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/stills.h"

namespace cw {
namespace {

/// So that the next step has a still to show.
Design withBriefTurned(Design design) {
    const Direction asked = directionNamed(design.brief.facing).value_or(Direction::East);
    const std::optional<Direction> shown = facingOf(design.guise.options);
    if (shown && stillFacing(design.guise, asked).asset.isEmpty())
        design.brief = briefFor(design.brief, design.brief.action, *shown);
    return design;
}

/// Models often draw a figure facing left when they were asked for right. A guess of east may be mere habit.
Direction asDrawn(Direction asked, const StillFigure& figure) {
    const bool showsFace = stepOf(asked).y() >= 0;
    return showsFace && stepOf(asked).x() > 0 && figure.facing == Direction::West ? mirrorOf(asked) : asked;
}

QString facingWord(GuiseOptions options, const StillFigure& figure, bool isOwn) {
    options.facing = "auto";
    const std::optional<Direction> framed = facingOf(options);
    if (!framed) return "any";
    return wordOf(isOwn && options.framing == "side" ? figure.facing : asDrawn(*framed, figure));
}

/// What was typed since its picture was ordered was meant for the picture that now replaces it.
Guise asItWas(Guise guise, const QList<Order>& orders) {
    std::optional<Guise> ordered = guiseAsOrdered(guise.picture, orders);
    if (!ordered) return guise;
    ordered->options.facing = guise.options.facing;
    if (!guise.views.isEmpty()) ordered->options.elevation = guise.options.elevation;
    guise.options = ordered->options;
    guise.references = ordered->references;
    return guise;
}

}  // namespace

bool isEffectPicture(const Guise& guise, const QString& picture, const QList<Order>& orders) {
    return moverOf(guiseAsOrdered(picture, orders).value_or(guise).options.framing) == Mover::Effect;
}

Design withApproved(Design design, const QString& picture, const StillFigure& figure, const QList<Order>& orders) {
    if (versionsOf(design).contains(picture)) return withVersion(design, picture);
    const Guise before = design.guise;
    const std::optional<Guise> ordered = guiseAsOrdered(picture, orders);
    if (!before.picture.isEmpty()) design.otherGuises.append(ordered ? asItWas(before, orders) : before);
    Guise& guise = design.guise;
    guise = ordered.value_or(Guise{before.options, picture, seedFor({}, picture, 1), before.references});
    guise.style = before.style;
    if (!ordered && figure.isLight) guise.options.framing = "effect";
    guise.options.isPixelArt = guise.options.isPixelArt || figure.isPixelArt;
    guise.options.facing = facingWord(guise.options, figure, !ordered);
    return withBriefTurned(design);
}

Design withPictureFacing(Design design, const QString& facing) {
    design.guise.options.facing = facing;
    return withBriefTurned(design);
}

Design withView(Design design, Direction view, const QString& picture, const StillFigure& figure) {
    design = withoutView(design, view);
    design.guise.views.insert(wordOf(asDrawn(view, figure)), picture);
    return design;
}

Design withViewMirrored(Design design, Direction view) {
    const ViewStill still = stillFacing({.views = design.guise.views}, view);
    if (still.asset.isEmpty()) return design;
    design = withoutView(design, view);
    design.guise.views.insert(wordOf(still.isMirrored ? view : mirrorOf(view)), still.asset);
    return design;
}

Design withoutView(Design design, Direction view) {
    for (const Direction each : {view, mirrorOf(view)}) design.guise.views.remove(wordOf(each));
    return design;
}

QStringList versionsOf(const Design& design) {
    QStringList pictures;
    for (const Guise& guise : design.otherGuises + QList{design.guise})
        if (!guise.picture.isEmpty()) pictures.append(guise.picture);
    return pictures;
}

Design withVersion(Design design, const QString& picture) {
    const auto found = std::ranges::find(design.otherGuises, picture, &Guise::picture);
    if (found == design.otherGuises.end()) return design;
    const Guise before = std::exchange(design.guise, design.otherGuises.takeAt(found - design.otherGuises.begin()));
    if (!before.picture.isEmpty()) design.otherGuises.append(before);
    return withBriefTurned(design);
}

Design withoutVersion(Design design, const QString& picture) {
    design.otherGuises.removeIf([&](const Guise& guise) { return guise.picture == picture; });
    if (design.guise.picture != picture) return design;
    design.guise = {
        .options = design.guise.options, .references = design.guise.references, .style = design.guise.style};
    design.guise.options.facing = "auto";
    if (design.otherGuises.isEmpty()) return design;
    const QString last = design.otherGuises.last().picture;
    return withVersion(design, last);
}

}  // namespace cw
