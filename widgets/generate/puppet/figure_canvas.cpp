#include "widgets/generate/puppet/figure_canvas.h"

#include "core/ops/puppet/project/puppet_sight.h"
#include "core/rig/markers/marker_edits.h"
#include "widgets/common/canvas/underlay.h"
#include "widgets/common/controls.h"
#include "widgets/common/viewport/tools/marker_tool.h"

#include <QPainter>

namespace cw {
namespace {

/// Works the marker tool on a canvas, which it takes for a 3D view from the front.
class MarkersOnCanvas : public CanvasTool {
public:
    MarkersOnCanvas(const FigureCanvas& canvas, MarkerTool& tool) : m_canvas(canvas), m_tool(tool) {}

    void press(const Pointer& pointer) override { m_tool.press(inView(pointer)); }
    void drag(const Pointer& pointer) override { m_tool.drag(inView(pointer)); }
    void release() override { m_tool.release(); }
    void abandon() override { m_tool.abandon(); }

    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override {
        aim();
        if (!pointer) m_tool.hover({});
        painter.save();
        painter.scale(lens.ratio, lens.ratio);
        painter.setRenderHint(QPainter::Antialiasing);
        m_tool.paint(painter);
        painter.restore();
    }

    [[nodiscard]] QCursor cursor(const Pointer& pointer) const override {
        m_tool.hover(inView(pointer));
        return m_tool.cursor();
    }

private:
    void aim() const {
        const QSizeF size = m_canvas.size();
        const double perPixel = m_canvas.devicePixelRatioF() / m_canvas.magnification();
        const QPointF middle = (QRectF({}, size).center() - m_canvas.shownAt({})) * perPixel;
        m_tool.setVantage({.target = QVector3D(float(middle.x()), float(-middle.y()), 0),
                           .span = float(size.height() * perPixel),
                           .size = size});
    }

    [[nodiscard]] ViewPointer inView(const Pointer& pointer) const {
        aim();
        return {m_canvas.placeOf(pointer.at), pointer.modifiers, pointer.isSecondary};
    }

    const FigureCanvas& m_canvas;
    MarkerTool& m_tool;
};

}  // namespace

FigureCanvas::FigureCanvas(const Artwork& artwork)
    : Canvas([artwork](QPainter& painter, const Lens& lens) {
          Underlay().paint(painter, lens);
          artwork(painter, lens);
      }),
      m_markers(new MarkerTool(*this)), m_markerHand(std::make_unique<MarkersOnCanvas>(*this, *m_markers)) {
    setMostFitZoom(1);
    QAction* escape = makeAction("", tr("Take back the drag"), {}, {Qt::Key_Escape}, this);
    escape->setEnabled(false);
    addLocalActions(*this, {escape});
    connect(escape, &QAction::triggered, this, &Canvas::abandon);
    connect(this, &Canvas::toolDownChanged, escape, [this, escape] { escape->setEnabled(isToolDown()); });
    connect(this, &Canvas::zoomChanged, this, &FigureCanvas::magnificationChanged);
}

FigureCanvas::~FigureCanvas() = default;

void FigureCanvas::setFigure(const QRectF& area, double grain) {
    if (area == m_area && grain == m_grain) return;
    m_area = area;
    m_grain = grain;
    rescale();
}

void FigureCanvas::showAll() {
    fit();
    rescale();
}

void FigureCanvas::resizeEvent(QResizeEvent*) {
    rescale();
}

void FigureCanvas::rescale() {
    constexpr int margin = 6;  // logical px; more than Canvas keeps clear
    if (m_area.isEmpty()) return;
    const QSizeF room = QSizeF(size() - 2 * QSize(margin, margin)).expandedTo({1, 1}) * devicePixelRatioF();
    double scale = std::min(room.width() / m_area.width(), room.height() / m_area.height());
    if (scale * m_grain >= 1) scale = std::floor(scale * m_grain) / m_grain;
    // An artist who has zoomed in keeps that view.
    if (lens().zoom <= 1) {
        m_scale = scale;
        fit();
    }
    setSubject(QTransform::fromScale(m_scale, m_scale).mapRect(m_area));
    emit magnificationChanged();
}

QTransform FigureCanvas::toScreen() const {
    return QTransform::fromScale(m_scale, m_scale) * lens().toScreen();
}

void FigureCanvas::draw(QPainter& painter, const QImage& picture, const QRectF& area) const {
    constexpr double leastFiltered = 0.7;  // below that, a plain filter skips pixels and lines flicker
    const QRectF target = toScreen().mapRect(area);
    if (picture.isNull() || target.size().toSize().isEmpty()) return;
    const double gain = target.width() / picture.width();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, m_grain == 0 || gain < 1);
    if (gain >= leastFiltered) return painter.drawImage(target, picture);
    const QSize size = target.size().toSize();
    const std::pair key(picture.cacheKey(), size.width());
    if (!m_shrunk.contains(key)) m_shrunk.insert(key, new QImage(picture.scaled(size, {}, Qt::SmoothTransformation)));
    painter.drawImage(target.topLeft().toPoint(), *m_shrunk[key]);
}

void FigureCanvas::showJoints(const Markers& joints, const PuppetRecipe& recipe) {
    using Side = MarkerPin::Side;
    QList<MarkerPin> pins;
    for (const QString& name : markerOrder(joints)) {
        const Side side = name.startsWith("left") ? Side::Left : name.startsWith("right") ? Side::Right : Side::Middle;
        pins.append({name, markerLabel(name), joints[name] * QVector3D(1, -1, 0), side, !isJointFree(recipe, name),
                     jointAbove(name)});
    }
    m_markers->setPins(pins);
}

void FigureCanvas::useTool(bool usesMarkers, CanvasTool* other) {
    m_markers->setInUse(usesMarkers);
    setTool(usesMarkers ? m_markerHand.get() : other);
}

}  // namespace cw
