#include "widgets/common/ordering/adding/model_source.h"

#include "widgets/common/controls.h"

#include <QFormLayout>
#include <QLineEdit>

namespace cw {

ModelSource::ModelSource(const QString& advice) : m_form(makeSourceForm()) {
    QLabel* label = makeLabel(advice, "muted");
    label->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 12, 18, 8);
    column->setSpacing(10);
    column->addWidget(label);
    column->addLayout(m_form);
    column->addStretch();
}

void ModelSource::offer(const std::function<std::optional<Model>()>& make) {
    m_model.reset();
    m_fault.reset();
    try {
        m_model = make();
    } catch (const Error& error) {
        m_fault = error;
    }
    emit changed();
}

QFormLayout* makeSourceForm() {
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->setSpacing(6);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

void addSourceRow(QFormLayout& form, const QString& label, QWidget* field, QWidget* beside) {
    constexpr int labelWidth = 112;  // px
    QLabel* name = makeLabel(label);
    name->setMinimumWidth(labelWidth);
    field->setAccessibleName(label);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    guardWheel(*field);
    if (!beside) return form.addRow(name, field);
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(beside);
    form.addRow(name, row);
}

QLineEdit* addSourceField(QFormLayout& form, const QString& label, const QString& hint, QWidget* beside) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(hint);
    addSourceRow(form, label, field, beside);
    return field;
}

}  // namespace cw
