#include "core/ops/generate/campaign_rules.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace cw {
namespace {

constexpr double roundingSlack = 1e-9;  // dollars: prices that add up to the budget exactly are within it

Halt ownHalt(const MoveTally& tally, Quota quota) {
    if (tally.acceptable >= quota.enough) return Halt::Enough;
    if (tally.isRefused) return Halt::Refused;
    return tally.attempts >= quota.attempts ? Halt::Attempts : Halt::None;
}

bool canOrder(const MoveTally& tally, Quota quota, double dollars) {
    return ownHalt(tally, quota) == Halt::None && tally.priceOf(tally.attempts) <= dollars + roundingSlack;
}

/// The fewest acceptable candidates of any move that may yet get more.
int rearmost(const QList<MoveTally>& tallies, Quota quota, double dollars) {
    int fewest = std::numeric_limits<int>::max();
    for (const MoveTally& tally : tallies)
        if (tally.pending > 0 || canOrder(tally, quota, dollars)) fewest = std::min(fewest, tally.acceptable);
    return fewest;
}

std::optional<int> nextInTurn(const QList<MoveTally>& tallies, Quota quota, double dollars, bool isTight) {
    const int rear = rearmost(tallies, quota, dollars);
    std::optional<int> next;
    for (int index = 0; index < tallies.size(); ++index) {
        const MoveTally& tally = tallies[index];
        const int mostPending = isTight || !tally.hasResult ? 1 : quota.enough - tally.acceptable;
        if (!canOrder(tally, quota, dollars) || tally.pending >= mostPending || (isTight && tally.acceptable > rear))
            continue;
        if (!next || tally.attempts < tallies[*next].attempts) next = index;
    }
    return next;
}

template <class Wanted> Outlay outlayOf(const QList<MoveTally>& tallies, Quota quota, Wanted wanted) {
    Outlay outlay;
    for (const MoveTally& tally : tallies) {
        if (ownHalt(tally, quota) != Halt::None) continue;
        for (int attempt = tally.attempts; attempt < std::min(quota.attempts, tally.attempts + wanted(tally));
             ++attempt)
            outlay = {outlay.orders + 1, outlay.dollars + tally.priceOf(attempt)};
    }
    return outlay;
}

}  // namespace

NextOrders nextOrders(const QList<MoveTally>& tallies, Quota quota, double dollars) {
    dollars = std::max(0.0, dollars);
    const bool isTight = mostOutlay(tallies, quota).dollars > dollars + roundingSlack;
    NextOrders next;
    QList<MoveTally> after = tallies;
    while (const std::optional<int> index = nextInTurn(after, quota, dollars, isTight)) {
        MoveTally& tally = after[*index];
        dollars -= tally.priceOf(tally.attempts++);
        ++tally.pending;
        next.moves.append(*index);
    }
    // An order that ends unbilled gives its money back, so the budget stops nothing until all have ended.
    const bool isAnyPending = std::ranges::any_of(after, [](const MoveTally& tally) { return tally.pending > 0; });
    for (const MoveTally& tally : std::as_const(after)) {
        const Halt own = ownHalt(tally, quota);
        next.halts.append(tally.pending > 0 ? Halt::None : own != Halt::None || isAnyPending ? own : Halt::Budget);
    }
    return next;
}

Outlay leastOutlay(const QList<MoveTally>& tallies, Quota quota) {
    return outlayOf(tallies, quota,
                    [&](const MoveTally& tally) { return quota.enough - tally.acceptable - tally.pending; });
}

Outlay mostOutlay(const QList<MoveTally>& tallies, Quota quota) {
    return outlayOf(tallies, quota, [&](const MoveTally&) { return quota.attempts; });
}

}  // namespace cw
