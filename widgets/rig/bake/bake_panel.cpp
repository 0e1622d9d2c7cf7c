#include "widgets/rig/bake/bake_parts.h"

#include "core/ops/bake/bake_edits.h"
#include "core/ops/bake/sitter.h"
#include "core/render/bake/compass.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/rig/bake/bake_editor.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QListWidget>
#include <QMenu>
#include <QStyle>

namespace cw {
namespace {

const FieldInfo& fieldCalled(std::string_view key) {
    return std::ranges::find(BakeOptions::fields(), key, [](auto& field) { return field.info.key; })->info;
}

/// The field without its choice of "auto", for a control that shows what that comes to.
FieldInfo spelledOut(std::string_view key, const char* help) {
    FieldInfo field = fieldCalled(key);
    std::erase_if(field.choices, [](const Choice& choice) { return std::string_view(choice.word) == "auto"; });
    field.help = help;
    return field;
}

/// The preset that has the camera's pitch; empty if there is none.
QString viewOf(const BakeOptions& options) {
    for (const Choice& choice : spelledOut("view", "").choices)
        if (BakeOptions{.view = choice.word}.pitchOrDefault() == options.pitchOrDefault()) return choice.word;
    return {};
}

class BakePanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::BakePanel)
public:
    BakePanel(BakeEditor& editor, QWidget& view)
        : m_editor(editor), m_form(new Form([&session = editor.rig.session] { return session.newGesture(); })) {
        addClips();
        addCamera();
        addSize();
        addLook();
        addParts();
        addDriving();
        auto* column = new QVBoxLayout(this);
        column->addWidget(m_head = makeClipsHead());
        column->addWidget(m_clips);
        column->addWidget(m_ticked);
        column->addWidget(m_noClips);
        column->addWidget(m_form);
        column->addStretch();
        connect(m_form, &Form::entered, &view, qOverload<>(&QWidget::setFocus));
        connect(&editor, &BakeEditor::changed, this, &BakePanel::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    using Change = std::function<void(RigBake&, const QVariant&)>;

    [[nodiscard]] const BakeOptions& options() const { return m_editor.settings().options; }
    [[nodiscard]] RasterLook look() const { return lookOf(options(), m_editor.rig.session.project().bible.style); }
    [[nodiscard]] Form::Setter setter(const QString& label, const Change& change) {
        return [this, label, change](const QVariant& value, int gesture) {
            RigBake next = m_editor.settings();
            change(next, value);
            m_editor.change(label, next, gesture);
        };
    }
    template <class Value> [[nodiscard]] Form::Setter setter(const QString& label, Value BakeOptions::* member) {
        return setter(label,
                      [member](RigBake& bake, const QVariant& value) { bake.options.*member = value.value<Value>(); });
    }

    [[nodiscard]] QWidget* makeClipsHead() {
        const auto offer = [this](const QString& text, bool isAll) {
            QAction* action = makeAction("", text, {}, {}, this);
            connect(action, &QAction::triggered, this,
                    [this, isAll] { choose(isAll ? m_ids.first(m_ids.size() - 1) : QStringList()); });
            return action;
        };
        auto* head = new QWidget;
        auto* row = new QHBoxLayout(head);
        row->setContentsMargins({});
        row->addWidget(m_count, 3);
        row->addWidget(makeActionRow({offer(tr("All"), true), offer(tr("None"), false)}), 2);
        return head;
    }

    void choose(const QStringList& ids) {
        m_editor.change(tr("Choose the clips to bake"), withClipsToBake(m_editor.rig.entry(), ids));
    }

    void addClips() {
        m_clips->setToolTip(tr("Tick the clips to bake, and click one to see it"));
        m_clips->setTextElideMode(Qt::ElideRight);
        connect(m_clips, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row >= 0) m_editor.showClip(m_ids.at(row));
        });
        connect(m_clips, &QListWidget::itemChanged, this, [this] {
            QStringList ticked;
            for (int row = 0; row < m_clips->count(); ++row)
                if (m_clips->item(row)->checkState() == Qt::Checked) ticked.append(m_ids.at(row));
            choose(ticked);
        });
    }

