#include "widgets/rig/rig_commands.h"

#include "core/rig/bones/chain_edits.h"
#include "core/rig/markers/marker_edits.h"
#include "widgets/common/controls.h"

#include <QActionGroup>
#include <QMenu>

namespace cw {
namespace {

using Tool = WeightStroke::Tool;

/// With its first key, as makeAction() has it.
QAction* explained(QAction* action, const QString& shortText, const QString& tip) {
    if (!shortText.isEmpty()) action->setIconText(shortText);
    action->setToolTip(tip);
    setKeys(*action, action->shortcuts());
    return action;
}

}  // namespace

RigCommands::RigCommands(RigEditor& editor, RigKit& kit, QWidget& workspace)
    : QObject(&workspace), m_editor(editor), m_kit(kit) {
    makeSteps();
    makeMeshActions(workspace);
    makeSkeletonActions(workspace);
    makeWeightActions(workspace);
    makePoseActions();
    connect(&editor, &RigEditor::changed, this, &RigCommands::refresh);
    connect(&kit, &RigKit::changed, this, &RigCommands::refresh);
    refresh();
}

QAction* RigCommands::make(const char* id, const QString& text, const QList<QKeySequence>& keys,
                           std::function<void()> work) {
    QAction* action = makeAction(id, text, {}, keys, this);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, [this, work = std::move(work)] {
        work();
        refresh();  // a switch shows what is so, and not what was clicked
    });
    return action;
}

QAction* RigCommands::makeSwitch(const char* id, const QString& text, const QKeySequence& key,
                                 bool RigChoices::* member) {
    QAction* action = make(id, text, key.isEmpty() ? QList<QKeySequence>() : QList{key},
                           [this, member] { m_kit.set(member, !m_kit.get(member)); });
    action->setCheckable(true);
    m_refreshers.append([this, action, member] { action->setChecked(m_kit.get(member)); });
    return action;
}

void RigCommands::addMenu(QWidget& workspace, const QString& title, const QList<QList<QAction*>>& groups) {
    auto* menu = new QMenu(title, &workspace);
    for (const QList<QAction*>& group : groups) {
        if (!menu->isEmpty()) menu->addSeparator();
        menu->addActions(group);
    }
    m_menu.append(menu->menuAction());
}

void RigCommands::makeSteps() {
    auto* group = new QActionGroup(this);
    const auto add = [&](const char* id, const QString& text, Qt::Key key) {
        const auto step = RigStep(steps.size());
        steps.append(group->addAction(make(id, text, {key}, [this, step] { m_kit.set(&RigChoices::step, step); })));
        steps.last()->setCheckable(true);
    };
    add("rig.step.mesh", tr("&Mesh"), Qt::Key_F5);
    add("rig.step.skeleton", tr("&Skeleton"), Qt::Key_F6);
    add("rig.step.weights", tr("&Weights"), Qt::Key_F7);
    add("rig.step.animate", tr("&Animate"), Qt::Key_F8);
    add("rig.step.bake", tr("&Bake"), Qt::Key_F9);
}

void RigCommands::makeMeshActions(QWidget& workspace) {
    const auto addTurn = [this](const char* id, const QString& text, const QString& word, QVector3D axis) {
        QAction* action = make(id, text, {}, [this, axis] { turn(axis); });
        turns.append(
            explained(action, word, tr("%1 by the angle, and place the markers again").arg(action->iconText())));
    };
    addTurn("rig.turn-left", tr("Turn &left"), tr("Left"), {0, -1, 0});
    addTurn("rig.turn-right", tr("Turn &right"), tr("Right"), {0, 1, 0});
    addTurn("rig.tip-forward", tr("Tip &forward"), tr("Forward"), {1, 0, 0});
    addTurn("rig.tip-back", tr("Tip &back"), tr("Back"), {-1, 0, 0});
    addTurn("rig.roll-left", tr("Roll l&eft"), tr("Left"), {0, 0, 1});
    addTurn("rig.roll-right", tr("Roll r&ight"), tr("Right"), {0, 0, -1});
    reduce = make("rig.reduce", tr("Re&duce the mesh"), {}, [this] {
        const qsizetype triangles = m_editor.rigger()->file().content.mesh.triangles.size();
        setBudget(m_editor.recipe().triangleBudget > 0 ? 0 : usualBudgetFor(triangles));
    });
    reduce->setCheckable(true);
    explained(reduce, {}, tr("Bring it down to a budget of triangles, keeping its textures"));
    addMenu(workspace, tr("&Mesh"), {turns, {reduce}});
}

