#include "widgets/rig/panels/rig_panels.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/viewport/mesh_look.h"
#include "widgets/rig/rig_commands.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QListWidget>
#include <QPainter>

namespace cw {
namespace {

QIcon dotOf(const QColor& colour) {
    constexpr int side = 48;  // enough for any display ratio
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QRectF(picture.rect()).center(), side * 0.3, side * 0.3);
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

class WeightsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::WeightsPanel)
public:
    explicit WeightsPanel(const RigParts& parts) : m_parts(parts), m_form(new Form([] { return -1; })) {
        constexpr int leastListHeight = 110;
        const RigCommands& commands = parts.commands;
        addBrush();
        m_form->addHeading(tr("All weights"));
        m_form->addRow(tr("Mirror"), makeActionRow({commands.copyToRight, commands.copyToLeft}));
        m_form->addRow({}, makeActionRow({commands.clearPaint}));
        m_form->addHeading(tr("Bone"));
        m_bones->setIconSize({16, 16});
        m_bones->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_bones->setMinimumHeight(leastListHeight);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(m_form);
        column->addWidget(m_bones, 1);

        connect(m_bones, &QListWidget::currentTextChanged, this, [this](const QString& bone) {
            if (!bone.isEmpty()) m_parts.kit.set(&RigChoices::bone, bone);
        });
        connect(&parts.editor, &RigEditor::changed, this, &WeightsPanel::refresh);
        connect(&parts.kit, &RigKit::changed, this, &WeightsPanel::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void addBrush() {
        static const FieldInfo size{"size",
                                    "",
                                    QT_TRANSLATE_NOOP("Options", "Of the brush; [ and ] change it too"),
                                    1,
                                    RigChoices::mostSize,
                                    QT_TRANSLATE_NOOP("Options", "Size")};
        static const FieldInfo strength{"strength", "",  QT_TRANSLATE_NOOP("Options", "How much one stroke changes"),
                                        1,          100, QT_TRANSLATE_NOOP("Options", "Strength")};
        RigKit& kit = m_parts.kit;
        const QList<QAction*>& tools = m_parts.commands.tools;
        m_form->addHeading(tr("Brush"));
        m_form->addRow({}, makeActionRow(tools.first(3)));
        m_form->addRow({}, makeActionRow(tools.mid(3)));
        m_size = m_form->addSlider(
            size, [&kit] { return qRound(kit->size); },
            [&kit](const QVariant& value, int) { kit.set(&RigChoices::size, value.toFloat()); });
        m_strength = m_form->addSlider(
            strength, [&kit] { return kit->strength; },
            [&kit](const QVariant& value, int) { kit.set(&RigChoices::strength, value.toInt()); });
        m_form->addRow({}, makeActionSwitch(m_parts.commands.mirrorPaint));
    }

    void refresh() {
        if (!isVisible()) return;
        const RigKit& kit = m_parts.kit;
        const SolvedRig* result = m_parts.editor.result();
        const bool isRigid = kit->tool == WeightStroke::Tool::Rigid || kit->tool == WeightStroke::Tool::RigidPart;
        m_size->setEnabled(m_parts.editor.isEditable());
        m_strength->setEnabled(m_parts.editor.isEditable() && !isRigid);
        m_form->refresh();
        showBones(result ? result->content.skeleton : Skeleton());
    }

    void showBones(const Skeleton& skeleton) {
        const QStringList names = paintableBones(skeleton);
        const QSignalBlocker quiet(m_bones);
        if (showRows(*m_bones, names))
            for (int row = 0; row < names.size(); ++row)
                m_bones->item(row)->setIcon(dotOf(boneColour(skeleton.find(names[row]))));
        m_bones->setCurrentRow(int(names.indexOf(m_parts.kit->bone)));
    }

    RigParts m_parts;
    Form* m_form;
    QListWidget* m_bones = makeNamedList(tr("Bones"));
    QWidget *m_size = nullptr, *m_strength = nullptr;
};

}  // namespace

QWidget* makeWeightsPanel(const RigParts& parts) {
    return new WeightsPanel(parts);
}

}  // namespace cw
