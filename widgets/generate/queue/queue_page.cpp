#include "widgets/generate/steps.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/queue/order_commands.h"
#include "widgets/generate/queue/order_details.h"
#include "widgets/generate/queue/order_rows.h"
#include "widgets/generate/queue/spending_panel.h"

#include <QBoxLayout>
#include <QStyledItemDelegate>
#include <QTreeView>

#include <array>

namespace cw {
namespace {

constexpr int thumbnailSide = 28;  // px

/// Gives the rows that have no thumbnail an empty tile, so that names line up.
class RowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() != OrderRows::What) return;
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->decorationSize = {thumbnailSide, thumbnailSide};
        if (!option->icon.isNull()) return;
        QPixmap tile(option->decorationSize);
        tile.fill(colours().raised);
        for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected}) option->icon.addPixmap(tile, mode);
    }
};

QString summaryOf(const QList<Order>& orders) {
    QMap<Order::State, int> counts;
    for (const Order& order : orders) ++counts[order.state];
    QStringList parts;
    for (auto count = counts.cbegin(); count != counts.cend(); ++count)
        parts.append(QObject::tr("%1: %2").arg(labelOf(count.key())).arg(*count));
    return parts.join("   ");
}

class QueuePage : public StepPage {
public:
    explicit QueuePage(Atelier& atelier)
        : m_atelier(atelier), m_rows(new OrderRows(atelier, this)), m_commands(new OrderCommands(atelier, *this)),
          m_details(new OrderDetails(m_commands->forChosen())), m_spending(new SpendingPanel(atelier.session)) {
        setUpList();
        auto* row = new QHBoxLayout(m_bar);
        row->setContentsMargins(12, 6, 12, 6);
        row->addWidget(m_summary, 1);
        for (QAction* action : m_commands->forAll()) row->addWidget(makeButton(action, "small"));
        m_nothing->setAlignment(Qt::AlignCenter);

        QFrame* view = makeFrame("well");
        auto* column = new QVBoxLayout(view);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(m_bar);
        column->addWidget(m_list, 1);
        column->addWidget(m_nothing, 1);
        column->addWidget(m_details);
        view->setFocusProxy(m_list);
        arrange(view, m_spending, nullptr);

        connect(&atelier.session.orders(), &OrderQueue::changed, this, &QueuePage::refresh);
        connect(&atelier, &Atelier::changed, this, &QueuePage::refresh);
        connect(&atelier.session, &Session::thumbnailsChanged, m_list->viewport(), qOverload<>(&QWidget::update));
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void setUpList() {
        m_list->setAccessibleName(QObject::tr("Orders"));
        m_list->setModel(m_rows);
        m_list->setItemDelegate(new RowDelegate(m_list));
        m_list->setRootIsDecorated(false);
        m_list->setUniformRowHeights(true);
        m_list->setAllColumnsShowFocus(true);
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setIconSize({thumbnailSide, thumbnailSide});
        m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
        addLocalActions(*m_list, m_commands->forChosen());
        constexpr std::array letters{27, 20, 20, 15};  // of each column but the last, which takes the rest
        for (size_t column = 0; column < letters.size(); ++column)
            m_list->setColumnWidth(int(column), letters[column] * fontMetrics().horizontalAdvance('x'));
        connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &QueuePage::showChosen);
    }

    void refresh() {
        if (!isVisible()) return;
        const QList<Order>& orders = m_atelier.session.orders().orders();
        m_rows->refresh();
        m_summary->setText(summaryOf(orders));
        m_nothing->setVisible(orders.isEmpty());
        for (QWidget* part : std::initializer_list<QWidget*>{m_bar, m_list, m_details})
            part->setVisible(!orders.isEmpty());
        if (!m_list->currentIndex().isValid()) m_list->setCurrentIndex(m_rows->index(0, 0));
        m_spending->refresh();
        showChosen();
    }

    void showChosen() {
        QList<Order> chosen;
        for (const QItemSelectionRange& range : m_list->selectionModel()->selection())
            for (int row = range.bottom(); row >= range.top(); --row) chosen.append(m_rows->orderAt(row));
        m_details->showOrders(chosen);
        m_commands->refresh(chosen);
    }

    Atelier& m_atelier;
    OrderRows* m_rows;
    OrderCommands* m_commands;
    OrderDetails* m_details;
    SpendingPanel* m_spending;
    QFrame* m_bar = makeFrame("top");
    QTreeView* m_list = new QTreeView;
    QLabel* m_summary = makeShortLabel({}, "muted");
    QLabel* m_nothing = makeLabel(
        QObject::tr(
            "Nothing has been ordered in this project yet.\nEach order appears here, with its progress and its cost."),
        "muted");
};

}  // namespace

StepPage* makeQueuePage(Atelier& atelier) {
    return new QueuePage(atelier);
}

}  // namespace cw
