#pragma once

#include <QPlainTextEdit>

namespace cw {

/// A few lines of a shot's words, or a script. Once it has nothing of its own to undo, the keys undo in the project.
class StoryText : public QPlainTextEdit {
    Q_OBJECT
public:
    /// With no `lines`, it takes the room that it is given.
    explicit StoryText(const QString& name, int lines = 0);

    /// Shows the value of the thing with that id. What typed() has just made of the text leaves it as it was typed.
    void showValue(const QString& owner, const QString& value);
    /// Without typed(). The cursor and the view stay where they are.
    void replaceText(const QString& text);

signals:
    void typed(const QString& text);
    /// The keyboard has gone elsewhere.
    void left();
    /// Escape was pressed.
    void entered();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    QString m_owner, m_value;  // as last shown
    QString m_text;            // as last typed or set
    bool m_isTyping = false, m_isShowing = false;
};

}  // namespace cw
