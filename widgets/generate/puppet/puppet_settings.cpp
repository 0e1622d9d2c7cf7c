#include "widgets/generate/puppet/puppet_parts.h"

#include "core/ops/puppet/project/puppet_sight.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/theme.h"
#include "widgets/generate/puppet/puppet_editor.h"
#include "widgets/generate/puppet/puppet_intake.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QPainter>
#include <QTabBar>

namespace cw {
namespace {

using Kind = PuppetMove::Kind;

template <class Options, class Value> const Field<Options>& fieldOf(Value Options::* member) {
    return *std::ranges::find(Options::fields(), decltype(Field<Options>::member)(member), &Field<Options>::member);
}

/// One tab's controls.
class SettingsPage : public Form {
public:
    explicit SettingsPage(PuppetEditor& owner) : Form([&owner] { return owner.session.newGesture(); }), editor(owner) {
        connect(&editor, &PuppetEditor::changed, this, &SettingsPage::followIfShown);
    }

protected:
    void showEvent(QShowEvent*) override { followIfShown(); }
    /// After the controls have their values.
    virtual void follow() = 0;
    void followIfShown() {
        if (!isVisible()) return;
        setEnabled(!editor.session.isReadOnly());
        refresh();
        follow();
    }

    template <class Work> QAction* offer(const QString& text, const QString& tip, Work work) {
        QAction* action = makeAction("", text, {}, {}, this);
        action->setToolTip(tip);
        connect(action, &QAction::triggered, this, work);
        return action;
    }

    PuppetEditor& editor;
};

class JointsPage : public SettingsPage {
    Q_DECLARE_TR_FUNCTIONS(cw::JointsPage)
public:
    JointsPage(PuppetEditor& owner, PuppetIntake& intake) : SettingsPage(owner) {
        static const FieldInfo view{"view",
                                    "",
                                    QT_TRANSLATE_NOOP("Options", "From where the picture shows the figure"),
                                    0,
                                    0,
                                    QT_TRANSLATE_NOOP("Options", "View"),
                                    {{"0", QT_TRANSLATE_NOOP("Options", "From the front")},
                                     {"1", QT_TRANSLATE_NOOP("Options", "Facing right")},
                                     {"2", QT_TRANSLATE_NOOP("Options", "Facing left")}}};
        addChoice(
            view, [this] { return QString::number(int(editor.entry().recipe.view)); },
            [this](const QVariant& value, int) {
                PuppetRecipe recipe = editor.entry().recipe;
                recipe.view = PuppetRecipe::View(value.toInt());
                editor.setRecipe(tr("Change the view"), recipe);
            });
        addLimb(&PuppetRecipe::areLegsFree, QT_TRANSLATE_NOOP("Options", "The legs are free"));
        addLimb(&PuppetRecipe::isLeftArmFree, QT_TRANSLATE_NOOP("Options", "The left arm is free (blue)"));
        addLimb(&PuppetRecipe::isRightArmFree, QT_TRANSLATE_NOOP("Options", "The right arm is free (red)"));
        addRow({}, makeParagraph(tr("A limb that is not free stays part of the body, and its joints are hollow. Moving "
                                    "one of them frees it."),
                                 "muted"));
        m_grid = addSwitch(
            {"", "", QT_TRANSLATE_NOOP("Options", "Keep every frame on the grid and in the colours that were found"), 0,
             0, QT_TRANSLATE_NOOP("Options", "It is pixel art")},
            [this] { return editor.entry().seeksGrid; },
            [this](const QVariant& value, int) {
                editor.session.apply(
                    value.toBool() ? tr("Take it for pixel art") : tr("Take it for a painting"),
                    withPuppetGrid(editor.session.project(), editor.entry().id, value.toBool(), gridHeight()));
            });
        m_reset = offer(tr("Reset the joints"), tr("Put the joints, the view and the limbs back as they were found"),
                        [this] { editor.setRecipe(tr("Reset the joints"), asFound()); });
        QAction* still = offer(tr("Keep as a still"), tr("Remove the puppet, and use its picture as one frame"),
                               [this, &intake] { intake.keepAsStill(editor.entry().id); });
        addRow({}, makeActionRow({m_reset, still}));
    }

private:
    void addLimb(bool PuppetRecipe::* isFree, const char* label) {
        const char* help = QT_TRANSLATE_NOOP("Options", "Cut the limb from the body, so that motions can move it");
        addSwitch(
            {"", "", help, 0, 0, label}, [this, isFree] { return editor.entry().recipe.*isFree; },
            [this, isFree](const QVariant& value, int) {
                PuppetRecipe recipe = editor.entry().recipe;
                recipe.*isFree = value.toBool();
                editor.setRecipe(recipe.*isFree ? tr("Free a limb") : tr("Fix a limb"), recipe);
            });
    }

