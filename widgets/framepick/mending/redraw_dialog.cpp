#include "widgets/framepick/mending/redraw_dialog.h"

#include "widgets/common/controls.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/mending/redraw_review.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>

namespace cw {

RedrawDialog::RedrawDialog(Editor& editor, Outfitter& outfitter, int frame, QWidget* parent)
    : MendingDialog(editor, tr("Redraw frame %1").arg(frame), parent), m_editor(editor), m_outfitter(outfitter),
      m_frame(frame), m_review(new RedrawReview(editor, frame)), m_words(new QLineEdit), m_prompt(new QPlainTextEdit),
      m_compose(makeAction("", tr("Compose again"), {}, {}, this)), m_order(makeAction("", {}, {}, {}, this)),
      m_choice(new ModelChoice(outfitter, {"frame", redraws, [this](const Model& model) { return wishFor(model); }})),
      m_bar(new OrderBar(outfitter, m_order)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_review, 1);
    row->addWidget(makeSide());
    resize(980, 620);
    if (!m_review->tries().isEmpty()) m_words->setText(wordsOf(m_review->tries().last()));
    m_words->setFocus();

    connect(m_words, &QLineEdit::textChanged, this, &RedrawDialog::refresh);
    connect(m_prompt, &QPlainTextEdit::textChanged, this, [this] {
        m_isPromptOwn = true;
        refresh();
    });
    connect(m_compose, &QAction::triggered, this, [this] {
        m_isPromptOwn = false;
        refresh();
    });
    connect(m_choice, &ModelChoice::changed, this, &RedrawDialog::refresh);
    connect(m_review, &RedrawReview::triesChanged, this, &RedrawDialog::refresh);
    connect(m_review, &RedrawReview::taken, this, &QDialog::accept);
    connect(m_order, &QAction::triggered, this, &RedrawDialog::order);
    refresh();
}

QWidget* RedrawDialog::makeSide() {
    m_words->setAccessibleName(tr("What is wrong"));
    m_words->setPlaceholderText(tr("the sword has lost its tip"));
    m_prompt->setAccessibleName(tr("Prompt"));
    m_prompt->setTabChangesFocus(true);
    m_prompt->setFixedHeight(170);
    m_compose->setToolTip(tr("Drop your changes to the prompt, and compose it from your words"));
    auto* title = new QHBoxLayout;
    title->addWidget(makeLabel(tr("Prompt"), "heading"), 1);
    title->addWidget(makeButton(m_compose, "small"));
    auto* body = new QWidget;
    auto* settings = new QVBoxLayout(body);
    settings->setContentsMargins(12, 10, 12, 8);
    settings->setSpacing(6);
    auto* top = new QHBoxLayout;
    top->addWidget(makeLabel(tr("What is wrong"), "heading"), 1);
    top->addWidget(makeCloseButton());
    settings->addLayout(top);
    settings->addWidget(m_words);
    settings->addSpacing(4);
    settings->addLayout(title);
    settings->addWidget(m_prompt);
    settings->addSpacing(4);
    settings->addWidget(m_choice);
    settings->addStretch();

    QFrame* side = makeFrame("side");
    side->setFixedWidth(320);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeScrolling(body), 1);
    column->addWidget(m_bar);
    return side;
}

Complaint RedrawDialog::complaint() const {
    const AnimationEntry& entry = m_editor.entry();
    const Project& project = m_editor.session().project();
    return {entry, m_frame, m_words->text(), project.generating.designs.value(entry.character).guise, project.bible};
}

Wish RedrawDialog::wishFor(const Model& model) const {
    Wish wish = redrawWish(complaint(), model, int(m_review->tries().size()));
    if (m_isPromptOwn) wish.prompt = m_prompt->toPlainText();
    return wish;
}

void RedrawDialog::refresh() {
    const QList<Model> models = m_choice->models();
    const Wish wish = m_choice->wishFor(models.value(0));
    if (wish.prompt != m_prompt->toPlainText()) {
        const QSignalBlocker quiet(m_prompt);
        m_prompt->setPlainText(wish.prompt);
    }
    m_words->setEnabled(!m_isPromptOwn);
    m_compose->setEnabled(m_isPromptOwn);
    m_order->setText(m_review->tries().isEmpty() ? tr("Redraw") : tr("Redraw again"));
    const bool isAwaited = !std::ranges::all_of(m_review->tries(), &Order::hasEnded);
    m_bar->showOffer(models.isEmpty() ? QList<Cost>() : QList{costOf(models.first(), wish)},
                     models.isEmpty()                  ? tr("The catalogue has no model for this.")
                     : isAwaited                       ? tr("It is on its way. You can close this and work on.")
                     : wish.prompt.trimmed().isEmpty() ? tr("Write a prompt.")
                                                       : QString());
}

void RedrawDialog::order() {
    const Model model = m_choice->models().value(0);
    if (!m_editor.footage()) return;
    const auto drafting = [cutouts = m_editor.cutouts(), wanted = complaint(), model,
                           wish = m_choice->wishFor(model)](Store& store, const Job& job) {
        return QList{draftRedraw(store, *cutouts, wanted, model, wish, job)};
    };
    m_outfitter.order(tr("Send frame %1").arg(m_frame), drafting, [review = QPointer(m_review)](const QStringList&) {
        if (review) review->listTries();
    });
}

}  // namespace cw
