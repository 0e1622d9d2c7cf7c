#pragma once

#include "widgets/common/viewport/tools/view_tool.h"

namespace cw {

/// Picks with one click. A drag that starts on nothing orbits.
class PickTool : public ViewTool {
    Q_OBJECT
public:
    enum class Quarry : std::uint8_t {
        Bone,   ///< a drawn bone, or else the one that moves the surface there most
        Point,  ///< a point on the surface
    };

    PickTool(QWidget& host, Quarry quarry);

    [[nodiscard]] bool needsSurface() const override { return true; }
    void hover(const std::optional<ViewPointer>& pointer) override;
    bool press(const ViewPointer& pointer) override;
    void paint(QPainter& painter) const override;
    [[nodiscard]] QCursor cursor() const override;
    [[nodiscard]] int litBone() const override { return m_bone; }

signals:
    void bonePicked(int bone);
    /// `place` is on the resting surface; `sight` is the line of sight, for snapping.
    void pointPicked(QVector3D place, QVector3D sight);

private:
    Quarry m_quarry;
    int m_bone = -1;
    std::optional<SurfaceSpot> m_spot;
};

}  // namespace cw
