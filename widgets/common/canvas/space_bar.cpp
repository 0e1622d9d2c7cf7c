#include "widgets/common/canvas/space_bar.h"

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>

namespace cw {
namespace {

bool isSpace(const QEvent* event) {
    return static_cast<const QKeyEvent*>(event)->key() == Qt::Key_Space;
}

bool isPlainSpace(const QEvent* event) {
    return isSpace(event) && static_cast<const QKeyEvent*>(event)->modifiers() == Qt::NoModifier;
}

}  // namespace

SpaceBar::SpaceBar(QWidget& widget) : m_widget(widget) {
    qApp->installEventFilter(this);
}

bool SpaceBar::isInUse() const {
    return m_widget.isVisible() && QApplication::activeWindow() == m_widget.window();
}

void SpaceBar::setHeld(bool held) {
    if (std::exchange(m_isHeld, held) != held) emit heldChanged();
}

bool SpaceBar::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:  // text fields claim the key here by themselves
        if (!isPlainSpace(event) || !isInUse() || !qobject_cast<QAbstractButton*>(watched)) return false;
        event->accept();
        return true;
    case QEvent::Shortcut: {
        const auto& shortcut = *static_cast<QShortcutEvent*>(event);
        auto* action = qobject_cast<QAction*>(watched);
        if (!action || shortcut.key() != QKeySequence(Qt::Key_Space) || !isInUse()) return false;
        if (!m_isHeld) m_waiting = action;
        setHeld(true);
        return true;
    }
    case QEvent::KeyPress:  // it reaches the window if no action has the key and no widget wants it
        if (watched == m_widget.window() && isPlainSpace(event) && isInUse()) setHeld(true);
        return false;
    case QEvent::KeyRelease:
        if (!m_isHeld || !isSpace(event) || static_cast<QKeyEvent*>(event)->isAutoRepeat()) return false;
        setHeld(false);
        if (const QPointer<QAction> tapped = std::exchange(m_waiting, nullptr)) tapped->trigger();
        return true;
    case QEvent::WindowDeactivate:  // the release will go elsewhere
        if (watched != m_widget.window()) return false;
        m_waiting.clear();
        setHeld(false);
        return false;
    default:
        return false;
    }
}

}  // namespace cw
