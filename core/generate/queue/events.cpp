#include "core/generate/queue/events.h"

#include <QJsonArray>

namespace cw::events {
namespace {

QJsonObject jsonOf(const Error& problem) {
    return {{"subject", problem.subject}, {"cause", problem.cause}, {"remedy", problem.remedy}};
}

QJsonObject jsonOf(const Order& order) {
    const Request& request = order.request;
    const Purpose& purpose = order.purpose;
    return {{"id", order.id},
            {"placed", order.placed.toUTC().toString(Qt::ISODateWithMs)},
            {"provider", request.provider},
            {"model", request.model},
            {"medium", wordOf(request.medium)},
            {"input", request.input},
            {"outputs", QJsonArray::fromStringList(request.outputs)},
            {"extra", request.extra},
            {"prompt", request.prompt},
            {"seed", request.seed ? QJsonValue(*request.seed) : QJsonValue()},
            {"cost", request.cost.dollars},
            {"guess", request.cost.isGuess},
            {"purpose", QJsonObject{{"kind", purpose.kind},
                                    {"character", purpose.character},
                                    {"action", purpose.action},
                                    {"facing", purpose.facing},
                                    {"batch", purpose.batch},
                                    {"more", purpose.more}}}};
}

}  // namespace

Order orderIn(const QJsonObject& json) {
    const QJsonValue purpose = json["purpose"];
    const std::optional<int> seed = json["seed"].isDouble() ? std::optional(json["seed"].toInt()) : std::nullopt;
    return {.id = json["id"].toString(),
            .request = {.provider = json["provider"].toString(),
                        .model = json["model"].toString(),
                        .medium = mediumNamed(json["medium"].toString()).value_or(Medium::Image),
                        .input = json["input"].toObject(),
                        .outputs = json["outputs"].toVariant().toStringList(),
                        .extra = json["extra"].toObject(),
                        .prompt = json["prompt"].toString(),
                        .seed = seed,
                        .cost = {std::max(0.0, json["cost"].toDouble()), json["guess"].toBool()}},
            .purpose = {.kind = purpose["kind"].toString(),
                        .character = purpose["character"].toString(),
                        .action = purpose["action"].toString(),
                        .facing = purpose["facing"].toString(),
                        .batch = purpose["batch"].toString(),
                        .more = purpose["more"].toObject()},
            .placed = QDateTime::fromString(json["placed"].toString(), Qt::ISODateWithMs),
            .seed = seed};
}

std::optional<Error> problemIn(const QJsonObject& event) {
    const QJsonValue problem = event["problem"];
    if (!problem.isObject()) return {};
    return Error(problem["subject"].toString(), problem["cause"].toString(), problem["remedy"].toString());
}

QJsonObject about(const QString& id, const QString& event, QJsonObject more) {
    more["event"] = event;
    more["id"] = id;
    more["at"] = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
    return more;
}

QJsonObject placed(const QList<Order>& orders) {
    QJsonArray all;
    for (const Order& order : orders) all.append(jsonOf(order));
    return {{"event", "placed"}, {"orders", all}};
}

QJsonObject intent(const Order& order) {
    return about(order.id, "intent", {{"order", jsonOf(order)}});
}

QJsonObject paused(const QString& id, const Error& problem) {
    return about(id, "paused", {{"problem", jsonOf(problem)}});
}

QJsonObject done(const QString& id, const QStringList& results) {
    QJsonObject event = ended(id, Order::State::Done, true);
    event["results"] = QJsonArray::fromStringList(results);
    return event;
}

QJsonObject ended(const QString& id, Order::State state, bool isBilled, const std::optional<Error>& problem) {
    QJsonObject event = about(id, "ended", {{"state", wordOf(state)}, {"billed", isBilled}});
    if (problem) event["problem"] = jsonOf(*problem);
    return event;
}

QJsonObject fetchable(QJsonObject ending, const Error& problem) {
    ending["fetchable"] = true;
    ending["problem"] = jsonOf(problem);
    return ending;
}

}  // namespace cw::events
