#pragma once

#include "core/recipe/touch_up.h"
#include "widgets/common/canvas/canvas_tool.h"
#include "widgets/framepick/easel/sight.h"

#include <QCoreApplication>
#include <QtMath>

namespace cw {

/// The settings that the tools share.
struct Kit {
    QColor colour = Qt::black;
    int brushSize = 1;   ///< art px
    int hintSize = 10;   ///< logical px, so that zooming in makes a finer stroke
    int tolerance = 24;  ///< levels
    bool isOnAllFrames = false;
    bool takesPaintOff = false;
};

class EaselTool : public CanvasTool {
    Q_DECLARE_TR_FUNCTIONS(cw::EaselTool)
public:
    EaselTool(Sight& sight, Kit& kit) : m_sight(sight), m_kit(kit) {}

    /// Whether there is something for remove() to take away.
    [[nodiscard]] virtual bool canRemove() const { return false; }
    virtual void remove() {}
    [[nodiscard]] virtual bool hasSelection() const { return false; }
    /// Called too when another frame, size or tool takes over.
    virtual void deselect() {}
    void abandon() override { m_sight.setDraft({}); }

protected:
    static constexpr double handleReach = 7;  // logical px

    [[nodiscard]] Sight& sight() const { return m_sight; }
    [[nodiscard]] Editor& editor() const { return m_sight.editor(); }
    [[nodiscard]] Kit& kit() const { return m_kit; }
    [[nodiscard]] PaintTarget target() const { return {m_sight.space(), m_sight.frame(), m_kit.isOnAllFrames}; }
    /// Pixel art has no half-clear pixels.
    [[nodiscard]] QRgb ink() const { return m_sight.isPixelArt() ? m_kit.colour.rgb() : m_kit.colour.rgba(); }
    [[nodiscard]] QPointF placeIn(Layer::Space space, const Pointer& pointer) const {
        return m_sight.toArt(space).inverted().map(pointer.at);
    }
    /// The pixel to be painted.
    [[nodiscard]] QPoint pixelUnder(const Pointer& pointer) const {
        const QPointF place = placeIn(m_sight.space(), pointer);
        return {qFloor(place.x()), qFloor(place.y())};
    }

private:
    Sight& m_sight;
    Kit& m_kit;
};

}  // namespace cw
