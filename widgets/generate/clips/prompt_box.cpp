#include "widgets/generate/clips/prompt_box.h"

#include "core/ops/generate/campaign_moves.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QTextBlock>

#include <cmath>

namespace cw {
namespace {

/// As tall as its text, so that nothing that will be sent is out of sight.
class GrowingEditor : public QPlainTextEdit {
public:
    GrowingEditor() {
        setTabChangesFocus(true);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(document(), &QTextDocument::contentsChanged, this, &GrowingEditor::fit, Qt::QueuedConnection);
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QPlainTextEdit::resizeEvent(event);
        fit();
    }

private:
    void fit() {
        double text = document()->documentMargin();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
            text += blockBoundingRect(block).height();
        setFixedHeight(int(std::ceil(text)) + 2 * frameWidth() + 2);
    }
};

}  // namespace

PromptBox::PromptBox(Atelier& atelier)
    : m_atelier(atelier), m_copyStill(makeAction("", tr("Copy the still"), {}, {}, this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    m_prompt = addPart(&MotionWords::prompt, tr("Prompt"), tr("Reset the prompt"));

    QAction* copy = makeAction("", tr("Copy the prompt"), {}, {}, this);
    copy->setToolTip(tr("For a model on some other site, with the negative list worked in. Drop its clip here."));
    m_copyStill->setToolTip(tr("The prepared picture, for a model on some other site"));
    auto* copies = new QHBoxLayout;
    copies->addWidget(makeButton(copy, "small"));
    copies->addWidget(makeButton(m_copyStill, "small"));
    column->addLayout(copies);
    m_negative = addPart(&MotionWords::negative, tr("Negative list"), tr("Reset the negative list"));

    connect(copy, &QAction::triggered, this, [this] {
        QGuiApplication::clipboard()->setText(
            portablePrompt({.design = m_atelier.design(), .bible = m_atelier.bible()}, m_keyName));
        m_atelier.session.tell(tr("The prompt is copied. Drop the clip that you make with it on this page."));
    });
    connect(m_copyStill, &QAction::triggered, this, [this] {
        QGuiApplication::clipboard()->setImage(m_still);
        m_atelier.session.tell(tr("The still is copied."));
    });
}

PromptBox::Part PromptBox::addPart(QString MotionWords::* member, const QString& title, const QString& resetName) {
    QAction* reset = makeAction("", tr("Reset"), {}, {}, this);
    reset->setToolTip(tr("Go back to what the choices above compose"));
    const Part part{member,
                    title,
                    makeShortLabel(title, "heading"),
                    makeButton(reset, "small"),
                    new GrowingEditor,
                    makeLabel({}, "muted")};
    part.reset->setAccessibleName(resetName);
    QSizePolicy steady = part.reset->sizePolicy();
    steady.setRetainSizeWhenHidden(true);  // or the first letter typed would move the text
    part.reset->setSizePolicy(steady);
    part.editor->setAccessibleName(title);
    part.note->setWordWrap(true);

    auto* head = new QHBoxLayout;
    head->addWidget(part.heading, 1);
    head->addWidget(part.reset);
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->addLayout(head);
    column->addWidget(part.editor);
    column->addWidget(part.note);

    connect(reset, &QAction::triggered, this,
            [this, member, resetName] { write(member, composed().*member, resetName, -1); });
    connect(part.editor, &QPlainTextEdit::textChanged, this, [this, part] {
        const QString text = part.editor->toPlainText();
        if (part.editor->isReadOnly() || text == words().*part.member) return;
        if (m_typing < 0) m_typing = m_atelier.session.newGesture();
        write(part.member, text, tr("Edit: %1").arg(part.title), m_typing);
    });
    return part;
}

Design PromptBox::design() const {
    return underBible(m_atelier.design(), m_atelier.bible());
}

MotionWords PromptBox::words() const {
    const Design now = design();
    return wordsFor(now.brief, now.guise.options, m_keyName);
}

MotionWords PromptBox::composed() const {
    const Design now = design();
    return composedWords(now.brief, now.guise.options, m_keyName);
}

void PromptBox::write(QString MotionWords::* member, const QString& text, const QString& label, int gesture) {
    MotionWords next = words();
    next.*member = text;
    m_atelier.edit(
        label, [&](Design& stored) { stored.brief = withWords(stored.brief, design().guise.options, m_keyName, next); },
        gesture);
}

void PromptBox::showPart(const Part& part, const QString& note) {
    const QString text = words().*part.member;
    const bool isEdited = text != composed().*part.member;
    if (part.editor->toPlainText() != text) {
        const QSignalBlocker quiet(part.editor);
        part.editor->setPlainText(text);
        m_typing = -1;
    }
    const Brief brief = m_atelier.design().brief;
    const QString move = labelOf(SetMove{brief.action, facingOf(brief)}).toLower();
    part.heading->setText(isEdited ? tr("%1: yours, for %2").arg(part.title, move) : part.title);
    part.editor->setReadOnly(m_atelier.session.isReadOnly());
    part.reset->setVisible(isEdited);
    part.note->setText(note);
    part.note->setVisible(!note.isEmpty());
}

void PromptBox::refresh(const ClipPlan& plan, const ClipStills& stills) {
    m_keyName = keyNameFor(m_atelier.design(), stills.facts);
    m_still = stills.first;
    m_copyStill->setEnabled(!m_still.isNull());

    const MotionWords now = words();
    QStringList promptNotes, negativeNotes, folding;
    if (!m_still.isNull() && !now.prompt.contains(m_keyName, Qt::CaseInsensitive))
        promptNotes.append(
            tr("It does not name the still's %1 backdrop, so the model may change that.").arg(m_keyName));
    for (const Model& model : plan.models) {
        const BibleShare share = bibleShareOf(plan, model, stills.facts);
        if (!share.sentences.isEmpty())
            promptNotes.append(tr("The style bible adds: %1").arg(share.sentences.join(' ')));
        if (const QString note = noteOn(share); !note.isEmpty()) promptNotes.append(note);
        if (!share.negative.isEmpty())
            negativeNotes.append(tr("The style bible adds: %1.").arg(bibleNegative(plan.bible)));
        if (!model.control(Role::Prompt))
            promptNotes.append(tr("%1 takes no prompt.").arg(model.label));
        else if (promptFor(model, now) != now.prompt)
            folding.append(model.label);
    }
    if (!folding.isEmpty())
        negativeNotes.append(tr("Where there is no such list (%1), this is added to the prompt: %2")
                                 .arg(locale().createSeparatedList(folding), foldedNegative(now.negative)));
    promptNotes.removeDuplicates();
    negativeNotes.removeDuplicates();
    showPart(m_prompt, promptNotes.join(' '));
    showPart(m_negative, negativeNotes.join(' '));
}

}  // namespace cw
