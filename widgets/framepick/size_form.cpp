#include "widgets/framepick/size_form.h"

#include "widgets/common/controls.h"
#include "widgets/common/field_spin_box.h"

#include <QGridLayout>

#include <algorithm>

namespace cw {
namespace {

FieldSpinBox* spinBoxFor(int SpritifyOptions::* member) {
    const Fields<SpritifyOptions>& fields = SpritifyOptions::fields();
    const decltype(Field<SpritifyOptions>::member) wanted = member;
    return new FieldSpinBox(std::ranges::find(fields, wanted, &Field<SpritifyOptions>::member)->info);
}

}  // namespace

SizeForm::SizeForm(ClipEditor& editor)
    : m_editor(editor), m_height(spinBoxFor(&SpritifyOptions::height)), m_frames(spinBoxFor(&SpritifyOptions::frames)),
      m_automatic(new QToolButton) {
    m_height->setSuffix(tr(" px"));
    m_height->setToolTip(tr("The character's height in the sheet"));
    m_frames->setToolTip(tr("More frames make it smoother; its length stays the same"));
    m_automatic->setText(tr("Auto"));
    m_automatic->setAccessibleName(tr("Automatic frame count"));
    m_automatic->setToolTip(tr("Pick as many frames as the action needs"));
    m_automatic->setProperty("role", "toggle");
    m_automatic->setCheckable(true);
    m_automatic->setFocusPolicy(Qt::TabFocus);
    m_automatic->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setColumnMinimumWidth(0, 64);
    grid->setColumnStretch(1, 1);
    const auto addRow = [grid](int row, const QString& name, FieldSpinBox* box, int columns) {
        box->setAccessibleName(name);
        grid->addWidget(makeLabel(name), row, 0);
        grid->addWidget(box, row, 1, 1, columns);
    };
    addRow(0, tr("Height"), m_height, 2);
    addRow(1, tr("Frames"), m_frames, 1);
    grid->addWidget(m_automatic, 1, 2);

    bind(*m_height, &Choices::height, tr("change of height"));
    bind(*m_frames, &Choices::frames, tr("change of frame count"));
    connect(m_automatic, &QToolButton::clicked, this, &SizeForm::chooseAutomatic);
    connect(&editor, &ClipEditor::changed, this, &SizeForm::refresh);
}

void SizeForm::bind(FieldSpinBox& box, int Choices::* member, const QString& label) {
    // One visit to a field is one undo step, however many values it passes through.
    const auto gesture = std::make_shared<int>(m_editor.newGesture());
    connect(&box, &QSpinBox::editingFinished, &m_editor,
            [&editor = m_editor, gesture] { *gesture = editor.newGesture(); });
    connect(&box, &FieldSpinBox::entered, this, &SizeForm::entered);
    connect(&box, &QSpinBox::valueChanged, this, [this, member, label, gesture](int value) {
        Choices next = m_editor.choices();
        next.*member = value;
        m_editor.choose(label, next, *gesture);
    });
}

void SizeForm::chooseAutomatic(bool automatic) {
    Choices next = m_editor.choices();
    next.frames = automatic ? 0 : m_frames->value();
    m_editor.choose(tr("change of frame count"), next, m_editor.newGesture());
}

void SizeForm::refresh() {
    const Choices& choices = m_editor.choices();
    m_height->showValue(choices.height);
    m_frames->showValue(choices.frames > 0 ? choices.frames : int(m_editor.cut().animation.cells.size()));
    m_automatic->setChecked(choices.frames == 0);
}

}  // namespace cw
