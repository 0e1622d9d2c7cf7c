#include "widgets/rig/view/rig_view.h"

#include "core/rig/bones/anatomy.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/common/viewport/viewport_bar.h"
#include "widgets/rig/view/marker_hand.h"
#include "widgets/rig/view/paint_hand.h"

#include <QBoxLayout>
#include <QSettings>

namespace cw {

RigView::RigView(RigEditor& editor, RigKit& kit, QWidget* parent)
    : QWidget(parent), m_editor(editor), m_kit(kit), m_viewport(new Viewport),
      m_bar(new ViewportBar(*m_viewport, "rig.")), m_markers(new MarkerHand(editor, kit, *m_viewport)),
      m_paint(new PaintHand(editor, kit, *m_viewport)), m_looks{{RigStep::Mesh, {MeshLook::Textured, false}},
                                                                {RigStep::Skeleton, {MeshLook::Textured, true}},
                                                                {RigStep::Weights, {MeshLook::Weights, true}},
                                                                {RigStep::Animate, {MeshLook::Textured, false}},
                                                                {RigStep::Bake, {MeshLook::Textured, false}}},
      m_step(kit->step) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_bar);
    column->addWidget(m_viewport, 1);
    setFocusProxy(m_viewport);
    showStepLook();

    connect(m_viewport, &Viewport::lookChanged, this, [this] {
        if (!m_isGlimpsing) m_looks[m_step] = {m_viewport->look(), m_viewport->isSkeletonShown()};
        showChoices();
    });
    for (const auto signal : {&Viewport::failed, &Viewport::caughtUp})
        connect(m_viewport, signal, this, [this] { m_kit.set(&RigChoices::canSee, m_viewport->fault().isEmpty()); });
    connect(m_markers, &MarkerHand::draggingChanged, this, &RigView::glimpseWeights);
    connect(m_paint, &PaintHand::skinChanged, this, &RigView::showSkin);
    connect(&editor, &RigEditor::overtaken, m_viewport, &Viewport::abandon);
    connect(&editor, &RigEditor::currentChanged, this, [this] {
        m_framed.reset();
        m_kit.set(&RigChoices::chain, -1);
        m_kit.set(&RigChoices::pose, {});
    });
    connect(&editor, &RigEditor::resultChanged, this, &RigView::showResult);
    connect(&editor, &RigEditor::changed, this, &RigView::showChoices);
    connect(&kit, &RigKit::changed, this, &RigView::showChoices);
}

QMenu* RigView::menu() const {
    return m_bar->menu();
}

void RigView::showResult() {
    const SolvedRig* result = m_editor.result();
    m_viewport->setMesh(result ? result->content.mesh : Mesh());
    showSkin();
    if (!result) return;
    if (const QStringList bones = paintableBones(result->content.skeleton); !bones.contains(m_kit->bone))
        m_kit.set(&RigChoices::bone, bones.value(0));
    if (poseInHand().isEmpty()) m_kit.set(&RigChoices::pose, {});  // another body has other poses
    // From the front, an animal's hind legs would hide behind its forelegs.
    constexpr std::array viewpoints{Viewpoint::Front, Viewpoint::Side, Viewpoint::Top};
    const BodyPlan plan = result->recipe.anatomy.plan;
    const bool isOtherBody = std::exchange(m_plan, plan) != plan && m_step == RigStep::Skeleton;
    if (!m_framed || isOtherBody) m_viewport->lookFrom(viewpoints.at(size_t(plan)));
    if (std::exchange(m_framed, result->recipe.upright) != result->recipe.upright) m_viewport->frameAll();
}

void RigView::showSkin() {
    const SolvedRig* result = m_editor.result();
    m_viewport->setSkin(m_paint->wetSkin() ? *m_paint->wetSkin() : result ? result->content.skin : Skin());
}

void RigView::showChoices() {
    if (std::exchange(m_step, m_kit->step) != m_kit->step) {
        showStepLook();
        if (m_step != RigStep::Weights) m_kit.set(&RigChoices::pose, {});
    }
    const SolvedRig* result = m_editor.result();
    Skeleton skeleton = result ? result->content.skeleton : Skeleton();
    const bool paints = m_step == RigStep::Weights;
    const bool placesMarkers = m_step == RigStep::Skeleton && m_kit->pose.isEmpty();
    // The bones keep up with a marker, and the weights follow when they can.
    if (placesMarkers && m_editor.isAnatomyEditable() && result->recipe.anatomy != m_editor.recipe().anatomy) {
        const Skeleton ahead = skeletonOf(m_editor.recipe().anatomy, *result->solid);
        if (ahead.bones.size() == skeleton.bones.size()) skeleton = ahead;
    }
    m_viewport->setSkeleton(skeleton);
    if (m_step < RigStep::Animate) m_viewport->setPose(poseInHand());
    turnForPose();
    if (m_step >= RigStep::Animate) return;  // those steps have poses and tools of their own
    m_viewport->setBone(paints || m_viewport->look() == MeshLook::Weights ? skeleton.find(m_kit->bone) : -1);
    m_viewport->setTool(paints ? m_paint->tool() : placesMarkers ? m_markers->tool() : nullptr);
}

SkeletonPose RigView::poseInHand() const {
    if (const SolvedRig* result = m_editor.result())
        for (const TestPose& each : result->poses)
            if (each.word == m_kit->pose) return each.pose;
    return {};
}

void RigView::glimpseWeights(bool isWanted) {
    const MeshLook usual = m_looks[m_step].look;
    if (isWanted ? usual != MeshLook::Textured && usual != MeshLook::Clay : !m_isGlimpsing) return;
    m_isGlimpsing = isWanted;
    m_viewport->setLook(isWanted ? MeshLook::AllWeights : usual);
}

void RigView::turnForPose() {
    constexpr QPointF threeQuarters(40, 15);  // degrees of yaw and pitch
    const bool isPosed = !m_kit->pose.isEmpty() || m_step >= RigStep::Animate;
    if (std::exchange(m_isPosed, isPosed) == isPosed) return;
    const Vantage now = m_viewport->vantage();
    if (m_isPosed) {
        // Unless the artist has zoomed in, raised arms should not leave the picture.
        constexpr float nearlyAll = 0.9F;
        const SolvedRig* result = m_editor.result();
        if (result && now.span >= nearlyAll * now.framing(result->bounds).span) m_viewport->frameAll();
        m_turnedFrom = m_viewport->viewpoint();
        if (m_turnedFrom && m_turnedFrom != Viewpoint::Side) m_viewport->lookAlong(threeQuarters);
        return;
    }
    if (m_turnedFrom && QPointF(now.yaw, now.pitch) == threeQuarters) m_viewport->lookFrom(*m_turnedFrom);
}

void RigView::showStepLook() {
    m_isGlimpsing = false;
    const StepLook wanted = m_looks[m_step];
    m_viewport->setLook(wanted.look);
    m_viewport->setSkeletonShown(wanted.showsSkeleton);
}

void RigView::saveLayout(QSettings& settings) const {
    settings.setValue("grid", m_viewport->isGridShown());
}

void RigView::restoreLayout(const QSettings& settings) {
    m_viewport->setGridShown(settings.value("grid", true).toBool());
}

}  // namespace cw
