#include "core/ops/generate/redraw.h"

#include "core/ops/generate/scratch_asset.h"
#include "core/recipe/draw.h"
#include "core/recipe/study.h"
#include "core/recipe/touch_up.h"
#include "core/recipe/touch_up_places.h"
#include "core/sprite/mend/colour_match.h"
#include "core/sprite/mend/line_up.h"
#include "core/sprite/paint/paint.h"

namespace cw {
namespace {

Patch figureIn(const AssetShelf& assets, const Order& order, const CutoutOptions& cutting, const Job& job) {
    const Clip answer(assets.pathOf(intactAsset(assets, order.results.value(0)).id));
    Patch figure;
    try {
        figure = Survey(answer, job).cutOut(0, answer.frame(0), cutting);
    } catch (const Error&) {
        figure = {};  // its remedy is for a clip
    }
    if (figure.picture.isNull())
        throw Error(QObject::tr("Frame %1").arg(frameOf(order)),
                    QObject::tr("The model's answer does not show the character on a plain backdrop."),
                    QObject::tr("Try again, or choose another model. The picture is among the project's assets."));
    return figure;
}

}  // namespace

FrameInCompany frameInCompany(const Cutouts& cutouts, const Recipe& recipe, int frame, const Job& job) {
    const Clip& clip = cutouts.study().clip;
    if (frame < 0 || frame >= clip.frameCount())
        throw UsageError(clip.path(), QObject::tr("It has no frame %1.").arg(frame),
                         QObject::tr("Choose one from 0 to %1.").arg(clip.frameCount() - 1));
    const auto drawn = [&](int number) {
        return drawFrame(cutouts, recipe, number, cutouts.at(number, job), job, Layer::Space::Source);
    };
    const auto beside = [&](std::optional<int> number) {
        if (!number) return Patch();
        const QTransform steadied = frameToFrame(recipe, Layer::Space::Source, *number, frame);
        return resampled(drawn(*number), steadied.inverted().map(QPointF()), steadied.m11());
    };
    const Neighbours neighbours = neighboursOf(recipe, frame);
    CutoutOptions cutting{.mode = cutouts.matte().options.mode, .keepShadow = cutouts.matte().options.keepShadow};
    if (cutting.mode == "auto") cutting.mode = cutouts.study().survey.traits().isLight ? "effect" : "figure";
    return {frame, drawn(frame), neighbours, beside(neighbours.before), beside(neighbours.after), cutting};
}

Redrawn fitRedraw(const AssetShelf& assets, const Order& order, const Recipe& recipe, const FrameInCompany& company,
                  const Job& job) {
    const Patch figure = figureIn(assets, order, company.cutting, job.part(0, 0.5));
    // A frame that is all smear has nothing to go by, but its neighbours have the same head and body.
    LineUp place;
    const Patch* model = nullptr;
    for (const Patch* known : {&company.picture, &company.before, &company.after}) {
        if (place.isSure || known->picture.isNull()) continue;
        job.checkpoint(0.5);
        const LineUp tried = lineUp(figure, *known);
        if (model && !tried.isSure) continue;
        place = tried;
        model = known;
    }
    Redrawn redrawn{resampled(figure, place.origin, place.scale)};
    redrawn.matched = place.isSure ? withColoursOf(redrawn.asAnswered, *model) : redrawn.asAnswered;
    if (!place.isSure)
        redrawn.notes << QObject::tr("It has too little in common with the frame to be lined up exactly or matched in "
                                     "colour. Check its size and place.");
    if (std::ranges::any_of(recipe.touchUp.layers, [&](const Layer& layer) {
            return layer.space == Layer::Space::Sheet && showsOn(layer, company.frame);
        }))
        redrawn.notes << QObject::tr("Your paint on this frame's final pixels is not shown here, and stays on top.");
    return redrawn;
}

Recipe withRedrawn(const Recipe& recipe, const FrameInCompany& company, const Patch& picture) {
    constexpr int margin = 10;  // px; more than the cut-out's settings can add to the old figure
    const QRect area = (company.picture.box() | picture.box()).adjusted(-margin, -margin, margin, margin);
    Patch eraser{QImage(area.size(), QImage::Format_ARGB32), area.topLeft()};
    eraser.picture.fill(erasingPaint);
    return withPaint(recipe, {Layer::Space::Source, company.frame}, mergedPaint(eraser, paintBetween({}, picture)));
}

}  // namespace cw
