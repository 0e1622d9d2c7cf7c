#include "app/studio/focus_keys.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTabBar>

namespace cw {
namespace {

template <class... Kinds> bool isAny(const QWidget* widget) {
    return (qobject_cast<const Kinds*>(widget) || ...);
}

}  // namespace

bool needsKey(const QWidget* focus, const QKeyEvent& press) {
    if (press.modifiers() & ~Qt::KeypadModifier) return false;
    const bool isField = isAny<QLineEdit, QAbstractSpinBox>(focus);
    switch (press.key()) {
    case Qt::Key_Space:
        return isAny<QAbstractButton>(focus);
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return isField || isAny<QAbstractButton>(focus);
    case Qt::Key_Escape:
        return isField;
    case Qt::Key_Left:
    case Qt::Key_Right:
        return isAny<QTabBar>(focus) && focus->focusPolicy() == Qt::TabFocus;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        return isField || isAny<QAbstractItemView, QAbstractSlider, QComboBox>(focus);
    default:
        return false;
    }
}

}  // namespace cw
