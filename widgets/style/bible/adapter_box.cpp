#include "widgets/style/bible/adapter_box.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/style.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>

namespace cw {

AdapterBox::AdapterBox(Session& session) : m_session(session), m_choice(new QComboBox), m_note(makeLabel({}, "muted")) {
    m_choice->setAccessibleName(tr("Adapter"));
    m_choice->setFocusPolicy(Qt::TabFocus);
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    guardWheel(*m_choice);
    m_note->setWordWrap(true);
    QAction* train = makeAction("", tr("Train one…"), {}, {}, this);
    train->setToolTip(tr("Choose frames and pictures to learn from. The cost is shown before anything is ordered"));
    auto* title = new QHBoxLayout;
    title->addWidget(makeLabel(tr("Adapter"), "heading"), 1);
    title->addWidget(makeButton(train, "small"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addLayout(title);
    column->addWidget(m_choice);
    column->addWidget(m_note);

    connect(train, &QAction::triggered, this, &AdapterBox::trainingWanted);
    connect(m_choice, &QComboBox::activated, this, [this] { choose(m_choice->currentData().toString()); });
    connect(&session.orders(), &OrderQueue::changed, this, &AdapterBox::follow);
}

void AdapterBox::choose(const QString& weights) {
    if (weights == m_session.project().bible.adapter) return;
    if (const Order* training = trainingOf(weights, m_session.orders().orders()))
        return m_session.apply(tr("Use an adapter"), withAdapter(m_session.project(), *training));
    m_session.apply(tr("Stop using the adapter"), withoutAdapter(m_session.project()));
}

QString AdapterBox::note() const {
    const QList<Order>& orders = m_session.orders().orders();
    const QString adapter = m_session.project().bible.adapter;
    if (std::ranges::any_of(orders,
                            [](const Order& order) { return order.purpose.kind == styleKind && !order.hasEnded(); }))
        return tr("One is being trained.");
    if (adapter.isEmpty()) return tr("Weights that teach a picture model the look of your own frames.");
    if (m_session.isMissing(adapter)) return tr("The project's copy is missing or damaged.");
    const Order* training = trainingOf(adapter, orders);
    Outfitter* outfitter = Outfitter::of(m_session);
    const Model* drawer = training && outfitter ? outfitter->catalogue().find(drawerOf(*training)) : nullptr;
    return drawer ? tr("It goes with pictures by %1.").arg(drawer->label)
                  : tr("It goes with pictures by any model that takes a style.");
}

void AdapterBox::follow() {
    if (!isVisible() || m_choice->view()->isVisible()) return;
    const QString adapter = m_session.project().bible.adapter;
    m_choice->clear();
    m_choice->addItem(tr("None"), QString());
    for (const Order& order : m_session.orders().orders())
        if (order.purpose.kind == styleKind && !order.results.isEmpty())
            m_choice->addItem(tr("%1, on %2 pictures")
                                  .arg(locale().toString(order.placed.toLocalTime(), QLocale::ShortFormat))
                                  .arg(lessonOf(order).pictures.size()),
                              order.results.first());
    if (m_choice->findData(adapter) < 0 && !adapter.isEmpty()) m_choice->addItem(tr("Your own weights"), adapter);
    m_choice->setCurrentIndex(std::max(0, m_choice->findData(adapter)));
    m_choice->setVisible(m_choice->count() > 1);
    m_note->setText(note());
}

}  // namespace cw