    void addCamera() {
        static const FieldInfo view =
            spelledOut("view", QT_TRANSLATE_NOOP("Options", "The kind of game that it is for"));
        static const FieldInfo directions{"directions",
                                          "",
                                          QT_TRANSLATE_NOOP("Options", "Evenly round the compass"),
                                          0,
                                          0,
                                          QT_TRANSLATE_NOOP("Options", "Directions"),
                                          {{"1", "1"}, {"2", "2"}, {"4", "4"}, {"8", "8"}, {"16", "16"}}};
        static const FieldInfo facing = [] {
            FieldInfo field =
                spelledOut("first-direction",
                           QT_TRANSLATE_NOOP("Options", "The first direction; any others follow anticlockwise"));
            field.label = QT_TRANSLATE_NOOP("Options", "Facing");
            return field;
        }();
        m_form->addHeading(tr("Camera"));
        m_view = m_form->addChoice(
            view, [this] { return viewOf(options()); },
            setter(tr("Change the view"), [](RigBake& bake, const QVariant& word) {
                bake.options.view = word.toString();
                bake.options.pitch = BakeOptions::automatic;
            }));
        m_view->setProperty("placeholderText", tr("Your own angle"));
        m_form->addNumber(
            fieldCalled("pitch"), "°", [this] { return qRound(options().pitchOrDefault()); },
            setter(tr("Change the pitch"), &BakeOptions::pitch));
        m_form->addNumber(
            fieldCalled("turn"), "°", [this] { return qRound(options().turn); },
            setter(tr("Change the turn"), &BakeOptions::turn));
        m_form->addChoice(
            directions, [this] { return QString::number(options().directions); },
            setter(tr("Change the directions"), &BakeOptions::directions));
        m_facing = m_form->addChoice(
            facing, [this] { return firstWord(); }, setter(tr("Change the first direction"), &BakeOptions::facing));
    }

    [[nodiscard]] QString firstWord() const {
        BakeOptions few = options();
        few.directions = few.directions <= 4 ? 1 : 8;  // a project that was edited by hand may have any number
        return compassOf(few).first().word;
    }

    void addSize() {
        static const FieldInfo height{
            "height", "",   QT_TRANSLATE_NOOP("Options", "Of the resting character on the screen"),
            8,        1024, QT_TRANSLATE_NOOP("Options", "Height")};
        static const FieldInfo frames{
            "frames", "",  QT_TRANSLATE_NOOP("Options", "In each direction of a clip, which keeps its length"),
            1,        120, QT_TRANSLATE_NOOP("Options", "Frames")};
        m_form->addHeading(tr("Sprites"));
        m_form->addNumber(
            height, tr(" px"), [this] { return m_editor.settings().height; },
            setter(tr("Change the bake's height"),
                   [](RigBake& bake, const QVariant& value) { bake.height = value.toInt(); }));
        m_form->addNumber(
            frames, {}, [this] { return framesToBake(m_editor.settings()); },
            setter(tr("Change the bake's frames"),
                   [](RigBake& bake, const QVariant& value) { bake.frames = value.toInt(); }));
    }

    void addLook() {
        static const FieldInfo shading = spelledOut(
            "shading",
            QT_TRANSLATE_NOOP("Options",
                              "The materials' own colours; those with one shade and one highlight; or soft light"));
        static const FieldInfo edges =
            spelledOut("edges", QT_TRANSLATE_NOOP("Options", "A pixel-exact edge has only solid and clear pixels"));
        static const FieldInfo outline = [] {
            FieldInfo field = fieldCalled("outline-width");
            field.label = QT_TRANSLATE_NOOP("Options", "Outline");
            return field;
        }();
        static const FieldInfo shadows{
            "shadows", "", QT_TRANSLATE_NOOP("Options", "One part casts a shadow on another"),
            0,         0,  QT_TRANSLATE_NOOP("Options", "Shadows")};
        static const FieldInfo normals{
            "normal-map",
            "",
            QT_TRANSLATE_NOOP("Options",
                              "Each export then writes NAME_n.png beside the sheet, for the game's own lights"),
            0,
            0,
            QT_TRANSLATE_NOOP("Options", "Normal map")};
        m_form->addChoice(
            shading, [this] { return QString(shading.choices.at(size_t(look().lighting)).word); },
            setter(tr("Change the shading"), &BakeOptions::shading));
        m_form->addChoice(
            edges, [this] { return QString(look().hasHardEdges ? "pixel" : "smooth"); },
            setter(tr("Change the edges"), &BakeOptions::edges));
        m_form->addNumber(
            outline, tr(" px"), [this] { return look().outline; },
            setter(tr("Change the outline"), &BakeOptions::outlineWidth));
        m_shadows = m_form->addSwitch(
            shadows, [this] { return !options().hasNoShadows; },
            setter(tr("Change the shadows"),
                   [](RigBake& bake, const QVariant& isOn) { bake.options.hasNoShadows = !isOn.toBool(); }));
        m_form->addSwitch(
            normals, [this] { return options().writesNormals; },
            setter(tr("Change the normal map"), &BakeOptions::writesNormals));
    }

