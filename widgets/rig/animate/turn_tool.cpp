#include "widgets/rig/animate/clip_parts.h"

#include "widgets/common/theme.h"
#include "widgets/common/viewport/tools/view_tool.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/rig/animate/clip_editor.h"
#include "widgets/rig/rig_kit.h"

#include <QPainter>

namespace cw {
namespace {

/// Shows the editor's pose. A click picks a bone, and a drag turns it about its joint, in the plane of the screen.
class TurnTool : public ViewTool {
public:
    TurnTool(Viewport& viewport, ClipEditor& editor, RigKit& kit)
        : ViewTool(viewport), m_viewport(viewport), m_editor(editor), m_kit(kit) {
        connect(&editor, &ClipEditor::changed, this, &TurnTool::showChoices);
        connect(&kit, &RigKit::changed, this, &TurnTool::showChoices);
        connect(&editor, &ClipEditor::moved, this, [this] {
            if (isInStep()) m_viewport.setPose(m_editor.pose());
        });
        connect(&editor.rig.session, &Session::changed, this, [this] {
            // An undo has taken the ground from under the drag.
            if (m_drag && !m_isEditing) m_drag.reset();
        });
    }

    [[nodiscard]] bool needsSurface() const override { return true; }
    [[nodiscard]] int litBone() const override { return m_drag ? -1 : m_lit; }
    [[nodiscard]] QCursor cursor() const override {
        return m_drag ? Qt::ClosedHandCursor : m_lit >= 0 ? Qt::PointingHandCursor : Qt::ArrowCursor;
    }

    void hover(const std::optional<ViewPointer>& pointer) override {
        const int bone = pointer ? boneAt(*pointer) : -1;
        if (std::exchange(m_lit, bone) != bone) host().update();
    }

    bool press(const ViewPointer& pointer) override {
        const int bone = pointer.isSecondary ? -1 : boneAt(pointer);
        if (bone < 0 || m_editor.frameCount() == 0) return false;
        const Skeleton skeleton = m_editor.shown()->skeleton;
        if (bone >= skeleton.bones.size()) return false;
        m_editor.setPlaying(false);
        m_editor.setBone(skeleton.bones[bone].name);
        const SkeletonPose pose = m_editor.pose();
        const QVector3D joint = placesOf(skeleton, pose)[bone].map(QVector3D());
        if (const std::optional<QPointF> place = vantage().placeOf(joint); place && m_editor.canKey())
            m_drag = {skeleton,
                      pose,
                      bone,
                      m_editor.clip().offsets,
                      m_editor.offset(),
                      vantage().sightThrough(joint),
                      *place,
                      pointer.at,
                      pointer.at,
                      m_editor.rig.session.newGesture()};
        return true;
    }

    void drag(const ViewPointer& pointer) override {
        constexpr double clickSlack = 4;  // logical px; a click sets no key
        if (!m_drag || (m_drag->at == m_drag->start && QLineF(m_drag->start, pointer.at).length() < clickSlack)) return;
        m_drag->at = pointer.at;
        const double anticlockwise = QLineF(m_drag->joint, m_drag->start).angleTo(QLineF(m_drag->joint, pointer.at));
        const QQuaternion turn = QQuaternion::fromAxisAndAngle(-m_drag->sight, float(anticlockwise));
        m_isEditing = true;
        m_editor.setOffset(offsetTurned(m_drag->skeleton, m_drag->pose, m_drag->bone, m_drag->degrees, turn),
                           m_drag->gesture);
        m_isEditing = false;
        host().update();
    }

    void release() override {
        m_drag.reset();
        host().update();
    }

    void abandon() override {
        if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt))
            m_editor.setOffsets({}, drag->before, drag->gesture);
        host().update();
    }

    void paint(QPainter& painter) const override {
        if (!m_drag || m_drag->at == m_drag->start) return;
        viewing::drawInked(painter, QPolygonF({m_drag->joint, m_drag->start}), colours().guide, 1, Qt::DashLine);
        viewing::drawInked(painter, QPolygonF({m_drag->joint, m_drag->at}), colours().accent);
        const double turned = QLineF(m_drag->joint, m_drag->start).angleTo(QLineF(m_drag->joint, m_drag->at));
        viewing::drawTag(painter, vantage().size, m_drag->at, 16,
                         QString("%L1°").arg(qRound(std::abs(std::remainder(turned, 360)))));
    }

private:
    /// All as it was at the press, but `at`.
    struct Drag {
        Skeleton skeleton;
        SkeletonPose pose;
        int bone;
        PoseOffsets before;
        QVector3D degrees, sight;
        QPointF joint, start, at;
        int gesture;
    };

    [[nodiscard]] bool isInStep() const { return m_kit->step == RigStep::Animate; }

    void showChoices() {
        const bool hasClip = isInStep() && !m_editor.clips().isEmpty();
        if (!hasClip && std::exchange(m_reach, std::nullopt)) m_viewport.setReach({});
        if (!isInStep()) return;
        const ShownClip* shown = m_editor.shown();
        const bool poses = m_editor.page() == ClipPage::Pose && m_editor.frameCount() > 0;
        if (shown && !shown->failure) frame(shown->reach);
        if (std::exchange(m_wasPosing, poses) != poses) m_viewport.setSkeletonShown(poses);
        m_viewport.setPose(m_editor.pose());
        m_viewport.setBone(poses ? shown->skeleton.find(m_editor.bone()) : -1);
        m_viewport.setTool(poses ? this : nullptr);
    }

    /// The view holds still for a small change, as from a slider or between a walk and a run.
    void frame(const Bounds& reach) {
        constexpr float leeway = 0.07F;  // of its size
        if (m_reach && std::max(m_reach->low.distanceToPoint(reach.low), m_reach->high.distanceToPoint(reach.high)) <
                           leeway * reach.size().length())
            return;
        constexpr float nearlyAll = 0.9F;  // of the span; with less, the artist has zoomed in
        const Vantage now = m_viewport.vantage();
        const bool showedAll = m_reach && now.span >= nearlyAll * now.framing(*m_reach).span;
        m_viewport.setReach(m_reach = reach);
        if (showedAll) m_viewport.frameAll();
    }

    Viewport& m_viewport;
    ClipEditor& m_editor;
    RigKit& m_kit;
    std::optional<Drag> m_drag;
    std::optional<Bounds> m_reach;
    int m_lit = -1;
    bool m_isEditing = false, m_wasPosing = false;
};

}  // namespace

void playClipsIn(Viewport& viewport, ClipEditor& editor, RigKit& kit) {
    new TurnTool(viewport, editor, kit);
}

}  // namespace cw
