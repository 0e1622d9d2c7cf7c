#include "core/recipe/evaluate.h"

#include "core/base/parallel.h"
#include "core/base/size_limits.h"
#include "core/pixel/exact_colours.h"
#include "core/recipe/study.h"
#include "core/sprite/pack/pack.h"
#include "core/sprite/seam.h"
#include "core/sprite/set/move_set.h"

namespace cw {
namespace {

constexpr double mostPixels = double(limits::pictureSide) * limits::pictureSide;

/// Each pick's picture about the pivot.
QList<Patch> patchesOf(const Recipe& recipe, const DrawnFrames& frames) {
    QList<Patch> patches;
    for (const Pick& pick : recipe.picks) {
        const Patch& patch = frames.at(pick.sourceFrame).patch;
        patches.append(recipe.isMirrored ? mirrored(patch) : patch);
        patches.last().place += pick.nudge + recipe.fit.shift.toPoint();
    }
    return patches;
}

/// Empty if they are more than a palette holds, as those of finished art may be.
Colours coloursIn(const DrawnFrames& frames) {
    QList<QImage> pictures;
    for (const auto& [number, frame] : frames) pictures.append(frame.patch.picture);
    return exactColoursOf(pictures);
}

}  // namespace

DrawnFrames finishFrames(const Recipe& recipe, const DrawnFrames& frames, const Job& job, double zoom) {
    const bool isStyled = recipe.style != Style();
    if (isStyled) job.beginStage("style", QObject::tr("Styling"));
    const Stylist stylist(recipe, frames, job.part(0, 0.5), zoom);
    DrawnFrames finished;
    for (const Pick& pick : recipe.picks) finished.insert(*frames.find(pick.sourceFrame));
    if (!isStyled && recipe.touchUp.layers.isEmpty()) return finished;
    std::vector<DrawnFrames::value_type*> entries;
    for (DrawnFrames::value_type& entry : finished) entries.push_back(&entry);
    parallelFor(int(entries.size()), job.part(0.5, 1), [&](int index) {
        auto& [number, frame] = *entries[index];
        frame.patch = trimmed(drawLayers(recipe, Layer::Space::Sheet, number, stylist.styled(number, frame.patch)));
    });
    return finished;
}

Animation arrange(const Recipe& recipe, const DrawnFrames& finished, const QString& subject) {
    const QList<Patch> drawn = patchesOf(recipe, finished);
    QRect used;
    for (const Patch& patch : drawn) used |= patch.box();
    const QRect canvas = cellFor(used, {});
    const double area = double(canvas.width()) * canvas.height() * double(drawn.size());
    if (std::max(canvas.width(), canvas.height()) > limits::pictureSide || area > mostPixels)
        throw sheetTooLarge(subject);

    Animation animation{{}, {}, -canvas.topLeft(), recipe.action.playback != Playback::Once, recipe.action.range, {}};
    for (int index = 0; index < drawn.size(); ++index) {
        const Pick& pick = recipe.picks[index];
        animation.cells.append({onCanvas(drawn[index], canvas), recipe.played(pick.duration), pick.sourceFrame,
                                pick.marks, index, finished.at(pick.sourceFrame).isCutOff});
    }
    if (recipe.stride && recipe.action.playback == Playback::Loop)
        animation.strideSpeed = *recipe.stride * recipe.fittedHeight() / toSeconds(animation.length());
    if (recipe.style.options.isPixelArt) {
        animation.palette = recipe.style.colours.isEmpty() ? coloursIn(finished) : recipe.style.colours;
        animation.isPixelArt = !animation.palette.isEmpty();
    }
    if (recipe.action.playback == Playback::ClosedSeam) closeSeam(animation);
    return animation;
}

Animation evaluate(const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
    DrawnFrames frames;
    drawFrames(cutouts, recipe, frames, job);
    return arrange(recipe, finishFrames(recipe, frames, job.part(1, 1)), cutouts.study().clip.path());
}

Animation Evaluator::evaluate(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe, const Job& job) {
    turnTo(cutouts, recipe);
    drawFrames(*cutouts, recipe, m_drawn, job);
    return arrange(recipe, finishFrames(recipe, m_drawn, job.part(1, 1)), cutouts->study().clip.path());
}

Unpainted Evaluator::unpainted(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe, Layer::Space space,
                               int frame, const Job& job) {
    turnTo(cutouts, recipe);
    return Draughtsman(*cutouts, recipe, space, job, &m_drawn).unpainted(frame, cutouts->at(frame, job), job);
}

void Evaluator::turnTo(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe) {
    if (m_cutouts.lock() != cutouts || drawingPart(m_recipe) != drawingPart(recipe)) m_drawn.clear();
    m_cutouts = cutouts;
    m_recipe = recipe;
}

QStringList notesOn(const Study& study, const Recipe& recipe) {
    QStringList notes;
    const auto cutOff =
        std::ranges::count_if(recipe.picks, [&](const Pick& pick) { return study.survey.isCutOff(pick.sourceFrame); });
    if (cutOff > 0)
        notes.append(QObject::tr("The character touches the edge of the clip in %1 of %2 frames. Whatever is cut off "
                                 "there cannot be restored.")
                         .arg(cutOff)
                         .arg(recipe.picks.size()));
    if (study.candidates.stretches.size() > 1)
        notes.append(QObject::tr("Cuts or turns split the clip into %1 parts. Each is offered as its own choice.")
                         .arg(study.candidates.stretches.size()));
    if (recipe.picking != PickOptions() &&
        recipe.picks.size() > recipe.action.range.length() * (recipe.action.playback == Playback::PingPong ? 2 : 1))
        notes.append(
            QObject::tr("The action has only %1 frames, so some are shown twice.").arg(recipe.action.range.length()));
    return notes;
}

}  // namespace cw
