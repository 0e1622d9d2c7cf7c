#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/campaigner.h"

namespace cw {
namespace {

double allowanceOf(double budget, const QList<Order>& orders, double limit, double used) {
    const double left = budget - spendingOf(orders).committed();
    return std::max(0.0, limit > 0 ? std::min(left, limit - used) : left);
}

QString viewFor(const Design& design, const SetMove& move) {
    return stillFacing(design.guise, move.facing).asset;
}

}  // namespace

MoveEvidence Campaigner::evidenceOf(const QString& character, const Store& store) const {
    return {m_project(), store, m_appraiser, entrantsOf(m_project(), character, m_orders, store.assets().list())};
}

Campaigner::Count Campaigner::count(const Campaign& campaign, const Store& store) const {
    const Project& project = m_project();
    const Run run = isRunning(campaign.character) ? *runOf(campaign.character) : Run{.budget = largestBudget};
    MoveEvidence evidence = evidenceOf(campaign.character, store);
    evidence.batch = campaign.batch;
    evidence.forgiven = forgivenOf(campaign.character);
    Count now;
    for (const Campaign::Line& line : campaign.lines) {
        const QMap<QString, QString> once = run.onceAcceptable.value(now.moves.size());
        MoveStanding& move = now.moves.emplace_back(standingOf(line.move, line.view(), evidence));
        for (const auto& [id, asset] : once.asKeyValueRange())
            if (project.generating.verdicts.value(asset, true)) move.acceptable.insert(id, asset);
        move.tally.acceptable = int(move.acceptable.size());
        for (const ClipPattern& pattern : line.patterns) move.tally.prices.append(pattern.draft.request.cost.dollars);
        now.tallies.append(move.tally);
        now.dollars += move.dollars;
    }
    now.allowance =
        allowanceOf(std::min(run.budget, project.generating.budget), m_orders.orders(), campaign.limit, now.dollars);
    return now;
}

std::optional<Outlay> Campaigner::restOf(const Campaign& campaign, Count now) const {
    const Design design = m_project().generating.designs.value(campaign.character);
    const auto isCurrent = [&](const Campaign::Line& line) { return line.view() == viewFor(design, line.move); };
    if (!std::ranges::all_of(campaign.lines, isCurrent)) return {};
    for (MoveTally& tally : now.tallies) {
        tally.isRefused = false;
        tally.pending = 0;
    }
    const bool hasPaused = std::ranges::any_of(
        ordersOf(campaign), [](const Order& order) { return order.state == Order::State::Paused && !order.isInDoubt; });
    if (!hasPaused && nextOrders(now.tallies, campaign.quota, now.allowance).moves.isEmpty()) return {};
    const Outlay most = mostOutlay(now.tallies, campaign.quota);
    return Outlay{most.orders, std::min(most.dollars, now.allowance)};
}

SetStanding Campaigner::standing(const QString& character) const {
    const std::shared_ptr<Store> store = m_store();
    if (!store) return {};
    const Campaign campaign = campaignOf(character);
    Count now = count(campaign, *store);
    const QList<Halt> halts = nextOrders(now.tallies, campaign.quota, now.allowance).halts;
    for (qsizetype index = 0; index < halts.size(); ++index) now.moves[index].halt = halts[index];
    if (isRunning(character)) return {now.moves, campaign.quota, now.dollars, true};

    const Design design = m_project().generating.designs.value(character);
    SetStanding set{.quota = {design.brief.enough, design.brief.attempts}, .dollars = now.dollars};
    set.rest = restOf(campaign, now);
    if (const Run* run = runOf(character); run && set.rest) set.problem = run->problem;
    const MoveEvidence evidence = evidenceOf(character, *store);
    for (const SetMove& move : setMovesOf(design)) {
        const auto line = std::ranges::find(campaign.lines, move, &Campaign::Line::move);
        const bool isOwn = line != campaign.lines.end() && line->view() == viewFor(design, move);
        set.moves.append(isOwn ? now.moves[line - campaign.lines.begin()]
                               : standingOf(move, viewFor(design, move), evidence));
    }
    return set;
}

SetForecast Campaigner::forecast(const ClipPlan& set) const {
    const std::shared_ptr<Store> store = m_store();
    if (!store || set.models.isEmpty()) return {};
    const Brief& brief = set.design.brief;
    const Quota quota{brief.enough, brief.attempts};
    const MoveEvidence evidence = evidenceOf(set.character, *store);
    SetForecast forecast{.allowance = allowanceOf(m_project().generating.budget, m_orders.orders(), brief.limit, 0)};
    for (const SetMove& move : readyMovesOf(set.design)) {
        ClipPlan plan = planFor(set, move);
        plan.design.brief.count = quota.attempts;
        const QList<Cost> costs = costsOf(plan);
        MoveTally tally = standingOf(move, viewFor(set.design, move), evidence).tally;
        tally.prices = {0};
        forecast.least += costs.first(leastOutlay({tally}, quota).orders);
        forecast.most += costs.first(mostOutlay({tally}, quota).orders);
    }
    return forecast;
}

}  // namespace cw
