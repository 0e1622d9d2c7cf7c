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

void countCandidate(const Order& order, bool isOfThisStill, const MoveEvidence& evidence, MoveStanding& standing) {
    const QString asset = order.results.first();
    const QMap<QString, bool>& verdicts = evidence.project.generating.verdicts;

    if (!verdicts.value(asset, true)) return;
    const bool isKept = verdicts.contains(asset) || evidence.onceKept.contains(asset);
    if (!isKept && !isOfThisStill) return;
    const BestClip clip{asset, evidence.appraiser.of(contenderOf(asset, &order, evidence.project, evidence.store)),
                        isKept, order.purpose.more["loops"].toBool()};
    if (!clip.appraisal) {
        ++(isKept ? standing.tally.acceptable : standing.tally.pending);
        return;
    }
    if (clip.isAcceptable()) ++standing.tally.acceptable;
    if (!clip.appraisal->problem && (!standing.best || isBetter(clip, *standing.best))) standing.best = clip;
}

}  // namespace

MoveStanding standingOf(const SetMove& move, const QString& view, const MoveEvidence& evidence) {
    MoveStanding standing{.move = move, .hasStill = !view.isEmpty()};
    MoveTally& tally = standing.tally;
    const QString facing = wordOf(move.facing);
    QSet<QString> worked, failed;  // models
    for (const Order& order : evidence.orders) {
        const Purpose& purpose = order.purpose;
        if (purpose.action != move.action || purpose.facing != facing || purpose.kind != clipKind ||
            purpose.character != evidence.character)
            continue;
        const bool isOwn = !evidence.batch.isEmpty() && purpose.batch == evidence.batch;
        const bool isOfThisStill = purpose.more["view"].toString() == view;
        if (!order.results.isEmpty())
            countCandidate(order, isOfThisStill, evidence, standing);
        else if (!order.hasEnded() && isOfThisStill &&
                 (order.state != Order::State::Paused || (isOwn && !order.isInDoubt)))
            ++tally.pending;
        if (!isOwn) continue;
        if (order.isSent || order.state != Order::State::Cancelled) ++tally.attempts;
        standing.isPaused |= order.state == Order::State::Paused && !order.isInDoubt;
        standing.dollars += spendingOf({order}).committed();
        if (!order.results.isEmpty()) worked.insert(order.request.model);
        if (order.state == Order::State::Failed && !evidence.forgiven.contains(order.id))
            failed.insert(order.request.model);
        if (order.results.isEmpty() && order.problem) standing.problem = order.problem;
    }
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
            keepings.append({best->asset, {character, standing.move.action, standing.move.facing, best->loops}});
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
