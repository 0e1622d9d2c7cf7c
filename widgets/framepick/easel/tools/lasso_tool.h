#pragma once

#include "core/sprite/paint/lasso.h"
#include "widgets/framepick/easel/tools/easel_tool.h"

namespace cw {

/// Encloses pixels, which are then dragged, or turned by a handle. Until they are let go of, each drag starts again
/// from the pixels as they were lifted, so that they do not wear and what they have crossed comes back.
class LassoTool : public EaselTool {
public:
    using EaselTool::EaselTool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void abandon() override;
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;
    [[nodiscard]] QCursor cursor(const Pointer& pointer) const override;
    [[nodiscard]] bool canRemove() const override { return hasSelection(); }
    void remove() override;
    [[nodiscard]] bool hasSelection() const override;
    void deselect() override;

private:
    enum class Grip : std::uint8_t { None, Enclosing, Moving, Turning };
    struct Lifted {
        Still picture;
        TouchUp before, after;
    };

    [[nodiscard]] QPolygonF outline() const { return m_move.transform().map(m_move.outline); }
    /// In the px of the sight's space.
    [[nodiscard]] QPointF handle(double perLogical) const;
    [[nodiscard]] Grip gripAt(const Pointer& pointer) const;
    [[nodiscard]] QPointF placeOf(const Pointer& pointer) const;
    /// Whether the move is shown unfiltered, and must be made again off the window's thread.
    [[nodiscard]] bool isDraftRough() const;
    void putDown();

    Grip m_grip = Grip::None;
    QPolygonF m_path;
    LassoMove m_move, m_moveAtPress;
    std::optional<Lifted> m_lifted;
};

}  // namespace cw
