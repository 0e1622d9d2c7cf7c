#include "widgets/common/canvas/zoom_button.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/controls.h"

#include <QMenu>

namespace cw {

ZoomButton::ZoomButton(Canvas& canvas) {
    const auto percent = [](double zoom) { return tr("%1%").arg(qRound(zoom * 100)); };
    auto* menu = new QMenu(tr("&Zoom"), this);
    const auto offer = [&](const QByteArray& id, const QString& text, const QList<QKeySequence>& keys, auto work) {
        QAction* action = makeAction(id.constData(), text, {}, keys, this);
        connect(action, &QAction::triggered, &canvas, work);
        menu->addAction(action);
    };
    offer("zoom.fit", tr("Zoom to &fit"), {Qt::CTRL | Qt::Key_0}, [this, &canvas] {
        emit aboutToFit();
        canvas.fit();
    });
    offer("zoom.in", tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal}, [&canvas] { canvas.zoomBy(1); });
    offer("zoom.out", tr("Zoom &out"), {Qt::Key_Minus}, [&canvas] { canvas.zoomBy(-1); });
    menu->addSeparator();
    for (int digit = 1; digit <= 6; ++digit) {
        const int zoom = 1 << (digit - 1);
        offer("zoom." + QByteArray::number(zoom), tr("Zoom to %1").arg(percent(zoom)), {Qt::Key_0 + digit},
              [&canvas, zoom] { canvas.setZoom(zoom); });
    }
    canvas.addActions(menu->actions());

    setMenu(menu);
    setPopupMode(InstantPopup);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Zoom"));
    setToolTip(accessibleName());
    // As wide as it will ever need, so that zooming lays nothing out again.
    setFixedWidth(fontMetrics().horizontalAdvance(percent(88.88)) + 16);
    connect(&canvas, &Canvas::zoomChanged, this, [this, percent](double zoom) { setText(percent(zoom)); });
}

}  // namespace cw
