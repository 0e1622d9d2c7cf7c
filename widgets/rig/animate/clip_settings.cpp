#include "widgets/rig/animate/clip_parts.h"

#include "core/project/clip_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/rig/animate/clip_commands.h"
#include "widgets/rig/words/rig_words.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QTabBar>

namespace cw {
namespace {

using Way = FittedClip::Way;

template <class Value> const Field<MotionRecipe>& fieldOf(Value MotionRecipe::* member) {
    return *std::ranges::find(MotionRecipe::fields(), decltype(Field<MotionRecipe>::member)(member),
                              &Field<MotionRecipe>::member);
}

Form* makeForm(const RigParts& parts) {
    auto* form = new Form([&session = parts.clips.rig.session] { return session.newGesture(); });
    QObject::connect(form, &Form::entered, &parts.view, [&view = parts.view] { view.setFocus(); });
    return form;
}

/// Replaces the entries only if they differ. The first stands for no bone.
void showBones(QComboBox& box, const QString& none, const QStringList& names, const QString& chosen) {
    if (box.property("bones").toStringList() != names || box.count() == 0) {
        box.setProperty("bones", names);
        box.clear();
        box.addItem(none, QString());
        for (const QString& name : names) box.addItem(name, name);
    }
    box.setCurrentIndex(int(names.indexOf(chosen)) + 1);
}

/// The clip's recipe, with only the controls that its kind of source heeds.
class MotionPage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::MotionPage)
public:
    explicit MotionPage(const RigParts& parts) : m_editor(parts.clips), m_form(makeForm(parts)) {
        constexpr double slowest = 0.25, fastest = 3;  // a slider with more would be too coarse
        (new QVBoxLayout(this))->addWidget(m_form);
        add(&MotionRecipe::loop);
        FieldInfo speed = fieldOf(&MotionRecipe::speed).info;
        speed.least = slowest;
        speed.most = fastest;
        addShare(&MotionRecipe::speed, speed, QT_TRANSLATE_NOOP("Options", "Speed %"));
        m_stride = addShare(&MotionRecipe::stride, fieldOf(&MotionRecipe::stride).info,
                            QT_TRANSLATE_NOOP("Options", "Stride %"));
        m_bounce = addShare(&MotionRecipe::bounce, fieldOf(&MotionRecipe::bounce).info,
                            QT_TRANSLATE_NOOP("Options", "Bounce %"));
        addRotationScale(*m_form, m_editor);
        m_spacing = add(&MotionRecipe::armSpacing);
        add(&MotionRecipe::isMirrored);
        add(&MotionRecipe::hasRootMotion);
        m_freeArms = add(&MotionRecipe::hasFreeArms);
        connect(&m_editor, &ClipEditor::changed, this, &MotionPage::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void change(const MotionRecipe& recipe, const FieldInfo& field, int gesture) {
        m_editor.setRecipe(tr("%1 of %2").arg(labelOf(field), m_editor.clip().name), recipe, gesture);
    }

    template <class Value> QWidget* add(Value MotionRecipe::* member) {
        return m_form->addControl<MotionRecipe>(
            fieldOf(member), [this] { return m_editor.clip().recipe; }, std::bind_front(&MotionPage::change, this));
    }

    QWidget* addShare(double MotionRecipe::* member, const FieldInfo& field, const char* label) {
        return addPercentSlider(
            *m_form, field, label, [this, member] { return m_editor.clip().recipe.*member; },
            [this, member](double value, int gesture) {
                MotionRecipe recipe = m_editor.clip().recipe;
                recipe.*member = value;
                change(recipe, fieldOf(member).info, gesture);
            });
    }

    void refresh() {
        if (!isVisible()) return;
        m_form->setEnabled(m_editor.isEditable());
        m_form->refresh();
        const ShownClip* shown = m_editor.shown();
        if (!shown) return;
        const bool isGait = shown->way == Way::Gait, isPersons = !isGait && shown->way != Way::Recut;
        m_form->setRowShown(*m_stride, shown->hasStride);
        m_form->setRowShown(*m_bounce, shown->hasBounce);
        m_form->setRowShown(*m_spacing, isPersons);
        m_form->setRowShown(*m_freeArms, isPersons);
    }

    ClipEditor& m_editor;
    Form* m_form;
    QWidget *m_stride, *m_bounce, *m_spacing, *m_freeArms;
};

/// The offset of one bone at the frame on show.
class PosePage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::PosePage)
public:
    explicit PosePage(const RigParts& parts) : m_editor(parts.clips), m_form(makeForm(parts)) {
        constexpr double halfTurn = 180;
        static const std::array<FieldInfo, 3> axes{{
            {"x", "", QT_TRANSLATE_NOOP("Options", "Degrees about the character's side-to-side axis"), -halfTurn,
             halfTurn, QT_TRANSLATE_NOOP("Options", "Tip")},
            {"y", "", QT_TRANSLATE_NOOP("Options", "Degrees about the character's upright axis"), -halfTurn, halfTurn,
             QT_TRANSLATE_NOOP("Options", "Turn")},
            {"z", "", QT_TRANSLATE_NOOP("Options", "Degrees about the character's front-to-back axis"), -halfTurn,
             halfTurn, QT_TRANSLATE_NOOP("Options", "Roll")},
        }};
        (new QVBoxLayout(this))->addWidget(m_form);
        m_form->addRow(tr("Bone"), m_bones);
        for (int axis = 0; axis < 3; ++axis)
            m_turns.append(m_form->addSlider(
                axes.at(axis), [this, axis] { return qRound(m_editor.offset()[axis]); },
                [this, axis](const QVariant& value, int gesture) {
                    QVector3D degrees = m_editor.offset();
                    degrees[axis] = float(caught(value, 0, axes.at(axis), gesture));
                    m_editor.setOffset(degrees, gesture);
                }));
        const ClipCommands& commands = parts.clipCommands;
        m_form->addRow({}, makeActionRow({commands.setKey, commands.removeKey}));
        m_form->addRow({}, makeActionRow({commands.clearBone, commands.clearKeys}));
        m_form->addRow({}, m_words);
        connect(m_bones, &QComboBox::activated, this, [this] { m_editor.setBone(m_bones->currentData().toString()); });
        connect(&m_editor, &ClipEditor::changed, this, &PosePage::refresh);
        connect(&m_editor, &ClipEditor::moved, this, [this] {
            if (isVisible()) m_form->refresh();
        });
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh() {
        if (!isVisible()) return;
        const ShownClip* shown = m_editor.shown();
        const Skeleton skeleton = shown ? shown->skeleton : Skeleton();
        QStringList names, strays;
        for (const Bone& bone : skeleton.bones) names.append(bone.name);
        const PoseOffsets offsets = m_editor.clip().offsets;
        for (auto keys = offsets.begin(); shown && keys != offsets.end(); ++keys)
            if (!names.contains(keys.key())) strays.append(keys.key());
        showBones(*m_bones, tr("Click one in the view"), names, m_editor.bone());
        m_bones->setEnabled(m_editor.frameCount() > 0);
        for (QWidget* turn : std::as_const(m_turns)) turn->setEnabled(m_editor.canKey());
        m_form->refresh();
        m_words->setText(
            strays.isEmpty()
                ? tr("A bone's one key holds for the whole clip. With more, it eases from each to the next.")
                : tr("Keys wait for bones that the skeleton no longer has: %1.").arg(strays.join(", ")));
    }

    ClipEditor& m_editor;
    Form* m_form;
    QComboBox* m_bones = makeNamedChooser(tr("Bone"));
    QLabel* m_words = makeParagraph({}, "muted");
    QList<QWidget*> m_turns;
};

/// Which bone does what, in the motion's skeleton or in one that the character brought.
class BoneMapPage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::BoneMapPage)
public:
    explicit BoneMapPage(const RigParts& parts) : m_editor(parts.clips), m_form(makeForm(parts)) {
        (new QVBoxLayout(this))->addWidget(m_form);
        m_form->addRow(tr("Bones of"), m_whose);
        for (int role = 0; role < boneRoleCount; ++role) {
            QComboBox* box = m_roles.emplace_back(makeNamedChooser(labelOf(BoneRole(role))));
            m_form->addRow(box->accessibleName(), box);
            connect(box, &QComboBox::activated, this, [this, box, role] {
                correct(withRoleCorrected(corrections(), BoneRole(role), box->currentData().toString()));
            });
        }
        m_form->addRow({}, makeActionRow({m_reset}));
        connect(m_reset, &QAction::triggered, this, [this] { correct({}); });
        connect(m_whose, &QComboBox::activated, this, &BoneMapPage::refresh);
        connect(&m_editor, &ClipEditor::changed, this, &BoneMapPage::refresh);
    }

    /// The names of the maps that there are to correct.
    [[nodiscard]] QStringList maps() const {
        const ShownClip* shown = m_editor.shown();
        QStringList names;
        if (shown && shown->motionBones) names.append(tr("The motion"));
        if (shown && shown->characterBones && m_editor.rig.recipe().kept != KeptRig::Nothing)
            names.append(tr("The character"));
        return names;
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    [[nodiscard]] bool isMotions() const { return m_whose->currentText() == tr("The motion"); }
    [[nodiscard]] QString corrections() const {
        return isMotions() ? m_editor.clip().recipe.bones : m_editor.rig.entry().bones;
    }

    void correct(const QString& next) {
        const QString label = tr("Correct the bone map");
        MotionRecipe recipe = m_editor.clip().recipe;
        recipe.bones = next;
        if (isMotions()) return m_editor.setRecipe(label, recipe);
        Session& session = m_editor.rig.session;
        session.apply(label, withRigBones(session.project(), m_editor.rig.current(), next));
    }

    void refresh() {
        const QStringList all = maps();
        if (!isVisible() || all.isEmpty()) return;
        if (std::exchange(m_maps, all) != all) {
            m_whose->clear();
            m_whose->addItems(all);
        }
        m_whose->setEnabled(all.size() > 1);
        const ShownClip& shown = *m_editor.shown();
        const MappedBones bones = (isMotions() ? shown.motionBones : shown.characterBones).value_or(MappedBones());
        const QStringList missing = missingRoles(bones.skeleton, bones.map);
        QStringList names;
        for (const Bone& bone : bones.skeleton.bones)
            if (!bone.name.contains(',')) names.append(bone.name);  // a comma parts two corrections
        for (int role = 0; role < boneRoleCount; ++role) {
            const bool isMissing = missing.contains(wordFor(BoneRole(role)));
            showBones(*m_roles[role], {}, names, bones.skeleton.bones.value(bones.map[role]).name);
            m_roles[role]->setItemText(0, isMissing ? tr("Needed: choose one") : tr("None"));
            m_roles[role]->setEnabled(m_editor.isEditable());
        }
        m_reset->setEnabled(m_editor.isEditable() && !corrections().isEmpty());
    }

    ClipEditor& m_editor;
    Form* m_form;
    QComboBox* m_whose = makeNamedChooser(tr("Whose bones"));
    QAction* m_reset = makeAction("", tr("Forget the corrections"), {}, {}, this);
    QList<QComboBox*> m_roles;
    QStringList m_maps;
};

}  // namespace

