#pragma once

#include "core/rig/skeleton.h"
#include "widgets/common/viewport/mesh_look.h"
#include "widgets/common/viewport/vantage.h"

#include <QLineF>

#include <vector>

class QPainter;

namespace cw::viewing {

/// A skeleton as it lies on the screen.
class BoneShapes {
public:
    /// `moves` that do not fit the skeleton leave it at rest.
    BoneShapes(const Skeleton& skeleton, const QList<QMatrix4x4>& moves, const Vantage& vantage);

    /// -1 if none that deforms is near.
    [[nodiscard]] int boneAt(QPointF place) const;
    [[nodiscard]] std::optional<QPointF> middleOf(int bone) const;
    /// Leaves out what lies wholly outside `area`.
    void paint(QPainter& painter, const QRectF& area, MeshLook look, int chosen, int lit) const;

private:
    struct Shape {
        int bone;
        QLineF line;
        std::optional<QPointF> link;  // the parent's end, if the bone starts elsewhere
        double girth;                 // logical px from the line to the widest corner
        float depth;
        bool deforms;
    };

    std::vector<Shape> m_shapes;  // far to near
};

}  // namespace cw::viewing
