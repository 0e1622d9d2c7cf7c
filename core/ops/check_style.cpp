#include "core/ops/check_style.h"

#include "core/base/error.h"
#include "core/ops/dressing.h"
#include "core/ops/model_pictures.h"
#include "core/pixel/light.h"
#include "core/pixel/palette/making.h"
#include "core/pixel/palette/mapping.h"
#include "core/project/style_edits.h"
#include "core/recipe/art_kind.h"
#include "core/sprite/paint/paint.h"

#include <span>

namespace cw {
namespace {

constexpr int fullLock = 100;  // per cent

std::span<const QRgb> pixelsOf(const QImage& picture) {
    return {reinterpret_cast<const QRgb*>(picture.constBits()), picture.sizeInBytes() / sizeof(QRgb)};
}

/// Paint on the source is styled with the rest of its frame, so only that on the sheet can break the style.
Recipe withPaintSnapped(Recipe recipe, const Colours& palette) {
    constexpr int half = 128;  // alpha
    for (Layer& layer : recipe.touchUp.layers) {
        if (layer.space != Layer::Space::Sheet || layer.picture.isNull()) continue;
        const QImage given = layer.picture, nearest = palette.isEmpty() ? given : inPalette(given, palette);
        for (int y = 0; y < given.height(); ++y)
            for (int x = 0; x < given.width(); ++x) {
                const QRgb paint = given.pixel(x, y);
                if (qAlpha(paint) == 0) continue;
                const QRgb snapped = qAlpha(paint) < half ? erasingPaint : nearest.pixel(x, y) | 0xff000000U;
                if (snapped != paint) layer.picture.setPixel(x, y, snapped);
            }
    }
    return recipe;
}

/// It stops one colour past what a palette holds.
Colours withPaintedColours(Colours palette, const Recipe& recipe) {
    for (const Layer& layer : recipe.touchUp.layers)
        if (layer.space == Layer::Space::Sheet)
            for (const QRgb paint : pixelsOf(layer.picture))
                if (qAlpha(paint) > 0 && palette.size() <= largestPalette && !palette.contains(paint | 0xff000000U))
                    palette.append(paint | 0xff000000U);
    return palette;
}

bool canWiden(const Recipe& recipe, const SetPlan& plan) {
    const Colours& own = plan.character.livery.palette.colours;
    const qsizetype count = withPaintedColours(own, recipe).size();
    return plan.bible.palette.colours.isEmpty() && !isFinishedArt(recipe) && count > own.size() &&
           count <= (plan.bible.style.colours > 0 ? plan.bible.style.colours : largestPalette);
}

Colours withColoursOf(const Colours& palette, const SheetItem& item, Renderer& renderer, const Job& job) {
    constexpr int mostAdded = 8;  // two ramps
    QList<QImage> pictures;
    for (const Patch& pick : renderer.unstyledPicks(item, job.part(0, 0.7)))
        if (!pick.picture.isNull()) pictures.append(pick.picture);
    return extendedPalette(palette, pictures, std::min(largestPalette, int(palette.size()) + mostAdded),
                           job.part(0.7, 1));
}

/// A lock brings back colours that have drifted, but not a coat that has become another.
SetPlan withColoursLocked(SetPlan plan, qsizetype index, Renderer& renderer, const Job& job) {
    plan.bible.style.colourLock = fullLock;
    plan = dressed(inStyle(std::move(plan)), renderer, job.part(0, 0.4));
    const Specimen locked = specimenOf(renderer.draw(plan.items[index], job.part(0.4, 0.8)));
    const QList<Stray> left =
        straysAmong(QList{locked} + modelsOf(plan, job.part(0.8, 0.9)), {}, job.part(0.9, 1)).first();
    if (std::ranges::count(left, Stray::Kind::UnlikeStill, &Stray::kind) == 0) return plan;
    throw Error(plan.items[index].entry.name,
                QObject::tr("Its colours are too far from the still's for a colour lock."),
                QObject::tr("Take another clip, or paint over the part in Frame-pick."));
}

}  // namespace

StyleRules rulesOf(const StyleBible& bible) {
    const StyleOptions& style = bible.style;
    return {style.isPixelArt, bible.palette.colours, style.outline, style.towardsLight(), hasChosenLight(bible)};
}

QList<Specimen> modelsOf(const SetPlan& plan, const Job& job) {
    const int height = heightOfCharacter(plan);
    QList<ModelPicture> pictures = referencesOf(plan, height);
    pictures.removeIf([](const ModelPicture& picture) {
        return picture.role == Specimen::Role::Environment || picture.role == Specimen::Role::Avoid;
    });
    if (!plan.stillPath.isEmpty())
        pictures.append({Specimen::Role::Still, plan.stillPath, {height, height}, plan.bible.style.isPixelArt});
    QList<Specimen> models;
    for (const ModelPicture& picture : std::as_const(pictures)) {
        try {
            models.append(seen(picture, job.part(0, 0)).specimen);
        } catch (const Error&) {
            continue;  // the board says what is wrong with it, and it does not ship
        }
    }
    return models;
}

std::optional<Fix> styleFixOn(const Fix& fix, const SheetItem& item, const SetPlan& plan) {
    const Recipe& recipe = item.entry.recipe;
    const StyleOptions& style = plan.bible.style;
    bool cures = true;
    switch (fix.kind) {
    case Fix::Kind::WidenPalette:
        if (style.isPixelArt && canWiden(recipe, plan)) return fix;
        [[fallthrough]];
    case Fix::Kind::SnapPaint:
        if (style.isPixelArt && withPaintSnapped(recipe, recipe.style.colours) != recipe)
            return Fix{Fix::Kind::SnapPaint};
        return {};
    case Fix::Kind::ExtendPalette:
        cures = plan.bible.palette.colours.size() < largestPalette;
        break;
    case Fix::Kind::LockColours:
        cures = !style.isPixelArt && style.colourLock < fullLock && !plan.still.isEmpty() && !isFinishedArt(recipe);
        break;
    case Fix::Kind::AddOutline:
        cures = style.isPixelArt && style.outline == "none" && !isFinishedArt(recipe);
        break;
    default:
        break;
    }
    return cures ? std::optional(fix) : std::nullopt;
}

SetPlan withStyleFix(SetPlan plan, const QString& id, Fix::Kind kind, Renderer& renderer, const Job& job) {
    const auto item = std::ranges::find(plan.items, id, [](const SheetItem& each) { return each.entry.id; });
    Recipe& recipe = item->entry.recipe;
    StyleOptions& style = plan.bible.style;
    Palette& palette = plan.character.livery.palette;
    switch (kind) {
    case Fix::Kind::SnapPaint:
        recipe = withPaintSnapped(recipe, recipe.style.colours);
        break;
    case Fix::Kind::WidenPalette: {
        // Locked, or a palette that is made anew would lose them.
        const Colours wider = withPaintedColours(palette.colours, recipe);
        palette = {wider, palette.locked + wider.mid(palette.colours.size())};
        break;
    }
    case Fix::Kind::ExtendPalette:
        plan.bible.palette.colours = withColoursOf(plan.bible.palette.colours, *item, renderer, job);
        break;
    case Fix::Kind::LockColours: {
        const qsizetype index = item - plan.items.begin();
        return withColoursLocked(std::move(plan), index, renderer, job);
    }
    case Fix::Kind::AddOutline:
        style.outline = "dark";
        break;
    case Fix::Kind::TurnLight:
        style.light = mirroredLight(style.light);
        break;
    default:
        break;
    }
    return inStyle(std::move(plan));
}

}  // namespace cw
