#include "widgets/rig/panels/rig_panels.h"

#include "core/base/size_limits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_parts.h"
#include "widgets/rig/rig_commands.h"
#include "widgets/rig/rig_files.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QSpinBox>

namespace cw {
namespace {

constexpr float centimetre = 0.01F;  // m

class MeshPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::MeshPanel)
public:
    explicit MeshPanel(const RigParts& parts)
        : m_parts(parts), m_form(new Form([&session = parts.editor.session] { return session.newGesture(); })) {
        m_form->addHeading(tr("In the file"));
        m_form->addRow({}, m_counts);
        m_form->addRow({}, m_notes);
        m_reload = makeActionRow({parts.files.reload});
        m_form->addRow({}, m_reload);
        addStanding();
        addBudget();
        addOwnRig();
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(m_form);
        column->addStretch();
        connect(m_form, &Form::entered, &parts.view, qOverload<>(&QWidget::setFocus));
        connect(&parts.editor, &RigEditor::changed, this, &MeshPanel::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void addStanding() {
        static const FieldInfo height{
            "height", "",     QT_TRANSLATE_NOOP("Options", "From the ground to its highest point"),
            1,        10'000, QT_TRANSLATE_NOOP("Options", "Height")};
        static const FieldInfo angle{
            "angle", "",  QT_TRANSLATE_NOOP("Options", "How far each of the buttons above turns it"),
            1,       180, QT_TRANSLATE_NOOP("Options", "Angle")};
        const QList<QAction*>& turns = m_parts.commands.turns;
        m_form->addHeading(tr("Standing"));
        m_form->addRow({}, makeParagraph(tr("In the front view it should stand upright and face you."), "muted"));
        m_form->addRow(tr("Turn"), makeActionRow(turns.mid(0, 2)));
        m_form->addRow(tr("Tip"), makeActionRow(turns.mid(2, 2)));
        m_form->addRow(tr("Roll"), makeActionRow(turns.mid(4, 2)));
        m_form->addNumber(
            angle, "°", [this] { return m_parts.kit->angle; },
            [this](const QVariant& value, int) { m_parts.kit.set(&RigChoices::angle, value.toInt()); });
        const auto get = [this] {
            const SolvedRig* result = m_parts.editor.result();
            return result ? qRound(result->bounds.size().y() / centimetre) : 0;
        };
        m_height = m_form->addNumber(height, tr(" cm"), get, [this](const QVariant& value, int gesture) {
            const auto work = [metres = value.toFloat() * centimetre](const Rigger& rigger, const RigRecipe& recipe,
                                                                      const Job& job) {
                return rigger.resized(recipe, metres, job);
            };
            m_parts.editor.derive(tr("Change the height"), work, gesture);
        });
    }

    void addBudget() {
        static const FieldInfo budget{"triangles",
                                      "",
                                      QT_TRANSLATE_NOOP("Options", "The most triangles to keep"),
                                      100,
                                      limits::meshTriangles,
                                      QT_TRANSLATE_NOOP("Options", "Budget")};
        m_form->addHeading(tr("Triangles"));
        m_form->addRow({}, makeActionSwitch(m_parts.commands.reduce));
        m_budget = m_form->addNumber(
            budget, {}, [this] { return m_parts.editor.recipe().triangleBudget; },
            [this](const QVariant& value, int gesture) { m_parts.commands.setBudget(value.toInt(), gesture); });
        auto* box = static_cast<QSpinBox*>(m_budget);
        box->setSingleStep(1000);
        box->setGroupSeparatorShown(true);
        m_form->addRow({}, m_reached);
    }

    void addOwnRig() {
        m_kept->addItem(tr("Keep its skeleton and weights"), int(KeptRig::Whole));
        m_kept->addItem(tr("Keep its skeleton, solve new weights"), int(KeptRig::Skeleton));
        m_kept->addItem(tr("Replace both"), int(KeptRig::Nothing));
        connect(m_kept, &QComboBox::activated, this,
                [this] { m_parts.commands.setKept(KeptRig(m_kept->currentData().toInt())); });
        m_keptHeading->setContentsMargins(0, 6, 0, 0);
        m_form->addRow({}, m_keptHeading);
        m_form->addRow({}, m_kept);
    }

    [[nodiscard]] QString countsOf(const RiggedMesh& content) const {
        const Mesh& mesh = content.mesh;
        QStringList lines{tr("Triangles: %L1").arg(mesh.triangles.size()),
                          tr("Vertices: %L1").arg(mesh.positions.size()),
                          tr("Materials: %L1, textures: %L2").arg(mesh.materials.size()).arg(mesh.textures.size())};
        if (!mesh.colours.isEmpty()) lines.append(tr("It has vertex colours"));
        if (!content.skin.isEmpty())
            lines.append(tr("Bones: %L1, clips: %L2").arg(content.skeleton.bones.size()).arg(content.clips.size()));
        return lines.join('\n');
    }

    void refresh() {
        const RigEditor& editor = m_parts.editor;
        if (!isVisible() || editor.isDeriving()) return;  // a field keeps the value that is on its way
        const Rigger* rigger = editor.rigger().get();
        m_counts->setText(rigger ? countsOf(rigger->file().content) : QString());
        m_reload->setVisible(m_parts.files.reload->isEnabled());
        m_notes->setText(breakable(m_parts.files.notes().join('\n')));
        m_notes->setVisible(!m_notes->text().isEmpty());

        const int budget = editor.recipe().triangleBudget;
        const qsizetype reached = editor.isInStep() ? editor.result()->content.mesh.triangles.size() : 0;
        m_form->setRowShown(*m_budget, budget > 0);
        m_reached->setVisible(budget > 0 && reached > 0);
        m_reached->setText(reached <= budget
                               ? tr("It now has %L1.").arg(reached)
                               : tr("It still has %L1, since fewer would tear it or its textures.").arg(reached));

        for (QWidget* part : std::initializer_list<QWidget*>{m_keptHeading, m_kept})
            part->setVisible(rigger && rigger->hasOwnRig());
        m_kept->setCurrentIndex(m_kept->findData(int(editor.recipe().kept)));
        for (QWidget* control : std::initializer_list<QWidget*>{m_height, m_budget, m_kept})
            control->setEnabled(editor.isEditable());
        m_form->refresh();
    }

    RigParts m_parts;
    Form* m_form;
    QLabel* m_counts = makeLabel({});
    QLabel* m_notes = makeParagraph({}, "caution");
    QLabel* m_reached = makeParagraph({}, "muted");
    QLabel* m_keptHeading = makeLabel(tr("The file's own rig"), "heading");
    QComboBox* m_kept = makeNamedChooser(tr("The file's own rig"));
    QWidget *m_reload = nullptr, *m_height = nullptr, *m_budget = nullptr;
};

}  // namespace

QWidget* makeMeshPanel(const RigParts& parts) {
    return new MeshPanel(parts);
}

}  // namespace cw
