#include "widgets/framepick/notes_card.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>

namespace cw {

NotesCard::NotesCard() : m_text(makeLabel({})) {
    setProperty("role", "card");
    setAccessibleName(tr("Notes"));
    setFixedWidth(280);
    m_text->setWordWrap(true);
    QAction* dismiss = makeAction("", tr("Dismiss the notes"), "close", {}, this);
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    QToolButton* button = makeToolButton(dismiss);
    button->setIconSize({12, 12});

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 9, 5, 9);
    row->addWidget(makeEmblem("note", 18), 0, Qt::AlignTop);
    row->addWidget(m_text, 1);
    row->addWidget(button, 0, Qt::AlignTop);
    hide();
}

void NotesCard::setNotes(const QStringList& notes) {
    const QString text = notes.join("\n\n");
    if (text == m_text->text()) return;
    m_text->setText(text);
    setFixedHeight(heightForWidth(width()));
    setVisible(!notes.isEmpty());
}

}  // namespace cw
