#pragma once

#include "widgets/common/viewport/tools/view_tool.h"

#include <QPolygonF>

namespace cw {

/// A round brush that runs over the mesh. It gives places on the resting surface, whichever pose is shown.
class SurfaceBrush : public ViewTool {
    Q_OBJECT
public:
    explicit SurfaceBrush(QWidget& host);

    /// In m. It emits nothing.
    void setRadius(float radius);
    [[nodiscard]] float radius() const { return m_radius; }
    /// How far [ and ] take the radius, in m.
    void setRadiusRange(float least, float most);

    [[nodiscard]] bool needsSurface() const override { return true; }
    void hover(const std::optional<ViewPointer>& pointer) override;
    bool press(const ViewPointer& pointer) override;
    void drag(const ViewPointer& pointer) override;
    void release() override;
    void abandon() override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] QCursor cursor() const override;

signals:
    /// The pressed brush has first met the surface; moved() follows at once.
    void began(Qt::KeyboardModifiers modifiers);
    /// The next points of the stroke's path. They are spaced by the radius, whatever the pointer's speed.
    void moved(const QList<QVector3D>& places);
    void ended();
    /// Take the stroke back.
    void cancelled();
    /// By a key.
    void radiusChanged(float radius);
    /// By the right button: a drawn bone, or else the one that moves the surface there most.
    void bonePicked(int bone);

private:
    void placeRing();
    void dabAt(QPointF place, QList<QVector3D>& path);
    void tell(const QList<QVector3D>& path, Qt::KeyboardModifiers modifiers);
    void resize(float factor);

    float m_radius = 0.05F, m_leastRadius = 0.005F, m_mostRadius = 0.5F;
    std::optional<QPointF> m_pointer;
    QPolygonF m_ring;
    bool m_isOnSurface = false;
    QPointF m_lastDab;     // where the stroke last looked for the surface
    double m_spacing = 1;  // logical px from there to the next dab
    bool m_hasBegun = false;
};

}  // namespace cw
