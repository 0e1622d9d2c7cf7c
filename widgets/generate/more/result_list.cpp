#include "widgets/generate/more/result_list.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/sundry.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/more/picture_icon.h"

#include <QFileInfo>
#include <QHeaderView>

namespace cw {
namespace {

enum Column : quint8 { PromptColumn, KindColumn, ModelColumn, SeedColumn, CostColumn };

QString iconOf(const Order& order) {
    if (order.results.isEmpty()) return order.hasEnded() ? "error" : "jobs";
    return "kept-file";
}

}  // namespace

QString kindName(Medium medium) {
    const QMap<Medium, QString> names{{Medium::Image, QObject::tr("Picture")}, {Medium::Video, QObject::tr("Video")},
                                      {Medium::Mesh, QObject::tr("Mesh")},     {Medium::Motion, QObject::tr("Motion")},
                                      {Medium::Sound, QObject::tr("Sound")},   {Medium::Style, QObject::tr("Style")},
                                      {Medium::Text, QObject::tr("Text")}};
    return names.value(medium);
}

ResultList::ResultList(Atelier& atelier) : m_atelier(atelier) {
    setAccessibleName(tr("Results"));
    setProperty("role", "well");
    setHeaderLabels({tr("Prompt"), tr("Result"), tr("Model"), tr("Seed"), tr("Cost")});
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(64);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(PromptColumn, QHeaderView::Stretch);
    header()->setSectionResizeMode(ModelColumn, QHeaderView::Interactive);
    header()->resizeSection(ModelColumn, 170);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIconSize({24, 24});
}

SundryResult ResultList::current() const {
    return m_results.value(currentIndex().row());
}

void ResultList::refresh() {
    const SundryResult chosen = current();
    const QString newest = m_results.value(0).order.id;
    m_results.clear();
    const QList<Order> orders = sundryOrders(m_atelier.session.orders().orders());
    for (auto order = orders.rbegin(); order != orders.rend(); ++order)
        for (const QString& asset : order->results.isEmpty() ? QStringList(QString()) : order->results)
            m_results.append({*order, asset});
    const QSignalBlocker quiet(this);
    while (topLevelItemCount() > m_results.size()) delete takeTopLevelItem(topLevelItemCount() - 1);
    while (topLevelItemCount() < m_results.size()) addTopLevelItem(new QTreeWidgetItem);
    for (int row = 0; row < m_results.size(); ++row) describe(*topLevelItem(row), m_results[row]);
    const auto same = std::ranges::find_if(m_results, [&](const SundryResult& result) {
        return result.order.id == chosen.order.id && (chosen.asset.isEmpty() || result.asset == chosen.asset);
    });
    const bool stays = same != m_results.end() && m_results.first().order.id == newest;
    if (const int row = stays ? int(same - m_results.begin()) : 0; row != currentIndex().row())
        setCurrentItem(topLevelItem(row));
}

void ResultList::describe(QTreeWidgetItem& item, const SundryResult& result) const {
    Session& session = m_atelier.session;
    const Order& order = result.order;
    const Request& request = order.request;
    const Asset asset = session.store()->assets().find(result.asset).value_or(Asset());
    const QImage thumbnail = asset.frameCount > 0 ? session.thumbnail(asset.id) : QImage();
    if (const QString look = iconOf(order) + QString::number(thumbnail.cacheKey());
        item.data(PromptColumn, Qt::UserRole) != look) {
        item.setData(PromptColumn, Qt::UserRole, look);
        item.setIcon(PromptColumn, thumbnail.isNull() ? themeIcon(iconOf(order)) : pictureIcon(thumbnail));
    }
    const Model* model = m_atelier.outfitter.catalogue().find(request.provider + ':' + request.model);
    const QString ending = QFileInfo(session.pathOf(result.asset)).suffix().toUpper();
    const bool isFirst = result.asset == order.results.value(0);
    QStringList given;
    for (const QString& id : assetsIn(request.input))
        given << session.store()->assets().find(id).value_or(Asset()).name;
    item.setText(PromptColumn,
                 request.prompt.isEmpty() ? tr("From %1").arg(given.join(", ")) : request.prompt.simplified());
    item.setToolTip(PromptColumn, request.prompt.isEmpty() ? QString() : plainTip(request.prompt));
    item.setText(KindColumn,
                 result.asset.isEmpty() ? labelOf(order.state) : tr("%1, %2").arg(kindName(request.medium), ending));
    item.setText(ModelColumn, model ? model->label : request.model);
    item.setText(SeedColumn, order.seed ? QString::number(*order.seed) : QString());
    item.setText(CostColumn, !isFirst                                ? QString()
                             : order.money == Order::Money::Released ? tr("not billed")
                                                                     : labelOf(request.cost));
}

}  // namespace cw