    [[nodiscard]] PuppetRecipe asFound() const {
        PuppetRecipe recipe = editor.shown() ? editor.shown()->ready.proposal.recipe : editor.entry().recipe;
        recipe.strokes = editor.entry().recipe.strokes;
        return recipe;
    }

    [[nodiscard]] int gridHeight() const { return editor.shown() ? editor.shown()->ready.gridHeight : 0; }

    void follow() override {
        m_reset->setEnabled(asFound() != editor.entry().recipe);
        setRowShown(*m_grid, gridHeight() > 0);
    }

    QAction* m_reset;
    QWidget* m_grid;
};

QIcon swatchOf(PuppetPart part) {
    constexpr int side = 48;  // px, for any display ratio
    QPixmap swatch(side, side);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(colourOf(part)));
    painter.drawEllipse(swatch.rect().adjusted(4, 4, -4, -4));
    painter.end();
    return swatch;
}

class PartsPage : public SettingsPage {
    Q_DECLARE_TR_FUNCTIONS(cw::PartsPage)
public:
    explicit PartsPage(PuppetEditor& owner) : SettingsPage(owner) {
        using enum PuppetPart;
        auto* holder = new QWidget;
        auto* grid = new QGridLayout(holder);
        grid->setContentsMargins({});
        grid->setSpacing(3);
        // Right comes first, where it is in a picture from the front.
        for (const PuppetPart part :
             {Head, Body, RightArm, LeftArm, RightProp, LeftProp, RightLeg, LeftLeg, Skirt, Loose, Nothing}) {
            auto* button = new QPushButton(part == Nothing ? themeIcon("tool-eraser") : swatchOf(part), labelOf(part));
            button->setCheckable(true);
            button->setFocusPolicy(Qt::TabFocus);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            button->setStyleSheet("text-align: left; padding: 3px 7px");
            connect(button, &QPushButton::clicked, this, [this, part] { editor.setBrush(part, editor.brushSize()); });
            grid->addWidget(button, int(m_buttons.size()) / 2, int(m_buttons.size()) % 2);
            m_buttons[part] = button;
        }
        m_clear = offer(tr("Clear the paint"), tr("Go back to the parts that follow from the joints"), [this] {
            PuppetRecipe recipe = editor.entry().recipe;
            recipe.strokes.clear();
            editor.setRecipe(tr("Clear the paint"), recipe);
        });
        QPushButton* clear = makeButton(m_clear);
        clear->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        clear->setStyleSheet("padding: 3px 7px");
        grid->addWidget(clear, grid->rowCount() - 1, 1);
        addRow({}, holder);
        addSlider(
            {"", "", QT_TRANSLATE_NOOP("Options", "The brush's width, in per cent of the figure's height: [ and ]"), 1,
             PuppetEditor::largestBrush, QT_TRANSLATE_NOOP("Options", "Brush")},
            [this] { return editor.brushSize(); },
            [this](const QVariant& size, int) { editor.setBrush(editor.brushPart(), size.toInt()); });
        for (const auto& [key, by] : {std::pair(Qt::Key_BracketLeft, -1), {Qt::Key_BracketRight, 1}}) {
            QAction* resize =
                offer({}, {}, [this, step = by] { editor.setBrush(editor.brushPart(), editor.brushSize() + step); });
            resize->setShortcut(key);
            addAction(resize);
        }
        addRow({}, m_words);
    }

private:
    void follow() override {
        using enum PuppetPart;
        const PuppetRecipe& recipe = editor.entry().recipe;
        const PuppetPart part = editor.brushPart();
        for (auto button = m_buttons.begin(); button != m_buttons.end(); ++button)
            (*button)->setChecked(button.key() == part);
        m_clear->setEnabled(!recipe.strokes.isEmpty());
        const bool isFixed = part == LeftLeg || part == RightLeg     ? !recipe.areLegsFree
                             : part == LeftArm || part == LeftProp   ? !recipe.isLeftArmFree
                             : part == RightArm || part == RightProp ? !recipe.isRightArmFree
                                                                     : false;
        m_words->setText(isFixed ? tr("That limb is not free, so it shows as body. Free it under Joints.")
                                 : tr("A right click takes up the part under the pointer."));
    }

