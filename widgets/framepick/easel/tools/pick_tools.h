#pragma once

#include "widgets/framepick/easel/tools/easel_tool.h"

/// The tools that change a pick. They are used on picked frames only.
namespace cw {

/// Nudges the selected picks, or all. Shift keeps to one axis.
class MoveTool : public EaselTool {
public:
    using EaselTool::EaselTool;

    void press(const Pointer& pointer) override { m_grip = pointer.at; }
    void drag(const Pointer& pointer) override;
    void release() override { sight().commit(tr("Nudge")); }
    [[nodiscard]] QCursor cursor(const Pointer&) const override { return Qt::SizeAllCursor; }

private:
    QPointF m_grip;
};

/// Draws, moves and resizes hit boxes, or sets and moves attachment points. The right button deletes one, and Shift
/// starts a new one on top of another.
class MarkTool : public EaselTool {
public:
    enum class Shape : std::uint8_t { Box, Point };

    MarkTool(Sight& sight, Kit& kit, Shape shape) : EaselTool(sight, kit), m_shape(shape) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;
    [[nodiscard]] QCursor cursor(const Pointer& pointer) const override;
    [[nodiscard]] bool canRemove() const override { return hasSelection(); }
    void remove() override;
    [[nodiscard]] bool hasSelection() const override { return m_grip.index >= 0 && m_grip.index < boxes().size(); }
    void deselect() override { m_grip = {}; }

private:
    struct Grip {
        qsizetype index = -1;
        Qt::Edges edges{};  // those that follow the pointer
    };

    /// The pick's shapes of this kind; a point is a box of no size.
    [[nodiscard]] QList<QRectF> boxes() const;
    [[nodiscard]] QPointF placeOf(const Pointer& pointer) const;
    [[nodiscard]] Grip gripAt(const Pointer& pointer) const;

    Shape m_shape;
    Grip m_grip;
    bool m_isNew = false;
    QRectF m_start;
    QPointF m_from;
};

}  // namespace cw
