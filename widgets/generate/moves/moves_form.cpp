#include "widgets/generate/moves/moves_form.h"

#include "core/generate/prompts/actions.h"
#include "core/ops/generate/campaign_moves.h"
#include "core/ops/generate/clips.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/clips/brief_fields.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace cw {
namespace {

constexpr int actionColumns = 3;
constexpr int shortLabel = 9;  // characters; a longer one takes a row of its own

}  // namespace

MovesForm::MovesForm(Atelier& atelier)
    : m_atelier(atelier), m_form(new Form([&atelier] { return atelier.session.newGesture(); })),
      m_actionGrid(new QGridLayout) {
    auto* actions = new QWidget;
    actions->setLayout(m_actionGrid);
    m_actionGrid->setContentsMargins({});
    m_actionGrid->setVerticalSpacing(4);
    m_form->addHeading(labelOf(briefField("actions")));
    m_form->addRow({}, actions);
    m_form->addRow({}, makeOwnAction());
    m_form->addHeading(labelOf(briefField("directions")));
    m_form->addRow({}, makeCompass());
    addBriefField(*m_form, atelier, "skip-mirrors");
    m_form->addHeading(tr("Stop at"));
    addBriefField(*m_form, atelier, "enough", tr(" for each"));
    addBriefField(*m_form, atelier, "attempts", tr(" for each"));
    addBriefRow(*m_form, "limit", makeLimit());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_form);
}

QWidget* MovesForm::makeOwnAction() {
    auto* field = m_ownAction = new QLineEdit;
    field->setAccessibleName(tr("Another action"));
    field->setPlaceholderText(tr("Another action, in your own words"));
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        const QString word = presetFor(field->text()).word;
        field->clear();
        if (!word.isEmpty()) setAction(word, true);
    });
    return field;
}

QWidget* MovesForm::makeCompass() {
    auto* compass = new QWidget;
    auto* grid = new QGridLayout(compass);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    for (const Direction direction : allDirections) {
        auto* button = m_directions[direction] = new QToolButton;
        button->setProperty("role", "toggle");
        button->setText(wordOf(direction).toUpper());
        button->setAccessibleName(labelOf(direction));
        button->setToolTip(labelOf(direction));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setFixedWidth(fontMetrics().horizontalAdvance("NW") + 22);
        grid->addWidget(button, stepOf(direction).y() + 1, stepOf(direction).x() + 1);
        connect(button, &QToolButton::clicked, this, [this, direction](bool isChosen) {
            m_atelier.edit(tr("Choose the move set's directions"), [&](Design& design) {
                QList<Direction> chosen = setDirectionsOf(design);
                chosen.removeAll(direction);
                if (isChosen) chosen.append(direction);
                design.brief.directions = directionList(chosen);
            });
        });
    }
    m_directionNote = makeLabel({}, "muted");
    m_directionNote->setWordWrap(true);
    m_directionNote->setContentsMargins(8, 0, 0, 0);
    grid->addWidget(m_directionNote, 0, 3, 3, 1);
    grid->setColumnStretch(3, 1);
    return compass;
}

QWidget* MovesForm::makeLimit() {
    const FieldInfo& field = briefField("limit");
    m_limit = new QDoubleSpinBox;
    m_limit->setRange(field.least, field.most);
    m_limit->setPrefix("$");
    m_limit->setSpecialValueText(tr("The rest of the budget"));
    m_limit->setKeyboardTracking(false);
    connect(m_limit, &QDoubleSpinBox::valueChanged, this, [this](double dollars) {
        m_atelier.edit(tr("Limit the move set's cost"), [&](Design& design) { design.brief.limit = dollars; });
    });
    return m_limit;
}

void MovesForm::setAction(const QString& word, bool isChosen) {
    m_atelier.edit(tr("Choose the move set's actions"), [&](Design& design) {
        QStringList chosen = setActionsOf(design);
        if (isChosen)
            chosen.append(word);
        else
            chosen.removeAll(word);
        design.brief.actions = actionList(chosen);
    });
}

void MovesForm::listActions(const Design& design) {
    const QStringList chosen = setActionsOf(design);
    QStringList words;
    for (const ActionPreset& preset : actionPresets(moverOf(design.guise.options.framing))) words.append(preset.word);
    for (const Order& order : m_atelier.ordersOf(clipKind)) words.append(order.purpose.action);
    words += chosen;
    words.removeDuplicates();
    if (std::exchange(m_words, words) != words) {
        clearLayout(*m_actionGrid);
        m_actions.clear();
        int place = 0;
        for (const QString& word : std::as_const(words)) {
            const QString label = presetFor(word).label;
            auto* box = m_actions.emplace_back(new QCheckBox(QString(label).replace('&', "&&")));
            box->setAccessibleName(label);
            box->setFocusPolicy(Qt::TabFocus);
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            const int span = label.size() > shortLabel ? actionColumns : 1;
            place = (place + span - 1) / span * span;
            m_actionGrid->addWidget(box, place / actionColumns, place % actionColumns, 1, span);
            place += span;
            connect(box, &QCheckBox::clicked, this, [this, word](bool isChosen) { setAction(word, isChosen); });
        }
        // New widgets come last for the Tab key, wherever they stand.
        QWidget* before = m_ownAction;
        for (QCheckBox* box : std::as_const(m_actions)) setTabOrder(std::exchange(before, box), box);
        setTabOrder(before, m_ownAction);
    }
    for (qsizetype index = 0; index < words.size(); ++index)
        m_actions[index]->setChecked(chosen.contains(words[index]));
}

void MovesForm::refresh() {
    const Design design = m_atelier.design();
    listActions(design);
    const QList<Direction> chosen = setDirectionsOf(design), mirrored = mirroredDirectionsOf(design);
    QStringList mirrors, missing, notes;
    for (const Direction direction : allDirections) {
        m_directions[direction]->setChecked(chosen.contains(direction));
        if (mirrored.contains(direction))
            mirrors.append(m_directions[direction]->text());
        else if (chosen.contains(direction) && stillFacing(design.guise, direction).asset.isEmpty())
            missing.append(m_directions[direction]->text());
    }
    if (!mirrors.isEmpty()) notes.append(tr("Mirrored on export, at no cost: %1.").arg(mirrors.join(", ")));
    if (!missing.isEmpty()) notes.append(tr("Left out until there is a still: %1.").arg(missing.join(", ")));
    m_directionNote->setText(notes.join('\n'));
    m_form->refresh();
    const QSignalBlocker quiet(m_limit);
    if (m_limit->value() != design.brief.limit) m_limit->setValue(design.brief.limit);
}

}  // namespace cw
