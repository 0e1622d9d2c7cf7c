#pragma once

#include "core/render/puppet/puppet_recipe.h"
#include "widgets/common/canvas/canvas.h"

#include <QCache>

namespace cw {

class MarkerTool;

/// A canvas that a figure fills whatever its size, where a plain one zooms only in whole steps. Places are in the
/// picture's px.
class FigureCanvas : public Canvas {
    Q_OBJECT
public:
    /// It paints over the underlay.
    explicit FigureCanvas(const Artwork& artwork);
    ~FigureCanvas() override;

    /// What fit() shows. `grain` is the size of a cell of pixel art, which then covers whole screen px; else 0.
    void setFigure(const QRectF& area, double grain);
    /// Lets go of any zoom.
    void showAll();
    [[nodiscard]] QRectF figure() const { return m_area; }
    /// Screen px to one of the picture's.
    [[nodiscard]] double magnification() const { return m_scale * lens().zoom; }
    [[nodiscard]] QTransform toScreen() const;
    [[nodiscard]] QPointF pointOf(const Pointer& pointer) const { return pointer.at / m_scale; }
    /// In logical px from the widget's corner.
    [[nodiscard]] QPointF shownAt(QPointF point) const { return placeOf(point * m_scale); }
    /// Stretches `picture` over `area`.
    void draw(QPainter& painter, const QImage& picture, const QRectF& area) const;

    /// The 3D view's own tool, whose signals give places for flatOf().
    [[nodiscard]] MarkerTool& markers() const { return *m_markers; }
    /// With lines between them, and hollow where `recipe` has not freed their limb.
    void showJoints(const Markers& joints, const PuppetRecipe& recipe);
    [[nodiscard]] static QPointF flatOf(QVector3D place) { return {place.x(), -place.y()}; }
    /// The markers, or else `other`, which may be null.
    void useTool(bool usesMarkers, CanvasTool* other = nullptr);

signals:
    void magnificationChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void rescale();

    QRectF m_area;
    double m_grain = 0;
    double m_scale = 1;  // the canvas's art px to one of the picture's
    MarkerTool* m_markers;
    std::unique_ptr<CanvasTool> m_markerHand;
    mutable QCache<std::pair<qint64, int>, QImage> m_shrunk{4};  // by cache key and width
};

}  // namespace cw
