#include "core/ops/generate/errand.h"

#include "core/project/content_id.h"
#include "core/project/edits.h"

#include <QEventLoop>
#include <QJsonArray>
#include <QTimer>

namespace cw {
namespace {

const QString runKey = "run";  // in Purpose::more

QString memoKey(const QString& run) {
    return "run/" + run;
}

/// To order it anew might be to pay twice.
bool isUnsettled(const Order& order) {
    return !order.hasEnded() || (order.results.isEmpty() && order.money == Order::Money::Spent &&
                                 !(order.isCancelAsked && order.state == Order::State::Cancelled) &&
                                 (order.state == Order::State::Unknown || order.canFetchAgain));
}

}  // namespace

QString ProjectErrand::openRun(const QString& key) const {
    for (const Order& order : m_orders->orders())
        if (const QString run = order.purpose.more[runKey].toString();
            run.startsWith(key) && (order.state != Order::State::Cancelled || isUnsettled(order)) &&
            !m_orders->memo(memoKey(run))["closed"].toBool())
            return run;
    return {};
}

QList<Order> ProjectErrand::ordersOfRun() const {
    QList<Order> orders = m_orders->orders();
    orders.removeIf(
        [&](const Order& order) { return order.purpose.more[runKey] != m_run || !order.successor.isEmpty(); });
    return orders;
}

Reckoning ProjectErrand::run(const QByteArray& identity, const Drafting& drafting, const Job& job) {
    const QString key = contentId(identity);
    m_run = openRun(key);
    if (!m_run.isEmpty()) {
        tell(QObject::tr("An earlier run of this command is not finished. Its orders are taken up, not placed again."));
        if (!m_options.isDryRun) takeUp(job);
        return {ordersOfRun(), true};
    }
    job.beginStage("prepare", QObject::tr("Preparing"));
    QList<Draft> drafts = drafting(job.part(0, 0));
    job.checkpoint(0);
    if (drafts.isEmpty()) return {};
    const QString batch = newId();
    m_run = key + '-' + batch;
    for (Draft& draft : drafts) {
        draft.purpose.more[runKey] = m_run;
        if (draft.purpose.batch.isEmpty()) draft.purpose.batch = batch;
    }
    if (m_options.isDryRun) {
        announce(drafts);
        Reckoning planned;
        for (const Draft& draft : std::as_const(drafts))
            planned.orders.append({.request = draft.request, .purpose = draft.purpose, .seed = draft.request.seed});
        return planned;
    }
    place(drafts);
    wait(job);
    return {ordersOfRun()};
}

void ProjectErrand::takeUp(const Job& job) {
    // --again pays only for what the artist can have heard of. Otherwise that command could not itself be repeated.
    const QJsonArray told = m_orders->memo(memoKey(m_run))["told"].toArray();
    QStringList replaceable;
    QList<Draft> resumed;
    for (const Order& order : ordersOfRun()) {
        if (m_options.again && (told.contains(order.id) || !order.purpose.more["again"].toBool()))
            replaceable.append(order.id);
        if (!order.hasEnded() && !order.isSent && (!order.isInDoubt || m_options.again)) {
            resumed.append({order.request});
            m_orders->resume(order.id);
        } else if (isUnsettled(order)) {
            m_orders->fetchAgain(order.id);
        }
    }
    if (!resumed.isEmpty())
        tell(QObject::tr("Orders still to be sent: %1. Estimated cost: %2.")
                 .arg(resumed.size())
                 .arg(labelOf(totalOf(resumed))));
    wait(job);
    QList<Draft> drafts;
    for (const Order& order : ordersOfRun())
        if (replaceable.contains(order.id) && order.hasEnded() && order.results.isEmpty())
            drafts.append(draftInsteadOf(order));
    if (drafts.isEmpty()) return;
    place(drafts);
    wait(job);
}

void ProjectErrand::announce(const QList<Draft>& drafts) {
    try {
        requireWithinBudget(m_orders->orders(), drafts, budget());
    } catch (const Error& refusal) {
        if (m_options.allowance && totalOf(drafts).dollars > *m_options.allowance)
            throw Error(refusal.subject,
                        QObject::tr("This would cost %1, and %2 is left of the server's budget.")
                            .arg(labelOf(totalOf(drafts)), sumOf(*m_options.allowance)),
                        QObject::tr("Order less, or ask for the server to be started with a larger --budget."));
        throw Error(refusal.subject, refusal.cause, QObject::tr("Give a larger --budget, or order less."));
    }
    tell(QObject::tr("Orders: %1. Estimated cost: %2.").arg(drafts.size()).arg(labelOf(totalOf(drafts))));
    QStringList receivers;
    for (const Draft& draft : drafts)
        if (!assetsIn(draft.request.input).isEmpty()) receivers.append(draft.request.provider);
    receivers.removeDuplicates();
    for (const QString& provider : std::as_const(receivers)) tellOfUploads(provider);
}

void ProjectErrand::tellOfUploads(const QString& provider) const {
    const Service* service = serviceNamed(provider);
    if (service && m_accounts.isRemote(provider))
        tell(QObject::tr("Your pictures leave this machine: they are sent to %1, and its terms then apply to them.")
                 .arg(service->label));
}

QStringList ProjectErrand::place(const QList<Draft>& drafts) {
    for (const Draft& draft : drafts)
        if (!isReady(draft.request.provider)) throw Accounts::notReady(draft.request.provider);
    announce(drafts);
    QList<Draft> marked = drafts;
    if (m_options.again)
        for (Draft& draft : marked) draft.purpose.more["again"] = true;
    const QStringList ids = m_orders->place(marked, budget());
    m_orders->flush();
    return ids;
}

void ProjectErrand::wait(const Job& job) {
    constexpr int cancelNoticed = 50;  // ms
    const auto hasEnded = [](const Order& order) { return order.hasEnded(); };
    const auto endedBefore = std::ranges::count_if(m_orders->orders(), hasEnded);
    QEventLoop loop;
    QTimer tick;
    tick.callOnTimeout(&loop, &QEventLoop::quit);
    tick.start(cancelNoticed);
    QObject::connect(m_orders.get(), &OrderQueue::changed, &loop, &QEventLoop::quit);
    QSet<QString> said;
    try {
        job.beginStage("generate", QObject::tr("Generating"));
        for (; m_orders->isBusy(); loop.exec()) {
            const QList<Order>& all = m_orders->orders();
            job.checkpoint(double(std::ranges::count_if(all, hasEnded) - endedBefore) /
                           double(std::max<qsizetype>(1, all.size() - endedBefore)));
            for (const Order& order : all) {
                if (!order.problem || !m_orders->isOnItsWay(order) || said.contains(order.problem->cause)) continue;
                said.insert(order.problem->cause);
                tell(QObject::tr("%1: %2 Trying again.").arg(order.problem->subject, order.problem->cause));
            }
        }
    } catch (const Cancelled&) {
        if (std::ranges::count(m_orders->orders(), Order::State::Sending, &Order::state) > 0)
            tell(QObject::tr(
                "Waiting for the answer to what is being sent. Another Ctrl+C leaves its outcome unknown."));
        throw Error(QObject::tr("Stopped"), QObject::tr("The orders are kept in the project."),
                    QObject::tr("Run the same command again to take them up, or \"generate cancel\" to cancel them."));
    }
    m_orders->flush();
}

void ProjectErrand::markReported() {
    const QList<Order> orders = ordersOfRun();
    if (orders.isEmpty()) return;
    QJsonArray told;
    for (const Order& order : orders)
        if (order.hasEnded() && order.results.isEmpty()) told.append(order.id);
    m_orders->setMemo(memoKey(m_run), std::ranges::any_of(orders, isUnsettled) ? QJsonObject{{"told", told}}
                                                                               : QJsonObject{{"closed", true}});
    m_orders->flush();
}

}  // namespace cw
