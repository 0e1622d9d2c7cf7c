#include "widgets/common/ordering/wordsmith.h"

#include "core/generate/prompts/motion_words.h"
#include "core/generate/queue/order_queue.h"
#include "core/project/edits.h"
#include "widgets/common/ordering/order_cards.h"
#include "widgets/common/session.h"

#include <QGuiApplication>

namespace cw {
namespace {

class AwaitedMotions : public OrderCards {
    Q_DECLARE_TR_FUNCTIONS(cw::AwaitedMotions)
public:
    explicit AwaitedMotions(Wordsmith& wordsmith)
        : OrderCards(wordsmith.session, "well", tr("Add the clip")), m_wordsmith(wordsmith) {
        connect(&wordsmith, &Wordsmith::changed, this, &AwaitedMotions::refresh);
        refresh();
    }

private:
    [[nodiscard]] QString lineOn(const Order& order) const final {
        // "Running" would be taken for the motion.
        const QString state = order.state == Order::State::Running ? tr("being made") : labelOf(order.state).toLower();
        return tr("%1: %2").arg(clipNameFor(order.request.prompt), state);
    }
    void use(const Order& order) final { m_wordsmith.take(order); }
    void dismiss(const QString& id) final {
        closeMotionOrder(m_wordsmith.session.orders(), id);
        refresh();
    }
    void refresh() { showOrders(m_wordsmith.awaited()); }

    Wordsmith& m_wordsmith;
};

}  // namespace

Wordsmith::Wordsmith(Session& open, QObject* owner) : QObject(owner), session(open) {
    // No edit is made from within another's signal.
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout(this, &Wordsmith::follow);
    const auto soon = [this] { m_soon.start(0); };
    connect(&session.orders(), &OrderQueue::changed, this, soon);
    connect(&session, &Session::changed, this, soon);
    connect(this, &Wordsmith::actorChanged, this, soon);
    connect(&session.orders(), &OrderQueue::ended, this, &Wordsmith::announce);
    connect(&session, &Session::saved, this, &Wordsmith::closeSaved);
    connect(&session, &Session::projectReplaced, this, [this] {
        m_begun.clear();
        m_given.clear();
        m_opened = QDateTime::currentDateTimeUtc();
    });
}

QList<Order> Wordsmith::openOrders() const {
    QList<Order> orders = openMotionOrders(session.orders(), session.project());
    orders.removeIf([this](const Order& order) { return !nameOf(rigOf(order)); });
    return orders;
}

QList<Order> Wordsmith::awaited() const {
    QList<Order> orders = openOrders();
    orders.removeIf([&](const Order& order) { return rigOf(order) != actor() || m_given.contains(order.id); });
    return orders;
}

void Wordsmith::follow() {
    constexpr int dragChecked = 200;  // ms
    for (const Order& order : openOrders()) {
        if (hasClip(rigOf(order), clipIdOf(order))) m_given.insert(order.id);
        if (order.results.isEmpty() || m_given.contains(order.id) || m_begun.contains(order.id)) continue;
        // The edits that can still be recovered may have the clip, and would replace the project that got it.
        const bool mayBeRecovered = session.hasRecovery() && order.placed < m_opened;
        // An edit of another character would turn the workspace to it.
        if (mayBeRecovered || session.isReadOnly() || rigOf(order) != actor()) continue;
        if (QGuiApplication::mouseButtons() == Qt::NoButton)
            take(order);
        else
            m_soon.start(dragChecked);
    }
    emit changed();
}

void Wordsmith::announce(const Order& order) {
    const std::optional<QString> asker = nameOf(rigOf(order));
    if (!asker || (isInView() && rigOf(order) == actor())) return;
    const QString name = clipNameFor(order.request.prompt);
    if (!order.results.isEmpty())
        session.tell(tr("%1 has come, for %2").arg(name, *asker));
    else if (order.problem)
        session.report({name, order.problem->cause, order.problem->remedy});
}

void Wordsmith::closeSaved() {
    if (session.isModified()) return;  // what was saved is already an edit behind
    for (const Order& order : openOrders())
        if (m_given.contains(order.id)) closeMotionOrder(session.orders(), order.id);
}

void Wordsmith::take(const Order& order) {
    m_begun.insert(order.id);
    add(order, wishOf(order).rotationScale, rigOf(order), clipIdOf(order));
}

void Wordsmith::takeAgain(const Order& order, double rotationScale) {
    add(order, rotationScale, actor(), newId());
}

void Wordsmith::add(const Order& order, double rotationScale, const QString& actorId, const QString& clipId) {
    const auto work = [order, rotationScale, store = session.store()](const Job& job) {
        return clipFromOrder(order, rotationScale, *store, job);
    };
    const auto done = [this, actorId, clipId](RigClip clip) {
        clip.id = clipId;
        session.refreshAssets();
        give(actorId, clip);
    };
    session.jobs().add(tr("Add %1").arg(clipNameFor(order.request.prompt)), work, done, AtExit::Cancel);
}

QWidget* makeAwaitedMotions(Wordsmith& wordsmith) {
    return new AwaitedMotions(wordsmith);
}

}  // namespace cw
