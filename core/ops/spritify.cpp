#include "core/ops/spritify.h"

#include "core/base/names.h"
#include "core/ops/assemble.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/ops/sheet_steps.h"
#include "core/ops/tagged_file.h"
#include "core/recipe/edits.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/propose.h"
#include "core/recipe/study.h"

namespace cw {
namespace {

Action chooseAction(const Study& study, const LoopRequest& request) {
    const QList<Action>& actions = study.candidates.actions;
    if (!request.playback) return actions.first();
    if (request.range && request.range->end > study.clip.frameCount())
        throw Error(study.clip.path(),
                    QObject::tr("It has %1 frames, fewer than the loop asks for.").arg(study.clip.frameCount()),
                    QObject::tr("Give FIRST:END with END at most %1.").arg(study.clip.frameCount()));
    if (request.range) return {*request.range, *request.playback};
    // Of a clip with several shots, the one that would have been chosen anyway.
    const FrameRange best = actions.first().range;
    for (const Action& action : actions)
        if (action.playback == request.playback && action.range.first < best.end && best.first < action.range.end)
            return action;
    return {best, *request.playback};
}

/// One for each tag, as the file plays it but for what the options ask.
QList<Cut> cutDrawing(const SheetItem& file, const Cutouts& cutouts, const SetPlan& before,
                      const SpritifyOptions& options, const Job& job) {
    const Study& study = cutouts.study();
    const LoopRequest loop = parseLoopOption(options.loop);
    QList<Tagged> tags = taggedIn(cutouts, file.entry.name, job, siblingIn(before, study.clip.size()));
    if (loop.range) {
        const Action action = chooseAction(study, loop);
        tags = {{{},
                 {},
                 {.name = file.entry.name,
                  .recipe = withAction(cutouts, tags.first().entry.recipe, action, job.part(1, 1))}}};
    }
    QList<Cut> cuts;
    for (const Tagged& tagged : std::as_const(tags)) {
        Cut& cut = cuts.emplace_back(Cut{{tagged.entry, file.sourcePath, file.matte}});
        Recipe& recipe = cut.item.entry.recipe;
        if (loop.playback) recipe = withPlayback(recipe, *loop.playback);
        if (options.frames > 0 || options.fps > 0) recipe = repicked(study, recipe, {options.frames, options.fps});
        if (options.height > 0)
            recipe = withHeight(recipe, options.height);
        else
            cut.canvas = canvasOf({tagged}, study.clip.size());
    }
    if (!loop.range) cuts.first().notes = notesOn(*study.clip.drawing());
    if (const StyleOptions& style = options.style;
        style != StyleOptions{.isPixelArt = style.isPixelArt} && options.height == 0)
        cuts.first().notes.append(
            QObject::tr("It is finished art, and keeps its pixels. Only --palette changes them."));
    return cuts;
}

/// Finished art keeps its canvas, unless a clip joins it.
SetOptions setOptionsFor(const QList<Cut>& cuts, const SetOptions& given) {
    QRect canvas;
    qsizetype frames = 0;
    for (const Cut& cut : cuts) {
        if (cut.canvas.isNull()) return given;
        canvas |= cut.canvas;
        frames += cut.item.entry.recipe.picks.size();
    }
    return withCanvasAsCell(given, canvas, frames);
}

QList<Cut> cutClip(const QString& input, const SetPlan& before, const SpritifyOptions& options, Renderer& renderer,
                   const Job& job) {
    constexpr double studyShare = 0.8;  // of the time
    SheetItem item{{.name = stemOf(input)}, input, {options.cutout}};
    const std::shared_ptr<const Cutouts> cutouts = renderer.cutouts(item, job.part(0, studyShare));
    if (cutouts->study().clip.drawing()) return cutDrawing(item, *cutouts, before, options, job.part(studyShare, 1));
    item.entry.recipe = recipeFor(*cutouts, options, job.part(studyShare, 1));
    return {{item, cutouts->study().candidates.actions, notesOn(cutouts->study(), item.entry.recipe)}};
}

/// Does all that needs the clip that is in hand, so that it is read only once.
SetPlan withCut(SetPlan plan, const Cut& cut, bool hasFollowers, Fitting& fitting, const SpritifyOptions& options,
                Renderer& renderer, const Job& job) {
    plan.items.append(cut.item);
    plan = fitted(inStyle(std::move(plan)), fitting, renderer, job.part(0, 0.5));
    if (hasFollowers) measureAhead(plan.items.last(), renderer, job.part(0.5, 0.6));
    if (options.height > 0) {
        plan = withChosenHeight(std::move(plan), options.height);
    } else {
        plan = withHeightShownBy(plan, plan.items.last(), renderer, job.part(0.6, 0.7));
        if (options.set.fixedCell()) plan = heldInCell(std::move(plan), renderer, job.part(0.7, 0.7));
    }
    // A colour lock takes its colours from the first clip, but a palette waits for the last.
    const bool isPixelArt = plan.bible.style.isPixelArt;
    if (!isPixelArt) plan = dressed(std::move(plan), renderer, job.part(0.7, 0.7));
    const SheetItem& added = plan.items.last();
    std::ignore = renderer.unstyledPicks(added, job.part(0.7, 0.9));
    if (options.exporting.scales != "1x" && !isPixelArt)
        std::ignore = renderer.draw(added, job.part(0.9, 1), 2 * added.entry.recipe.height);
    return plan;
}

}  // namespace

const Fields<SpritifyOptions>& SpritifyOptions::fields() {
    static const Fields<SpritifyOptions> fields{
        {&SpritifyOptions::name,
         {"name", "N", QT_TRANSLATE_NOOP("Options", "The files' name; by default the first input's")}},
        {&SpritifyOptions::frames,
         {"frames", "N",
          QT_TRANSLATE_NOOP("Options", "Frames in each animation, which keeps its length; by default 6 to 12"), 1,
          512}},
        {&SpritifyOptions::fps,
         {"fps", "N",
          QT_TRANSLATE_NOOP("Options", "Give frames equal durations at this rate; with --frames, this sets the speed"),
          1, 120}},
        {&SpritifyOptions::height,
         {"height", "PX",
          QT_TRANSLATE_NOOP("Options", "The character's height in the sheet; by default 128, what pixel art's own grid "
                                       "shows, or what fits --cell"),
          8, 4096}},
        {&SpritifyOptions::loop,
         {"loop", "MODE",
          QT_TRANSLATE_NOOP("Options", "auto (the default), once, pingpong, close, or source frames as FIRST:END, "
                                       "alone to loop them or after one of those words and a colon")}},
        {&SpritifyOptions::palette,
         {"palette", "FILE", QT_TRANSLATE_NOOP("Options", "Make pixel art in this palette, or in a built-in one")}},
        {&SpritifyOptions::overwrites,
         {"overwrite", "",
          QT_TRANSLATE_NOOP("Options", "Replace files even if they were changed since, or come from elsewhere")}},
    };
    return fields;
}

Recipe recipeFor(const Cutouts& cutouts, const SpritifyOptions& options, const Job& job) {
    const Action action = chooseAction(cutouts.study(), parseLoopOption(options.loop));
    return proposeRecipe(cutouts, action, {options.frames, options.fps}, options.heightOrDefault(), job);
}

SpritifyResult makeSheet(const QStringList& inputs, Cutter cut, const QString& folder, const SpritifyOptions& options,
                         const Job& job) {
    constexpr double findingShare = 0.9, cuttingShare = 0.95;  // of the time for one input, and for the whole job
    SetPlan plan = emptyPlanFor(inputs.first(), folder, options);
    Renderer renderer;
    QList<Cut> cuts;
    Fitting fitting;
    const double each = cuttingShare / double(inputs.size());
    for (int index = 0; index < inputs.size(); ++index) {
        const Job share = job.part(each * index, each * (index + 1));
        for (Cut& found : cut(inputs[index], plan, options, renderer, share.part(0, findingShare))) {
            found.item.entry.id = QString::number(cuts.size());
            cuts.append(found);
            plan = withCut(std::move(plan), found, index + 1 < inputs.size(), fitting, options, renderer,
                           share.part(findingShare, 1));
            cuts.last().notes += fitting.notes.value(found.item.entry.id);
        }
    }
    plan.character.set = setOptionsFor(cuts, options.set);
    plan = dressed(std::move(plan), renderer, job.part(cuttingShare, cuttingShare));
    const Packed packed = packPlan(plan, folder, options, renderer, job.part(cuttingShare, 1));
    SpritifyResult result = deliverPlan(plan, packed, inputs, folder, options, job.part(1, 1));
    result.cuts = cuts;
    return result;
}

SpritifyResult spritify(const QStringList& inputs, const QString& folder, const SpritifyOptions& options,
                        const Job& job) {
    return makeSheet(inputs, cutClip, folder, options, job);
}

}  // namespace cw
