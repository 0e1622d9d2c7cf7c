#include "widgets/framepick/panels/pick_form.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/commands.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/worded_button.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>

namespace cw {
namespace {

QWidget* inRow(const QList<QWidget*>& parts) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QWidget* part : parts) row->addWidget(part);
    return holder;
}

/// The list shows the boxes and then the points.
QString& nameOfShape(Marks& marks, int row) {
    return row < marks.boxes.size() ? marks.boxes[row].name : marks.attachments[row - marks.boxes.size()].name;
}

}  // namespace

PickForm::PickForm(Editor& editor, const Commands& commands)
    : Form([&editor] { return editor.newGesture(); }), m_editor(editor), m_title(makeLabel({}, "strong")) {
    constexpr int longestHold = 60'000;  // ms
    m_title->setWordWrap(true);
    addRow({}, m_title);
    m_hold = addNumber(
        {"hold", "", QT_TRANSLATE_NOOP("Options", "How long the selected frames stay on screen"), 1, longestHold,
         QT_TRANSLATE_NOOP("Options", "Hold")},
        tr(" ms"),
        [this] {
            return qRound(std::min<double>(longestHold, 1000 * toSeconds(m_editor.recipe().played(pick().duration))));
        },
        [this](const QVariant& hold, int gesture) {
            const PickRange selected = m_editor.playhead().selection();
            const PickRange picks = selected.contains(m_shown) ? selected : PickRange{m_shown, m_shown + 1};
            m_editor.edit(tr("Change hold"),
                          withHold(m_editor.recipe(), picks, std::chrono::milliseconds(hold.toInt())), gesture);
        });
    addNudges(commands);
    addRow(tr("Replace"), inRow({makeWordedButton(commands.usePrevious, tr("Earlier")),
                                 makeWordedButton(commands.useNext, tr("Later"))}));
    addRow(tr("Redraw"), makeWordedButton(commands.redraw, tr("With a model…")));
    addEvents();
    addShapes();
    connect(&editor, &Editor::changed, this, &PickForm::follow);
    connect(&editor.playhead(), &Playhead::playingChanged, this, &PickForm::follow);
    connect(&editor.playhead(), &Playhead::moved, this, [this] {
        if (!m_editor.playhead().isPlaying()) follow();
    });
    follow();
}

void PickForm::addNudges(const Commands& commands) {
    m_nudge = makeLabel({}, "muted");
    m_nudge->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QList<QWidget*> parts;
    for (QAction* nudge : commands.nudges) {
        QToolButton* button = makeToolButton(nudge);
        button->setIconSize({16, 16});
        parts.append(button);
    }
    addRow(tr("Nudge"), inRow(parts << m_nudge));
}

void PickForm::addEvents() {
    m_events = new QLineEdit;
    m_events->setAccessibleName(tr("Events"));
    m_events->setPlaceholderText(tr("hit, footstep"));
    m_events->setToolTip(tr("Names that the game is told when this frame comes up, with commas between"));
    m_events->setAcceptDrops(false);
    addRow(tr("Events"), m_events);
    // Each key is an edit, so that nothing typed is lost to a click elsewhere or a save. One visit is one undo step.
    const auto visit = std::make_shared<int>(m_editor.newGesture());
    connect(m_events, &QLineEdit::textEdited, this, [this, visit](const QString& text) {
        Recipe next = m_editor.recipe();
        if (m_shown < 0) return;
        next.picks[m_shown].marks.events = eventsIn(text);
        m_editor.edit(tr("Change events"), next, *visit);
    });
    connect(m_events, &QLineEdit::editingFinished, this, [this, visit] { *visit = m_editor.newGesture(); });
    connect(m_events, &QLineEdit::returnPressed, this, &Form::entered);
}