void RigCommands::makeSkeletonActions(QWidget& workspace) {
    replaceRig = make("rig.replace", tr("Replace the file's &own rig"), {}, [this] { setKept(KeptRig::Nothing); });
    replaceWeights = make("rig.replace-weights", tr("&Keep its skeleton, solve new weights"), {},
                          [this] { setKept(KeptRig::Skeleton); });
    placeAgain = make("rig.place-again", tr("&Place again"), {}, [this] {
        m_editor.derive(tr("Place the markers again"), [](const Rigger& rigger, const RigRecipe& recipe,
                                                          const Job& job) { return placedAgain(rigger, recipe, job); });
    });
    explained(placeAgain, {}, tr("Find all markers and chains anew"));
    mirrorMarkers = explained(
        makeSwitch("rig.mirror-markers", tr("&Mirror to the other side"), {Qt::Key_M}, &RigChoices::mirrorsMarkers), {},
        tr("The same marker or chain on the other side follows"));
    snap = explained(makeSwitch("rig.snap", tr("&Snap to the limb's centre"), {Qt::Key_N}, &RigChoices::snaps), {},
                     tr("A marker finds its own depth. Hold Ctrl in a drag for the opposite"));
    hips = make("rig.hips", tr("Markers for the &hips"), {}, [this] {
        Anatomy anatomy = m_editor.recipe().anatomy;
        const bool had = hasHipMarkers(anatomy.markers);
        anatomy.markers = had ? withoutHipMarkers(anatomy.markers) : withHipMarkers(anatomy.markers);
        m_editor.editAnatomy(had ? tr("Remove the hip markers") : tr("Add the hip markers"), anatomy);
    });
    hips->setCheckable(true);
    explained(hips, {}, tr("Without them, the hips follow from the pelvis and the knees"));

    const auto offer = [this](const char* id, const QString& text, const QString& word, Chain::Kind kind) {
        const QString label = QString(text).remove('&');
        chains.append(explained(make(id, text, {}, [this, kind, label] { addChain(kind, label); }), word, label));
    };
    offer("rig.add-tail", tr("Add a &tail"), tr("+ Tail"), Chain::Kind::Tail);
    offer("rig.add-ears", tr("Add &ears"), tr("+ Ears"), Chain::Kind::Ear);
    offer("rig.add-wings", tr("Add &wings"), tr("+ Wings"), Chain::Kind::Wing);
    offer("rig.add-legs", tr("Add &legs"), tr("+ Legs"), Chain::Kind::Leg);
    pickTip = explained(makeSwitch("rig.pick-tip", tr("Pick the chain's t&ip"), {Qt::Key_T}, &RigChoices::isPickingTip),
                        tr("Pick its tip"), tr("Click where the part ends, and the chain is laid along it"));
    connect(pickTip, &QAction::triggered, this, [this] { m_kit.set(&RigChoices::pose, {}); });
    removeChain = make("rig.remove-chain", tr("&Remove the chain"), {Qt::Key_Delete}, [this] {
        const Anatomy anatomy = m_editor.recipe().anatomy;
        m_editor.editAnatomy(tr("Remove %1").arg(anatomy.chains[m_kit->chain].name),
                             withoutChain(anatomy, m_kit->chain, m_kit->mirrorsMarkers));
        m_kit.set(&RigChoices::chain, -1);
    });
    removeChain->setIconText(tr("Remove"));
    addMenu(workspace, tr("&Skeleton"),
            {{replaceRig, replaceWeights}, {placeAgain, mirrorMarkers, snap, hips}, chains, {pickTip, removeChain}});
}

