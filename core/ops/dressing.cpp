#include "core/ops/dressing.h"

#include "core/base/size_limits.h"
#include "core/ops/assemble.h"
#include "core/pixel/exact_colours.h"
#include "core/pixel/grid/grid.h"
#include "core/pixel/palette/making.h"
#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "core/recipe/art_kind.h"
#include "core/recipe/drawn_frames.h"
#include "core/recipe/study.h"
#include "core/sprite/statistics.h"
#include "core/sprite/style/colour_lock.h"
#include "core/sprite/style/pixel_height.h"
#include "core/sprite/style/pixel_sprite.h"

#include <QObject>

namespace cw {
namespace {

constexpr int leastNativeHeight = 8;  // px
constexpr int mostClipsAsked = 3;     // for a grid, since each must be read, and a character's clips are alike

QList<SheetItem> cutItemsOf(const SetPlan& plan) {
    QList<SheetItem> items = plan.items;
    items.removeIf([](const SheetItem& item) { return item.entry.recipe.picks.isEmpty(); });
    return items;
}

/// As a painted puppet's frames are. They have no grid of their own.
bool isDrawnFiner(const Recipe& recipe) {
    return isBaked(recipe) && recipe.track.first().span > recipe.height;
}

bool lacksHeight(const SetPlan& plan) {
    return plan.bible.style.isPixelArt && plan.character.livery.paintedHeight == 0;
}

bool usesOwnPalette(const SetPlan& plan) {
    return plan.bible.style.isPixelArt && plan.bible.palette.colours.isEmpty();
}

bool lacksPalette(const SetPlan& plan) {
    return usesOwnPalette(plan) && plan.character.livery.palette.colours.isEmpty();
}

bool lacksStill(const SetPlan& plan) {
    const Livery& livery = plan.character.livery;
    return !plan.bible.style.isPixelArt && plan.bible.style.colourLock > 0 &&
           (livery.stillFrom.isEmpty() || (!plan.still.isEmpty() && livery.stillFrom != plan.still));
}

SetPlan withNativeHeight(SetPlan plan, int height, Renderer& renderer, const Job& job) {
    plan = withChosenHeight(std::move(plan), height);
    return plan.character.set.fixedCell() ? heldInCell(std::move(plan), renderer, job) : plan;
}

int heightWithoutGrid(const SheetItem& item, Renderer& renderer, const Job& job) {
    const Recipe& recipe = item.entry.recipe;
    const int frame = recipe.picks.first().sourceFrame;
    const int shown = heightByOutline(renderer.cutouts(item, job)->at(frame, job), recipe.placementOf(frame).span);
    // Art is never enlarged unasked, since that adds no pixel that was drawn.
    const int filmed = std::max(leastNativeHeight, qRound(recipe.placementOf(frame).span));
    return std::min({shown > 0 ? shown : usualNativeHeight, recipe.height, filmed});
}

/// Without an approved picture, the first frame of its first clip, which is the picture that the clip was made from.
Livery withStill(const SetPlan& plan, Renderer& renderer, const Job& job) {
    const SheetItem source = plan.still.isEmpty()
                                 ? cutItemsOf(plan).first()
                                 : SheetItem{{.name = plan.character.name, .source = plan.still}, plan.stillPath, {}};
    const std::shared_ptr<const Cutouts> cutouts = renderer.cutouts(source, job.part(0, 0.8));
    const Study& study = cutouts->study();
    int frame = 0;
    while (frame + 1 < study.clip.frameCount() && !study.survey.scene(frame).hasFigure()) ++frame;
    Livery livery = plan.character.livery;
    livery.still = coloursOfStill(cutouts->at(frame, job.part(0.8, 0.9)).picture, job.part(0.9, 1));
    livery.stillFrom = source.entry.source.isEmpty() ? source.sourcePath : source.entry.source;
    return livery;
}

QList<QImage> picturesOf(const QList<Patch>& patches) {
    QList<QImage> pictures;
    for (const Patch& patch : patches)
        if (!patch.picture.isNull()) pictures.append(patch.picture);
    return pictures;
}

int mostColoursOf(const StyleOptions& options) {
    return options.colours > 0 ? options.colours : largestPalette;
}

}  // namespace

bool needsDressing(const SetPlan& plan) {
    return (lacksHeight(plan) || lacksPalette(plan) || lacksStill(plan)) && !cutItemsOf(plan).isEmpty();
}

Dressing dressingFor(const SetPlan& plan, Renderer& renderer, const Job& job) {
    if (!needsDressing(plan)) return {plan.character.livery};
    const SetPlan after = dressed(plan, renderer, job);
    return {after.character.livery, lacksHeight(plan) ? cutItemsOf(after).first().entry.recipe.height : 0};
}

Project withDressing(Project project, const QString& characterId, const Dressing& dressing) {
    if (dressing.height > 0) project = withCharacterHeight(std::move(project), characterId, dressing.height);
    return withLivery(std::move(project), characterId, dressing.livery);
}

SetPlan dressed(SetPlan plan, Renderer& renderer, const Job& job) {
    if (!needsDressing(plan)) return plan;
    const QList<SheetItem> items = cutItemsOf(plan);
    const auto finished =
        std::ranges::find(items, true, [](const SheetItem& item) { return item.entry.recipe.isDrawn; });
    const QList<SheetItem> asked = finished != items.end() ? QList{*finished} : items.mid(0, mostClipsAsked);
    for (const SheetItem& item : asked) plan = withHeightShownBy(std::move(plan), item, renderer, job.part(0, 0.4));
    if (lacksHeight(plan))
        plan = withNativeHeight(std::move(plan), heightWithoutGrid(items.first(), renderer, job.part(0.4, 0.4)),
                                renderer, job.part(0.4, 0.4));
    if (lacksPalette(plan)) {
        const Palette palette = paletteFor({plan}, plan.character.livery.palette, renderer, job.part(0.4, 1));
        // A character of which nothing is visible is not asked again.
        plan.character.livery =
            withOwnPalette(plan.character.livery, palette.colours.isEmpty() ? Palette{{qRgb(0, 0, 0)}} : palette);
    }
    if (lacksStill(plan)) plan.character.livery = withStill(plan, renderer, job);
    return inStyle(std::move(plan));
}

SetPlan withChosenHeight(SetPlan plan, int height) {
    if (lacksHeight(plan) && !plan.items.isEmpty())
        plan.character.livery.paintedHeight = plan.items.first().entry.recipe.height;
    return withSetHeight(std::move(plan), height);
}

SetPlan withHeightShownBy(SetPlan plan, const SheetItem& item, Renderer& renderer, const Job& job) {
    if (!lacksHeight(plan)) return plan;
    const Recipe& recipe = item.entry.recipe;
    const int given = plan.bible.options.height;
    if (isDrawnFiner(recipe))
        return withNativeHeight(std::move(plan), given > 0 ? given : std::min(usualNativeHeight, recipe.height),
                                renderer, job);
    if (recipe.isDrawn) {
        plan.character.livery.paintedHeight = recipe.height;
        return plan;
    }
    const int height = given > 0 ? given : nativeHeightsOf(item, renderer, job).value(0);
    return height > 0 ? withNativeHeight(std::move(plan), height, renderer, job.part(1, 1)) : plan;
}

SetPlan withNewcomersColours(SetPlan plan, Renderer& renderer, const Job& job) {
    if (!usesOwnPalette(plan) || lacksPalette(plan)) return plan;
    Palette palette = plan.character.livery.palette;
    const QList<Patch> frames = renderer.unstyledPicks(plan.items.last(), job.part(0, 0.8));
    for (const QRgb colour : spritePalette(frames, plan.bible.style, palette.colours, job.part(0.8, 1)))
        if (!palette.colours.contains(colour) && palette.colours.size() < mostColoursOf(plan.bible.style))
            palette.colours.append(colour);
    plan.character.livery = withOwnPalette(plan.character.livery, palette);
    return inStyle(std::move(plan));
}

QList<int> nativeHeightsOf(const SheetItem& item, Renderer& renderer, const Job& job) {
    constexpr int enoughFrames = 4;
    const Recipe& recipe = item.entry.recipe;
    if (recipe.picks.isEmpty() || isDrawnFiner(recipe)) return {};
    if (recipe.isDrawn) return {qRound(recipe.track.first().span)};
    const std::shared_ptr<const Cutouts> cutouts = renderer.cutouts(item, job.part(0, 0.6));
    std::vector<int> frames = sampleOf({0, int(recipe.picks.size())}, enoughFrames);
    std::vector<double> spans;
    for (int& frame : frames) {
        frame = recipe.picks[frame].sourceFrame;
        spans.push_back(recipe.placementOf(frame).span);
    }
    std::ranges::sort(frames);
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    job.beginStage("grid", QObject::tr("Finding the grid"));
    std::vector<Patch> patches(frames.size());
    cutouts->forEach(frames, job.part(0.6, 0.8), [&](int place, const Patch& cutout) { patches[place] = cutout; });
    const QList<QImage> pictures = picturesOf({patches.begin(), patches.end()});
    if (pictures.isEmpty()) return {};

    QList<int> heights;
    const int exactCell = exactCellOf({pictures.first(), {}});
    for (const double pitch : exactCell > 0 ? QList{double(exactCell)} : findPitches(pictures, job.part(0.8, 1))) {
        const int height = qRound(median(spans) / pitch / recipe.fit.size);
        if (height >= leastNativeHeight && height <= limits::clipSide && !heights.contains(height))
            heights.append(height);
    }
    return heights;
}

Palette paletteFor(const QList<SetPlan>& plans, const Palette& older, Renderer& renderer, const Job& job) {
    const StyleOptions& options = plans.first().bible.style;
    QList<SheetItem> items;
    for (const SetPlan& plan : plans) items += cutItemsOf(plan);
    QList<Patch> filmed, finished;
    const double each = 0.8 / double(items.size());
    for (int index = 0; index < items.size(); ++index) {
        SheetItem item = items[index];
        item.entry.recipe.style.options.isPixelArt = true;
        (isFinishedArt(item.entry.recipe) && keepsItsPixels(item.entry.recipe) ? finished : filmed) +=
            renderer.unstyledPicks(item, job.part(each * index, each * (index + 1)));
    }
    job.beginStage("palette", QObject::tr("Making the palette"));
    // Finished art has chosen its colours, and the rest of the move set should share them.
    const Colours drawn = exactColoursOf(picturesOf(finished), mostColoursOf(options));
    if (drawn.isEmpty())
        return {spritePalette(finished + filmed, options, older.locked, job.part(0.8, 1)), older.locked};
    Colours colours = keptColours(older.locked, options.reservesBlackAndWhite);
    for (const QRgb colour : drawn)
        if (!colours.contains(colour) && colours.size() < mostColoursOf(options)) colours.append(colour);
    if (const QList<QImage> pictures = picturesOf(filmed); !pictures.isEmpty())
        colours = extendedPalette(colours, pictures, mostColoursOf(options), job.part(0.8, 1));
    return {inRamps(colours), older.locked};
}

}  // namespace cw
