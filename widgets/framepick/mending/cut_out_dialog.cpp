#include "widgets/framepick/mending/cut_out_dialog.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/cutout.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/mending/mender.h"

#include <QBoxLayout>
#include <QPointer>

namespace cw {

CutOutDialog::CutOutDialog(Mender& mender, Outfitter& outfitter, QWidget* parent)
    : MendingDialog(mender.editor(), tr("Remove the background"), parent), m_mender(mender), m_outfitter(outfitter),
      m_source(mender.editor().entry().source), m_order(makeAction("", {}, {}, {}, this)),
      m_bar(new OrderBar(outfitter, m_order)), m_results(new QVBoxLayout), m_news(makeLabel({}, "caution")) {
    const int frameCount = mender.editor().frameCount();
    const Wish wish = cutOutWish(*mender.editor().clip(), m_source);
    m_choice = new ModelChoice(outfitter, {frameCount == 1 ? "cutout-picture" : "cutout-clip",
                                           [frameCount](const Model& model) { return cutsOut(model, frameCount); },
                                           [wish](const Model&) { return wish; }});
    QLabel* about = makeLabel(
        tr("A model finds the character, however busy the scene. Only its mask is used, so the pixels stay your own, "
           "and so do your picks and paint. The original stays in the project."),
        "muted");
    about->setWordWrap(true);
    m_news->setWordWrap(true);

    auto* body = new QWidget;
    auto* settings = new QVBoxLayout(body);
    settings->setContentsMargins(12, 12, 12, 8);
    settings->setSpacing(10);
    auto* top = new QHBoxLayout;
    top->addWidget(about, 1);
    top->addWidget(makeCloseButton(), 0, Qt::AlignTop);
    settings->addLayout(top);
    settings->addLayout(m_results);
    settings->addWidget(m_news);
    settings->addWidget(m_choice);
    settings->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeScrolling(body), 1);
    column->addWidget(m_bar);
    resize(400, 360);
    // Or the button that spends money would have the keyboard, and Space plays in Frame-pick.
    about->setFocusPolicy(Qt::ClickFocus);
    about->setFocus();

    connect(m_order, &QAction::triggered, this, &CutOutDialog::askThenOrder);
    connect(m_choice, &ModelChoice::changed, this, &CutOutDialog::refresh);
    connect(&outfitter.session().orders(), &OrderQueue::changed, this, &CutOutDialog::refresh);
    refresh();
}

QList<Order> CutOutDialog::orders() const {
    const Session& session = m_outfitter.session();
    return cutOutOrders(session.orders().orders(), session.store()->assets(), m_source);
}

std::optional<Order> CutOutDialog::standing() const {
    return standingCutOut(orders(), m_outfitter.session().store()->assets(), m_source);
}

void CutOutDialog::refresh() {
    if (!m_outfitter.session().hasProject()) return;
    listResults();
    const QList<Order> all = orders();
    m_news->setText(all.isEmpty() || !all.last().results.isEmpty() ? QString()
                                                                   : tr("Last order: %1").arg(progressOf(all.last())));
    m_news->setHidden(m_news->text().isEmpty());
    const std::optional<Order> earlier = standing();
    m_order->setText(earlier ? tr("Order another…") : tr("Remove the background"));
    QList<Cost> costs;
    for (const Model& model : m_choice->models()) costs.append(costOf(model, m_choice->wishFor(model)));
    m_bar->showOffer(costs, !m_outfitter.session().orders().isReady() ? tr("Earlier orders are still being read.")
                            : earlier && !earlier->hasEnded()         ? tr("This cut-out has been ordered already.")
                            : costs.isEmpty()                         ? tr("The catalogue has no model for this.")
                                                                      : QString());
}

void CutOutDialog::listResults() {
    QList<Order> paid = orders();
    paid.removeIf([](const Order& order) { return order.results.isEmpty(); });
    QStringList ids;
    for (const Order& order : std::as_const(paid)) ids.append(order.id);
    if (std::exchange(m_listed, ids) == ids) return;
    clearLayout(*m_results);
    m_results->addWidget(makeLabel(tr("Paid for already"), "heading"));
    for (const Order& order : std::as_const(paid)) {
        const bool isInUse = isCutBy(m_outfitter.session().store()->assets(), m_source, order);
        auto* line = new QWidget;
        QAction* use = makeAction("", isInUse ? tr("In use") : tr("Use this"), {}, {}, line);
        use->setEnabled(!isInUse);
        connect(use, &QAction::triggered, this, [this, order] {
            m_mender.useCutOut(order);
            accept();
        });
        const Model* model = m_outfitter.catalogue().find(order.request.provider + ':' + order.request.model);
        auto* row = new QHBoxLayout(line);
        row->setContentsMargins({});
        row->addWidget(
            makeShortLabel(tr("%1, %2").arg(model ? model->label : order.request.model,
                                            locale().toString(order.placed.toLocalTime(), QLocale::ShortFormat))),
            1);
        row->addWidget(makeButton(use, "small"));
        m_results->addWidget(line);
    }
}

void CutOutDialog::askThenOrder() {
    const std::optional<Order> earlier = standing();
    if (!earlier) return order();
    if (!earlier->hasEnded()) return;
    ask(*this, tr("Pay again?"),
        earlier->results.isEmpty()
            ? tr("The last order for this cut-out brought no result, but may have been billed. Another is paid for "
                 "anew.")
            : tr("The project has a model's cut-out of this clip already. Another is paid for anew."),
        {{tr("Order another"), QMessageBox::ActionRole, [this] { order(); }}});
}

void CutOutDialog::order() {
    const Model model = m_choice->models().value(0);
    const AnimationEntry& entry = m_mender.editor().entry();
    const auto drafting = [entry, model, wish = m_choice->wishFor(model)](Store& store, const Job& job) {
        return QList{draftCutOut(store, entry.source, entry.character, model, wish, job)};
    };
    const auto placed = [mender = QPointer(&m_mender), self = QPointer(this)](const QStringList& ids) {
        if (mender) mender->await(ids);
        if (self) self->accept();
    };
    m_outfitter.order(tr("Send %1").arg(entry.name), drafting, placed);
}

}  // namespace cw
