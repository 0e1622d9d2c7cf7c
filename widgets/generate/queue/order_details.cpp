#include "widgets/generate/queue/order_details.h"

#include "core/generate/providers/service.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace cw {
namespace {

QString factsOf(const Order& order) {
    const Service* service = serviceNamed(order.request.provider);
    QStringList facts{
        OrderDetails::tr("%1 at %2").arg(order.request.model, service ? service->label : order.request.provider),
        QLocale().toString(order.placed.toLocalTime(), QLocale::ShortFormat)};
    if (order.seed) facts.append(OrderDetails::tr("seed %1").arg(*order.seed));
    if (!order.remoteId.isEmpty()) facts.append(OrderDetails::tr("job %1").arg(order.remoteId));
    return facts.join(", ");
}

void showText(QLabel& label, const QString& text) {
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

}  // namespace

OrderDetails::OrderDetails(const QList<QAction*>& actions)
    : m_problem(makeLabel({}, "caution")), m_remedy(makeLabel({})), m_facts(makeLabel({}, "muted")),
      m_prompt(new QPlainTextEdit) {
    constexpr int promptLines = 3;
    setProperty("role", "bottom");
    m_prompt->setAccessibleName(tr("Prompt as it was sent"));
    m_prompt->setReadOnly(true);
    m_prompt->setTabChangesFocus(true);
    m_prompt->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_prompt->setFixedHeight(promptLines * fontMetrics().lineSpacing() + 14);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 10, 12, 10);
    for (QLabel* label : {m_problem, m_remedy, m_facts}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        column->addWidget(label);
    }
    column->insertWidget(2, m_prompt);
    auto* buttons = new QHBoxLayout;
    for (QAction* action : actions) buttons->addWidget(makeButton(action, "small"));
    buttons->addStretch();
    column->addLayout(buttons);
}

void OrderDetails::showOrders(const QList<Order>& chosen) {
    const bool isOne = chosen.size() == 1;
    const Order order = isOne ? chosen.first() : Order();
    showText(*m_problem, order.problem ? tr("%1: %2").arg(order.problem->subject, order.problem->cause) : QString());
    showText(*m_remedy, order.problem ? order.problem->remedy : QString());
    showText(*m_facts, isOne              ? factsOf(order)
                       : chosen.isEmpty() ? tr("Choose an order to see all about it.")
                                          : tr("%1 orders are chosen.").arg(chosen.size()));
    if (m_prompt->toPlainText() != order.request.prompt) m_prompt->setPlainText(order.request.prompt);
    m_prompt->setVisible(!order.request.prompt.isEmpty());
}

}  // namespace cw