    [[nodiscard]] QPushButton* makeMenuButton(const QString& text, const QString& tip,
                                              void (BakePanel::*fill)(QMenu&)) {
        auto* button = new QPushButton(text);
        button->setProperty("role", "small");
        button->setFocusPolicy(Qt::TabFocus);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, [this, button, fill] {
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            (this->*fill)(*menu);
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        });
        return button;
    }

    [[nodiscard]] QStringList partNames() const {
        const SolvedRig* result = m_editor.rig.result();
        return result ? partNamesOf(result->content.mesh) : QStringList();
    }

    void addParts() {
        m_parts =
            makeMenuButton({}, tr("Leave out a spare weapon, or any other named part"), &BakePanel::fillPartsMenu);
        m_parts->setAccessibleName(tr("Parts"));
        m_form->addRow(m_parts->accessibleName(), m_parts);
    }

    void fillPartsMenu(QMenu& menu) {
        for (const QString& part : partNames()) {
            QAction* action = menu.addAction(QString(part).replace('&', "&&"));
            action->setCheckable(true);
            action->setChecked(!hidesPart(m_editor.settings(), part));
            connect(action, &QAction::triggered, this, [this, part](bool isShown) {
                m_editor.change((isShown ? tr("Show %1") : tr("Hide %1")).arg(part),
                                withPartHidden(m_editor.settings(), part, !isShown));
            });
        }
    }

    void showParts() {
        const QStringList names = partNames();
        const auto hidden =
            std::ranges::count_if(names, [this](const QString& part) { return hidesPart(m_editor.settings(), part); });
        m_parts->setText(tr("%1 of %2 shown…").arg(names.size() - hidden).arg(names.size()));
        m_form->setRowShown(*m_parts, names.size() > 1 || hidden > 0);
    }

    void addDriving() {
        m_form->addHeading(tr("Generate"));
        m_form->addRow(
            {}, makeMenuButton(tr("Drive a video model…"),
                               tr("Films the clip on show, so that a drawn character can copy its motion in Generate"),
                               &BakePanel::fillDrivingMenu));
    }

    void fillDrivingMenu(QMenu& menu) {
        const auto offer = [&](const QString& title, const QString& character) {
            QMenu* ways = menu.addMenu(title);
            for (const Direction facing : allDirections)
                connect(ways->addAction(labelOf(facing)), &QAction::triggered, this,
                        [this, character, facing] { m_editor.drive(character, facing); });
        };
        for (const Character& character : m_editor.rig.session.project().characters)
            offer(tr("For %1").arg(QString(character.name).replace('&', "&&")), character.id);
        offer(tr("For a new character"), {});
    }

    void showClips() {
        constexpr int mostRows = 5;  // more would push the settings out of a small window
        const RigEntry& entry = m_editor.rig.entry();
        const QStringList chosen = clipsToBake(entry);
        QStringList names;
        m_ids.clear();
        for (const RigClip& clip : entry.clips) m_ids.append(clip.id);
        m_ids.append(restPoseId);
        for (const QString& id : std::as_const(m_ids)) names.append(m_editor.nameOf(id));
        const QSignalBlocker quiet(m_clips);
        showRows(*m_clips, names);
        for (int row = 0; row < m_clips->count(); ++row) {
            QListWidgetItem* item = m_clips->item(row);
            item->setCheckState(chosen.contains(m_ids[row]) ? Qt::Checked : Qt::Unchecked);
            item->setFlags(item->flags().setFlag(Qt::ItemIsUserCheckable, m_editor.rig.isEditable()));
        }
        m_count->setText(tr("Clips: %1 of %2").arg(chosen.size() - chosen.count(restPoseId)).arg(entry.clips.size()));
        const double rows = m_clips->count() > mostRows ? mostRows + 0.5 : m_clips->count();
        m_clips->setFixedHeight(qRound(rows * m_clips->sizeHintForRow(0)) + 2 * m_clips->frameWidth() + 2);
        if (const int shown = int(m_ids.indexOf(m_editor.clip())); shown != m_clips->currentRow()) {
            m_clips->setCurrentRow(shown);
            m_clips->scrollToItem(m_clips->currentItem());
        }
        // In a long list the ticks are out of sight.
        QStringList ticked;
        for (const QString& id : chosen) ticked.append(m_editor.nameOf(id));
        m_ticked->setText(ticked.join(", "));
        m_ticked->setVisible(m_clips->count() > mostRows + 1 && !ticked.isEmpty() && ticked.size() <= mostRows);
        m_clips->setVisible(!entry.clips.isEmpty());
        m_head->setVisible(!entry.clips.isEmpty());
        m_head->setEnabled(m_editor.rig.isEditable());
        m_noClips->setVisible(entry.clips.isEmpty());
    }

    void refresh() {
        if (!isVisible()) return;
        showClips();
        showParts();
        m_form->setEnabled(m_editor.rig.isEditable());
        m_form->setRowShown(*m_facing, options().directions <= 4);
        m_shadows->setEnabled(look().lighting != Lighting::Flat);
        m_form->refresh();
    }

    BakeEditor& m_editor;
    Form* m_form;
    QListWidget* m_clips = makeNamedList(tr("Clips to bake"));
    QLabel* m_count = makeLabel({}, "heading");
    QLabel* m_ticked = makeParagraph({}, "muted");
    QLabel* m_noClips = makeParagraph(tr("It has no clips, so it is baked at rest. Give it some in Animate."), "muted");
    QPushButton* m_parts = nullptr;
    QWidget *m_head = nullptr, *m_view = nullptr, *m_facing = nullptr, *m_shadows = nullptr;
    QStringList m_ids;  // of the list's rows
};