QWidget* makeClipSettings(const RigParts& parts) {
    auto* settings = new QWidget;
    auto* tabs = new QTabBar;
    auto* bones = new BoneMapPage(parts);
    const QList<QWidget*> pages{new MotionPage(parts), new PosePage(parts), bones};
    for (const QString& title : {MotionPage::tr("Motion"), PosePage::tr("Pose"), BoneMapPage::tr("Bone map")})
        tabs->addTab(title);
    tabs->setAccessibleName(MotionPage::tr("Groups of settings"));
    tabs->setFocusPolicy(Qt::TabFocus);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->addWidget(tabs);
    for (QWidget* page : pages) {
        page->layout()->setContentsMargins(0, 4, 0, 0);
        column->addWidget(page);
        page->hide();
    }
    column->addStretch();

    ClipEditor& editor = parts.clips;
    QObject::connect(tabs, &QTabBar::currentChanged, &editor, [&editor](int tab) { editor.setPage(ClipPage(tab)); });
    QObject::connect(&editor, &ClipEditor::changed, settings, [&editor, tabs, pages, bones] {
        const bool hasMap = !bones->maps().isEmpty();
        if (editor.page() == ClipPage::Bones && editor.shown() && !hasMap) return editor.setPage(ClipPage::Motion);
        const QSignalBlocker quiet(tabs);
        if (editor.shown()) tabs->setTabVisible(int(ClipPage::Bones), hasMap);
        tabs->setCurrentIndex(int(editor.page()));
        for (QWidget* page : pages)
            if (page != pages[int(editor.page())]) page->hide();
        pages[int(editor.page())]->show();
    });
    return settings;
}

}  // namespace cw
