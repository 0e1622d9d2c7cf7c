#pragma once

#include "core/rig/markers/solid.h"

#include <QVector2D>

namespace cw::physique {

/// A solid seen from the front, in shares of its height from the soles at x = 0. Each spot shows the thickest thing
/// there, so a limb stands out as a ridge against a cape, and beside the trunk that it touches.
class FrontView {
public:
    explicit FrontView(const Solid& solid);

    /// The side of a voxel.
    [[nodiscard]] float step() const { return m_step; }
    /// How far it reaches to either side.
    [[nodiscard]] float reach() const { return m_reach; }
    /// Of the largest ball that fits behind `spot`; 0 beside the solid.
    [[nodiscard]] float radiusAt(QVector2D spot) const;
    /// The same for a ball whose mirror image fits too, which leaves out a tail or a staff on one side.
    [[nodiscard]] float pairedRadiusAt(QVector2D spot) const { return columnAt(spot).pairedRadius; }
    /// The centre of that ball. Beside the solid its z is `otherwise`.
    [[nodiscard]] QVector3D centreAt(QVector2D spot, float otherwise = 0) const;
    /// From the back to the front of the solid round that ball.
    [[nodiscard]] std::pair<float, float> chordAt(QVector2D spot) const;
    [[nodiscard]] float depthAt(QVector3D point) const { return m_solid.depthAt(inRigSpace(point)) / m_height; }
    /// How far the solid goes on from `point` along the unit vector `way`, up to `most`.
    [[nodiscard]] float runFrom(QVector3D point, QVector3D way, float most) const;

    [[nodiscard]] QVector3D inRigSpace(QVector3D point) const { return point * m_height + m_floor; }
    [[nodiscard]] QVector3D inShares(QVector3D point) const { return (point - m_floor) / m_height; }

private:
    struct Column {
        float radius = 0, pairedRadius = 0, centre = 0, back = 0, front = 0;
    };

    /// From back to front, up to 1. They let a shoulder go before the thicker pack behind it.
    [[nodiscard]] std::vector<float> likingsOfLayers() const;
    [[nodiscard]] Column columnThrough(int first, const std::vector<float>& likings) const;
    [[nodiscard]] const Column& columnAt(QVector2D spot) const;

    Solid m_solid;
    QVector3D m_floor;
    float m_height;
    float m_step, m_reach;
    QVector3D m_origin;
    int m_width, m_rows;
    std::vector<Column> m_columns;
};

/// The top of the base that a figure stands on, like a figurine, if it has one.
[[nodiscard]] std::optional<float> plinthOf(const Solid& solid);

/// The head of a figure that is topped by a big ball, as a chibi is.
struct BigHead {
    QVector2D centre;
    float radius = 0;

    [[nodiscard]] float jaw() const { return centre.y() - 0.85F * radius; }
};

/// `fork` is the height at which the legs part.
[[nodiscard]] std::optional<BigHead> bigHeadOf(const FrontView& view, float fork);

/// The middle one of `values`, or `otherwise` if there are none.
[[nodiscard]] float medianOf(std::vector<float> values, float otherwise);

}  // namespace cw::physique
