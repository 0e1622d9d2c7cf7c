#include "app/studio/drop_zone.h"

#include "widgets/common/controls.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QUrl>
#include <QWindow>

namespace cw {
namespace {

/// A widget takes single files itself if its property "dropEndings" lists their ending. A picture that has no file
/// counts as a PNG.
bool isForWidget(const QStringList& paths, const QWidget* widget) {
    if (paths.size() > 1) return false;
    for (const QString ending = paths.isEmpty() ? "png" : QFileInfo(paths.first()).suffix(); widget;
         widget = widget->parentWidget())
        if (widget->isEnabled() && widget->property("dropEndings").toStringList().contains(ending, Qt::CaseInsensitive))
            return true;
    return false;
}

/// All of it, unless it shows a widget named "dropArea", beside which there are places to drop that must stay in sight.
QRect areaToVeil(const QWidget& window) {
    for (const QWidget* area : window.findChildren<QWidget*>("dropArea"))
        if (area->isVisible()) return {area->mapTo(&window, QPoint()), area->size()};
    return window.rect();
}

}  // namespace

QStringList localPaths(const QMimeData& content) {
    QStringList paths;
    for (const QUrl& url : content.urls())
        if (url.isLocalFile()) paths.append(url.toLocalFile());
    return paths;
}

DropZone::DropZone(QWidget& window)
    : QLabel(tr("Drop a clip, a picture, a mesh or a script to add it, or a project to open it"), &window) {
    setProperty("role", "veil");
    setAlignment(Qt::AlignCenter);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    enlarge(*this);
    hide();
    window.setAcceptDrops(true);
    window.installEventFilter(this);
}

bool DropZone::eventFilter(QObject* watched, QEvent* event) {
    if (watched->isWidgetType()) {
        // The native window sees a drag before any widget does, but exists only from now on.
        if (event->type() == QEvent::Show) window()->windowHandle()->installEventFilter(this);
        return false;
    }
    const QEvent::Type type = event->type();
    if (type == QEvent::DragLeave) hide();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
    auto* drag = static_cast<QDropEvent*>(event);
    if (localPaths(*drag->mimeData()).isEmpty() && !drag->mimeData()->hasImage()) return false;
    if (isForWidget(localPaths(*drag->mimeData()), window()->childAt(drag->position().toPoint()))) {
        hide();
        return false;
    }

    // Accepting a proposed move would let the file manager delete the clip.
    drag->setDropAction(Qt::CopyAction);
    drag->accept();
    setGeometry(areaToVeil(*window()));
    raise();
    setVisible(type != QEvent::Drop);
    if (type == QEvent::Drop) emit dropped(*drag->mimeData());
    return true;
}

}  // namespace cw
