#include "core/generate/queue/order_book.h"

#include "core/generate/queue/events.h"
#include "core/project/content_id.h"

#include <QJsonArray>

namespace cw {
namespace {

using State = Order::State;

bool isUnsent(const Order& order) {
    return !order.isSent && !order.hasEnded();
}

void moveOn(Order& order, State state) {
    order.state = state;
    order.isSent = state != State::Waiting;
    order.money = Order::Money::Held;
    order.problem.reset();
    order.isInDoubt = order.canFetchAgain = false;
    order.place.reset();
}

void end(Order& order, const QJsonObject& event) {
    order.state = State::Failed;
    for (const State state : {State::Done, State::Unknown, State::Cancelled})
        if (event["state"] == wordOf(state)) order.state = state;
    order.money = event["billed"].toBool() ? Order::Money::Spent : Order::Money::Released;
    order.isSent |= event["billed"].toBool();
    order.problem = events::problemIn(event);
    order.canFetchAgain = event["fetchable"].toBool();
    order.isInDoubt = false;
    order.place.reset();
    if (event.contains("results")) order.results = event["results"].toVariant().toStringList();
    order.results.removeIf([](const QString& id) { return !isContentId(id); });
}

void apply(Order& order, const QString& kind, const QJsonObject& event) {
    if (kind == "intent") {
        moveOn(order, State::Sending);
    } else if (kind == "unsent" || (kind == "resumed" && isUnsent(order))) {
        moveOn(order, State::Waiting);
    } else if (kind == "paused" && isUnsent(order)) {
        order.state = State::Paused;
        order.problem = events::problemIn(event);
    } else if (kind == "accepted") {
        moveOn(order, State::Running);
        order.remoteId = event["remote"].toString();
        order.ticket = event["ticket"].toObject();
    } else if (kind == "ready") {
        moveOn(order, State::Fetching);
        order.urls = event["urls"].toVariant().toStringList();
        if (event["seed"].isDouble()) order.seed = event["seed"].toInteger();
    } else if (kind == "refetch") {
        moveOn(order, !order.urls.isEmpty()    ? State::Fetching
                      : order.ticket.isEmpty() ? State::Sending
                                               : State::Running);
        order.isCancelAsked = false;
    } else if (kind == "ended") {
        end(order, event);
    } else if (kind == "cancel") {
        order.isCancelAsked = true;
    } else if (kind == "unbilled" && order.hasEnded()) {
        order.money = Order::Money::Released;
    }
}

}  // namespace

void OrderBook::take(const QJsonObject& event) {
    const QString kind = event["event"].toString();
    if (kind == "placed") {
        for (const QJsonValue order : event["orders"].toArray()) add(order.toObject());
    } else if (kind == "memo") {
        m_memos[event["key"].toString()] = event["memo"].toObject();
    } else if (kind == "damage") {
        pauseUnsent({QObject::tr("Journal"),
                     QObject::tr("A line of it is damaged, so this order may have been sent already."),
                     QObject::tr("Look at the provider's own list of jobs, then resume or cancel it.")},
                    true);
    } else if (kind == "home" && !event["carried"].toBool()) {
        pauseUnsent({QObject::tr("Project"),
                     QObject::tr("It has been copied or moved since this was ordered, and another copy may send it."),
                     QObject::tr("Resume the order to pay for it here, or cancel it.")},
                    false);
    } else if (kind == "left") {
        leave(event["for"].toString());
    } else {
        if (kind == "intent") add(event["order"].toObject());
        if (Order* order = find(event["id"].toString())) apply(*order, kind, event);
    }
}

void OrderBook::add(const QJsonObject& json) {
    const QString id = json["id"].toString();
    if (m_places.contains(id) || !isPlainId(id)) return;
    m_places[id] = m_orders.size();
    m_orders.append(events::orderIn(json));
    if (Order* earlier = find(m_orders.last().purpose.more.value("insteadOf").toString())) earlier->successor = id;
}

void OrderBook::pauseUnsent(const Error& problem, bool isInDoubt) {
    for (Order& order : m_orders) {
        if (!isUnsent(order) || order.isInDoubt) continue;
        order.state = State::Paused;
        order.problem = problem;
        order.isInDoubt = isInDoubt;
    }
}

void OrderBook::leave(const QString& otherProject) {
    const Error gone(otherProject, QObject::tr("The order went along when the project was saved under this name."),
                     QObject::tr("Open that project to see what came of it."));
    for (Order& order : m_orders) {
        if (order.hasEnded()) continue;
        end(order, events::ended(order.id, State::Cancelled, order.isSent, gone));
        order.canFetchAgain = !order.ticket.isEmpty();
    }
}

const Order* OrderBook::find(const QString& id) const {
    return m_places.contains(id) ? &m_orders[m_places[id]] : nullptr;
}

Order* OrderBook::find(const QString& id) {
    return m_places.contains(id) ? &m_orders[m_places.value(id)] : nullptr;
}

}  // namespace cw
