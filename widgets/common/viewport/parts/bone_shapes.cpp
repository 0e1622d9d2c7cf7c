#include "widgets/common/viewport/parts/bone_shapes.h"

#include "widgets/common/theme.h"
#include "widgets/common/viewport/tools/view_tool.h"

#include <QPainter>

#include <algorithm>

namespace cw::viewing {
namespace {

// In logical px.
constexpr double leastGirth = 1.5, mostGirth = 7;
constexpr double pickReach = 7;

double gapBetween(QPointF place, const QLineF& line) {
    const QPointF along = line.p2() - line.p1();
    const double share = QPointF::dotProduct(place - line.p1(), along) / (QPointF::dotProduct(along, along) + 1e-9);
    return QLineF(place, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

/// A kite with a light and a dark half, which reads as an octahedron.
void drawBone(QPainter& painter, const QLineF& line, double girth, const QColor& colour) {
    constexpr double shoulder = 0.2;  // of the length, where it is widest
    const QPen edge(QColor::fromRgba(inkShade), 1);
    if (line.length() > girth) {
        QPointF aside = QPointF(line.dy(), -line.dx()) * girth / line.length();
        if (aside.x() + aside.y() < 0) aside = -aside;  // away from the light
        const QPointF widest = line.pointAt(shoulder);
        const std::array corners{line.p1(), widest + aside, line.p2(), widest - aside};
        painter.setPen(edge);
        painter.setBrush(colour);
        painter.drawConvexPolygon(corners.data(), 4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, colour.alpha() / 4));
        painter.drawConvexPolygon(corners.data(), 3);
    }
    const double joint = 1 + 0.4 * girth;
    painter.setPen(edge);
    painter.setBrush(colour);
    painter.drawEllipse(line.p1(), joint, joint);
}

}  // namespace

BoneShapes::BoneShapes(const Skeleton& skeleton, const QList<QMatrix4x4>& moves, const Vantage& vantage) {
    const auto posed = [&](int bone, QVector3D point) {
        return moves.size() == skeleton.bones.size() ? moves[bone].map(point) : point;
    };
    for (int index = 0; index < skeleton.bones.size(); ++index) {
        const Bone& bone = skeleton.bones[index];
        const QVector3D head = posed(index, bone.head), tail = posed(index, bone.tail);
        const std::optional<QPointF> from = vantage.placeOf(head), to = vantage.placeOf(tail);
        if (!from || !to) continue;
        std::optional<QPointF> link;
        if (bone.parent >= 0 && skeleton.bones[bone.parent].deforms)
            link = vantage.placeOf(posed(bone.parent, skeleton.bones[bone.parent].tail));
        if (link && QLineF(*link, *from).length() < pickReach) link.reset();
        const double length = head.distanceToPoint(tail) / vantage.pixelAt(head);
        m_shapes.push_back({index, QLineF(*from, *to), link,
                            std::clamp(0.45 * std::sqrt(length), leastGirth, mostGirth),
                            vantage.depthOf((head + tail) / 2), bone.deforms});
    }
    std::ranges::stable_sort(m_shapes, std::greater(), &Shape::depth);
}

int BoneShapes::boneAt(QPointF place) const {
    int best = -1;
    double nearest = pickReach;
    for (const Shape& shape : m_shapes) {
        const double gap = gapBetween(place, shape.line);
        if (!shape.deforms || gap > nearest + 0.5) continue;  // of two that lie one on the other, the nearer
        nearest = std::min(nearest, gap);
        best = shape.bone;
    }
    return best;
}

std::optional<QPointF> BoneShapes::middleOf(int bone) const {
    const auto found = std::ranges::find(m_shapes, bone, &Shape::bone);
    return found == m_shapes.end() ? std::nullopt : std::optional(found->line.center());
}

void BoneShapes::paint(QPainter& painter, const QRectF& area, MeshLook look, int chosen, int lit) const {
    const QRectF room = area.adjusted(-2 * mostGirth, -2 * mostGirth, 2 * mostGirth, 2 * mostGirth);
    const auto shows = [&](QPointF from, QPointF to) {
        return QRectF(from, to).normalized().adjusted(0, 0, 1, 1).intersects(room);
    };
    painter.setPen(QPen(QColor(128, 134, 146, 200), 1));
    for (const Shape& shape : m_shapes)
        if (shape.deforms && shape.link && shows(*shape.link, shape.line.p1()))
            painter.drawLine(*shape.link, shape.line.p1());

    // Over weights the bones are slimmer, so that they hide little paint.
    const double slimming = look == MeshLook::Weights || look == MeshLook::AllWeights ? 0.7 : 1;
    const ThemeColours dark;  // a bone lies on the mesh, whatever the theme
    for (const bool isTop : {false, true})
        for (const Shape& shape : m_shapes) {
            if ((shape.bone == chosen || shape.bone == lit) != isTop || !(shape.deforms || isTop)) continue;
            if (!shows(shape.line.p1(), shape.line.p2())) continue;
            const QColor colour = shape.bone == chosen ? dark.accent : isTop ? QColor(Qt::white) : dark.icon;
            drawBone(painter, shape.line, shape.girth * (isTop ? 1 : slimming), colour);
        }
}

}  // namespace cw::viewing
