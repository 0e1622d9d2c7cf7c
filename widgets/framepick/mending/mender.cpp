#include "widgets/framepick/mending/mender.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/cutout.h"
#include "core/ops/generate/mending_news.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"
#include "widgets/framepick/commands.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/mending/cut_out_dialog.h"
#include "widgets/framepick/mending/redraw_dialog.h"

namespace cw {

Mender::Mender(Editor& editor, const Commands& commands, QWidget& owner)
    : m_editor(editor), m_commands(commands), m_owner(owner) {
    Session& session = editor.session();
    connect(commands.cutByModel, &QAction::triggered, this, &Mender::openCutOut);
    connect(commands.redraw, &QAction::triggered, this, [this] { openRedraw(m_editor.playhead().frame()); });
    connect(commands.useOriginal, &QAction::triggered, this, [this, &session] {
        session.apply(tr("Use the original clip"),
                      withoutCutOut(session.project(), session.store()->assets(), m_editor.entry().source));
    });
    connect(&editor, &Editor::changed, this, &Mender::refresh);
    connect(&session, &Session::assetsChanged, this, &Mender::refresh);
    connect(&session, &Session::projectReplaced, this, [this] { m_awaited.clear(); });
    connect(&session.jobs(), &JobQueue::changed, this, &Mender::followJobs);
    connect(&session.orders(), &OrderQueue::changed, this, &Mender::refresh);
    connect(&session.orders(), &OrderQueue::ended, this, &Mender::takeArrival);
    refresh();
}

Outfitter* Mender::outfitter() const {
    return Outfitter::of(m_editor.session());
}

void Mender::refresh() {
    const Session& session = m_editor.session();
    const AnimationEntry& entry = m_editor.entry();
    const bool canMend = outfitter() && session.hasProject() && m_editor.isEditable() && !entry.recipe.isDrawn;
    const QString original = canMend ? originalOf(session.store()->assets(), entry.source) : QString();
    const bool hasOriginal = canMend && !session.isMissing(original);
    m_commands.cutByModel->setEnabled(hasOriginal);
    m_commands.useOriginal->setEnabled(hasOriginal && original != entry.source);
    m_commands.redraw->setEnabled(canMend && m_editor.footage());
    m_news =
        canMend ? mendingNews(session.orders(), session.store()->assets(), session.project(), entry) : QList<Order>();
    m_news.removeIf([this](const Order& order) { return m_applying.values().contains(order.id); });
    emit changed();
}

void Mender::followJobs() {
    if (m_applying.isEmpty()) return;
    const QList<JobQueue::Entry> jobs = m_editor.session().jobs().entries();
    const auto hasEnded = [&](QMap<int, QString>::iterator applying) {
        const auto job = std::ranges::find(jobs, applying.key(), &JobQueue::Entry::id);
        return job == jobs.end() || job->hasEnded();
    };
    if (m_applying.removeIf(hasEnded) > 0) refresh();
}

void Mender::await(const QStringList& orders) {
    for (const QString& id : orders) m_awaited.insert(id);
}

void Mender::takeArrival(const Order& order) {
    if (!m_awaited.remove(order.id) || order.state != Order::State::Done || !m_commands.cutByModel->isEnabled()) return;
    if (!cutOutOrders({order}, m_editor.session().store()->assets(), m_editor.entry().source).isEmpty())
        useCutOut(order);
}

void Mender::useCutOut(const Order& order) {
    Session& session = m_editor.session();
    if (m_applying.values().contains(order.id)) return;
    const auto take = [&session](const CutClip& cut) {
        session.refreshAssets();
        session.apply(tr("Use the model's cut-out"), withCutOut(session.project(), cut));
        session.tell((QStringList{tr("The background is removed.")} + cut.notes).join(' '));
    };
    const auto plan = [&session, order, take] {
        const auto work = [store = session.store(), studies = session.studies(), project = session.project(),
                           order](const Job& job) { return makeCutOut(*store, *studies, project, order, job); };
        return makeTask(work, take);
    };
    m_applying.insert(session.jobs().addPlanned(tr("Cut out %1").arg(m_editor.entry().name), plan, AtExit::Cancel),
                      order.id);
    refresh();
}

void Mender::openCutOut() {
    if (m_commands.cutByModel->isEnabled()) (new CutOutDialog(*this, *outfitter(), &m_owner))->open();
}

void Mender::openRedraw(int frame) {
    if (!m_commands.redraw->isEnabled()) return;
    if (frame != m_editor.playhead().frame()) m_editor.playhead().showFrame(frame);
    m_editor.playhead().pause();
    (new RedrawDialog(m_editor, *outfitter(), frame, &m_owner))->open();
}

}  // namespace cw
