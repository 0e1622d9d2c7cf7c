#include "widgets/generate/queue/spending_panel.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/generate/queue/order_rows.h"

#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QProgressBar>

namespace cw {
namespace {

constexpr int shareSteps = 1000;

/// Undo and redo are the window's, as in the other fields.
class MoneyField : public QDoubleSpinBox {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride)
            for (const auto keys : {QKeySequence::Undo, QKeySequence::Redo})
                if (static_cast<QKeyEvent*>(event)->matches(keys)) return false;
        return QDoubleSpinBox::event(event);
    }
};

QLabel* makeFigure(const char* role = "") {
    QLabel* label = makeLabel({}, role);
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    return label;
}

}  // namespace

SpendingPanel::SpendingPanel(Session& session)
    : m_session(session), m_budget(new MoneyField), m_share(new QProgressBar), m_spent(makeFigure()),
      m_held(makeFigure()), m_left(makeFigure("strong")), m_groups(new QGridLayout) {
    m_budget->setAccessibleName(tr("Budget"));
    m_budget->setToolTip(
        tr("The most that this project may cost, in US dollars. Orders that are placed stay if you lower it."));
    m_budget->setPrefix("$");
    m_budget->setRange(0, largestBudget);
    m_budget->setKeyboardTracking(false);
    guardWheel(*m_budget);
    connect(m_budget, &QDoubleSpinBox::editingFinished, this, [this] { m_gesture = -1; });
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, [this](double dollars) {
        if (m_gesture < 0) m_gesture = m_session.newGesture();
        Project next = m_session.project();
        next.generating.budget = dollars;
        m_session.apply(tr("Change the budget"), next, m_gesture);
    });
    m_share->setAccessibleName(tr("Share of the budget used"));
    m_share->setRange(0, shareSteps);
    m_share->setTextVisible(false);

    auto* sums = new QGridLayout;
    sums->setVerticalSpacing(8);
    sums->addWidget(makeLabel(tr("Budget")), 0, 0);
    sums->addWidget(m_budget, 0, 1);
    sums->addWidget(m_share, 1, 0, 1, 2);
    for (const auto& [name, figure] :
         {std::pair(tr("Spent"), m_spent), {tr("Held for open orders"), m_held}, {tr("Left"), m_left}}) {
        sums->addWidget(makeLabel(name), sums->rowCount(), 0);
        sums->addWidget(figure, sums->rowCount() - 1, 1);
    }
    QLabel* caveat =
        makeLabel(tr("These are estimates from the catalogue. Only the provider's bill is exact."), "muted");
    caveat->setWordWrap(true);
    m_groups->setColumnStretch(0, 1);
    m_groups->setHorizontalSpacing(14);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(sums);
    column->addWidget(caveat);
    column->addSpacing(12);
    column->addLayout(m_groups);
}

void SpendingPanel::refresh() {
    const double budget = m_session.project().generating.budget;
    const Spending spending = spendingOf(m_session.orders().orders());
    if (const QSignalBlocker quiet(m_budget); m_budget->value() != budget) m_budget->setValue(budget);
    m_budget->setEnabled(m_session.hasProject() && !m_session.isReadOnly());
    m_share->setValue(spending.committed() >= budget ? shareSteps : qRound(shareSteps * spending.committed() / budget));
    m_spent->setText(sumOf(spending.spent));
    m_held->setText(sumOf(spending.held));
    m_left->setText(sumOf(budget - spending.committed()));
    showGroups();
}

void SpendingPanel::showGroups() {
    QMap<QString, QList<Order>> groups;
    const bool namesCharacters = m_session.project().characters.size() > 1;
    for (const Order& order : m_session.orders().orders()) {
        const Character* character = m_session.project().character(order.purpose.character);
        groups[namesCharacters && character ? tr("%1: %2").arg(character->name, groupOf(order)) : groupOf(order)]
            .append(order);
    }
    QList<QStringList> lines;
    if (!groups.isEmpty()) lines.append({tr("By action"), tr("Attempts"), tr("Spent")});
    for (auto group = groups.cbegin(); group != groups.cend(); ++group) {
        const Spending spending = spendingOf(*group);
        lines.append({group.key(), QLocale().toString(spending.attempts), sumOf(spending.spent)});
    }
    constexpr int columns = 3;
    for (int row = m_groups->count() / columns; row < lines.size(); ++row) {
        const char* role = row == 0 ? "heading" : "";
        m_groups->addWidget(makeShortLabel({}, role), row, 0);
        for (int column = 1; column < columns; ++column) m_groups->addWidget(makeFigure(role), row, column);
    }
    for (int cell = 0; cell < m_groups->count(); ++cell) {
        auto* label = static_cast<QLabel*>(m_groups->itemAt(cell)->widget());
        label->setText(lines.value(cell / columns).value(cell % columns));
        label->setVisible(cell / columns < lines.size());
    }
}

}  // namespace cw
