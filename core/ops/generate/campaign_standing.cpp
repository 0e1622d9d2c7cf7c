#include "core/ops/generate/campaign_standing.h"

#include "core/ops/set_plan.h"

namespace cw {
namespace {

bool isBetter(const BestClip& one, const BestClip& other) {
    const auto rank = [](const BestClip& clip) {
        return std::tuple(clip.isKept, clip.isAcceptable(), clip.appraisal->score.overall);
    };
    return rank(one) > rank(other);
}

void countCandidate(const Entrant& entrant, bool isOfThisStill, const MoveEvidence& evidence, MoveStanding& standing) {
    const Project& project = evidence.project;
    if (!project.generating.verdicts.value(entrant.asset, true)) return;
    const AnimationEntry* take = project.animation(takeOf(project, entrant.asset, entrant.order.purpose.character));
    const bool isKept = project.generating.verdicts.contains(entrant.asset) || (take && take->isShipped);
    if (!isKept && !isOfThisStill) return;
    BestClip clip{entrant.asset,
                  evidence.appraiser.of(contenderOf(entrant.asset, &entrant.order, project, evidence.store)), isKept,
                  entrant.casting()};
    clip.casting.facing = standing.move.facing;
    if (isKept || (clip.appraisal && clip.isAcceptable()))
        standing.acceptable.insert(entrant.id, entrant.asset);
    else if (!clip.appraisal)
        ++standing.unjudged;
    if (clip.appraisal && !clip.appraisal->problem && (!standing.best || isBetter(clip, *standing.best)))
        standing.best = clip;
}

/// A clip of the artist's that tells no direction faces east, as its tag would.
bool isFor(const Purpose& purpose, const SetMove& move) {
    return purpose.action.compare(move.action, Qt::CaseInsensitive) == 0 &&
           directionNamed(purpose.facing).value_or(Direction::East) == move.facing;
}

}  // namespace

MoveStanding standingOf(const SetMove& move, const QString& view, const MoveEvidence& evidence) {
    MoveStanding standing{.move = move, .hasStill = !view.isEmpty()};
    MoveTally& tally = standing.tally;
    QSet<QString> worked, failed;  // models
    for (const Entrant& entrant : evidence.entrants) {
        const Order& order = entrant.order;
        if (!isFor(order.purpose, move)) continue;
        const bool isInBatch = !evidence.batch.isEmpty() && order.purpose.batch == evidence.batch;
        const bool isOfThisStill = entrant.isOwn || order.purpose.more["view"].toString() == view;
        const bool isPaused = order.state == Order::State::Paused,
                   isResumable = isPaused && isInBatch && !order.isInDoubt;
        if (!entrant.asset.isEmpty())
            countCandidate(entrant, isOfThisStill, evidence, standing);
        else if (!order.hasEnded() && isOfThisStill && (!isPaused || isResumable))
            ++tally.pending;
        if (!isInBatch) continue;
        ++tally.attempts;
        standing.isPaused |= isResumable;
        standing.dollars += spendingOf({order}).committed();
        if (!entrant.asset.isEmpty())
            worked.insert(order.request.model);
        else if (order.problem)
            standing.problem = order.problem;
        if (order.state == Order::State::Failed && !evidence.forgiven.contains(order.id))
            failed.insert(order.request.model);
    }
    tally.pending += standing.unjudged;
    tally.acceptable = int(standing.acceptable.size());
    tally.hasResult = !worked.isEmpty();
    tally.isRefused = !worked.contains(failed);
    return standing;
}

const AnimationEntry* shippedFor(const Project& project, const QString& character, const SetMove& move) {
    const auto found = std::ranges::find_if(project.animations, [&](const AnimationEntry& entry) {
        return entry.isShipped && entry.character == character &&
               actionOf(entry).compare(move.action, Qt::CaseInsensitive) == 0 &&
               statedFacing(entry).value_or(Direction::East) == move.facing;
    });
    return found == project.animations.end() ? nullptr : &*found;
}

QList<Keeping> bestOfEach(const QList<MoveStanding>& moves, const Project& project, const QString& character) {
    QList<Keeping> keepings;
    for (const MoveStanding& standing : moves) {
        const std::optional<BestClip>& best = standing.best;
        if (best && best->isAcceptable() && !shippedFor(project, character, standing.move))
            keepings.append({best->asset, best->casting});
    }
    return keepings;
}

Project withKept(Project project, const QString& character, const QList<Keeping>& keepings) {
    for (const Keeping& keeping : keepings) project.generating.verdicts[keeping.asset] = true;
    const auto owner = std::ranges::find(project.characters, character, &Character::id);
    if (owner != project.characters.end() &&
        !mirroredDirectionsOf(project.generating.designs.value(character)).isEmpty())
        owner->set.mirrors = true;
    return project;
}

}  // namespace cw
