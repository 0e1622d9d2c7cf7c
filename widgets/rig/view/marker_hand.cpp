#include "widgets/rig/view/marker_hand.h"

#include "core/rig/bones/chain_edits.h"
#include "core/rig/markers/marker_edits.h"
#include "widgets/common/viewport/tools/marker_tool.h"
#include "widgets/common/viewport/tools/pick_tool.h"
#include "widgets/common/viewport/viewport.h"

namespace cw {
namespace {

using Side = MarkerPin::Side;

QString pinOf(qsizetype chain, qsizetype point) {
    return QString("%1/%2").arg(chain).arg(point);
}

/// -1 for a marker.
int chainOf(const QString& pin) {
    return pin.contains('/') ? pin.section('/', 0, 0).toInt() : -1;
}

Side sideOf(const QString& name) {
    if (name.startsWith("left", Qt::CaseInsensitive)) return Side::Left;
    return name.startsWith("right", Qt::CaseInsensitive) ? Side::Right : Side::Middle;
}

/// A tail, ear or wing that is not in hand shows only its tip, or from the front a tail would bury the pelvis.
QList<MarkerPin> pinsOf(const Anatomy& anatomy, int chosen) {
    const int twin = chosen >= 0 ? twinOf(anatomy, chosen) : -1;
    QList<MarkerPin> pins;
    for (const QString& name : markerOrder(anatomy.markers))
        pins.append({name, markerLabel(name), anatomy.markers[name], sideOf(name),
                     anatomy.plan == BodyPlan::Humanoid && name.endsWith("_hip")});
    for (qsizetype index = 0; index < anatomy.chains.size(); ++index) {
        const Chain& chain = anatomy.chains[index];
        const bool isWhole = chain.kind == Chain::Kind::Leg || index == chosen || index == twin;
        const qsizetype first = isWhole ? 0 : std::max<qsizetype>(0, chain.points.size() - 1);
        for (qsizetype point = first; point < chain.points.size(); ++point) {
            const QString label = point + 1 == chain.points.size()
                                      ? MarkerHand::tr("Tip of %1").arg(chain.name)
                                      : QString("%1 %2").arg(chain.name, QString::number(point + 1));
            pins.append({pinOf(index, point), label, chain.points[point], sideOf(chain.name), false,
                         point > first ? pinOf(index, point - 1) : QString()});
        }
    }
    return pins;
}

}  // namespace

MarkerHand::MarkerHand(RigEditor& editor, RigKit& kit, Viewport& viewport)
    : QObject(&viewport), m_editor(editor), m_kit(kit), m_markers(new MarkerTool(viewport)),
      m_tips(new PickTool(viewport, PickTool::Quarry::Point)) {
    connect(m_markers, &MarkerTool::chosenChanged, this, [this](const QString& pin) {
        m_nudges = {{}, -1};
        m_kit.set(&RigChoices::chain, chainOf(pin));
        showPins();
    });
    connect(m_markers, &MarkerTool::began, this, [this] {
        m_drag = {m_editor.recipe().anatomy, m_editor.session.newGesture()};
        emit draggingChanged(true);
    });
    connect(m_markers, &MarkerTool::moved, this,
            [this](const QString& pin, QVector3D place, QVector3D sight, Qt::KeyboardModifiers modifiers) {
                if (m_drag)
                    move(pin, place, sight, m_kit->snaps != modifiers.testFlag(Qt::ControlModifier), m_drag->gesture);
            });
    connect(m_markers, &MarkerTool::ended, this, &MarkerHand::endDrag);
    connect(m_markers, &MarkerTool::cancelled, this, [this] {
        // The gesture ends where it began, so it leaves no step to undo.
        if (m_drag) m_editor.editAnatomy({}, m_drag->before, m_drag->gesture);
        endDrag();
    });
    connect(m_markers, &MarkerTool::nudged, this, [this](const QString& pin, QVector3D place) {
        if (m_nudges.first != pin) m_nudges = {pin, m_editor.session.newGesture()};
        move(pin, place, {}, false, m_nudges.second);
    });
    connect(m_tips, &PickTool::pointPicked, this, &MarkerHand::layChain);

    connect(&editor, &RigEditor::overtaken, this, &MarkerHand::endDrag);
    connect(&editor, &RigEditor::changed, this, &MarkerHand::showPins);
    connect(&kit, &RigKit::changed, this, &MarkerHand::showPins);
}

ViewTool* MarkerHand::tool() const {
    if (!m_editor.isAnatomyEditable()) return nullptr;
    return m_kit->isPickingTip ? static_cast<ViewTool*>(m_tips) : m_markers;
}

void MarkerHand::endDrag() {
    if (std::exchange(m_drag, std::nullopt)) emit draggingChanged(false);
}

void MarkerHand::showPins() {
    const Anatomy& anatomy = m_editor.recipe().anatomy;
    const bool hasChain = m_kit->chain >= 0 && m_kit->chain < anatomy.chains.size();
    m_markers->setPins(pinsOf(anatomy, hasChain ? m_kit->chain : -1));
    if (chainOf(m_markers->chosen()) != m_kit->chain)
        m_markers->setChosen(hasChain ? pinOf(m_kit->chain, anatomy.chains[m_kit->chain].points.size() - 1)
                                      : QString());
    m_kit.set(&RigChoices::marker, anatomy.markers.contains(m_markers->chosen()) ? m_markers->chosen() : QString());
    if (!hasChain || m_kit->step != RigStep::Skeleton) m_kit.set(&RigChoices::isPickingTip, false);
}

void MarkerHand::move(const QString& pin, QVector3D place, QVector3D sight, bool snaps, int gesture) {
    if (!m_editor.isAnatomyEditable()) return;
    const Solid solid = *m_editor.result()->solid;
    Anatomy anatomy = m_editor.recipe().anatomy;
    const int chain = chainOf(pin);
    if (chain < 0) {
        anatomy.markers = withMarkerMoved(anatomy.markers, pin, place, {sight, m_kit->mirrorsMarkers, snaps}, solid);
        return m_editor.editAnatomy(tr("Move the %1").arg(QLocale().toLower(markerLabel(pin))), anatomy, gesture);
    }
    if (snaps) place = snappedChainPoint(solid, place, sight);
    m_editor.editAnatomy(tr("Bend %1").arg(anatomy.chains.value(chain).name),
                         withChainPoint(anatomy, chain, pin.section('/', 1).toInt(), place, m_kit->mirrorsMarkers),
                         gesture);
}

void MarkerHand::layChain(QVector3D tip) {
    const int chain = m_kit->chain;
    const auto work = [chain, tip, isMirrored = m_kit->mirrorsMarkers](const Rigger& rigger, RigRecipe recipe,
                                                                       const Job& job) {
        recipe.anatomy = withChainTip(recipe.anatomy, chain, tip, rigger.solid(recipe, job), isMirrored);
        return recipe;
    };
    m_editor.derive(tr("Pick the tip of %1").arg(m_editor.recipe().anatomy.chains.value(chain).name), work);
    m_kit.set(&RigChoices::isPickingTip, false);
}

}  // namespace cw
