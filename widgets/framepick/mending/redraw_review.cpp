#include "widgets/framepick/mending/redraw_review.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/mending_news.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/mending/frame_comparison.h"
#include "widgets/framepick/mending/mending_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace cw {

RedrawReview::RedrawReview(Editor& editor, int frame)
    : m_editor(editor), m_frame(frame), m_comparison(new FrameComparison), m_chooser(new QComboBox),
      m_matches(new QCheckBox(tr("Match the frame's colours"))), m_notes(makeLabel({}, "caution")),
      m_take(makeAction("", tr("Take this"), {}, {}, this)) {
    m_chooser->setAccessibleName(tr("Try"));
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_matches->setChecked(true);
    m_matches->setToolTip(tr("Turn this off if it was the frame's colours that were wrong"));
    m_notes->setWordWrap(true);
    QPushButton* takeButton = makeButton(m_take, "primary");
    takeButton->setMinimumSize(120, 36);
    auto* row = new QHBoxLayout;
    row->setSpacing(12);
    row->addWidget(m_chooser);
    row->addWidget(m_matches);
    row->addStretch();
    row->addWidget(takeButton);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 10);
    column->setSpacing(10);
    column->addWidget(m_comparison, 1);
    column->addWidget(m_notes);
    column->addLayout(row);

    connect(m_chooser, &QComboBox::currentIndexChanged, this, &RedrawReview::showTry);
    connect(m_matches, &QCheckBox::toggled, this, &RedrawReview::showRedrawn);
    connect(m_take, &QAction::triggered, this, &RedrawReview::take);
    connect(&editor.session().orders(), &OrderQueue::changed, this, &RedrawReview::listTries);
    connect(&m_runner, &JobRunner::failed, this,
            [this](const Error& error) { m_comparison->setAfter({}, error.cause + ' ' + error.remedy); });
    const auto work = [cutouts = editor.cutouts(), recipe = editor.recipe(), frame](const Job& job) {
        return frameInCompany(*cutouts, recipe, frame, job);
    };
    m_runner.start(editor.entry().name, work, [this](const FrameInCompany& company) {
        m_company = company;
        m_comparison->setCompany(company, m_editor.recipe().isMirrored);
        showTry();
    });
    listTries();
}

void RedrawReview::listTries() {
    const Session& session = m_editor.session();
    if (!session.hasProject()) return;
    const qsizetype known = m_tries.size();
    m_tries = redrawOrders(session.orders().orders(), session.store()->assets(), m_editor.entry().source);
    m_tries.removeIf([this](const Order& order) { return frameOf(order) != m_frame; });
    if (m_tries.size() != known) {
        const QSignalBlocker quiet(m_chooser);
        m_chooser->clear();
        for (qsizetype index = 0; index < m_tries.size(); ++index)
            m_chooser->addItem(tr("Try %1 of %2").arg(index + 1).arg(m_tries.size()));
        // On opening, a result comes before a later try that has none.
        const auto arrived =
            std::find_if(m_tries.rbegin(), m_tries.rend(), [](const Order& order) { return !order.results.isEmpty(); });
        m_chooser->setCurrentIndex(
            int(known == 0 && arrived != m_tries.rend() ? m_tries.rend() - arrived : m_tries.size()) - 1);
    }
    m_chooser->setHidden(m_tries.size() < 2);
    showTry();
    emit triesChanged();
}

void RedrawReview::showTry() {
    const Order order = m_tries.value(m_chooser->currentIndex());
    const bool canFit = m_company && !order.results.isEmpty();
    if (canFit && order.id == m_fitted) return;
    m_fitted = canFit ? order.id : QString();
    m_redrawn = {};
    showRedrawn();
    m_comparison->setAfter({}, m_tries.isEmpty()         ? tr("Say what is wrong, and press Redraw.")
                               : order.results.isEmpty() ? progressOf(order)
                                                         : tr("Lining it up…"));
    if (m_company) m_runner.abandon();
    if (!canFit) return;
    const auto work = [store = m_editor.session().store(), order, recipe = m_editor.recipe(), company = *m_company](
                          const Job& job) { return fitRedraw(store->assets(), order, recipe, company, job); };
    m_runner.start(m_editor.entry().name, work, [this](const Redrawn& redrawn) {
        m_redrawn = redrawn;
        showRedrawn();
    });
}

void RedrawReview::showRedrawn() {
    const bool hasResult = !m_redrawn.asAnswered.picture.isNull();
    if (hasResult) m_comparison->setAfter(m_matches->isChecked() ? m_redrawn.matched : m_redrawn.asAnswered);
    m_notes->setText(m_redrawn.notes.join(' '));
    m_notes->setHidden(m_redrawn.notes.isEmpty());
    m_matches->setEnabled(hasResult);
    m_take->setEnabled(hasResult);
}

void RedrawReview::take() {
    // The choice settles the frame's other tries too.
    for (const Order& order : QList(m_tries))
        if (order.hasEnded()) noteTaken(m_editor.session().orders(), order, m_editor.recipe());
    m_editor.edit(tr("Redraw frame %1").arg(m_frame),
                  withRedrawn(m_editor.recipe(), *m_company, m_comparison->after()));
    emit taken();
}

}  // namespace cw
