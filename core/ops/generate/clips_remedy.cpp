#include "core/ops/generate/clips_remedy.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/generate/prompts/motion_memory.h"
#include "core/ops/generate/campaign_moves.h"

namespace cw {
namespace {

/// An edited prompt no longer follows the brief's choices, so it has to be told.
void tellEditedPrompt(Brief& brief, const QString& sentence) {
    EditedWords words = editedWords(brief);
    if (!words.prompt || words.prompt->contains(sentence)) return;
    words.prompt = words.prompt->trimmed() + ' ' + sentence;
    brief = withEditedWords(brief, words);
}

double secondsOf(const ClipPlan& plan) {
    double seconds = 0;
    for (const Model& model : plan.models) seconds += secondsOf(model, clipWish(plan, model)).value_or(0);
    return seconds;
}

Remedied shortened(const ClipPlan& plan) {
    ClipPlan shorter = plan;
    shorter.design.brief.seconds = std::min(plan.design.brief.seconds, Brief().seconds);
    for (const Model& model : plan.models)
        if (const Control* duration = model.control(Role::Duration); duration && plan.settings.contains(model.ref()))
            shorter.settings[model.ref()].remove(duration->key);
    if (secondsOf(shorter) < secondsOf(plan))
        return {shorter.design, shorter.settings, QObject::tr("The next clips will be shorter.")};

    // Under two seconds a stride may not fit. A quicker action is over before the figure has drifted.
    Design design = plan.design;
    design.brief.tempo = design.brief.tempo == "slow" ? "natural" : "brisk";
    tellEditedPrompt(design.brief, "Quick tempo.");
    return {design, plan.settings,
            design == plan.design ? QObject::tr("The clip is as short and quick as it can be. Try another model.")
                                  : QObject::tr("The clip is as short as it can be, so the action will be quicker.")};
}

Remedied calmed(const ClipPlan& plan) {
    Design design = plan.design;
    design.brief.amount = design.brief.amount == "bold" ? "moderate" : "subtle";
    tellEditedPrompt(design.brief, "Small, restrained movements.");
    return {design, plan.settings,
            design == plan.design ? QObject::tr("The motion is as low as it can be. Try another model.")
                                  : QObject::tr("The next clips will ask for less motion.")};
}

Remedied split(const ClipPlan& plan) {
    Design design = plan.design;
    Brief& brief = design.brief;
    const ActionPreset whole = presetFor(brief.action);
    if (whole.parts.isEmpty()) {
        const QString single = "One simple movement and nothing else.";
        if (!brief.details.contains(single)) brief.details = (asSentence(brief.details) + ' ' + single).trimmed();
        tellEditedPrompt(brief, single);
        return {design, plan.settings,
                design == plan.design
                    ? QObject::tr("To split it further, type its parts as the action, as in \"kneel then rise\".")
                    : QObject::tr("The next clips will ask for one simple movement.")};
    }
    QStringList actions, labels;
    for (const QString& action : setActionsOf(design))
        actions += action == whole.word ? whole.parts : QStringList(action);
    brief.actions = actionList(actions + whole.parts);
    brief = briefFor(brief, whole.parts.first(), facingOf(brief));
    for (const QString& part : whole.parts) labels.append(presetFor(part).label);
    return {design, plan.settings, QObject::tr("%1 is split into: %2.").arg(whole.label, labels.join("; "))};
}

}  // namespace

Remedied withRemedy(const ClipPlan& plan, Remedy remedy) {
    switch (remedy) {
    case Remedy::Shorten:
        return shortened(plan);
    case Remedy::LowerMotion:
        return calmed(plan);
    case Remedy::SplitAction:
        return split(plan);
    case Remedy::FixStill:
        break;
    }
    return {.design = plan.design, .settings = plan.settings, .needsStill = true};
}

}  // namespace cw
