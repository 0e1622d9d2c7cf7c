#include "widgets/common/field_spin_box.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <optional>

namespace cw {
namespace {

bool belongsToWindow(const QKeyEvent& key) {
    const bool withControl = key.modifiers().testFlag(Qt::ControlModifier);
    return key.key() == Qt::Key_Space || key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
           (withControl && (key.key() == Qt::Key_Y || key.key() == Qt::Key_Z || key.key() == Qt::Key_E));
}

std::optional<int> numberIn(QString text, const QSpinBox& box) {
    bool isNumber = false;
    const int number = box.locale().toInt(text.remove(box.suffix()), &isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

}  // namespace

FieldSpinBox::FieldSpinBox(const FieldInfo& field) {
    setRange(int(field.least), int(field.most));
    setKeyboardTracking(false);
    setAccelerated(true);
    lineEdit()->setAcceptDrops(false);
}

void FieldSpinBox::showValue(int shown) {
    const QSignalBlocker quiet(this);
    if (shown != value()) setValue(shown);
}

bool FieldSpinBox::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && belongsToWindow(*static_cast<QKeyEvent*>(event))) return false;
    return QSpinBox::event(event);
}

void FieldSpinBox::keyPressEvent(QKeyEvent* event) {
    const std::optional<int> typedOver = lineEdit()->isModified() ? std::optional(value()) : std::nullopt;
    QSpinBox::keyPressEvent(event);
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return;
    // The number that is shown may stand for several, such as the holds of a selection, and typing it sets them all.
    if (typedOver == value()) emit valueChanged(value());
    lineEdit()->setModified(false);
    lineEdit()->deselect();
    emit entered();
}

// QSpinBox drops the keystroke that takes a number past the maximum, so that typing 5000 would give 500.
QValidator::State FieldSpinBox::validate(QString& text, int& position) const {
    const QValidator::State state = QSpinBox::validate(text, position);
    return state == QValidator::Invalid && numberIn(text, *this) > maximum() ? QValidator::Intermediate : state;
}

void FieldSpinBox::fixup(QString& text) const {
    if (const auto number = numberIn(text, *this))
        text = textFromValue(std::clamp(*number, minimum(), maximum())) + suffix();
}

}  // namespace cw
