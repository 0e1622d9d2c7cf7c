#include "widgets/common/ordering/wordsmith.h"

#include "core/generate/prompts/motion_words.h"
#include "core/generate/queue/order_queue.h"
#include "core/project/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QGuiApplication>

namespace cw {
namespace {

class AwaitedMotions : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::AwaitedMotions)
public:
    explicit AwaitedMotions(Wordsmith& wordsmith)
        : m_wordsmith(wordsmith), m_session(wordsmith.session), m_column(new QVBoxLayout(this)) {
        m_column->setContentsMargins({});
        m_column->setSpacing(4);
        connect(&wordsmith, &Wordsmith::changed, this, &AwaitedMotions::refresh);
        refresh();
    }

private:
    [[nodiscard]] static QString textOf(const Order& order) {
        // "Running" would be taken for the motion.
        const QString state = order.state == Order::State::Running ? tr("being made") : labelOf(order.state).toLower();
        const QString line = tr("%1: %2").arg(clipNameFor(order.request.prompt), state);
        if (order.isCancelAsked && !order.hasEnded()) return tr("%1, and asked to stop").arg(line);
        return order.problem ? tr("%1. %2 %3").arg(line, order.problem->cause, order.problem->remedy) : line;
    }

    [[nodiscard]] QWidget* makeRow(const Order& order) {
        OrderQueue& queue = m_session.orders();
        QFrame* row = makeFrame("well");
        auto* grid = new QGridLayout(row);
        grid->setContentsMargins(8, 4, 2, 4);
        grid->setColumnStretch(0, 1);
        QLabel* text = makeParagraph(textOf(order), order.problem ? "caution" : "");
        text->setToolTip(plainTip(order.request.prompt));
        grid->addWidget(text, 0, 0);
        const auto act = [&](const QString& label, const QString& icon, const std::function<void()>& work) {
            QAction* action = makeAction("", label, icon, {}, row);
            action->setEnabled(!m_session.isReadOnly());
            connect(action, &QAction::triggered, this, work);
            return action;
        };
        const auto offer = [&](const QString& label, const std::function<void()>& work) {
            grid->addWidget(makeButton(act(label, {}, work), "small"), 1, 0, Qt::AlignLeft);
        };
        const QString id = order.id;
        if (!order.results.isEmpty())
            offer(tr("Add the clip"), [this, order] { m_wordsmith.take(order); });
        else if (order.state == Order::State::Paused)
            offer(tr("Resume"), [&queue, id] { queue.resume(id); });
        else if (order.canFetchAgain)
            offer(tr("Fetch again"), [&queue, id] { queue.fetchAgain(id); });
        const auto dismiss = [this, &queue, id] {
            closeMotionOrder(queue, id);
            refresh();
        };
        QToolButton* cross =
            makeToolButton(order.hasEnded() ? act(tr("Dismiss"), "close", dismiss)
                                            : act(tr("Cancel order"), "close", [&queue, id] { queue.cancel(id); }));
        cross->setIconSize({12, 12});
        grid->addWidget(cross, 0, 1, Qt::AlignTop);
        return row;
    }

    void refresh() {
        constexpr qsizetype mostRows = 4;  // the queue has them all
        QList<Order> orders = m_wordsmith.awaited();
        orders = orders.last(std::min(orders.size(), mostRows));
        QStringList shown;
        for (const Order& order : std::as_const(orders)) shown.append(order.id + textOf(order));
        if (std::exchange(m_shown, shown) != shown) {
            clearLayout(*m_column);
            for (const Order& order : std::as_const(orders)) m_column->addWidget(makeRow(order));
        }
        if (orders.isEmpty() || parentWidget()) setVisible(!orders.isEmpty());
    }

    Wordsmith& m_wordsmith;
    Session& m_session;
    QVBoxLayout* m_column;
    QStringList m_shown;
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
