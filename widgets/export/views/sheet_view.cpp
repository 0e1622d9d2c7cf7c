#include "widgets/export/views/sheet_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/export/views/staging.h"

#include <QApplication>
#include <QLocale>
#include <QMouseEvent>
#include <QtMath>

namespace cw {
namespace {

constexpr int gapsInPage = 8;  // between pages, with room for a caption

}  // namespace

SheetView::SheetView(Staging& staging)
    : Canvas([this](QPainter& painter, const Lens& lens) { draw(painter, lens); }), m_staging(staging) {
    setAccessibleName(tr("Sheet"));
    connect(&staging, &Staging::lookChanged, this, qOverload<>(&QWidget::update));
    connect(&staging.assembly, &Assembly::changed, this, [this] {
        constexpr int wantedHeight = 800;  // logical px
        QRect all;
        for (const QRect& page : pageAreas()) all |= page;
        setMostFitZoom(comfortableZoom(std::max(all.width(), all.height()), wantedHeight, *this));
        setSubject(pageAreas().size() > 1 ? all.adjusted(0, -pageAreas().first().height() / gapsInPage, 0, 0) : all);
        if (all.isEmpty()) fit();
    });
}

QList<QRect> SheetView::pageAreas() const {
    const std::optional<Assembly::Packed>& packed = m_staging.assembly.packed();
    if (!packed) return {};
    const QList<QImage>& pages = packed->sheet.pages;
    QSize pitch;
    for (const QImage& page : pages) pitch = pitch.expandedTo(page.size());
    const int gap = std::max(pitch.width(), pitch.height()) / gapsInPage;
    pitch += QSize(gap, gap);
    const int columns = qCeil(std::sqrt(double(pages.size())));
    QList<QRect> areas;
    for (int page = 0; page < pages.size(); ++page)
        areas.append({QPoint(page % columns * pitch.width(), page / columns * pitch.height()), pages[page].size()});
    return areas;
}

QString SheetView::summary() const {
    const Assembly& assembly = m_staging.assembly;
    if (const std::optional<Error>& problem = assembly.packingProblem()) return problem->cause + ' ' + problem->remedy;
    if (!assembly.packed()) return assembly.set().isEmpty() ? QString() : tr("Packing…");
    const Sheet& sheet = assembly.packed()->sheet;
    qsizetype frames = 0, bytes = 0;
    QSize largest;
    for (const QList<CellPlace>& places : sheet.places) frames += places.size();
    for (const QImage& page : sheet.pages) {
        bytes += page.sizeInBytes();
        largest = largest.expandedTo(page.size());
    }
    const QString size = tr("%1 × %2 px").arg(largest.width()).arg(largest.height());
    const bool isOnlySize = assembly.session().project().exporting.options.scales == "1x";
    return (isOnlySize ? tr("%1, %2, %3 as a texture") : tr("At 1×: %1, %2, %3 as a texture"))
        .arg(sheet.pages.size() == 1 ? size : tr("%1 pages of up to %2").arg(sheet.pages.size()).arg(size),
             frames == 1 ? tr("1 frame") : tr("%1 frames").arg(frames),
             locale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat));
}

void SheetView::draw(QPainter& painter, const Lens& lens) const {
    painter.fillRect(lens.area.adjusted(-1, -1, 1, 1), colours().well);
    const QList<QRect> pages = pageAreas();
    if (pages.isEmpty()) return;
    const Sheet& sheet = m_staging.assembly.packed()->sheet;
    Look asWritten = m_staging.look();
    asWritten.swaps.clear();
    for (int page = 0; page < pages.size(); ++page) {
        Lens own = lens;
        own.area &= lens.toScreen().mapRect(pages[page]);
        if (own.area.isEmpty()) continue;
        painter.setClipRect(own.area);
        drawBackdrop(painter, own, m_staging.look(), GroundSeen::FromAbove);
        painter.setClipping(false);
        drawCell(painter, lens, asWritten, sheet.pages[page], {}, pages[page].topLeft());
        if (pages.size() > 1) drawCaption(painter, lens, pages[page].topLeft(), tr("Page %1").arg(page + 1), Qt::white);
    }
    if (!m_staging.showsGuides()) return;
    const auto outline = [&](const QList<CellPlace>& places, const QColor& colour) {
        painter.setPen(QPen(colour, lens.logical(1)));
        painter.setBrush(Qt::NoBrush);
        for (const CellPlace& place : places)
            painter.drawRect(
                lens.toScreen().mapRect(place.area.translated(pages[place.page].topLeft())).adjusted(0, 0, -1, -1));
    };
    for (const QList<CellPlace>& places : sheet.places) outline(places, colours().guide);
    outline(sheet.places.value(m_staging.assembly.selected()), colours().accent);
}

void SheetView::mousePressEvent(QMouseEvent* event) {
    m_press = event->position();
    Canvas::mousePressEvent(event);
}

void SheetView::mouseReleaseEvent(QMouseEvent* event) {
    Canvas::mouseReleaseEvent(event);
    const QList<QRect> pages = pageAreas();
    if (pages.isEmpty() || (event->position() - m_press).manhattanLength() >= QApplication::startDragDistance()) return;
    const QPointF at = lens().toScreen().inverted().map(event->position() * devicePixelRatioF());
    const QList<QList<CellPlace>> places = m_staging.assembly.packed()->sheet.places;
    for (int index = 0; index < std::min(places.size(), m_staging.assembly.set().size()); ++index)
        for (const CellPlace& place : places[index])
            if (QRectF(place.area.translated(pages[place.page].topLeft())).contains(at))
                return m_staging.assembly.select(index);
}

}  // namespace cw