void setPrimary(QPushButton& button, bool isPrimary) {
    if ((button.property("role") == "primary") == isPrimary) return;
    button.setProperty("role", isPrimary ? "primary" : "");
    button.style()->unpolish(&button);
    button.style()->polish(&button);
}

}  // namespace

QWidget* makeBakePanel(BakeEditor& editor, QWidget& view) {
    return new BakePanel(editor, view);
}

QWidget* makeBakeFoot(BakeEditor& editor) {
    auto* foot = new QWidget;
    QAction* bake = makeAction("", {}, {}, {}, foot);
    QAction* show = makeAction("", BakePanel::tr("Check and export the sprites"), {}, {}, foot);
    QPushButton *again = makeButton(bake), *onward = makeButton(show);
    QLabel *stale = makeParagraph({}, "caution"),
           *fresh = makeParagraph(BakePanel::tr("The sprites are up to date."), "muted");
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins({});
    for (QWidget* part : QWidgetList{stale, fresh, again, onward}) column->addWidget(part);
    QObject::connect(bake, &QAction::triggered, &editor, [&editor, foot] {
        finishTyping(*foot->window());
        editor.bake();
    });
    QObject::connect(show, &QAction::triggered, &editor, &BakeEditor::showSprites);
    const auto refresh = [&editor, bake, again, onward, stale, fresh] {
        const Session& session = editor.rig.session;
        const bool hasBaked =
            session.store() &&
            !bakedAnimationsOf(session.project(), editor.rig.entry(), session.store()->assets()).isEmpty();
        const int count = editor.animationCount();
        const QString what = count == 1 ? BakePanel::tr("1 animation") : BakePanel::tr("%L1 animations").arg(count);
        bake->setText(count == 0 ? BakePanel::tr("Tick a clip to bake")
                                 : (hasBaked ? BakePanel::tr("Bake %1 again") : BakePanel::tr("Bake %1")).arg(what));
        bake->setEnabled(count > 0 && editor.rig.isEditable() && !editor.isBaking());
        onward->setVisible(hasBaked);
        stale->setText(hasBaked ? editor.staleness() : QString());
        const bool isFresh = hasBaked && stale->text().isEmpty();
        stale->setVisible(hasBaked && !isFresh);
        fresh->setVisible(isFresh);
        setPrimary(*again, !isFresh);
        setPrimary(*onward, isFresh);
    };
    QObject::connect(&editor, &BakeEditor::changed, foot, refresh);
    refresh();
    return foot;
}

}  // namespace cw
