#pragma once

#include "widgets/common/job_runner.h"
#include "widgets/rig/rig_editor.h"
#include "widgets/rig/rig_kit.h"

namespace cw {

class SurfaceBrush;
class Viewport;
class ViewTool;

/// Lays a stroke on a copy of the skin as it grows, and makes it one edit when the button goes up.
class PaintHand : public QObject {
    Q_OBJECT
public:
    PaintHand(RigEditor& editor, RigKit& kit, Viewport& viewport);

    /// Null while there is nothing to paint on.
    [[nodiscard]] ViewTool* tool() const;
    /// With the stroke that is under way; null if there is none.
    [[nodiscard]] const Skin* wetSkin() const { return m_stroke ? &m_skin : nullptr; }

signals:
    void skinChanged();

private:
    /// Of the brush's size, in m.
    [[nodiscard]] float unit() const;
    void stockSheets();
    /// One that nothing else holds, with the weights of the wet skin.
    [[nodiscard]] Skin& freeSheet();
    void begin(Qt::KeyboardModifiers modifiers);
    void layFrom(int point);
    void end();
    void drop();

    RigEditor& m_editor;
    RigKit& m_kit;
    SurfaceBrush* m_brush;
    std::optional<WeightStroke> m_stroke;
    Skin m_skin;
    bool m_hasChanged = false;  // any weight
    /// Skins to paint on by turns, since the view still holds the last. A fresh copy of a heavy one would stall the
    /// window.
    std::vector<Skin> m_sheets;
    JobRunner m_stocker;
};

}  // namespace cw
