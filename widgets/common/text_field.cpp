#include "widgets/common/text_field.h"

#include "widgets/common/theme.h"

#include <QKeyEvent>
#include <QMenu>

namespace cw {

TextField::TextField(const QString& name) {
    constexpr int longest = 200;  // characters
    setAccessibleName(name);
    setAcceptDrops(false);
    setMaxLength(longest);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) give(text());
    });
}

void TextField::give(const QString& text) {
    setModified(false);
    emit given(text);
    showValue(m_value);
}

void TextField::showValue(const QString& value) {
    m_value = value;
    if (isModified() || text() == value) return;
    setText(value);
    setCursorPosition(0);
}

void TextField::setPresets(const QStringList& presets) {
    auto* menu = new QMenu(this);
    for (const QString& preset : presets) menu->addAction(preset, this, [this, preset] { give(preset); });
    QAction* open = addAction(themeIcon("down"), TrailingPosition);
    open->setText(tr("Usual patterns"));
    connect(open, &QAction::triggered, this, [this, menu] { menu->popup(mapToGlobal(rect().bottomLeft())); });
    for (QWidget* button : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) button->setAccessibleName(open->text());
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down && !actions().isEmpty()) return actions().first()->trigger();
    if (event->key() == Qt::Key_Escape) {
        setText(m_value);
        emit takenBack();
    }
    QLineEdit::keyPressEvent(event);
    if (event->key() != Qt::Key_Escape && event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return;
    event->accept();
    emit entered();
}

}  // namespace cw
