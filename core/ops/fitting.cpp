#include "core/ops/fitting.h"

#include "core/ops/assemble.h"
#include "core/recipe/edits.h"

#include <QObject>

namespace cw {
namespace {

bool isCut(const SheetItem& item) {
    return !item.entry.recipe.picks.isEmpty();
}

bool isFitted(const SheetItem& item) {
    return isCut(item) && item.entry.recipe.fit.isSet;
}

/// Without its fit, so that the same drawing serves however that changes.
Animation measured(SheetItem item, Renderer& renderer, const Job& job) {
    item.entry.recipe = withFit(item.entry.recipe, 1, {});
    Animation animation = renderer.draw(unstyled(item), job, measuringHeight);
    animation.facing = statedFacing(item.entry);
    return animation;
}

/// The fitted animations, with those first that are most likely to show the newcomer's body from the same side.
QList<SheetItem> modelsFor(const SheetItem& newcomer, const SetPlan& plan) {
    QList<SheetItem> models = plan.items;
    models.removeIf([&](const SheetItem& item) { return !isFitted(item) || item.entry.id == newcomer.entry.id; });
    const auto sideOf = [](const SheetItem& item) {
        const QPoint step = stepOf(statedFacing(item.entry).value_or(Direction::East));
        return QPoint(std::abs(step.x()), step.y());
    };
    std::ranges::stable_sort(models, {}, [&](const SheetItem& model) {
        return std::pair((sideOf(model) - sideOf(newcomer)).manhattanLength(),
                         actionOf(model.entry) != actionOf(newcomer.entry));
    });
    return models;
}

std::vector<SetMatch> matchesOf(const SheetItem& item, const SetPlan& plan, const Company& company, Renderer& renderer,
                                const Job& job) {
    const Animation newcomer = measured(item, renderer, job.part(0, 0.4));
    std::vector<SetMatch> matches;
    for (const SheetItem& model : modelsFor(item, plan)) {
        if (!company.wantsMore(matches)) break;
        const Job share = matches.empty() ? job.part(0.4, 1) : job.part(1, 1);
        const Animation known = measured(model, renderer, share.part(0, 0.6));
        job.beginStage("fit", QObject::tr("Matching sizes"));
        const Recipe& recipe = model.entry.recipe;
        const BodyMatch match = matchBody(known, newcomer, share.part(0.6, 1));
        if (match.knownHeight > 0)
            matches.push_back({model.entry.id, recipe.fit.size, recipe.fit.shift * measuringHeight / recipe.height,
                               actionOf(model.entry) == actionOf(item.entry), match});
    }
    return matches;
}

SetPlan matched(SetPlan plan, qsizetype index, Fitting& fitting, Renderer& renderer, const Job& job) {
    const AnimationEntry entry = plan.items.at(index).entry;
    const std::vector<SetMatch> matches = matchesOf(plan.items.at(index), plan, fitting.company, renderer, job);
    if (matches.empty()) {
        plan.items[index].entry.recipe = withFit(entry.recipe, 1, {});
        return plan;
    }
    const Company::Place place = fitting.company.admit(entry.id, matches);
    const int height = std::ranges::find(std::as_const(plan.items), matches.front().id, [](const SheetItem& item) {
                           return item.entry.id;
                       })->entry.recipe.height;
    plan.items[index].entry.recipe =
        withFit(withHeight(entry.recipe, height), place.size, place.shift * height / measuringHeight);
    for (SheetItem& item : plan.items)
        if (Recipe& recipe = item.entry.recipe; place.resized.contains(item.entry.id))
            recipe = withFit(recipe, place.gain * recipe.fit.size, place.gain * recipe.fit.shift);
    QStringList& notes = fitting.notes[entry.id];
    if (!place.isSure)
        notes.append(QObject::tr("Its body was not recognised in another animation, so it was sized by its height. "
                                 "Compare it with the others."));
    if (place.resized.size() > 1)
        notes.append(QObject::tr("It shows the body's true height, so the animations before it are now drawn at %1% "
                                 "of their size.")
                         .arg(qRound(100 * place.gain)));
    return plan;
}

/// Paint, and art that is finished, must keep their pixels.
bool mayBeResized(const Recipe& recipe) {
    return !recipe.isDrawn && recipe.touchUp.layers.isEmpty();
}

/// A guess at a facing is not enough to change an animation's timing.
bool isNewDirection(const SheetItem& item, const SetPlan& plan) {
    const SheetItem* lead = leadOf(item, plan);
    return lead && isFitted(*lead) && statedFacing(item.entry) && statedFacing(lead->entry) &&
           statedFacing(item.entry) != statedFacing(lead->entry);
}

}  // namespace

bool needsFitting(const SetPlan& plan) {
    const auto cut = std::ranges::count_if(plan.items, isCut);
    return cut > 1 && std::ranges::count_if(plan.items, isFitted) < cut;
}

void measureAhead(const SheetItem& item, Renderer& renderer, const Job& job) {
    std::ignore = measured(item, renderer, job);
}

SetPlan fitted(SetPlan plan, Renderer& renderer, const Job& job) {
    Fitting fitting;
    return fitted(std::move(plan), fitting, renderer, job);
}

SetPlan fitted(SetPlan plan, Fitting& fitting, Renderer& renderer, const Job& job) {
    if (!needsFitting(plan)) return plan;
    if (std::ranges::none_of(plan.items, isFitted)) {
        AnimationEntry& first = std::ranges::find_if(plan.items, isCut)->entry;
        first.recipe.fit.isSet = true;
        if (mayBeResized(first.recipe)) fitting.company.found(first.id);
    }
    const double each = 1 / double(plan.items.size());
    for (int index = 0; index < plan.items.size(); ++index) {
        const SheetItem item = plan.items.at(index);
        if (!isCut(item) || isFitted(item)) continue;
        const Job share = job.part(each * index, each * (index + 1));
        plan = matched(std::move(plan), index, fitting, renderer, share);
        if (isNewDirection(item, plan)) plan = putInStep(std::move(plan), item.entry.id, renderer, share);
        // While its clip is in hand.
        measureAhead(plan.items.at(index), renderer, share);
        std::ignore = renderer.draw(plan.items.at(index), share);
    }
    return plan;
}

SetPlan refitted(SetPlan plan, const QString& id, Renderer& renderer, const Job& job) {
    plan = fitted(std::move(plan), renderer, job.part(0, 0.1));
    Fitting fitting;
    for (qsizetype index = 0; index < plan.items.size(); ++index)
        if (plan.items.at(index).entry.id == id && isCut(plan.items.at(index)))
            plan = matched(std::move(plan), index, fitting, renderer, job.part(0.1, 1));
    return plan;
}

}  // namespace cw
