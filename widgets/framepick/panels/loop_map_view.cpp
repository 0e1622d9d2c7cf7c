#include "widgets/framepick/panels/loop_map_view.h"

#include "core/recipe/propose.h"
#include "core/recipe/study.h"
#include "core/sprite/loop_map.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/editor.h"

#include <QMouseEvent>
#include <QPainter>

namespace cw {
namespace {

constexpr int mostSide = 256, leastSide = 140;  // px
constexpr int snapReach = 3;                    // px within which a click finds the best seam

/// From night blue through red to pale gold, with most of the change among the best matches.
QImage asHeat(QImage map) {
    static constexpr std::array<QRgb, 5> stops{0x14121f, 0x3b1f5c, 0xa8345a, 0xf08a3c, 0xfff3c4};
    QList<QRgb> table;
    for (int level = 0; level < 256; ++level) {
        const double along = std::pow(level / 255.0, 1.6) * (stops.size() - 1);
        const size_t stop = std::min(size_t(along), stops.size() - 2);
        const auto mix = [&](int (*channel)(QRgb)) {
            return qRound(std::lerp(channel(stops[stop]), channel(stops[stop + 1]), along - double(stop)));
        };
        table.append(qRgb(mix(qRed), mix(qGreen), mix(qBlue)));
    }
    map.reinterpretAsFormat(QImage::Format_Indexed8);
    map.setColorTable(table);
    return map.convertToFormat(QImage::Format_RGB32);
}

}  // namespace

LoopMapView::LoopMapView(Editor& editor) : m_editor(editor) {
    setAccessibleName(tr("Loop map"));
    setToolTip(tr("Bright spots off the diagonal are frames that look alike. Click one to loop between them."));
    setMinimumHeight(leastSide);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    connect(&editor, &Editor::changed, this, &LoopMapView::refresh);
}

void LoopMapView::refresh() {
    update();
    if (std::exchange(m_mapped, m_editor.footage()) == m_editor.footage()) return;
    m_map = {};
    if (!m_mapped) return m_runner.abandon();
    m_runner.start(
        {}, [cutouts = m_editor.cutouts()](const Job&) { return asHeat(loopMap(cutouts->study().footage, mostSide)); },
        [this](const QImage& map) {
            m_map = map;
            update();
        });
}

QRectF LoopMapView::square() const {
    const int side = std::min(width(), height());
    return QRect((width() - side) / 2, 0, side, side);
}

QPointF LoopMapView::spotOf(FrameRange range) const {
    const int count = std::max(1, m_editor.frameCount());
    return square().topLeft() +
           QPointF(std::min(range.end, count - 1) + 0.5, range.first + 0.5) * square().width() / count;
}

std::optional<FrameRange> LoopMapView::rangeAt(QPointF at) const {
    if (m_map.isNull() || !m_mapped || !square().contains(at)) return {};
    const double framesPerPixel = m_mapped->count() / square().width();
    const QPointF frames = (at - square().topLeft()) * framesPerPixel;
    return bestLoopNear(*m_mapped, int(frames.x()), int(frames.y()), qRound(snapReach * framesPerPixel));
}

void LoopMapView::mouseMoveEvent(QMouseEvent* event) {
    m_pointed = rangeAt(event->position());
    emit pointedAt(m_pointed);
    update();
}

void LoopMapView::leaveEvent(QEvent*) {
    m_pointed.reset();
    emit pointedAt({});
    update();
}

void LoopMapView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<FrameRange> range = rangeAt(event->position());
    if (!range || event->button() != Qt::LeftButton) return;
    m_editor.derive(
        tr("Set in and out"), [range = *range](const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
            const bool closesSeam = recipe.action.playback == Playback::ClosedSeam;
            return withAction(cutouts, recipe, {range, closesSeam ? Playback::ClosedSeam : Playback::Loop}, job);
        });
}

void LoopMapView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.fillRect(square(), colours().well);
    if (m_map.isNull()) return;
    painter.drawImage(square(), m_map);
    painter.setClipRect(square());
    const auto mark = [&](FrameRange range, const QColor& colour) {
        const QPointF spot = spotOf(range);
        painter.setPen(QPen(colour, 1, Qt::DotLine));
        painter.drawPolyline(QPolygonF({spotOf({range.first, range.first}), spot, spotOf({range.end - 1, range.end})}));
        for (const QPen& pen : {QPen(Qt::black, 3.5), QPen(colour, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(spot, 5, 5);
        }
    };
    mark(m_editor.recipe().action.range, Qt::white);
    if (!m_pointed) return;
    mark(*m_pointed, QColor(0x7fd4ff));
    const QString text = tr("Frames %1 to %2").arg(m_pointed->first).arg(m_pointed->end - 1);
    QRectF label(QPointF(), fontMetrics().size(0, text) + QSize(10, 4));
    label.moveBottomLeft(square().bottomLeft());
    painter.fillRect(label, colours().veil);
    painter.setPen(colours().text);
    painter.drawText(label, Qt::AlignCenter, text);
}

}  // namespace cw
