#include "widgets/common/ordering/order_bar.h"

#include "core/generate/choosing.h"
#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace cw {
namespace {

/// A double click, or a key that is held down, orders once.
class OnceOnly : public QObject {
public:
    explicit OnceOnly(QWidget* button) : QObject(button) { button->installEventFilter(this); }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        return event->type() == QEvent::MouseButtonDblClick ||
               (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->isAutoRepeat());
    }
};

}  // namespace

OrderBar::OrderBar(Outfitter& outfitter, QAction* action)
    : m_outfitter(outfitter), m_action(action), m_price(makeLabel({})), m_note(makeLabel({}, "caution")) {
    setProperty("role", "bottom");
    action->setAutoRepeat(false);
    m_price->setAccessibleName(tr("Estimated cost"));
    m_price->setToolTip(tr("An estimate from the catalogue's prices. The provider's bill is what counts."));
    m_note->setWordWrap(true);
    QPushButton* button = makeButton(action, "primary");
    button->setMinimumHeight(36);
    new OnceOnly(button);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 10);
    column->setSpacing(6);
    column->addWidget(m_note);
    column->addWidget(m_price);
    column->addWidget(button);

    connect(&outfitter, &Outfitter::changed, this, &OrderBar::refresh);
    connect(&outfitter.session(), &Session::changed, this, &OrderBar::refresh);
    connect(&outfitter.session().orders(), &OrderQueue::changed, this, &OrderBar::refresh);
    refresh();
}

void OrderBar::showOffer(const QList<Cost>& costs, const QString& obstacle) {
    m_costs = costs;
    m_obstacle = obstacle;
    refresh();
}

void OrderBar::refresh() {
    const Session& session = m_outfitter.session();
    const Cost total = totalOf(m_costs);
    const double left = session.project().generating.budget - spendingOf(session.orders().orders()).committed();
    const QString sum = total.isGuess || total.dollars <= 0 ? labelOf(total) : tr("about %1").arg(labelOf(total));
    m_price->setText(m_costs.size() == 1 ? tr("1 run: %1").arg(sum) : tr("%1 runs: %2").arg(m_costs.size()).arg(sum));
    m_price->setVisible(!m_costs.isEmpty());
    m_note->setText(!m_obstacle.isEmpty()                       ? m_obstacle
                    : session.isReadOnly()                      ? tr("The project is read-only.")
                    : total.dollars > 0 && total.dollars > left ? tr("That is more than is left of the budget.")
                    : total.isGuess                             ? tr("The catalogue has no price for this model.")
                                                                : QString());
    m_note->setVisible(!m_note->text().isEmpty());
    m_action->setEnabled(m_obstacle.isEmpty() && !m_costs.isEmpty() && !session.isReadOnly() &&
                         !m_outfitter.isOrdering());
}

}  // namespace cw
