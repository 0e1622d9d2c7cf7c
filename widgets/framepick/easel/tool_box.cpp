#include "widgets/framepick/easel/tool_box.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/controls.h"
#include "widgets/framepick/easel/tools/hint_tool.h"
#include "widgets/framepick/easel/tools/lasso_tool.h"
#include "widgets/framepick/easel/tools/paint_tools.h"
#include "widgets/framepick/easel/tools/pick_tools.h"
#include "widgets/framepick/easel/tools/pin_tool.h"

#include <QActionGroup>

namespace cw {

ToolBox::ToolBox(Sight& sight, Canvas& canvas)
    : QObject(&canvas), m_sight(sight), m_canvas(canvas),
      m_remove(makeAction("tool.delete", tr("Delete the selection, stroke or pin"), {}, {Qt::Key_Backspace}, this)),
      m_removeSelected(
          makeAction("tool.delete-selected", tr("Delete what is selected in the picture"), {}, {Qt::Key_Delete}, this)),
      m_cancel(makeAction("tool.cancel", tr("Abandon the stroke or selection"), {}, {Qt::Key_Escape}, this)) {
    addTools();
    auto* group = new QActionGroup(this);
    for (const Slot& slot : m_slots) group->addAction(slot.action);
    m_chosen = &m_slots.front();
    m_chosen->action->setChecked(true);
    addLocalActions(canvas, {m_cancel, m_removeSelected});
    connect(m_removeSelected, &QAction::triggered, m_remove, &QAction::trigger);

    connect(m_remove, &QAction::triggered, this, [this] {
        m_sight.editor().playhead().pause();
        m_chosen->tool->remove();
        refresh();
    });
    connect(m_cancel, &QAction::triggered, this, [this] {
        if (m_canvas.isToolDown()) return m_canvas.abandon();
        m_chosen->tool->deselect();
        refresh();
    });
    connect(&canvas, &Canvas::toolDownChanged, this, &ToolBox::refresh);
    connect(&sight, &Sight::choicesChanged, this, &ToolBox::follow);
    connect(&sight.editor().playhead(), &Playhead::moved, this, &ToolBox::follow);
    for (const auto signal : {&Editor::opened, &Editor::changed})
        connect(&sight.editor(), signal, this, &ToolBox::follow);
    follow();
}

ToolBox::~ToolBox() = default;

void ToolBox::addTools() {
    add("hand", tr("&Hand"), Qt::Key_H, nullptr, 0);
    m_actions.append(nullptr);
    m_keep = &add("keep", tr("&Keep"), Qt::Key_A, std::make_unique<HintTool>(m_sight, m_kit, Hint::Kind::Keep), Hints,
                  tr("Click or stroke what belongs to the character. It is kept in every frame."), tr("Delete stroke"));
    add("remove", tr("&Remove"), Qt::Key_R, std::make_unique<HintTool>(m_sight, m_kit, Hint::Kind::Remove), Hints,
        tr("Click or stroke what is backdrop. It goes from every frame."), tr("Delete stroke"));
    m_actions.append(nullptr);
    add("pencil", tr("&Pencil"), Qt::Key_B, std::make_unique<BrushTool>(m_sight, m_kit, BrushTool::Tip::Pencil),
        Paints | HasColour | HasSize | HasScope,
        tr("Shift draws a line, Alt picks a colour, and the right button erases."));
    add("eraser", tr("&Eraser"), Qt::Key_E, std::make_unique<BrushTool>(m_sight, m_kit, BrushTool::Tip::Eraser),
        Paints | HasSize | HasScope | TakesPaintOff);
    m_picker = &add("picker", tr("Pick a &colour"), Qt::Key_C, std::make_unique<PickerTool>(m_sight, m_kit), HasColour);
    add("fill", tr("&Fill"), Qt::Key_G, std::make_unique<FillTool>(m_sight, m_kit),
        Paints | HasColour | HasTolerance | HasScope, tr("Click a patch of colour. The right button clears it."));
    add("lasso", tr("&Lasso"), Qt::Key_Q, std::make_unique<LassoTool>(m_sight, m_kit), Paints | HasScope | HoldsOn,
        tr("Draw round some pixels. Drag them to move them, or the handle to turn them."), tr("Erase pixels"));
    add("pin", tr("Pi&n"), Qt::Key_N, std::make_unique<PinTool>(m_sight, m_kit), Paints,
        tr("Draw round a part, such as the face, to show it as it is here on all frames."), tr("Unpin"));
    m_actions.append(nullptr);
    m_move = &add("move", tr("&Move"), Qt::Key_V, std::make_unique<MoveTool>(m_sight, m_kit),
                  NeedsPick | HasScope | HoldsOn, tr("Drag the character against its anchor."));
    add("hit-box", tr("Hit &box"), Qt::Key_U, std::make_unique<MarkTool>(m_sight, m_kit, MarkTool::Shape::Box),
        NeedsPick | ShowsMarks | HoldsOn, tr("Drag out a box. Shift starts one on top of another."), tr("Delete box"));
    add("attachment", tr("&Attachment point"), Qt::Key_T,
        std::make_unique<MarkTool>(m_sight, m_kit, MarkTool::Shape::Point), NeedsPick | ShowsMarks | HoldsOn,
        tr("Click where the game will attach something."), tr("Delete point"));
}

ToolBox::Slot& ToolBox::add(const char* id, const QString& text, QKeySequence key, std::unique_ptr<EaselTool> tool,
                            int traits, const QString& advice, const QString& removal) {
    QAction* action = makeAction(QByteArray("tool.").append(id).constData(), text, QString("tool-") + id, {key}, this);
    action->setCheckable(true);
    m_actions.append(action);
    Slot& slot = m_slots.emplace_back(Slot{action, std::move(tool), traits, advice, removal});
    connect(action, &QAction::triggered, this, [this, &slot] { choose(slot); });
    return slot;
}

void ToolBox::choose(Slot& slot) {
    m_canvas.abandon();
    if (m_chosen->tool && m_chosen != &slot) m_chosen->tool->deselect();
    m_chosen = &slot;
    slot.action->setChecked(true);
    suitSight();
}

/// No tool works unseen.
void ToolBox::suitSight() {
    Sight::Choices choices = m_sight.choices();
    choices.isPainting = has(Paints);
    choices.showsMarks = has(ShowsMarks);
    choices.isFinal |= needsFinalPixels();
    if (has(Paints) && choices.view == Sight::View::Source) choices.view = Sight::View::Cutout;
    m_sight.choose(choices);
}

/// Paint on the source would be made into pixel art with the rest, and so not land where it was put.
bool ToolBox::needsFinalPixels() const {
    return m_chosen == m_move || (m_sight.isPixelArt() && has(Paints) && has(HasScope));
}

bool ToolBox::canUse(const Slot& slot) const {
    const Editor& editor = m_sight.editor();
    if ((slot.traits & Hints) != 0 && editor.recipe().isDrawn) return false;
    return !slot.tool ||
           (editor.isEditable() && ((slot.traits & Hints) != 0 || (editor.footage() && m_sight.isPlaced())));
}

void ToolBox::follow() {
    const Editor& editor = m_sight.editor();
    const Setting setting{editor.entry().id, m_sight.frame(),       m_sight.pick(),        editor.recipe().height,
                          m_sight.space(),   editor.recipe().track, editor.cutouts().get()};
    const Setting before = std::exchange(m_setting, setting);
    // A hint is in source px, and may be drawn while the one before it is still being worked out.
    const bool isOnSameFrame = before.animation == setting.animation && before.frame == setting.frame;
    if (has(Hints) ? !isOnSameFrame : before != setting) {
        m_canvas.abandon();
        if (m_chosen->tool) m_chosen->tool->deselect();
    }
    if (m_down && has(HoldsOn) && editor.recipe() != m_recipeAtPress) m_canvas.abandon();
    if (!std::exchange(m_neededStrokes, editor.needsStrokes()) && m_neededStrokes && !has(Hints)) choose(*m_keep);
    refresh();
}

void ToolBox::refresh() {
    for (const Slot& slot : m_slots) slot.action->setEnabled(canUse(slot));
    const EaselTool* tool = canUse(*m_chosen) ? m_chosen->tool.get() : nullptr;
    m_canvas.setTool(tool ? static_cast<CanvasTool*>(this) : nullptr);
    m_remove->setEnabled(tool && !m_down && tool->canRemove());
    m_removeSelected->setEnabled(m_remove->isEnabled() && tool->hasSelection());
    m_cancel->setEnabled(tool && (m_down || tool->hasSelection()));
    emit changed();
}

QString ToolBox::advice() const {
    if (m_sight.editor().needsStrokes())
        return tr(
            "This clip has no plain backdrop. Draw over the character with Keep, from head to foot. Then use Remove "
            "on any scenery that is left.");
    if (!canUse(*m_chosen)) return {};
    return has(NeedsPick) && m_sight.pick() < 0 ? tr("This frame is not picked. Go to one that is, or pick it.")
                                                : m_chosen->advice;
}

void ToolBox::press(const Pointer& pointer) {
    m_sight.editor().playhead().pause();
    if (has(NeedsPick) && m_sight.pick() < 0) return;
    const bool picks = has(HasColour) && pointer.modifiers.testFlag(Qt::AltModifier);
    if (needsFinalPixels() && !m_sight.choices().isFinal) return suitSight();
    if (!picks) suitSight();
    m_recipeAtPress = m_sight.editor().recipe();
    m_down = (picks ? m_picker : m_chosen)->tool.get();
    m_down->press(pointer);
}

void ToolBox::drag(const Pointer& pointer) {
    if (m_down) m_down->drag(pointer);
    emit changed();
}

void ToolBox::release() {
    EaselTool* tool = std::exchange(m_down, nullptr);
    if (!tool) return;
    tool->release();
    if (!tool->hasSelection() || m_sight.editor().recipe() != m_recipeAtPress) m_chosen->advice.clear();
}

void ToolBox::abandon() {
    if (EaselTool* tool = std::exchange(m_down, nullptr)) tool->abandon();
}

void ToolBox::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const {
    (m_down ? m_down : m_chosen->tool.get())->paint(painter, lens, pointer);
}

QCursor ToolBox::cursor(const Pointer& pointer) const {
    if (!m_chosen->tool || (has(NeedsPick) && m_sight.pick() < 0)) return Qt::ForbiddenCursor;
    return m_chosen->tool->cursor(pointer);
}

}  // namespace cw
