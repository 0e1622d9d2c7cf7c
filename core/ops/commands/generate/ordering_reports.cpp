#include "core/ops/commands/generate/ordering.h"

#include "core/project/store.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace cw::ops {
namespace {

constexpr int shortId = 8;  // characters; enough to tell a project's orders apart

double rounded(double dollars) {
    return std::round(dollars * 1e6) / 1e6;
}

QStringList pathsOf(const Order& order, const Store& store) {
    QStringList paths;
    for (const QString& id : order.results) paths.append(QDir::toNativeSeparators(store.assets().pathOf(id)));
    return paths;
}

/// Empty unless text was ordered.
QString textOf(const Order& order, const Store& store) {
    constexpr qint64 longestShown = 1 << 20;  // bytes
    QFile file(pathsOf(order, store).value(0));
    const bool isText = order.request.medium == Medium::Text && !order.results.isEmpty();
    return isText && file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(longestShown)) : QString();
}

QJsonObject jsonOf(const Order& order, const Store& store) {
    const cw::Request& request = order.request;
    QJsonObject json{{"id", order.id},
                     {"state", wordOf(order.state)},
                     {"provider", request.provider},
                     {"model", request.model},
                     {"prompt", request.prompt},
                     {"input", request.input},
                     {"seed", order.seed ? QJsonValue(*order.seed) : QJsonValue()},
                     {"cost", rounded(request.cost.dollars)},
                     {"costIsGuess", request.cost.isGuess},
                     {"money", QStringList{"held", "spent", "released"}.value(int(order.money))},
                     {"remoteId", order.remoteId},
                     {"assets", QJsonArray::fromStringList(pathsOf(order, store))}};
    if (const QString text = textOf(order, store); !text.isEmpty()) json["text"] = text;
    if (order.problem) json["problem"] = order.problem->message();
    return json;
}

QString lineOn(const Order& order) {
    constexpr int stateWidth = 16, costWidth = 8;
    const QString cost = order.money == Order::Money::Released ? QObject::tr("unbilled") : labelOf(order.request.cost);
    return printable(QString("%1  %2 %3 %4")
                         .arg(order.id.left(shortId), labelOf(order.state).leftJustified(stateWidth),
                              cost.leftJustified(costWidth), order.request.model) +
                     (order.seed ? QObject::tr(", seed %1").arg(*order.seed) : QString()));
}

QStringList adviceOn(const QList<Order>& orders) {
    QStringList advice;
    for (const Order& order : orders) {
        if (!order.results.isEmpty()) continue;
        if (order.problem) advice.append(order.problem->message());
        if (order.state == Order::State::Unknown || order.isInDoubt)
            advice.append(
                QObject::tr("This command will not send it again unless you add --again, which may pay twice."));
        else if (order.canFetchAgain)
            advice.append(QObject::tr("Run the same command to fetch it again, or add --again to pay for another."));
        else if (!order.hasEnded())
            advice.append(QObject::tr("Run the same command to go on."));
    }
    advice.removeDuplicates();
    return advice;
}

}  // namespace

Report reportOn(ProjectErrand& errand, const QList<Order>& orders) {
    Report report;
    QJsonArray listed;
    QStringList assets;
    for (const Order& order : orders) {
        listed.append(jsonOf(order, *errand.store()));
        report.lines.append(lineOn(order));
        for (const QString& path : pathsOf(order, *errand.store())) {
            assets.append(path);
            report.lines.append("  " + path);
        }
        for (const QString& line : textOf(order, *errand.store()).split('\n', Qt::SkipEmptyParts))
            report.lines.append("    " + printable(line));
        if (order.problem) report.lines.append("  " + printable(order.problem->message()));
        report.hasFailed |= order.results.isEmpty();
    }
    report.files = assets;
    const Spending all = spendingOf(errand.orders().orders());
    report.json = {{"project", QDir::toNativeSeparators(errand.store()->folder())},
                   {"orders", listed},
                   {"assets", QJsonArray::fromStringList(assets)},
                   {"cost", rounded(spendingOf(orders).committed())},
                   {"spent", rounded(all.spent)},
                   {"held", rounded(all.held)},
                   {"budget", errand.budget()}};
    report.lines.append(QObject::tr("By the estimates, the project has spent %1 and holds %2 of its %3.")
                            .arg(sumOf(all.spent), sumOf(all.held), sumOf(errand.budget())));
    return report;
}

Report reportOn(const std::shared_ptr<ProjectErrand>& errand, const Reckoning& reckoning, const Request& request) {
    QList<Order> orders = reckoning.orders;
    Report report = reportOn(*errand, orders);
    report.json["takenUp"] = reckoning.wasTakenUp;
    if (request.over<ErrandOptions>().isDryRun) {
        report.json["dryRun"] = true;
        report.hasFailed = false;
        report.lines.clear();
        for (const Order& order : reckoning.orders)
            report.lines.append(printable(QString("%1:%2 %3")
                                              .arg(order.request.provider, order.request.model,
                                                   QJsonDocument(order.request.input).toJson(QJsonDocument::Compact))));
        report.lines.append(QObject::tr("Nothing was sent."));
        return report;
    }
    for (Order& order : orders) order.problem.reset();  // failures are told apart
    report.lines = reportOn(*errand, orders).lines;
    for (const QString& sentence : adviceOn(reckoning.orders)) request.tell("cyclewright: " + printable(sentence));
    report.afterwards = [errand] { errand->markReported(); };
    return report;
}

}  // namespace cw::ops