    QMap<PuppetPart, QPushButton*> m_buttons;
    QAction* m_clear;
    QLabel* m_words = makeParagraph({}, "muted");
};

/// The motion in hand, with only the controls that its kind heeds.
class MovePage : public SettingsPage {
    Q_DECLARE_TR_FUNCTIONS(cw::MovePage)
public:
    explicit MovePage(PuppetEditor& owner) : SettingsPage(owner) {
        constexpr double slowest = 0.25, fastest = 3, mostFrames = 120;
        const FieldInfo frames{"frames", "",         QT_TRANSLATE_NOOP("Options", "How many frames its animation has"),
                               1,        mostFrames, QT_TRANSLATE_NOOP("Options", "Frames")};
        addNumber(
            frames, {},
            [this] {
                const int given = editor.clip().move.frames;
                return given > 0 || !editor.shown() ? given : int(editor.shown()->act.beats.size());
            },
            [this, frames](const QVariant& value, int gesture) {
                change(frames, gesture, [&](PuppetMove& move) { move.frames = value.toInt(); });
            });
        addShare(&PuppetMove::motion, &MotionRecipe::speed, QT_TRANSLATE_NOOP("Options", "Speed %"),
                 {{slowest, fastest}});
        m_strength =
            addShare(&PuppetMove::settings, &PuppetSettings::strength, QT_TRANSLATE_NOOP("Options", "Strength %"));
        m_stride = addShare(&PuppetMove::motion, &MotionRecipe::stride, QT_TRANSLATE_NOOP("Options", "Stride %"));
        m_bounce = addShare(&PuppetMove::motion, &MotionRecipe::bounce, QT_TRANSLATE_NOOP("Options", "Bounce %"));
        addShare(&PuppetMove::settings, &PuppetSettings::sway, QT_TRANSLATE_NOOP("Options", "Sway %"));
        m_ofFiles = {addTime(&MotionRecipe::trimStart, tr("The start")), addTime(&MotionRecipe::trimEnd, tr("The end")),
                     add(&MotionRecipe::loop)};
        m_ofLimbs = {add(&MotionRecipe::armSpacing), add(&MotionRecipe::isMirrored)};
        addRow({}, m_notes);
    }

private:
    void change(const FieldInfo& field, int gesture, const std::function<void(PuppetMove&)>& edit) {
        PuppetClip clip = editor.clip();
        edit(clip.move);
        editor.change(tr("%1 of %2").arg(labelOf(field), puppetClipName(editor.session.project(), clip)), clip,
                      gesture);
    }

    template <class Value> QWidget* add(Value MotionRecipe::* member) {
        return addControl<MotionRecipe>(
            fieldOf(member), [this] { return editor.clip().move.motion; },
            [this](const MotionRecipe& next, const FieldInfo& field, int gesture) {
                change(field, gesture, [&](PuppetMove& move) { move.motion = next; });
            });
    }

    template <class Options>
    QWidget* addShare(Options PuppetMove::* group, double Options::* member, const char* label,
                      std::optional<std::pair<double, double>> range = {}) {
        FieldInfo field = fieldOf(member).info;
        if (range) std::tie(field.least, field.most) = *range;
        return addPercentSlider(
            *this, field, label, [this, group, member] { return editor.clip().move.*group.*member; },
            [this, group, member](double value, int gesture) {
                change(fieldOf(member).info, gesture, [&](PuppetMove& move) { move.*group.*member = value; });
            });
    }

