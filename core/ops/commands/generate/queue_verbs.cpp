#include "core/ops/commands/generate/queue_verbs.h"

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/wish.h"
#include "core/ops/commands/generate/ordering.h"
#include "core/ops/story/story_errand.h"

#include <QJsonArray>

namespace cw::ops {
namespace {

QList<Order> chosen(ProjectErrand& errand, const Request& request) {
    QList<Order> orders;
    for (const QString& start : request.inputs) {
        QList<Order> matches = errand.orders().orders();
        matches.removeIf([&](const Order& order) { return !order.id.startsWith(start); });
        if (matches.size() != 1)
            throw UsageError(start,
                             matches.isEmpty() ? QObject::tr("The project has no such order.")
                                               : QObject::tr("Several orders start so."),
                             QObject::tr("Give an id as \"generate jobs\" lists it."));
        orders += matches;
    }
    return request.inputs.isEmpty() ? errand.orders().orders() : orders;
}

Report reportAfterWaiting(ProjectErrand& errand, QList<Order> orders, const Job& job) {
    errand.wait(job);
    for (Order& order : orders) order = *errand.orders().find(order.id);
    return reportOn(errand, orders);
}

/// The queue goes on while a cancel is waited for, and a caller with an allowance has been told that this is free.
void requireNothingElseToSend(ProjectErrand& errand, const QList<Order>& cancelled) {
    for (const Order& order : unsentIn(errand))
        if (order.state != Order::State::Paused && std::ranges::count(cancelled, order.id, &Order::id) == 0)
            throw Error(order.id, QObject::tr("This order is waiting too, and would be sent and paid for meanwhile."),
                        QObject::tr("Name it as well, or name none to cancel all."));
}

/// Of a wish with nothing but what the model must have.
Wish leastWishOf(const Model& model) {
    return {.image = needsPicture(model) ? "picture" : ""};
}

QStringList linesOnControls(const Model& model) {
    constexpr int keyWidth = 28;
    QStringList lines;
    if (!model.note.isEmpty()) lines.append("  " + model.note);
    for (const Control& control : model.controls) {
        QString line = "  " + control.key.leftJustified(keyWidth) + ' ' + control.label;
        if (!control.choices.isEmpty())
            line += ": " + QVariant(control.choices.toVariantList()).toStringList().join(", ");
        const QString value = valueOf(model, control, leastWishOf(model)).toVariant().toString();
        lines.append(value.isEmpty() ? line : line + QObject::tr(" (%1 by default)").arg(value));
    }
    return lines;
}

}  // namespace

Report runJobs(const Request& request, const Job&) {
    const auto errand = errandFor(request, ProjectErrand::Access::Read);
    Report report = reportOn(*errand, errand->orders().orders());
    report.hasFailed = false;
    return report;
}

Report runResume(const Request& request, const Job& job) {
    const auto errand = errandFor(request, ProjectErrand::Access::Write);
    QList<Order> orders = chosen(*errand, request);
    orders.removeIf([](const Order& order) { return order.hasEnded() && !order.canFetchAgain; });
    for (const Order& order : std::as_const(orders)) {
        // One that may have been sent already must be named.
        if (!order.isInDoubt || !request.inputs.isEmpty()) errand->orders().resume(order.id);
        errand->orders().fetchAgain(order.id);
    }
    Report report = reportAfterWaiting(*errand, orders, job);
    report.hasFailed |= !deliverToStory(*errand).isEmpty();
    return report;
}

Report runCancel(const Request& request, const Job& job) {
    // It places nothing, and with an allowance would report that as the project's budget.
    const Request unbounded{request.command, request.inputs, request.out, request.flags, request.tell};
    const auto errand = errandFor(unbounded, ProjectErrand::Access::Write);
    QList<Order> orders = chosen(*errand, request);
    orders.removeIf([](const Order& order) { return order.hasEnded(); });
    if (request.allowance) requireNothingElseToSend(*errand, orders);
    for (const Order& order : std::as_const(orders)) errand->orders().cancel(order.id);
    Report report = reportAfterWaiting(*errand, orders, job);
    report.hasFailed =
        std::ranges::any_of(orders, [&](const Order& order) { return !errand->orders().find(order.id)->hasEnded(); });
    return report;
}

Report runModels(const Request& request, const Job&) {
    constexpr int mediumWidth = 7, costWidth = 14;
    const Catalogue catalogue = readCatalogue();
    for (const Error& problem : catalogue.problems) request.tell(printable(problem.message()));
    const QString word = request.inputs.value(0);
    Report report;
    QJsonArray listed;
    for (const Model& model : catalogue.models) {
        const std::optional<Medium> medium = mediumNamed(word);
        if (medium ? model.medium != *medium : !(model.ref() + ' ' + model.label).contains(word, Qt::CaseInsensitive))
            continue;
        const Cost cost = costOf(model, leastWishOf(model));
        QJsonArray controls;
        for (const Control& control : model.controls) controls.append(control.key);
        listed.append(QJsonObject{{"provider", model.provider},
                                  {"id", model.id},
                                  {"label", model.label},
                                  {"medium", wordOf(model.medium)},
                                  {"cost", cost.dollars},
                                  {"costIsGuess", cost.isGuess},
                                  {"controls", controls}});
        report.lines.append(QString("%1 %2 %3 (%4)")
                                .arg(wordOf(model.medium).leftJustified(mediumWidth),
                                     labelOf(cost).leftJustified(costWidth), model.ref(), model.label));
        if (word == model.id || word == model.ref()) report.lines += linesOnControls(model);
    }
    if (listed.isEmpty())
        throw Error(word, QObject::tr("The catalogue has no such model."),
                    QObject::tr("Leave the word out to see them all."));

    std::ranges::transform(report.lines, report.lines.begin(), printable);
    report.json = {{"models", listed}};
    return report;
}

}  // namespace cw::ops
