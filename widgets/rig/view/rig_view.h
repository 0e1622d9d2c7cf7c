#pragma once

#include "widgets/common/viewport/mesh_look.h"
#include "widgets/rig/rig_editor.h"
#include "widgets/rig/rig_kit.h"

#include <QWidget>

class QMenu;
class QSettings;

namespace cw {

class MarkerHand;
class PaintHand;
class Viewport;
class ViewportBar;
enum class Viewpoint : std::uint8_t;

/// The viewport under its bar, showing the character in hand in the look and with the tool of the step.
class RigView : public QWidget {
    Q_OBJECT
public:
    RigView(RigEditor& editor, RigKit& kit, QWidget* parent);

    [[nodiscard]] Viewport& viewport() const { return *m_viewport; }
    [[nodiscard]] QMenu* menu() const;
    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);

private:
    /// Each step remembers how it was last looked at.
    struct StepLook {
        MeshLook look;
        bool showsSkeleton;
    };

    void showResult();
    void showSkin();
    void showChoices();
    /// Empty at rest.
    [[nodiscard]] SkeletonPose poseInHand() const;
    /// While a marker is dragged, a solid look gives way to the weights, so that they are seen to follow.
    void glimpseWeights(bool isWanted);
    void showStepLook();
    /// A squat or a stride cannot be read from straight ahead or above, so such a view turns aside while it is posed.
    void turnForPose();

    RigEditor& m_editor;
    RigKit& m_kit;
    Viewport* m_viewport;
    ViewportBar* m_bar;
    MarkerHand* m_markers;
    PaintHand* m_paint;
    QMap<RigStep, StepLook> m_looks;
    RigStep m_step;  // whose look is on show
    bool m_isGlimpsing = false, m_isPosed = false;
    std::optional<Viewpoint> m_turnedFrom;
    BodyPlan m_plan = BodyPlan::Humanoid;  // of the last result
    std::optional<Upright> m_framed;       // none until this character has been shown
};

}  // namespace cw
