#include "widgets/generate/step_bar.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/generate/atelier.h"

#include <QBoxLayout>
#include <QComboBox>

namespace cw {

StepBar::StepBar(Atelier& atelier, const QList<QAction*>& steps)
    : m_atelier(atelier), m_characters(new QComboBox), m_money(new QPushButton) {
    constexpr int chooserWidth = 170;
    setProperty("role", "top");
    m_characters->setAccessibleName(tr("Character in hand"));
    m_characters->setFocusPolicy(Qt::TabFocus);
    m_characters->setFixedWidth(chooserWidth);
    m_characters->setPlaceholderText(tr("No character yet"));
    guardWheel(*m_characters);
    connect(m_characters, &QComboBox::activated, this, [this] {
        const QString id = m_characters->currentData().toString();
        if (!id.isEmpty()) return m_atelier.setCharacter(id);
        m_atelier.addCharacter();
        showCharacters();
        emit m_atelier.stepWanted(Atelier::Step::Picture);
    });
    m_money->setProperty("role", "status");
    m_money->setAccessibleName(tr("Spending"));
    m_money->setFocusPolicy(Qt::TabFocus);
    connect(m_money, &QPushButton::clicked, steps.last(), &QAction::trigger);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 3, 12, 3);
    row->setSpacing(2);
    for (QAction* step : steps) {
        QToolButton* button = makeToolButton(step);
        button->setProperty("role", "view");
        row->addWidget(button);
    }
    row->addStretch(1);
    row->addWidget(m_money);
    row->addSpacing(10);
    row->addWidget(m_characters);

    connect(&atelier, &Atelier::changed, this, &StepBar::showCharacters);
    connect(&atelier, &Atelier::changed, this, &StepBar::showMoney);
    connect(&atelier.session.orders(), &OrderQueue::changed, this, &StepBar::showMoney);
    showCharacters();
    showMoney();
}

void StepBar::showCharacters() {
    m_characters->clear();
    for (const Character& character : m_atelier.session.project().characters)
        m_characters->addItem(character.name, character.id);
    m_characters->addItem(tr("New character"));
    m_characters->setCurrentIndex(m_atelier.character().isEmpty() ? -1 : m_characters->findData(m_atelier.character()));
}

void StepBar::showMoney() {
    const QList<Order>& orders = m_atelier.session.orders().orders();
    const Spending spending = spendingOf(orders);
    const auto count = [&](auto test) { return int(std::ranges::count_if(orders, test)); };
    const int paused = count([](const Order& order) { return order.state == Order::State::Paused; });
    const int running = count([](const Order& order) { return !order.hasEnded(); }) - paused;
    const QString money =
        tr("%1 of %2").arg(inDollars(spending.committed()), inDollars(m_atelier.session.project().generating.budget));
    m_money->setText(paused > 0    ? tr("%1 paused, %2").arg(paused).arg(money)
                     : running > 0 ? tr("%1 on the way, %2").arg(running).arg(money)
                                   : money);
    m_money->setIcon(paused > 0 ? themeIcon("pause") : running > 0 ? themeIcon("jobs") : QIcon());
    m_money->setAccessibleDescription(m_money->text());
    m_money->setToolTip(tr("By the estimates: %1 spent, and %2 held for orders that are on the way")
                            .arg(inDollars(spending.spent), inDollars(spending.held)));
}

}  // namespace cw
