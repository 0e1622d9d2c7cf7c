#include "widgets/framepick/panels/matte_form.h"

#include "widgets/common/controls.h"
#include "widgets/framepick/commands.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/worded_button.h"

namespace cw {

MatteForm::MatteForm(Editor& editor, const Commands& commands) : Form([&editor] { return editor.newGesture(); }) {
    addFields<CutoutOptions>([&editor] { return editor.matte().options; },
                             [&editor](const CutoutOptions& options, const FieldInfo& field, int gesture) {
                                 editor.editMatte(tr("Cut-out: %1").arg(labelOf(field)),
                                                  {options, editor.matte().hints}, gesture);
                             });
    QAction* reset = makeAction("", tr("Reset these settings"), {}, {}, this);
    connect(reset, &QAction::triggered, &editor,
            [&editor] { editor.editMatte(tr("Reset the cut-out"), {{}, editor.matte().hints}); });
    addRow({}, makeButton(reset));

    addHeading(tr("Keep and remove"));
    QLabel* advice = makeLabel(
        tr("With the keep or remove tool, click a part that came out wrong. It is mended in every frame of the clip."),
        "muted");
    advice->setWordWrap(true);
    addRow({}, advice);
    QAction* clear = makeAction("", tr("Clear all strokes"), {}, {}, this);
    connect(clear, &QAction::triggered, &editor,
            [&editor] { editor.editMatte(tr("Clear strokes"), {editor.matte().options, {}}); });
    addRow({}, makeButton(clear));

    addHeading(tr("With a model"));
    addRow({}, makeWordedButton(commands.cutByModel, tr("Remove the background…")));
    QPushButton* original = makeButton(commands.useOriginal);
    addRow({}, original);
    original->setVisible(original->isEnabled());
    connect(commands.useOriginal, &QAction::enabledChanged, original, &QWidget::setVisible);

    const auto follow = [&editor, reset, clear] {
        reset->setEnabled(editor.matte().options != CutoutOptions());
        clear->setEnabled(!editor.matte().hints.isEmpty());
    };
    connect(&editor, &Editor::changed, this, follow);
    follow();
}

}  // namespace cw
