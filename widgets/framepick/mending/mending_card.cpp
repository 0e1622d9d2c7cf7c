#include "widgets/framepick/mending/mending_card.h"

#include "core/ops/generate/cutout.h"
#include "core/ops/generate/mending_news.h"
#include "core/ops/generate/redraw.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/mending/mender.h"
#include "widgets/framepick/mending/mending_dialog.h"

#include <QGridLayout>

namespace cw {

MendingCard::MendingCard(Mender& mender)
    : m_mender(mender), m_text(makeLabel({})), m_act(makeAction("", tr("Show"), {}, {}, this)),
      m_button(makeButton(m_act)) {
    setProperty("role", "card");
    setAccessibleName(tr("News from the model"));
    setFixedWidth(280);
    m_text->setWordWrap(true);
    QAction* dismiss = makeAction("", tr("Do not offer this again"), "close", {}, this);
    QToolButton* cross = makeToolButton(dismiss);
    cross->setIconSize({12, 12});
    m_dismiss = cross;

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 9, 5, 9);
    grid->addWidget(makeEmblem("mend", 18), 0, 0, Qt::AlignTop);
    grid->addWidget(m_text, 0, 1);
    grid->addWidget(cross, 0, 2, Qt::AlignTop);
    grid->addWidget(m_button, 1, 1, Qt::AlignLeft);
    grid->setColumnStretch(1, 1);

    connect(dismiss, &QAction::triggered, this, [this] { passOver(m_mender.editor().session().orders(), m_shown); });
    connect(m_act, &QAction::triggered, this, [this] {
        const Order order = m_shown;
        if (order.purpose.kind == redrawKind) return m_mender.openRedraw(frameOf(order));
        if (order.results.isEmpty()) return m_mender.openCutOut();
        m_mender.useCutOut(order);
    });
    connect(&mender, &Mender::changed, this, &MendingCard::refresh);
    hide();
}

void MendingCard::refresh() {
    const QList<Order>& news = m_mender.news();
    if (news.isEmpty()) return hide();
    const auto arrived = std::ranges::find_if(news, [](const Order& order) { return !order.results.isEmpty(); });
    m_shown = arrived == news.end() ? news.last() : *arrived;
    const bool hasResult = arrived != news.end(), isFrame = m_shown.purpose.kind == redrawKind;
    QString text;
    if (isFrame)
        text = hasResult ? tr("Frame %1 has been redrawn.").arg(frameOf(m_shown))
                         : tr("Redrawing frame %1: %2").arg(frameOf(m_shown)).arg(progressOf(m_shown));
    else
        text = hasResult ? tr("A model's cut-out of this clip is ready, and is not in use.")
                         : tr("Removing the background: %1").arg(progressOf(m_shown));
    m_text->setText(news.size() > 1 ? tr("%1 (%2 more)").arg(text).arg(news.size() - 1) : text);
    m_act->setText(!hasResult ? tr("Try again…") : isFrame ? tr("Compare…") : tr("Use the cut-out"));
    m_button->setVisible(hasResult || m_shown.hasEnded());
    m_dismiss->setVisible(hasResult || m_shown.hasEnded());
    setFixedHeight(heightForWidth(width()));
    show();
}

}  // namespace cw
