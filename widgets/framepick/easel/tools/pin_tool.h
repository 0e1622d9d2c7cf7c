#pragma once

#include "widgets/framepick/easel/tools/easel_tool.h"

namespace cw {

/// Encloses a region to pin, and shows where each pin was found. The right button takes one away.
class PinTool : public EaselTool {
public:
    using EaselTool::EaselTool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void abandon() override { m_path.clear(); }
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;
    [[nodiscard]] bool canRemove() const override { return !editor().recipe().touchUp.pins.isEmpty(); }
    /// The latest pin.
    void remove() override { unpin(editor().recipe().touchUp.pins.size() - 1); }

private:
    void unpin(qsizetype index);

    QPolygonF m_path;  // source px
};

}  // namespace cw
