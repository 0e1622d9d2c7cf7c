#pragma once

#include "widgets/rig/rig_editor.h"
#include "widgets/rig/rig_kit.h"

namespace cw {

class MarkerTool;
class PickTool;
class Viewport;
class ViewTool;

/// Turns drags of markers and of chains' points, and clicks on a chain's tip, into edits.
class MarkerHand : public QObject {
    Q_OBJECT
public:
    MarkerHand(RigEditor& editor, RigKit& kit, Viewport& viewport);

    /// Null while the anatomy cannot be edited.
    [[nodiscard]] ViewTool* tool() const;

signals:
    void draggingChanged(bool isDragging);

private:
    struct Drag {
        Anatomy before;
        int gesture;
    };

    void endDrag();
    void showPins();
    void move(const QString& pin, QVector3D place, QVector3D sight, bool snaps, int gesture);
    void layChain(QVector3D tip);

    RigEditor& m_editor;
    RigKit& m_kit;
    MarkerTool* m_markers;
    PickTool* m_tips;
    std::optional<Drag> m_drag;
    std::pair<QString, int> m_nudges{{}, -1};  // the pin, and the gesture that its steps share
};

}  // namespace cw