    QWidget* addTime(double MotionRecipe::* member, const QString& atZero) {
        const FieldInfo& field = fieldOf(member).info;
        auto* box = new QDoubleSpinBox;
        box->setAccessibleName(labelOf(field));
        box->setRange(0, field.most);
        box->setSingleStep(0.1);
        box->setSuffix(tr(" s"));
        box->setSpecialValueText(atZero);
        box->setKeyboardTracking(false);
        guardWheel(*box);
        addRow(labelOf(field), box);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, member, &field](double seconds) {
            change(field, -1, [&](PuppetMove& move) { move.motion.*member = seconds; });
        });
        m_times.append({box, member});
        return box;
    }

    void follow() override {
        const PuppetClip clip = editor.clip();
        const Kind kind = clip.move.kind;
        if (clip.id.isEmpty()) setEnabled(false);
        for (const auto& [box, member] : std::as_const(m_times)) {
            const QSignalBlocker quiet(box);
            if (box->value() != clip.move.motion.*member) box->setValue(clip.move.motion.*member);
        }
        const MoveKnobs knobs = editor.shown() ? editor.shown()->knobs : MoveKnobs();
        setRowShown(*m_strength, kind == Kind::Whole);
        setRowShown(*m_stride, knobs.hasStride);
        setRowShown(*m_bounce, knobs.hasBounce);
        for (const QWidget* control : std::as_const(m_ofFiles)) setRowShown(*control, kind == Kind::File);
        for (const QWidget* control : std::as_const(m_ofLimbs))
            setRowShown(*control, kind == Kind::File || kind == Kind::Preset);
        m_notes->setText(editor.shown() ? editor.shown()->act.notes.join(' ') : QString());
    }

    QWidget *m_strength, *m_stride, *m_bounce;
    QList<QWidget*> m_ofFiles, m_ofLimbs;
    QList<std::pair<QDoubleSpinBox*, double MotionRecipe::*>> m_times;
    QLabel* m_notes = makeParagraph({}, "caution");
};

/// The keys of the motion in hand, and the clip that stands behind it.
class KeysPage : public SettingsPage {
    Q_DECLARE_TR_FUNCTIONS(cw::KeysPage)
public:
    KeysPage(PuppetEditor& owner, PuppetIntake& intake) : SettingsPage(owner), m_intake(intake) {
        constexpr double whole = 100;
        addRow({}, makeParagraph(tr("Drag a joint in the preview to key it at this frame. One key holds for the whole "
                                    "motion; with more, the joint eases from each to the next."),
                                 "muted"));
        m_clearFrame = offer(tr("Clear this frame"), tr("Remove the keys at the frame on show"),
                             [this] { editor.setKeys(tr("Clear a frame's keys"), withoutFramesKeys()); });
        m_clearAll = offer(tr("Clear all keys"), {}, [this] { editor.setKeys(tr("Clear all keys"), {}); });
        addRow({}, makeActionRow({m_clearFrame, m_clearAll}));
        m_ghosts->setToolTip(tr("A clip to show behind the puppet, so that its best poses can be copied"));
        addRow(tr("Ghost"), m_ghosts);
        m_lead = addSlider(
            {"", "", QT_TRANSLATE_NOOP("Options", "How much of the ghost has played at the puppet's first frame"), 0,
             whole - 1, QT_TRANSLATE_NOOP("Options", "Ahead %")},
            [this] { return qRound(editor.clip().ghost.lead * whole); },
            [this](const QVariant& value, int gesture) {
                PuppetClip clip = editor.clip();
                clip.ghost.lead = value.toDouble() / whole;
                editor.change(tr("Shift the ghost"), clip, gesture);
            });
        m_mirror = addSwitch(
            {"", "", QT_TRANSLATE_NOOP("Options", "For a clip that faces the other way"), 0, 0,
             QT_TRANSLATE_NOOP("Options", "Mirror the ghost")},
            [this] { return editor.clip().ghost.isMirrored; },
            [this](const QVariant& value, int) {
                PuppetClip clip = editor.clip();
                clip.ghost.isMirrored = value.toBool();
                editor.change(tr("Mirror the ghost"), clip);
            });
        connect(m_ghosts, &QComboBox::activated, this, &KeysPage::chooseGhost);
        connect(&editor.player, &Player::cellChanged, this, &KeysPage::followIfShown);
        connect(&editor.session, &Session::assetsChanged, this, &KeysPage::followIfShown);
    }

private:
    [[nodiscard]] JointKeys withoutFramesKeys() const {
        const JointKeys keys = editor.clip().move.keys;
        return editor.beat() ? withoutKeysAt(keys, editor.beat()->share) : keys;
    }

