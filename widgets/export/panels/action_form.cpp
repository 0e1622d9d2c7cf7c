#include "widgets/export/panels/action_form.h"

#include "core/project/edits.h"
#include "core/recipe/edits.h"
#include "core/sprite/set/naming.h"
#include "widgets/common/controls.h"
#include "widgets/common/text_field.h"
#include "widgets/export/assembly.h"
#include "widgets/export/set_commands.h"

#include <QCheckBox>
#include <QComboBox>

namespace cw {

ActionForm::ActionForm(Assembly& followed, const SetCommands& commands) : SetForm(followed) {
    addTitle();
    addActionName();
    addFacing();
    addSwitchFor(commands.mirror);
    addSwitchFor(commands.leaveOut);
    addHeading(tr("Size and footing"));
    addFit();
    addButtons({commands.adjust, commands.match});
    addHeading(tr("Timing"));
    addNote([this] {
        const Animation* shown = original();
        if (!shown) return QString();
        const QString frames = shown->cells.size() == 1 ? tr("1 frame") : tr("%1 frames").arg(shown->cells.size());
        const QString length = (shown->loops ? tr("%1 in %2 s, as a loop.") : tr("%1 in %2 s, played once."))
                                   .arg(frames, locale().toString(toSeconds(shown->length()), 'f', 2));
        if (!shown->strideSpeed) return length;
        return tr("%1 It covers %2 px a second.").arg(length).arg(qRound(std::abs(*shown->strideSpeed)));
    });
    addButtons({commands.putInStep});
    addButtons({commands.open});
}

AnimationEntry ActionForm::entry() const {
    return assembly.entry() ? *assembly.entry() : AnimationEntry();
}

const Animation* ActionForm::original() const {
    const MoveSet& set = assembly.set();
    const auto found = std::ranges::find(set, entry().id, &Animation::id);
    return found == set.end() ? nullptr : &*found;
}

void ActionForm::addTitle() {
    QLabel* title = makeShortLabel({}, "strong", Qt::ElideMiddle);
    addRow({}, title);
    follow([this, title] { title->setText(entry().name); });
    addNote([this] {
        const Animation selected = assembly.set().value(assembly.selected());
        return selected.isMirrorCopy ? tr("%1 is its mirror copy, and follows it.").arg(selected.name) : QString();
    });
}

void ActionForm::addActionName() {
    auto* field = new TextField(tr("Action"));
    field->setToolTip(tr("Such as idle, walk, run, jump, attack, hit or death. Left empty, the name tells"));
    addRow(tr("Action"), field);
    connect(field, &TextField::entered, this, &Form::entered);
    connect(field, &TextField::given, this, [this](const QString& text) {
        assembly.edit(tr("Change action"),
                      [&](const Project& project) { return withActionName(project, entry().id, text); });
    });
    follow([this, field] {
        field->setPlaceholderText(partsOfName(entry().name).action);
        field->showValue(entry().action);
    });
}

void ActionForm::addFacing() {
    const FieldInfo field{"facing",
                          "",
                          QT_TRANSLATE_NOOP("Options", "The way that it faces in the pictures"),
                          0,
                          0,
                          QT_TRANSLATE_NOOP("Options", "Facing"),
                          {{"", QT_TRANSLATE_NOOP("Options", "Automatic")}}};
    auto* box = static_cast<QComboBox*>(addChoice(
        field, [this] { return entry().recipe.facing ? wordOf(*entry().recipe.facing) : QString(""); },
        [this](const QVariant& word, int) { assembly.setFacing(directionNamed(word.toString())); }));
    for (const Direction direction : allDirections) box->addItem(labelOf(direction), wordOf(direction));
    follow([this, box] {
        const std::optional<Direction> named = partsOfName(entry().name).facing;
        const Animation* shown = original();
        const bool isGuessed = shown && shown->isFacingGuessed && shown->facing;
        box->setItemText(0, named       ? tr("%1, by its name").arg(labelOf(*named))
                            : isGuessed ? tr("%1, guessed").arg(labelOf(*shown->facing))
                                        : tr("Automatic"));
    });
}

void ActionForm::addSwitchFor(QAction* action) {
    auto* box = new QCheckBox(action->iconText());
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(action->toolTip());
    addRow({}, box);
    connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    connect(action, &QAction::changed, box, [box, action] {
        box->setChecked(action->isChecked());
        box->setEnabled(action->isEnabled());
    });
}

void ActionForm::addFit() {
    constexpr int farthest = 4096;  // px
    const auto change = [this](const QString& label, auto set) {
        return [this, label, set](const QVariant& value, int gesture) {
            const auto refit = [&](const Recipe& recipe) {
                Fit fit = recipe.fit;
                set(fit, value.toInt());
                return withFit(recipe, fit.size, fit.shift);
            };
            assembly.editRecipe(label, refit, gesture);
        };
    };
    addNumber(
        {"size", "", QT_TRANSLATE_NOOP("Options", "Its size, against what was measured on its own frames"),
         100 * leastFitSize, 100 * mostFitSize, QT_TRANSLATE_NOOP("Options", "Size")},
        tr("%"), [this] { return qRound(100 * entry().recipe.fit.size); },
        change(tr("Change size"), [](Fit& fit, int percent) { fit.size = percent / 100.0; }));
    addNumber(
        {"up", "", QT_TRANSLATE_NOOP("Options", "How far it is raised from the ground line"), -farthest, farthest,
         QT_TRANSLATE_NOOP("Options", "Up")},
        tr(" px"), [this] { return -entry().recipe.fit.shift.toPoint().y(); },
        change(tr("Change footing"), [](Fit& fit, int up) { fit.shift.setY(-up); }));
    addNumber(
        {"right", "", QT_TRANSLATE_NOOP("Options", "How far it is moved to the right of the pivot"), -farthest,
         farthest, QT_TRANSLATE_NOOP("Options", "Right")},
        tr(" px"), [this] { return entry().recipe.fit.shift.toPoint().x(); },
        change(tr("Change footing"), [](Fit& fit, int right) { fit.shift.setX(right); }));
}

}  // namespace cw
