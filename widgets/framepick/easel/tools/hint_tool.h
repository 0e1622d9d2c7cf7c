#pragma once

#include "widgets/framepick/easel/tools/easel_tool.h"

namespace cw {

/// Adds a keep or remove hint to the matte, and shows those of the frame. The right button takes one away.
class HintTool : public EaselTool {
public:
    HintTool(Sight& sight, Kit& kit, Hint::Kind kind) : EaselTool(sight, kit), m_kind(kind) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void abandon() override { m_stroke.reset(); }
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;
    [[nodiscard]] bool canRemove() const override;
    /// The frame's latest hint.
    void remove() override;

private:
    template <class Test> void removeLast(Test isMeant);

    Hint::Kind m_kind;
    std::optional<Hint> m_stroke;
};

}  // namespace cw
