#include "core/ops/generate/clips.h"

#include "core/generate/choosing.h"
#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/project/project.h"

#include <QColor>

namespace cw {
namespace {

bool isRequired(const Model& model, Role role) {
    return model.control(role) && model.control(role)->isRequired;
}

double usualShape(const Design& design) {
    constexpr double usualWidth = 0.7;  // of an upright figure, in its heights
    const QRectF figure(0, 0, moverOf(design.guise.options.framing) == Mover::Figure ? usualWidth : 1, 1);
    const QRectF stage = figure.marginsAdded(roomFor(design.brief.action, facingOf(design.brief)));
    return stage.width() / stage.height();
}

/// Video coding halves the colour's resolution and smears small blocks, so pixel art is asked for large.
void enlargeForPixels(const Model& model, Wish& wish) {
    constexpr int leastSide = 720;  // px: 4 or more for each pixel of a 128 px figure
    const Control* resolution = model.control(Role::Resolution);
    if (!resolution || wish.settings.contains(resolution->key)) return;
    const auto sideOf = [&](const Wish& tried) {
        const QSize canvas = canvasOf(model, tried);
        return std::min(canvas.width(), canvas.height());
    };
    if (sideOf(wish) >= leastSide) return;
    std::optional<Wish> smallest;
    for (const QJsonValue choice : resolution->choices) {
        Wish tried = wish;
        tried.settings.insert(resolution->key, choice);
        if (sideOf(tried) >= leastSide && (!smallest || sideOf(tried) < sideOf(*smallest))) smallest = tried;
    }
    wish = smallest.value_or(wish);
}

std::optional<Error> lackOf(const Design& design) {
    const Brief& brief = design.brief;
    const QString subject = presetFor(brief.action).label;
    const QString prompt = wordsFor(brief, design.guise.options, {}).prompt;
    if (subject.isEmpty())
        return Error(QObject::tr("Action"), QObject::tr("No action is named."), QObject::tr("Choose or type one."));
    if (prompt.trimmed().isEmpty())
        return Error(subject, QObject::tr("The prompt is empty."), QObject::tr("Write one, or reset it."));
    if (brief.road == "text") {
        if (!design.guise.options.description.trimmed().isEmpty() ||
            prompt != composedWords(brief, design.guise.options, {}).prompt)
            return {};
        return Error(subject, QObject::tr("The character has no description."),
                     QObject::tr("Write one in the Character step."));
    }
    if (design.guise.picture.isEmpty() && design.guise.views.isEmpty())
        return Error(subject, QObject::tr("The character has no picture."),
                     QObject::tr("Approve one in the Character step."));
    if (stillFacing(design.guise, facingOf(brief)).asset.isEmpty())
        return Error(subject, QObject::tr("There is no still that faces %1.").arg(labelOf(facingOf(brief)).toLower()),
                     QObject::tr("Approve one in the Character step's turnaround."));
    if (brief.road == "end" && design.endFrame.isEmpty())
        return Error(subject, QObject::tr("There is no end frame."), QObject::tr("Choose a picture."));
    if (brief.road == "drive" && design.drivingClip.isEmpty())
        return Error(subject, QObject::tr("There is no driving clip."), QObject::tr("Choose a clip."));
    return {};
}

Wish briefWish(const Design& design, const Model& model, const QJsonObject& settings, const StillFacts& facts) {
    const Brief& brief = design.brief;
    const MotionWords words = wordsFor(brief, design.guise.options, keyNameFor(design, facts));
    Wish wish{.prompt = promptFor(model, words),
              .negative = words.negative,
              .seed = design.guise.seed,
              .loops = isLoop(brief),
              .locksCamera = brief.camera == "locked",
              .seconds = brief.seconds,
              .shape = facts.shape > 0 ? facts.shape : usualShape(design),
              .settings = settings,
              .clipSeconds = facts.clipSeconds};
    if (brief.road != "text") {
        wish.image = stillFacing(design.guise, facingOf(brief)).asset;
        wish.references = design.guise.references;
    }
    if (brief.road == "end") wish.endImage = design.endFrame;
    if (brief.road == "drive") wish.clip = design.drivingClip;
    if (design.guise.options.isPixelArt) enlargeForPixels(model, wish);
    return wish;
}

Wish ownWish(const ClipPlan& plan, const Model& model, const StillFacts& facts) {
    return briefWish(underBible(plan.design, plan.bible), model, plan.settings.value(model.ref()), facts);
}

Latitude latitudeOf(const Design& design) {
    return design.brief.road == "text" ? latitudeOfNew(design.guise.options.framing) : Latitude::Kept;
}

}  // namespace

bool suitsRoad(const Model& model, const QString& road) {
    if (model.medium != Medium::Video || (model.use != Use::Make && model.use != Use::Drive)) return false;
    if (road == "drive") return model.control(Role::Clip) && takesPicture(model);
    if (model.use != Use::Make || isRequired(model, Role::Clip)) return false;
    if (road == "text") return !needsPicture(model) && model.control(Role::Prompt);
    return takesPicture(model) && (road != "end" || model.control(Role::EndImage));
}

QString keyNameFor(const Design& design, const StillFacts& facts) {
    if (!facts.keyName.isEmpty()) return facts.keyName;
    const QString& chosen = design.still.key;
    if (chosen.startsWith('#')) return keyNameOf(QColor(chosen).rgb());
    if (chosen != "auto") return chosen;
    return moverOf(design.guise.options.framing) == Mover::Effect ? blackKey().name : keyColours().first().name;
}

QString promptFor(const Model& model, const MotionWords& words) {
    const QString folded = foldedPrompt(words);
    const Control* prompt = model.control(Role::Prompt);
    const bool fits = !prompt || !prompt->most || double(folded.size()) <= *prompt->most;
    return model.control(Role::Negative) || !fits ? words.prompt : folded;
}

StillPlan stillPlanFor(const Design& design, const Model& model, const QJsonObject& settings, Direction facing,
                       const StillFigure& figure) {
    Design turned = design;
    turned.brief.facing = wordOf(facing);
    if (turned.brief.road == "text") turned.brief.road = "still";
    const Mover mover = moverOf(design.guise.options.framing);
    const QMarginsF room = roomFor(design.brief.action, mover == Mover::Figure ? facing : Direction::East);
    return {.canvas = canvasOf(model, briefWish(turned, model, settings, {shapeFor(figure, room)})),
            .room = room,
            .isMirrored = stillFacing(design.guise, facing).isMirrored,
            .isPixelArt = design.guise.options.isPixelArt,
            .isEffect = mover == Mover::Effect,
            .options = design.still};
}

ClipPlan clipPlanOf(const Project& project, const QString& character, const QList<Model>& models) {
    ClipPlan plan{character, project.generating.designs.value(character), models, project.generating.settings,
                  project.bible};
    for (const Model& model : models)
        if (plan.settings.contains(model.ref())) plan.settings[model.ref()] = settingsOf(model, project.generating);
    return plan;
}

Wish clipWish(const ClipPlan& plan, const Model& model, const StillFacts& facts) {
    return underBible(ownWish(plan, model, facts), model, plan.bible, latitudeOf(plan.design));
}

BibleShare bibleShareOf(const ClipPlan& plan, const Model& model, const StillFacts& facts) {
    return bibleShareOf(ownWish(plan, model, facts), model, plan.bible, latitudeOf(plan.design));
}

QString portablePrompt(const ClipPlan& plan, const QString& keyName) {
    const Design design = underBible(plan.design, plan.bible);
    const MotionWords words = wordsFor(design.brief, design.guise.options, keyName);
    return foldedPrompt({followed(words.prompt, bibleSentences(plan.bible, latitudeOf(design), words.prompt)),
                         bibleNegative(plan.bible, words.negative)});
}

QList<Cost> costsOf(const ClipPlan& plan, const StillFacts& facts) {
    QList<Cost> prices, costs;
    for (const Model& model : plan.models) prices.append(costOf(model, clipWish(plan, model, facts)));
    for (int turn = 0; turn < plan.design.brief.count && !prices.isEmpty(); ++turn)
        costs.append(prices[turn % prices.size()]);
    return costs;
}

std::optional<Error> obstacleTo(const ClipPlan& plan) {
    if (const std::optional<Error> lack = lackOf(underBible(plan.design, plan.bible))) return lack;
    if (plan.models.isEmpty())
        return Error(QObject::tr("Model"), QObject::tr("No model is chosen."), QObject::tr("Choose a video model."));
    for (const Model& model : plan.models) {
        if (!suitsRoad(model, plan.design.brief.road))
            return Error(model.label, QObject::tr("%1 cannot make a clip in that way.").arg(model.label),
                         QObject::tr("Choose another model, or another road."));
        try {
            std::ignore = requestFor(model, clipWish(plan, model));
        } catch (const Error& error) {
            return error;
        }
    }
    return {};
}

}  // namespace cw