void RigCommands::makeWeightActions(QWidget& workspace) {
    auto* group = new QActionGroup(this);
    const auto offer = [&](const char* id, const QString& text, const QKeySequence& key, Tool tool,
                           const QString& tip) {
        QAction* action = group->addAction(make(id, text, {key}, [this, tool] { m_kit.set(&RigChoices::tool, tool); }));
        action->setCheckable(true);
        m_refreshers.append([this, action, tool] { action->setChecked(m_kit->tool == tool); });
        tools.append(explained(action, {}, tip));
    };
    offer("rig.add", tr("&Add"), {Qt::Key_B}, Tool::Add, tr("The bone moves it more"));
    offer("rig.subtract", tr("S&ubtract"), {Qt::Key_E}, Tool::Subtract, tr("The bone moves it less"));
    offer("rig.smooth", tr("&Smooth"), {Qt::Key_S}, Tool::Smooth, tr("Blend the weights with those around"));
    offer("rig.rigid", tr("Make &rigid"), {Qt::Key_R}, Tool::Rigid, tr("It follows this bone alone"));
    offer("rig.rigid-part", tr("Rigid &part"), Qt::SHIFT | Qt::Key_R, Tool::RigidPart,
          tr("The whole of a loose part, such as a helmet, follows this bone alone"));
    mirrorPaint = explained(
        makeSwitch("rig.mirror-paint", tr("Paint &both sides"), Qt::SHIFT | Qt::Key_M, &RigChoices::mirrorsPaint), {},
        tr("Each stroke is mirrored, onto the other side's bone"));
    copyToRight = make("rig.copy-to-right", tr("Mirror the &left side to the right"), {},
                       [this] { copyWeights(Tool::CopyToRight, tr("Mirror the weights to the right")); });
    copyToLeft = make("rig.copy-to-left", tr("Mirror the r&ight side to the left"), {},
                      [this] { copyWeights(Tool::CopyToLeft, tr("Mirror the weights to the left")); });
    explained(copyToRight, tr("Left to right"), tr("Give the character's right side all the weights of its left"));
    explained(copyToLeft, tr("Right to left"), tr("Give the character's left side all the weights of its right"));
    clearPaint = make("rig.clear-paint", tr("&Clear the paint"), {}, [this] {
        RigRecipe next = m_editor.recipe();
        next.strokes.clear();
        m_editor.edit(tr("Clear the paint"), next);
    });
    m_boneSteps = {make("rig.next-bone", tr("&Next bone"), {Qt::Key_PageDown}, [this] { stepBone(1); }),
                   make("rig.previous-bone", tr("Pre&vious bone"), {Qt::Key_PageUp}, [this] { stepBone(-1); })};
    for (QAction* step : std::as_const(m_boneSteps)) step->setAutoRepeat(true);
    addMenu(workspace, tr("&Weights"), {tools, {mirrorPaint, copyToRight, copyToLeft, clearPaint}, m_boneSteps});
}

void RigCommands::makePoseActions() {
    m_poseSteps = {
        make("rig.next-pose", tr("&Next test pose"), {Qt::Key_P}, [this] { stepPose(1); }),
        make("rig.previous-pose", tr("&Previous test pose"), {Qt::SHIFT | Qt::Key_P}, [this] { stepPose(-1); })};
    m_rest = make("rig.rest", tr("&Back to rest"), {Qt::Key_Escape}, [this] {
        m_kit.set(&RigChoices::isPickingTip, false);
        m_kit.set(&RigChoices::pose, {});
    });
    m_menu += QList<QAction*>{nullptr} + m_poseSteps + QList{m_rest};
}

void RigCommands::setBudget(int triangles, int gesture) {
    const auto work = [triangles](const Rigger&, RigRecipe recipe, const Job&) {
        recipe.triangleBudget = triangles;
        return recipe;
    };
    m_editor.derive(triangles > 0 ? tr("Reduce the mesh") : tr("Keep all triangles"), work, gesture);
}

void RigCommands::setKept(KeptRig kept) {
    const auto work = [kept](const Rigger& rigger, RigRecipe recipe, const Job& job) {
        recipe.kept = kept;
        const bool lacksMarkers = kept == KeptRig::Nothing && recipe.anatomy.markers.isEmpty();
        return lacksMarkers ? rigger.placed(recipe, {}, {}, job) : recipe;
    };
    m_editor.derive(kept == KeptRig::Nothing    ? tr("Replace the file's rig")
                    : kept == KeptRig::Skeleton ? tr("Keep the file's skeleton")
                                                : tr("Keep the file's rig"),
                    work);
}

