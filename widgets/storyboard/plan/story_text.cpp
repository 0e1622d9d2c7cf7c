#include "widgets/storyboard/plan/story_text.h"

#include <QScopedValueRollback>
#include <QScrollBar>

namespace cw {

StoryText::StoryText(const QString& name, int lines) {
    constexpr int frame = 13;  // px
    setAccessibleName(name);
    setTabChangesFocus(true);
    if (lines > 0) {
        setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
        setUndoRedoEnabled(false);  // each key is an edit of the project at once
    }
    // The document also changes when it is only highlighted.
    connect(document(), &QTextDocument::contentsChanged, this, [this] {
        if (m_isShowing || m_isTyping || toPlainText() == m_text) return;
        const QScopedValueRollback typing(m_isTyping, true);
        m_text = toPlainText();
        emit typed(m_text);
    });
}

void StoryText::showValue(const QString& owner, const QString& value) {
    const bool isOther = std::exchange(m_owner, owner) != owner;
    const bool isNew = std::exchange(m_value, value) != value;
    if (m_isTyping || (!isOther && !isNew)) return;
    replaceText(value);
    if (isOther) moveCursor(QTextCursor::Start);
}

void StoryText::replaceText(const QString& text) {
    if (text == m_text) return;
    const QScopedValueRollback showing(m_isShowing, true);
    const int scrolled = verticalScrollBar()->value(), position = textCursor().position();
    setPlainText(text);
    m_text = toPlainText();
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scrolled);
}

bool StoryText::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return QPlainTextEdit::event(event);
    const auto* press = static_cast<QKeyEvent*>(event);
    if ((press->matches(QKeySequence::Undo) && !document()->isUndoAvailable()) ||
        (press->matches(QKeySequence::Redo) && !document()->isRedoAvailable())) {
        event->ignore();
        return true;
    }
    if (press->key() != Qt::Key_Escape) return QPlainTextEdit::event(event);
    event->accept();
    return true;
}

void StoryText::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Escape ? emit entered() : QPlainTextEdit::keyPressEvent(event);
}

void StoryText::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) emit left();
}

}  // namespace cw
