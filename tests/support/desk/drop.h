#pragma once

#include <QCoreApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QUrl>
#include <QWidget>
#include <QWindow>

// Newer releases prefer a QDragEnterEvent constructor that Qt 6.4 lacks.
QT_WARNING_PUSH
QT_WARNING_DISABLE_DEPRECATED

namespace cw::test {

/// Drags `urls` in and lets go at `place`, as a file manager that would rather move them does. The events go to the
/// native window, so Qt itself finds the widget that takes them. Gives the action that the window agreed to.
inline Qt::DropAction drop(QWidget& window, const QList<QUrl>& urls, QPoint place) {
    QMimeData mime;
    mime.setUrls(urls);
    const Qt::DropActions offered = Qt::CopyAction | Qt::MoveAction;
    QDragEnterEvent enter(place, offered, &mime, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    if (!enter.isAccepted()) return Qt::IgnoreAction;
    QDropEvent release(place, offered, &mime, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(window.windowHandle(), &release);
    return release.isAccepted() ? release.dropAction() : Qt::IgnoreAction;
}

}  // namespace cw::test

QT_WARNING_POP
