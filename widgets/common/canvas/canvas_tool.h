#pragma once

#include "widgets/common/canvas/lens.h"

#include <QCursor>

#include <optional>

class QPainter;

namespace cw {

struct Pointer {
    QPointF at{};           ///< art px
    double perLogical = 1;  ///< art px that one logical px covers, for the reach of handles
    Qt::KeyboardModifiers modifiers{};
    bool isSecondary = false;  ///< the drag began with the right button
};

/// What the left and right buttons do on a Canvas. A press is followed by drags, and then a release or an abandon.
class CanvasTool {
public:
    CanvasTool() = default;
    Q_DISABLE_COPY_MOVE(CanvasTool)
    virtual ~CanvasTool() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer&) {}
    /// The last drag, or the press, was at the same place.
    virtual void release() {}
    virtual void abandon() {}
    /// Over the art, in screen px. There is no pointer while it is off the canvas or panning.
    virtual void paint(QPainter&, const Lens&, const std::optional<Pointer>&) const {}
    [[nodiscard]] virtual QCursor cursor(const Pointer&) const { return Qt::CrossCursor; }
};

}  // namespace cw
