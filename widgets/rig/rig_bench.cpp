#include "widgets/rig/rig_bench.h"

#include "widgets/common/controls.h"
#include "widgets/common/job_card.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/view_bar.h"
#include "widgets/rig/animate/clip_editor.h"
#include "widgets/rig/bake/bake_parts.h"
#include "widgets/rig/rig_commands.h"
#include "widgets/rig/rig_files.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QStackedWidget>

namespace cw {
namespace {

constexpr int sideWidth = 300, gutter = 12;

}  // namespace

RigBench::RigBench(const RigParts& parts, QWidget& viewport)
    : m_parts(parts), m_hint(makeShortLabel({}, "muted")), m_troubleName(makeParagraph({}, "")),
      m_troubleWords(makeParagraph({}, "muted")), m_summary(makeShortLabel({}, "muted")), m_middle(new QStackedWidget),
      m_panels(new QStackedWidget), m_pose(makeNamedChooser(tr("Test pose"))) {
    m_middle->addWidget(&parts.view);
    m_middle->addWidget(makeTroublePage());
    m_middle->addWidget(m_bakeView = makeBakeView(parts.bakes));
    addProgress(viewport);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makeStepBar(), 0, 0, 1, 2);
    grid->addWidget(makeRigBanners(parts), 1, 0);
    grid->addWidget(m_middle, 2, 0);
    grid->addWidget(m_timeline = makeClipTimeline(parts), 3, 0);
    grid->addWidget(makeSide(), 1, 1, 3, 1);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);

    connect(&parts.editor, &RigEditor::changed, this, &RigBench::refresh);
    connect(&parts.kit, &RigKit::changed, this, &RigBench::refresh);
    connect(&parts.clips, &ClipEditor::changed, this, [this] { m_hint->setText(hint()); });
    refresh();
}

QWidget* RigBench::makeStepBar() {
    QFrame* bar = makeFrame("top");
    QHBoxLayout* row = addViewButtons(*bar, *m_parts.commands.steps.first()->actionGroup());
    row->addSpacing(2 * gutter);
    row->addWidget(m_hint);
    row->addSpacing(gutter / 2);
    return bar;
}

QWidget* RigBench::makeTroublePage() {
    QAction* again = makeAction("", tr("Try again"), {}, {}, this);
    connect(again, &QAction::triggered, &m_parts.editor, &RigEditor::tryAgain);
    enlarge(*m_troubleName);
    QFrame* page = makeFrame("well");
    page->setFocusPolicy(Qt::ClickFocus);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(80, gutter, 80, gutter);
    column->setSpacing(gutter);
    column->addStretch();
    for (QLabel* label : {m_troubleName, m_troubleWords}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    column->addWidget(makeButton(again), 0, Qt::AlignHCenter);
    column->addStretch();
    return page;
}

QWidget* RigBench::makeSide() {
    for (QWidget* panel : {makeMeshPanel(m_parts), makeSkeletonPanel(m_parts), makeWeightsPanel(m_parts),
                           makeClipPanel(m_parts), makeBakePanel(m_parts.bakes, *m_bakeView)}) {
        panel->layout()->setContentsMargins(gutter, 10, gutter, 10);
        m_panels->addWidget(makeScrolling(panel));
    }
    QFrame* foot = makeFrame("bottom");
    auto* lines = new QVBoxLayout(foot);
    lines->setContentsMargins(gutter, 8, gutter, 10);
    lines->addWidget(makePoseRow());
    lines->addWidget(m_summary);
    lines->addWidget(m_save = makeButton(m_parts.files.save, "primary"));
    lines->addWidget(m_bakeFoot = makeBakeFoot(m_parts.bakes));

    QFrame* side = makeFrame("side");
    side->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_panels, 1);
    column->addWidget(foot);
    return side;
}

QWidget* RigBench::makePoseRow() {
    m_pose->setToolTip(tr("Strong poses show up a joint that is out of place, and bad weights (P)"));
    connect(m_pose, &QComboBox::activated, this,
            [this] { m_parts.kit.set(&RigChoices::pose, m_pose->currentData().toString()); });
    m_poseRow = new QWidget;
    auto* row = new QHBoxLayout(m_poseRow);
    row->setContentsMargins({});
    row->addWidget(makeLabel(m_pose->accessibleName()));
    row->addWidget(m_pose, 1);
    return m_poseRow;
}