    void chooseGhost(int row) {
        PuppetClip clip = editor.clip();
        if (row < m_sources.size()) {
            clip.ghost = {m_sources[row]};
            return editor.change(tr("Choose the ghost"), clip);
        }
        follow();
        askForFiles(*this, tr("Choose a clip to copy poses from"), tr("Clips"),
                    {"mp4", "m4v", "mov", "webm", "mkv", "gif", "apng", "webp"},
                    [this, id = clip.id](const QStringList& paths) { m_intake.takeGhost(id, paths.first()); });
    }

    void follow() override {
        const PuppetClip clip = editor.clip();
        if (clip.id.isEmpty()) setEnabled(false);
        m_clearFrame->setEnabled(withoutFramesKeys() != clip.move.keys);
        m_clearAll->setEnabled(!clip.move.keys.isEmpty());
        QStringList sources{QString()}, names{tr("None")};
        for (const Asset& asset : editor.session.assets())
            if (canBeGhost(asset) || asset.id == clip.ghost.source) {
                sources.append(asset.id);
                names.append(asset.name);
            }
        if (std::exchange(m_sources, sources) != sources) {
            m_ghosts->clear();
            m_ghosts->addItems(names << tr("From a file…"));
        }
        m_ghosts->setCurrentIndex(int(sources.indexOf(clip.ghost.source)));
        for (const QWidget* control : {m_lead, m_mirror}) setRowShown(*control, !clip.ghost.source.isEmpty());
    }

    PuppetIntake& m_intake;
    QAction *m_clearFrame, *m_clearAll;
    QComboBox* m_ghosts = makeNamedChooser(tr("Ghost"));
    QStringList m_sources;  // of its rows but the last
    QWidget *m_lead, *m_mirror;
};

}  // namespace

QWidget* makePuppetSettings(PuppetEditor& editor, PuppetIntake& intake, QWidget& view) {
    auto* settings = new QWidget;
    auto* tabs = new QTabBar;
    const QList<Form*> pages{new JointsPage(editor, intake), new PartsPage(editor), new MovePage(editor),
                             new KeysPage(editor, intake)};
    for (const QString& title :
         {JointsPage::tr("Joints"), PartsPage::tr("Parts"), MovePage::tr("Motion"), KeysPage::tr("Pose")})
        tabs->addTab(title);
    tabs->setAccessibleName(JointsPage::tr("Groups of settings"));
    tabs->setFocusPolicy(Qt::TabFocus);
    tabs->setExpanding(false);
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(tabs);
    for (Form* page : pages) {
        column->addWidget(page);
        page->hide();
        QObject::connect(page, &Form::entered, &view, [&view] { view.setFocus(); });
    }
    QObject::connect(tabs, &QTabBar::currentChanged, &editor, [&editor](int tab) { editor.setTab(PuppetTab(tab)); });
    QObject::connect(&editor, &PuppetEditor::changed, settings, [&editor, tabs, pages] {
        const int chosen = int(editor.tab());
        tabs->setCurrentIndex(chosen);
        for (Form* page : pages)
            if (page != pages[chosen]) page->hide();
        pages[chosen]->show();
    });
    return settings;
}

}  // namespace cw
