#include "widgets/style/pixelate/pixel_views.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/underlay_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/style/pixelate/pixel_studio.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QtMath>

namespace cw {
namespace {

/// The underlay lies behind the art alone, so that the art's edge shows.
void paintGround(QPainter& painter, const Lens& lens, const Underlay& underlay, const QRectF& art) {
    painter.save();
    painter.setClipRect(lens.toScreen().mapRect(art).toRect());
    underlay.paint(painter, lens);
    painter.restore();
}

}  // namespace

PixelViews::PixelViews(PixelStudio& studio, const UnderlayButton& underlay, const QAction& showsCuts)
    : m_studio(studio), m_underlay(underlay), m_showsCuts(showsCuts), m_twin(new QWidget),
      m_canvas(new Canvas([this](QPainter& painter, const Lens& lens) { paintResult(painter, lens); })),
      m_sourceCaption(makeShortLabel({}, "muted", Qt::ElideMiddle)), m_resultCaption(makeShortLabel({}, "muted")) {
    m_twin->setAccessibleName(tr("Source"));
    m_twin->setMouseTracking(true);
    m_twin->setCursor(Qt::OpenHandCursor);
    m_twin->installEventFilter(this);
    m_canvas->setAccessibleName(tr("Pixel art"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(2);
    grid->setVerticalSpacing(0);
    for (const auto& [caption, view] :
         {std::pair<QLabel*, QWidget*>(m_sourceCaption, m_twin), {m_resultCaption, m_canvas}}) {
        const int column = view == m_canvas;
        caption->setContentsMargins(12, 4, 12, 4);
        grid->addWidget(caption, 0, column);
        grid->addWidget(view, 1, column);
        grid->setColumnStretch(column, 1);
    }
    grid->setRowStretch(1, 1);
    setFocusProxy(m_canvas);

    connect(&studio, &PixelStudio::sourceChanged, m_canvas, &Canvas::fit);
    connect(&studio, &PixelStudio::changed, this, &PixelViews::follow);
    connect(&studio, &PixelStudio::frameChanged, this, &PixelViews::follow);
    connect(&underlay, &UnderlayButton::changed, this, &PixelViews::follow);
    connect(&showsCuts, &QAction::toggled, this, &PixelViews::follow);
}

void PixelViews::follow() {
    if (!m_studio.source().pixelator) return;
    const auto& preview = m_studio.preview();
    const QSize whole = m_studio.source().pixelator->clip().size();
    const QSize size = preview ? preview->pixelation.layout().size : whole;
    if (const QSize before = std::exchange(m_size, size); before != size) {
        if (before.isValid())
            m_canvas->carryView(
                QTransform::fromScale(double(size.width()) / before.width(), double(size.height()) / before.height()));
        m_canvas->setSubject(QRect(QPoint(), size));
    }
    m_sourceCaption->setText(
        tr("%1, %2 × %3").arg(m_studio.source().name, QString::number(whole.width()), QString::number(whole.height())));
    if (!preview || m_studio.problem()) {
        m_resultCaption->setText({});
    } else {
        const QString count =
            preview->colours ? QString::number(preview->colours->size()) : tr("over %1").arg(largestPalette);
        m_resultCaption->setText(tr("Pixel art, %1 × %2, colours: %3").arg(size.width()).arg(size.height()).arg(count));
    }
    m_canvas->update();
}

bool PixelViews::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::Paint: {
        QPainter painter(m_twin);
        useScreenPixels(painter);
        Lens lens = m_canvas->lens();
        lens.area = {QPoint(), m_twin->size() * lens.ratio};
        paintSource(painter, lens);
        return true;
    }
    case QEvent::MouseButtonPress:
        m_canvas->setFocus();
        [[fallthrough]];
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
    case QEvent::Wheel:
    case QEvent::Leave:
        QCoreApplication::sendEvent(m_canvas, event);
        return true;
    default:
        return false;
    }
}

QTransform PixelViews::sourceToArt() const {
    if (!m_studio.preview()) return {};
    const Grid& grid = m_studio.preview()->pixelation.layout().shotAt(m_studio.frame()).grid;
    return QTransform::fromTranslate(-grid.columns.front(), -grid.rows.front()) *
           QTransform::fromScale(m_size.width() / (grid.columns.back() - grid.columns.front()),
                                 m_size.height() / (grid.rows.back() - grid.rows.front()));
}

void PixelViews::paintSource(QPainter& painter, const Lens& lens) const {
    painter.fillRect(lens.area, colours().well);
    const QImage& picture = m_studio.sourcePicture();
    if (picture.isNull()) return;
    paintGround(painter, lens, m_underlay.underlay(), sourceToArt().mapRect(QRectF(picture.rect())));
    drawArt(painter, lens, picture, sourceToArt(), {.isRough = m_studio.isPlaying()});
    if (m_showsCuts.isChecked() && m_studio.preview() && !m_studio.problem()) paintCuts(painter, lens);
}

void PixelViews::paintCuts(QPainter& painter, const Lens& lens) const {
    constexpr double leastZoom = 3, clearZoom = 10;  // below the first, the lines would hide the picture
    const ShotGrid& shot = m_studio.preview()->pixelation.layout().shotAt(m_studio.frame());
    if (!shot.followsCells || lens.zoom < leastZoom) return;
    const QTransform toScreen = sourceToArt() * lens.toScreen();
    const QRect box = lens.toScreen().mapRect(QRectF(QPointF(), m_size)).toRect() & lens.area;
    QColor ink = colours().guide;
    ink.setAlphaF(ink.alphaF() * float(std::min(1.0, lens.zoom / clearZoom)));
    for (const double cut : shot.grid.columns)
        painter.fillRect(qRound(toScreen.map(QPointF(cut, 0)).x()), box.top(), 1, box.height(), ink);
    for (const double cut : shot.grid.rows)
        painter.fillRect(box.left(), qRound(toScreen.map(QPointF(0, cut)).y()), box.width(), 1, ink);
}

void PixelViews::paintResult(QPainter& painter, const Lens& lens) const {
    m_twin->update();
    painter.fillRect(lens.area, colours().well);
    const QImage& picture = m_studio.resultPicture();
    if (picture.isNull()) return;
    paintGround(painter, lens, m_underlay.underlay(), picture.rect());
    drawArt(painter, lens, picture, {});
    if (lens.zoom > 1) paintActualSize(painter, lens);
}

void PixelViews::paintActualSize(QPainter& painter, const Lens& lens) const {
    const QImage& picture = m_studio.resultPicture();
    const int gap = lens.logical(8), rim = lens.logical(4);
    QRect box(QPoint(), picture.size().boundedTo(lens.area.size() / 2));
    box.moveBottomRight(lens.area.bottomRight() - QPoint(gap + rim, gap + rim));
    painter.fillRect(box.adjusted(-rim, -rim, rim, rim), colours().line);
    const QPoint hidden((picture.width() - box.width()) / 2, (picture.height() - box.height()) / 2);
    const Lens actual{1, box.topLeft() - hidden, box, lens.ratio};
    paintGround(painter, actual, m_underlay.underlay(), QRect(hidden, box.size()));
    drawArt(painter, actual, picture, {});
    drawCaption(painter, actual, hidden - QPoint(rim, 0), tr("1×"), Qt::white);
}

}  // namespace cw
