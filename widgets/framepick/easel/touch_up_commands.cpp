#include "widgets/framepick/easel/touch_up_commands.h"

#include "core/recipe/touch_up.h"
#include "widgets/common/controls.h"
#include "widgets/framepick/easel/sight.h"

#include <QFileDialog>

namespace cw {

TouchUpCommands::TouchUpCommands(Sight& sight, QWidget& owner)
    : QObject(&owner), m_sight(sight), m_owner(owner), m_outside(sight.editor()) {
    addClearing();
    addOutside();
}

void TouchUpCommands::addClearing() {
    Editor& editor = m_sight.editor();
    const auto offer = [&](const char* id, const QString& text, auto next) {
        QAction* action = makeAction(id, text, {}, {}, this);
        const auto follow = [&editor, action, next] {
            action->setEnabled(editor.isEditable() && next(editor.recipe()).touchUp != editor.recipe().touchUp);
        };
        connect(action, &QAction::triggered, this, [&editor, action, next] {
            editor.playhead().pause();
            editor.edit(action->iconText(), next(editor.recipe()));
        });
        connect(&m_sight, &Sight::changed, action, follow);
        follow();
        m_actions.append(action);
    };
    offer("paint.clear-frame", tr("Clear paint of &this frame"),
          [&editor](const Recipe& recipe) { return withoutPaintOn(recipe, editor.playhead().frame()); });
    offer("paint.clear-all", tr("Clear all paint"), [](Recipe recipe) {
        recipe.touchUp.layers.clear();
        return recipe;
    });
    offer("paint.unpin-all", tr("&Unpin all"), [](Recipe recipe) {
        recipe.touchUp.pins.clear();
        return recipe;
    });
}

void TouchUpCommands::addOutside() {
    m_send = makeAction("outside.send", tr("E&dit the frame outside"), "edit-outside", {Qt::Key_F4}, this);
    QAction* choose = makeAction("outside.choose", tr("Choose the outside editor…"), {}, {}, this);
    QAction* forget = makeAction("outside.default", tr("Use the system's outside editor"), {}, {}, this);
    m_actions.append({nullptr, m_send, choose, forget});
    m_send->setAutoRepeat(false);
    forget->setEnabled(!OutsideEditor::program().isEmpty());
    const auto use = [forget](const QString& program) {
        OutsideEditor::setProgram(program);
        forget->setEnabled(!program.isEmpty());
    };
    const auto follow = [this] {
        m_send->setEnabled(m_sight.editor().isEditable() && m_sight.editor().footage() && m_sight.isPlaced());
    };
    connect(&m_sight, &Sight::changed, this, follow);
    follow();
    connect(m_send, &QAction::triggered, this, [this] {
        m_sight.editor().playhead().pause();
        m_outside.send(m_sight.space(), m_sight.frame());
    });
    connect(forget, &QAction::triggered, this, [use] { use({}); });
    connect(choose, &QAction::triggered, this, [this, use] {
        auto* dialog = new QFileDialog(&m_owner, tr("Choose the outside editor"), OutsideEditor::program());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, use);
        dialog->open();
    });
}

}  // namespace cw
