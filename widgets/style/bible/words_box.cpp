#include "widgets/style/bible/words_box.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QPlainTextEdit>

namespace cw {

WordsBox::WordsBox(Session& session) : m_session(session) {
    auto* fields = new QHBoxLayout(this);
    fields->setContentsMargins({});
    fields->setSpacing(8);
    fields->addLayout(makeField(&BibleOptions::words, tr("Such as: storybook gouache, chunky shapes, warm dusk")));
    fields->addLayout(makeField(&BibleOptions::negatives, tr("Such as: gradients, lens flare, photorealism")));
}

QLayout* WordsBox::makeField(QString BibleOptions::* member, const QString& example) {
    constexpr int lines = 3, frame = 18;
    const FieldInfo& field = bibleField(member).info;
    auto* editor = new QPlainTextEdit;
    editor->setAccessibleName(labelOf(field));
    editor->setToolTip(QCoreApplication::translate("Options", field.help));
    editor->setPlaceholderText(example);
    editor->setTabChangesFocus(true);
    editor->setAcceptDrops(false);
    editor->setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
    editor->installEventFilter(this);
    connect(editor, &QPlainTextEdit::textChanged, this, [this, editor, member] {
        Project next = m_session.project();
        next.bible.options.*member = editor->toPlainText();
        m_session.apply(tr("Edit: %1").arg(editor->accessibleName()), next, m_typing);
    });
    m_fields.append({editor, member});
    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addWidget(makeLabel(labelOf(field), "heading"));
    column->addWidget(editor);
    return column;
}

bool WordsBox::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusIn) m_typing = m_session.newGesture();
    return false;
}

void WordsBox::follow() {
    const StyleBible& bible = m_session.project().bible;
    for (const auto& [editor, member] : std::as_const(m_fields)) {
        editor->setReadOnly(m_session.isReadOnly());
        if (editor->toPlainText() == bible.options.*member) continue;
        const QSignalBlocker quiet(editor);
        editor->setPlainText(bible.options.*member);
    }
}

}  // namespace cw
