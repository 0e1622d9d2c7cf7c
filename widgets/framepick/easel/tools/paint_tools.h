#pragma once

#include "widgets/common/canvas/brush_path.h"
#include "widgets/framepick/easel/tools/easel_tool.h"

namespace cw {

/// The pencil and the eraser.
class BrushTool : public EaselTool {
public:
    enum class Tip : std::uint8_t { Pencil, Eraser };

    BrushTool(Sight& sight, Kit& kit, Tip tip) : EaselTool(sight, kit), m_tip(tip) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void deselect() override { m_path.clear(); }
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;

private:
    [[nodiscard]] bool takesPaintOff() const { return m_tip == Tip::Eraser && kit().takesPaintOff; }
    void showStroke();

    Tip m_tip;
    bool m_erases = false;
    BrushPath m_path;
};

class PickerTool : public EaselTool {
public:
    using EaselTool::EaselTool;

    void press(const Pointer& pointer) override { drag(pointer); }
    void drag(const Pointer& pointer) override;
};

class FillTool : public EaselTool {
public:
    using EaselTool::EaselTool;

    void press(const Pointer& pointer) override { m_click = pointer; }
    void release() override;

private:
    Pointer m_click;
};

}  // namespace cw
