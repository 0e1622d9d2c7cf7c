#include "widgets/rig/panels/rig_panels.h"

#include "core/rig/bones/chain_edits.h"
#include "core/rig/markers/marker_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/rig/rig_commands.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QListWidget>

namespace cw {
namespace {

class SkeletonPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::SkeletonPanel)
public:
    explicit SkeletonPanel(const RigParts& parts)
        : m_parts(parts), m_kept(makeForm()), m_ours(makeForm()), m_chain(makeForm()) {
        m_kept->addHeading(tr("The file's own rig"));
        m_kept->addRow({}, m_keptWords);
        m_kept->addRow({}, makeActionRow({parts.commands.replaceRig}));
        m_kept->addRow({}, makeActionRow({parts.commands.replaceWeights}));
        addBody();
        addChains();
        m_advice->setContentsMargins(0, 8, 0, 0);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(m_kept);
        column->addWidget(m_ours);
        column->addStretch();
        column->addWidget(m_advice);
        connect(m_chain, &Form::entered, &parts.view, qOverload<>(&QWidget::setFocus));
        connect(&parts.editor, &RigEditor::changed, this, &SkeletonPanel::refresh);
        connect(&parts.kit, &RigKit::changed, this, &SkeletonPanel::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    [[nodiscard]] Form* makeForm() const {
        return new Form([&session = m_parts.editor.session] { return session.newGesture(); });
    }
    [[nodiscard]] const Anatomy& anatomy() const { return m_parts.editor.recipe().anatomy; }
    [[nodiscard]] Chain chosen() const { return anatomy().chains.value(m_parts.kit->chain); }

    void addBody() {
        RigCommands& commands = m_parts.commands;
        for (const BodyPlan plan : bodyPlans) m_plan->addItem(labelOf(plan), int(plan));
        connect(m_plan, &QComboBox::activated, this,
                [this, &commands] { commands.setPlan(BodyPlan(m_plan->currentData().toInt())); });
        m_ours->addHeading(tr("Markers"));
        m_ours->addRow(tr("Body"), m_plan);
        m_hips = makeActionSwitch(commands.hips);
        for (QWidget* part :
             std::initializer_list<QWidget*>{makeActionSwitch(commands.mirrorMarkers), makeActionSwitch(commands.snap),
                                             m_hips, makeActionRow({commands.placeAgain}), m_doubts})
            m_ours->addRow({}, part);
    }

    void addChains() {
        static const FieldInfo bones{"bones",
                                     "",
                                     QT_TRANSLATE_NOOP("Options", "More of them bend more smoothly"),
                                     1,
                                     mostChainBones,
                                     QT_TRANSLATE_NOOP("Options", "Bones")};
        m_ours->addHeading(tr("Chains"));
        m_ours->addRow({}, makeActionRow(m_parts.commands.chains));
        m_ours->addRow({}, m_noChains);
        m_ours->addRow({}, m_list);
        m_ours->addRow({}, m_chain);
        connect(m_list, &QListWidget::currentRowChanged, this,
                [this](int row) { m_parts.kit.set(&RigChoices::chain, row); });

        QWidget* count = m_chain->addNumber(
            bones, {}, [this] { return int(chosen().points.size()) - 1; },
            [this](const QVariant& value, int gesture) {
                m_parts.editor.editAnatomy(
                    tr("Change the bones of %1").arg(chosen().name),
                    withChainBones(anatomy(), m_parts.kit->chain, value.toInt(), m_parts.kit->mirrorsMarkers), gesture);
            });
        count->setAccessibleName(tr("Bones in the chain"));
        m_chain->addRow(tr("Parent"), m_parent);
        connect(m_parent, &QComboBox::activated, this, [this] {
            m_parts.editor.editAnatomy(tr("Change the parent of %1").arg(chosen().name),
                                       withChainParent(anatomy(), m_parts.kit->chain,
                                                       m_parent->currentData().toString(),
                                                       m_parts.kit->mirrorsMarkers));
        });
        m_chain->addRow({}, makeActionRow({m_parts.commands.pickTip, m_parts.commands.removeChain}));
    }

    void refresh() {
        const RigEditor& editor = m_parts.editor;
        if (!isVisible()) return;
        const KeptRig kept = editor.recipe().kept;
        m_kept->setVisible(kept != KeptRig::Nothing);
        m_ours->setVisible(kept == KeptRig::Nothing);
        m_keptWords->setText(wordsOnKept(kept));
        if (!editor.isDeriving()) m_plan->setCurrentIndex(m_plan->findData(int(anatomy().plan)));
        m_plan->setEnabled(editor.isAnatomyEditable());
        m_hips->setVisible(anatomy().plan == BodyPlan::Humanoid);
        m_doubts->setText(editor.result() ? editor.result()->doubts.join("\n\n") : QString());
        m_doubts->setVisible(!m_doubts->text().isEmpty());
        m_advice->setText(advice());
        m_advice->setVisible(kept == KeptRig::Nothing && m_parts.kit->pose.isEmpty() && m_parts.kit->canSee);
        showChains();
    }

    /// On where the chosen marker belongs.
    [[nodiscard]] QString advice() const {
        const bool isHumanoid = anatomy().plan == BodyPlan::Humanoid;
        const QMap<QString, QString> places{{"chin", tr("at the point of the chin. All above it moves with the head")},
                                            {"neck", tr("where the neck leaves the shoulders")},
                                            {"pelvis", isHumanoid
                                                           ? tr("in the middle of the body, a little above the hips")
                                                           : tr("on the spine, above the hindmost legs")},
                                            {"shoulder", tr("in the ball of the shoulder, above the armpit")},
                                            {"elbow", tr("where the arm bends, about halfway to the wrist")},
                                            {"wrist", tr("where the hand leaves the forearm")},
                                            {"hip", tr("at the top of the thigh, where the leg swings from")},
                                            {"knee", tr("where the leg bends, about halfway to the ankle")},
                                            {"ankle", tr("where the foot leaves the shin, above the heel")},
                                            {"chest", tr("on the spine, above the foremost legs")},
                                            {"head", tr("where the skull meets the neck")},
                                            {"nose", tr("at the front of the head")}};
        const QString& marker = m_parts.kit->marker;
        const QString place = places.value(marker.section('_', -1));
        return place.isEmpty() ? tr("Blue markers are on the character's left, and red ones on its right. Click one to "
                                    "read where it belongs.")
                               : tr("%1: %2.").arg(markerLabel(marker), place);
    }

    [[nodiscard]] QString wordsOnKept(KeptRig kept) const {
        const Rigger* rigger = m_parts.editor.rigger().get();
        QStringList sentences{kept == KeptRig::Whole
                                  ? tr("The file came with a skeleton and weights, and both are kept.")
                                  : tr("The file's skeleton is kept, with new weights."),
                              tr("Replace the rig to place the joints by markers.")};
        if (rigger && !rigger->file().content.clips.isEmpty()) sentences.append(tr("That drops the file's clips."));
        return sentences.join(' ');
    }

    void showChains() {
        constexpr int mostRows = 8;
        QStringList names;
        for (const Chain& chain : anatomy().chains) names.append(chain.name);
        const int index = m_parts.kit->chain;
        const QSignalBlocker quiet(m_list);
        showRows(*m_list, names);
        m_list->setCurrentRow(index);
        m_list->setVisible(!names.isEmpty());
        m_list->setFixedHeight(std::min(m_list->count(), mostRows) * std::max(0, m_list->sizeHintForRow(0)) +
                               2 * m_list->frameWidth());
        m_noChains->setVisible(names.isEmpty());

        const RigEditor& editor = m_parts.editor;
        m_chain->setVisible(index >= 0 && index < names.size());
        m_chain->setEnabled(editor.isAnatomyEditable());
        if (m_chain->isHidden() || !editor.isAnatomyEditable()) return;
        m_chain->refresh();
        if (!editor.isSettled()) return;  // a drag need not wait for the list
        m_parent->clear();
        m_parent->addItem(tr("The nearest bone"), QString());
        for (const QString& bone : parentsFor(anatomy(), index, *editor.result()->solid)) m_parent->addItem(bone, bone);
        m_parent->setCurrentIndex(std::max(0, m_parent->findData(chosen().parent)));
    }

    RigParts m_parts;
    Form *m_kept, *m_ours, *m_chain;
    QLabel* m_keptWords = makeParagraph({}, "");
    QComboBox* m_plan = makeNamedChooser(tr("Body"));
    QWidget* m_hips = nullptr;
    QLabel* m_doubts = makeParagraph({}, "caution");
    QLabel* m_advice = makeParagraph({}, "muted");
    QLabel* m_noChains = makeParagraph(tr("A part with no bones of its own moves with the nearest limb."), "muted");
    QListWidget* m_list = makeNamedList(tr("Chains"));
    QComboBox* m_parent = makeNamedChooser(tr("Parent"));
};

}  // namespace

QWidget* makeSkeletonPanel(const RigParts& parts) {
    return new SkeletonPanel(parts);
}

}  // namespace cw