void PickForm::addShapes() {
    addHeading(tr("Hit boxes and points"));
    m_noShapes = makeLabel(tr("Draw them on the picture with the hit box and point tools."), "muted");
    m_noShapes->setWordWrap(true);
    addRow({}, m_noShapes);
    m_shapes = new QListWidget;
    m_shapes->setAccessibleName(tr("Hit boxes and points"));
    m_shapes->setToolTip(tr("Double-click one to rename it"));
    m_shapes->setProperty("role", "choices");
    m_shapes->setFixedHeight(96);
    addRow({}, m_shapes);
    connect(m_shapes, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        const QString name = item->text().trimmed();
        if (name.isEmpty()) return listShapes(pick());
        editPick(tr("Rename"), [&](Pick& pick) { nameOfShape(pick.marks, m_shapes->row(item)) = name; });
    });

    QAction* spread = makeAction("", tr("Copy to all"), {}, {}, this);
    spread->setToolTip(tr("Give every frame these boxes and points"));
    connect(spread, &QAction::triggered, this,
            [this] { m_editor.edit(tr("Copy boxes and points"), withShapesOnAllPicks(m_editor.recipe(), m_shown)); });
    QAction* remove = makeAction("", tr("Remove"), {}, {}, this);
    connect(remove, &QAction::triggered, this, [this] {
        editPick(tr("Remove box or point"), [row = std::max(0, m_shapes->currentRow())](Pick& pick) {
            if (row < pick.marks.boxes.size())
                pick.marks.boxes.removeAt(row);
            else
                pick.marks.attachments.removeAt(row - pick.marks.boxes.size());
        });
    });
    m_shapeButtons = inRow({makeButton(spread), makeButton(remove)});
    addRow({}, m_shapeButtons);
}

Pick PickForm::pick() const {
    return m_editor.recipe().picks.value(m_shown);
}

void PickForm::editPick(const QString& label, const std::function<void(Pick&)>& change) {
    Recipe next = m_editor.recipe();
    if (m_shown < 0) return;
    change(next.picks[m_shown]);
    m_editor.edit(label, next);
}

void PickForm::editHold() {
    m_hold->setFocus(Qt::TabFocusReason);  // which selects its text
}

void PickForm::listShapes(const Pick& pick) {
    const QSignalBlocker quiet(m_shapes);
    // Items are used again, since a rename comes here while the list still holds its item.
    int count = 0;
    const auto list = [&](const QString& icon, const QString& name) {
        QListWidgetItem* item = count < m_shapes->count() ? m_shapes->item(count) : new QListWidgetItem(m_shapes);
        item->setIcon(themeIcon(icon));
        item->setText(name);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        ++count;
    };
    for (const HitBox& box : pick.marks.boxes) list("tool-hit-box", box.name);
    for (const Attachment& attachment : pick.marks.attachments) list("tool-attachment", attachment.name);
    while (m_shapes->count() > count) delete m_shapes->takeItem(count);
    if (m_shapes->currentRow() < 0) m_shapes->setCurrentRow(0);
    m_noShapes->setVisible(m_shapes->count() == 0);
    for (QWidget* part : {static_cast<QWidget*>(m_shapes), m_shapeButtons}) part->setVisible(m_shapes->count() > 0);
}

void PickForm::follow() {
    const Playhead& playhead = m_editor.playhead();
    m_shown = playhead.isPlaying() || playhead.pick() >= m_editor.recipe().picks.size() ? -1 : playhead.pick();
    if (m_shown >= 0)
        m_title->setText(playhead.selection().length() > 1 ? tr("%1 picks selected").arg(playhead.selection().length())
                                                           : tr("Frame %1").arg(playhead.frame()));
    else
        m_title->setText(tr("Click a picked frame to edit it"));
    for (QWidget* part : {m_hold, static_cast<QWidget*>(m_events)}) part->setEnabled(m_shown >= 0);
    const Pick shown = pick();
    m_nudge->setText(tr("%1, %2").arg(shown.nudge.x()).arg(shown.nudge.y()));
    if (eventsIn(m_events->text()) != shown.marks.events) m_events->setText(shown.marks.events.join(", "));
    listShapes(shown);
    refresh();
}

}  // namespace cw