void RigCommands::setPlan(BodyPlan plan) {
    m_editor.derive(tr("Change the body plan"), [plan](const Rigger& rigger, const RigRecipe& recipe, const Job& job) {
        return withBodyPlan(rigger, recipe, plan, job);
    });
}

void RigCommands::turn(QVector3D axis) {
    const QQuaternion by = QQuaternion::fromAxisAndAngle(axis, float(m_kit->angle));
    m_editor.derive(tr("Turn the mesh"), [by](const Rigger& rigger, const RigRecipe& recipe, const Job& job) {
        return rigger.turned(recipe, by, job);
    });
}

void RigCommands::addChain(Chain::Kind kind, const QString& label) {
    const auto work = [kind, isMirrored = m_kit->mirrorsMarkers](const Rigger& rigger, RigRecipe recipe,
                                                                 const Job& job) {
        recipe.anatomy = withChain(recipe.anatomy, kind, rigger.solid(recipe, job), {}, isMirrored);
        return recipe;
    };
    m_kit.set(&RigChoices::chain, int(m_editor.recipe().anatomy.chains.size()));
    m_editor.derive(label, work);
}

void RigCommands::copyWeights(Tool tool, const QString& label) {
    RigRecipe next = m_editor.recipe();
    next.strokes.append({.tool = tool});
    m_editor.edit(label, next);
}

void RigCommands::stepBone(int by) {
    const QStringList names = paintableBones(m_editor.result()->content.skeleton);
    if (!names.isEmpty())
        m_kit.set(&RigChoices::bone, names[(names.indexOf(m_kit->bone) + by + names.size()) % names.size()]);
}

void RigCommands::stepPose(int by) {
    QStringList words{QString()};
    for (const TestPose& pose : m_editor.result()->poses) words.append(pose.word);
    const qsizetype now = std::max<qsizetype>(0, words.indexOf(m_kit->pose));
    m_kit.set(&RigChoices::pose, words[(now + by + words.size()) % words.size()]);
}

void RigCommands::refresh() {
    const RigRecipe& recipe = m_editor.recipe();
    const bool canEdit = m_editor.isEditable();
    const bool placesBones = m_kit->step == RigStep::Skeleton && m_editor.isAnatomyEditable();
    const bool showsWeights = m_kit->step == RigStep::Weights && m_editor.result();
    const bool hasChain = m_kit->chain >= 0 && m_kit->chain < recipe.anatomy.chains.size();
    const auto enable = [](const QList<QAction*>& actions, bool isEnabled) {
        for (QAction* action : actions) action->setEnabled(isEnabled);
    };
    enable(steps, !m_editor.current().isEmpty());
    enable(turns + QList{reduce}, canEdit);
    enable({replaceRig}, canEdit && recipe.kept != KeptRig::Nothing);
    enable({replaceWeights}, canEdit && recipe.kept == KeptRig::Whole);
    enable(chains + QList{placeAgain, mirrorMarkers, snap}, placesBones);
    enable({hips}, placesBones && recipe.anatomy.plan == BodyPlan::Humanoid);
    enable({pickTip, removeChain}, placesBones && hasChain);
    enable(tools + QList{mirrorPaint, copyToRight, copyToLeft}, showsWeights && canEdit);
    enable({clearPaint}, showsWeights && canEdit && !recipe.strokes.isEmpty());
    enable(m_boneSteps, showsWeights);
    enable(m_poseSteps, m_kit->step != RigStep::Mesh && m_kit->step < RigStep::Animate && m_editor.result());
    enable({m_rest}, m_kit->isPickingTip || !m_kit->pose.isEmpty());

    steps[int(m_kit->step)]->setChecked(true);
    if (!m_editor.isDeriving()) reduce->setChecked(recipe.triangleBudget > 0);
    hips->setChecked(hasHipMarkers(recipe.anatomy.markers));
    for (const std::function<void()>& refresher : std::as_const(m_refreshers)) refresher();
}

}  // namespace cw