void RigBench::addProgress(QWidget& viewport) {
    // With a character in view, the top bar tells of an import.
    m_importCard = new QWidget;
    auto* holder = new QVBoxLayout(m_importCard);
    holder->setContentsMargins({});
    holder->addWidget(new JobCard(m_parts.editor.session.jobs(), JobRow::Shape::Card));
    auto* column = new QVBoxLayout(&viewport);
    column->setContentsMargins(gutter, gutter, gutter, gutter);
    column->addStretch();
    column->addWidget(m_importCard, 0, Qt::AlignHCenter);
    column->addStretch();
    column->addWidget(new JobCard(m_parts.editor.worker()), 0, Qt::AlignLeft);
    column->addWidget(new JobCard(m_parts.clips.worker()), 0, Qt::AlignLeft);
}

QString RigBench::hint() const {
    const RigKit& kit = m_parts.kit;
    if (m_parts.editor.session.isReadOnly()) return tr("The project is read-only.");
    if (kit->step == RigStep::Bake) return tr("The clips become the animations of a 2D character.");
    if (!kit->canSee) return tr("The mesh is rigged without the view, and can be saved.");
    if (kit->step == RigStep::Weights && kit->tool == WeightStroke::Tool::RigidPart)
        return tr("Click a loose part, such as a helmet, to tie all of it to the bone. Right-click picks a bone.");
    if (kit->step == RigStep::Weights)
        return tr("Drag to paint. Right-click picks a bone, Shift smooths, Ctrl inverts, Alt+drag orbits.");
    if (kit->step == RigStep::Animate && m_parts.clips.clips().isEmpty())
        return tr("Choose a motion, and the character plays it at once.");
    if (kit->step == RigStep::Animate)
        return m_parts.clips.page() == ClipPage::Pose
                   ? tr("Drag a bone to turn it at this frame. Drag elsewhere to orbit.")
                   : tr("Space plays, the arrows step, and a drag orbits.");
    if (kit->step == RigStep::Mesh || m_parts.editor.recipe().kept != KeptRig::Nothing)
        return tr("Drag to orbit, Space+drag to pan, and turn the wheel to zoom.");
    if (!kit->pose.isEmpty()) return tr("P shows the next pose, and Esc brings the markers back.");
    return kit->isPickingTip ? tr("Click the place on the mesh where the part ends, or press Esc.")
                             : tr("Drag a marker onto its joint, and the weights follow. Drag elsewhere to orbit.");
}

void RigBench::showPoses() {
    QStringList words{QString()}, labels{tr("At rest")}, shown;
    if (const SolvedRig* result = m_parts.editor.result())
        for (const TestPose& pose : result->poses) {
            words.append(pose.word);
            labels.append(pose.label);
        }
    for (int row = 0; row < m_pose->count(); ++row) shown.append(m_pose->itemData(row).toString());
    if (shown != words) {
        m_pose->clear();
        for (qsizetype row = 0; row < words.size(); ++row) m_pose->addItem(labels[row], words[row]);
    }
    m_pose->setCurrentIndex(int(words.indexOf(m_parts.kit->pose)));
    m_pose->setEnabled(words.size() > 1);
    m_poseRow->setVisible(m_parts.kit->step != RigStep::Mesh && m_parts.kit->step < RigStep::Animate &&
                          m_parts.kit->canSee);
}

void RigBench::refresh() {
    const RigEditor& editor = m_parts.editor;
    m_hint->setText(hint());
    m_panels->setCurrentIndex(int(m_parts.kit->step));
    m_timeline->setVisible(m_parts.kit->step == RigStep::Animate);
    showPoses();
    m_importCard->setVisible(editor.current().isEmpty());
    const SolvedRig* result = editor.result();
    m_summary->setText(result ? tr("%L1 bones, %L2 triangles")
                                    .arg(paintableBones(result->content.skeleton).size())
                                    .arg(result->content.mesh.triangles.size())
                              : QString());
    if (const qsizetype clips = editor.entry().clips.size(); result && clips > 0)
        m_summary->setText(m_summary->text() + (clips == 1 ? tr(", 1 clip") : tr(", %L1 clips").arg(clips)));
    if (const std::optional<Error>& trouble = editor.trouble()) {
        m_troubleName->setText(breakable(shortSubject(*trouble)));
        m_troubleWords->setText(breakable(trouble->cause + ' ' + trouble->remedy));
    }
    const bool bakes = m_parts.kit->step == RigStep::Bake;
    m_bakeFoot->setVisible(bakes);
    m_save->setVisible(!bakes);
    m_summary->setVisible(!bakes);
    m_middle->setCurrentIndex(editor.trouble() ? 1 : bakes ? m_middle->indexOf(m_bakeView) : 0);
    setFocusProxy(m_middle->currentWidget());
}

}  // namespace cw
