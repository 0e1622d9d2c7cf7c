#include "core/ops/generate/campaign.h"

#include "core/generate/queue/events.h"
#include "core/project/edits.h"

namespace cw {

QStringList Campaign::providers() const {
    QStringList all;
    for (const Line& line : lines)
        for (const ClipPattern& pattern : line.patterns) all.append(pattern.draft.request.provider);
    all.removeDuplicates();
    return all;
}

ClipPlan planFor(const ClipPlan& set, const SetMove& move) {
    ClipPlan plan{set.character, designFor(set.design, move), set.models, set.settings, set.bible};
    if (plan.models.size() < 2) return plan;
    QList<Model> able = plan.models;
    able.removeIf([&](const Model& model) {
        return obstacleTo({plan.character, plan.design, {model}, plan.settings, plan.bible}).has_value();
    });
    if (!able.isEmpty()) plan.models = able;
    return plan;
}

QList<SetMove> readyMovesOf(const Design& design) {
    QList<SetMove> moves = setMovesOf(design);
    moves.removeIf([&](const SetMove& move) { return stillFacing(design.guise, move.facing).asset.isEmpty(); });
    return moves;
}

std::optional<Error> obstacleToSet(const ClipPlan& set) {
    const QList<SetMove> all = setMovesOf(set.design), ready = readyMovesOf(set.design);
    for (const QString& word : set.design.brief.directions.split(',', Qt::SkipEmptyParts))
        if (set.design.brief.directions != "auto" && !directionNamed(word.trimmed()))
            return Error("--directions", QObject::tr("\"%1\" is not a direction.").arg(word),
                         QObject::tr("Give some of e, se, s, sw, w, nw, n and ne, with commas between."));
    if (all.isEmpty())
        return Error(QObject::tr("Move set"), QObject::tr("The move set is empty."),
                     QObject::tr("Choose at least one action and one direction."));
    if (ready.isEmpty()) return obstacleTo(planFor(set, all.first()));
    for (const SetMove& move : ready)
        if (const std::optional<Error> obstacle = obstacleTo(planFor(set, move)))
            return Error(obstacle->subject, labelOf(move) + ": " + obstacle->cause, obstacle->remedy);
    return {};
}

Campaign prepareCampaign(const ClipPlan& set, Store& store, const Job& job) {
    if (const std::optional<Error> obstacle = obstacleToSet(set)) obstacle->raise();
    job.beginStage("prepare", QObject::tr("Preparing the stills"));
    const Brief& brief = set.design.brief;
    Campaign campaign{newId(), set.character, {brief.enough, brief.attempts}, brief.limit};
    const QList<SetMove> moves = readyMovesOf(set.design);
    const double each = 1 / double(moves.size());
    for (const SetMove& move : moves) {
        const double from = each * double(campaign.lines.size());
        job.checkpoint(from);
        campaign.lines.append(
            {move, clipPatterns(planFor(set, move), campaign.batch, store, job.part(from, from + each))});
    }
    return campaign;
}

QJsonObject memoOf(const Campaign& campaign) {
    QJsonArray lines;
    for (const Campaign::Line& line : campaign.lines) {
        QJsonArray patterns;
        for (const auto& [draft, seedKey, mostSeed] : line.patterns) {
            const QJsonObject placing = events::placed({Order{.request = draft.request, .purpose = draft.purpose}});
            patterns.append(QJsonObject{{"order", placing["orders"][0]}, {"seedKey", seedKey}, {"mostSeed", mostSeed}});
        }
        lines.append(patterns);
    }
    return {{"batch", campaign.batch},         {"character", campaign.character},
            {"enough", campaign.quota.enough}, {"attempts", campaign.quota.attempts},
            {"limit", campaign.limit},         {"lines", lines}};
}

Campaign campaignIn(const QJsonObject& memo) {
    Campaign campaign{memo["batch"].toString(),
                      memo["character"].toString(),
                      {memo["enough"].toInt(), memo["attempts"].toInt()},
                      memo["limit"].toDouble()};
    for (const QJsonValue patterns : memo["lines"].toArray()) {
        Campaign::Line line;
        for (const QJsonValue pattern : patterns.toArray()) {
            const Order order = events::orderIn(pattern["order"].toObject());
            line.move = {order.purpose.action, directionNamed(order.purpose.facing).value_or(Direction::East)};
            line.patterns.append({{order.request, order.purpose},
                                  pattern["seedKey"].toString(),
                                  std::max(0, pattern["mostSeed"].toInt())});
        }
        if (!line.patterns.isEmpty()) campaign.lines.append(line);
    }
    return campaign;
}

}  // namespace cw
