#include "widgets/generate/queue/order_rows.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/queue/order_queue.h"
#include "core/ops/story/story_orders.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/generate/atelier.h"

namespace cw {
namespace {

using State = Order::State;

/// Invalid where it needs no attention.
QColor colourOf(const Order& order) {
    if (order.state == State::Failed) return colours().danger;
    if (order.state == State::Cancelled) return colours().muted;
    if (order.problem) return colours().caution;
    return order.state == State::Done ? colours().good : QColor();
}

QString remarkOn(const Order& order) {
    if (!order.successor.isEmpty()) return OrderRows::tr("Ordered again");
    if (order.isCancelAsked && !order.hasEnded()) return OrderRows::tr("Asked to cancel");
    if (order.problem) return order.problem->cause.simplified();
    if (order.isCancelAsked && order.state == State::Done)
        return OrderRows::tr("Finished before it could be cancelled");
    return order.place ? OrderRows::tr("Ahead of it at the provider: %1").arg(*order.place) : QString();
}

}  // namespace

QString groupOf(const Order& order) {
    const Purpose& purpose = order.purpose;
    if (purpose.kind == "guise") return OrderRows::tr("Character");
    if (purpose.kind == "view") return OrderRows::tr("Turnaround");
    if (purpose.kind == "cutout") return OrderRows::tr("Background removal");
    if (purpose.kind == "frame") return OrderRows::tr("Redrawn frame");
    if (storyTaskOf(order)) return OrderRows::tr("Storyboard");
    if (!purpose.action.isEmpty()) return presetFor(purpose.action).label;
    return QStringList{OrderRows::tr("Picture"), OrderRows::tr("Clip"),  OrderRows::tr("Mesh"), OrderRows::tr("Motion"),
                       OrderRows::tr("Sound"),   OrderRows::tr("Style"), OrderRows::tr("Text")}
        .value(int(order.request.medium));
}

OrderRows::OrderRows(Atelier& atelier, QObject* owner) : QAbstractTableModel(owner), m_atelier(atelier) {}

void OrderRows::refresh() {
    const QList<Order>& now = m_atelier.session.orders().orders();
    const auto had = int(m_orders.size()), added = int(now.size()) - had;
    if (added < 0 || (had > 0 && now[had - 1].id != m_orders.constLast().id)) {
        beginResetModel();
        m_orders = now;
        return endResetModel();
    }
    if (added > 0) beginInsertRows({}, 0, added - 1);
    m_orders = now;
    if (added > 0) endInsertRows();
    if (had > 0) emit dataChanged(index(added, 0), index(rowCount() - 1, ColumnCount - 1));
}

QString OrderRows::modelOf(const Order& order) const {
    const Model* model = m_atelier.outfitter.catalogue().find(order.request.provider + ':' + order.request.model);
    return model ? model->label : order.request.model;
}

int OrderRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_orders.size());
}

int OrderRows::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QString OrderRows::textOf(const Order& order, int column) const {
    if (column == By) return modelOf(order);
    if (column == Progress) return labelOf(order.state);
    if (column == Price) return order.money == Order::Money::Released ? tr("not billed") : labelOf(order.request.cost);
    if (column == Remark) return remarkOn(order);
    QString what = groupOf(order);
    if (const std::optional<Direction> facing = directionNamed(order.purpose.facing))
        what = tr("%1, %2").arg(what, wordOf(*facing).toUpper());
    const Character* character = m_atelier.session.project().character(order.purpose.character);
    if (character) return tr("%1: %2").arg(character->name, what);
    return (order.purpose.kind.isEmpty() || order.purpose.kind == "motion" || storyTaskOf(order)) &&
                   !order.request.prompt.isEmpty()
               ? tr("%1: %2").arg(what, order.request.prompt.simplified())
               : what;
}

QIcon OrderRows::iconOf(const Order& order) const {
    if (!order.results.isEmpty())
        if (const QImage picture = m_atelier.session.thumbnail(order.results.first()); !picture.isNull()) {
            QIcon icon(QPixmap::fromImage(picture));
            icon.addPixmap(QPixmap::fromImage(picture), QIcon::Selected);  // a selection must not tint the art
            return icon;
        }
    return {};
}

QVariant OrderRows::data(const QModelIndex& index, int role) const {
    const Order& order = orderAt(index.row());
    const int column = index.column();
    if (role == Qt::DisplayRole) return textOf(order, column);
    if (role == Qt::ToolTipRole && !textOf(order, column).isEmpty()) return plainTip(textOf(order, column));
    if (role == Qt::DecorationRole && column == What) return iconOf(order);
    if (role == Qt::ForegroundRole && column == Progress && colourOf(order).isValid()) return colourOf(order);
    if (role == Qt::ForegroundRole && (column == Remark || column == By)) return colours().muted;
    return {};
}

QVariant OrderRows::headerData(int section, Qt::Orientation, int role) const {
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("What"), tr("Model"), tr("State"), tr("Cost"), tr("Note")}.value(section);
}

}  // namespace cw
