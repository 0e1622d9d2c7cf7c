#include "widgets/generate/still/still_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/generate/character/picture_view.h"

#include <QBoxLayout>
#include <QPainterPath>

namespace cw {

StillView::StillView()
    : m_view(new PictureView(tr("Prepared still"), std::bind_front(&StillView::drawGuides, this))),
      m_title(makeShortLabel({}, "strong")),
      m_guides(makeAction("", tr("Show guides and warnings"), "guides", {}, this)) {
    m_guides->setCheckable(true);
    m_guides->setChecked(true);
    connect(m_guides, &QAction::toggled, m_view, qOverload<>(&QWidget::update));

    QFrame* bar = makeFrame("top");
    bar->setFixedHeight(PictureView::barHeight);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 0, 8, 0);
    row->addWidget(m_title, 1);
    row->addWidget(makeToolButton(m_guides));
    row->addWidget(m_view->zoomButton());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(m_view, 1);
    setFocusProxy(m_view);
}

void StillView::present(const PreparedStill& still, const QString& title) {
    m_still = still;
    m_title->setText(title);
    m_view->present(still.picture);
}

void StillView::showWords(const QString& words) {
    m_still = {};
    m_title->clear();
    m_view->present({}, words);
}

void StillView::drawGuides(QPainter& painter, const Lens& lens, const QTransform& toArt) const {
    if (!m_guides->isChecked()) return;
    const QRectF canvas = toArt.mapRect(QRectF(m_still.picture.rect())), room = toArt.mapRect(m_still.room) & canvas;
    QPainterPath outline;
    outline.addRect(room);
    drawOutline(painter, lens, outline, Qt::white, Qt::DashLine);
    drawCaption(painter, lens, room.topLeft(), tr("Room for the action"), Qt::white);
    if (m_still.ground) {
        const double level = toArt.map(QPointF(0, *m_still.ground)).y();
        QPainterPath ground({canvas.left(), level});
        ground.lineTo(canvas.right(), level);
        drawOutline(painter, lens, ground, Qt::white);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor warning(0xffd24d);  // the same in both themes, since it lies on the still
    const double clearance = lens.logical(7) / lens.zoom;
    for (int index = 0; index < m_still.places.size(); ++index)
        for (const QRectF& place : m_still.places[index]) {
            const QRectF box = toArt.mapRect(place).adjusted(-clearance, -clearance, clearance, clearance);
            QPainterPath ring;
            ring.addRoundedRect(box, clearance, clearance);
            for (const QPen& pen : {QPen(Qt::black, lens.logical(4)), QPen(warning, lens.logical(2))})
                painter.strokePath(lens.toScreen().map(ring), pen);
            drawCaption(painter, lens, box.topRight(), QString::number(index + 1), warning);
        }
}

}  // namespace cw
