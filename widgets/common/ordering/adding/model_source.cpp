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
    column->addStretch(1);
}

void ModelSource::fillWith(QWidget* widget) {
    auto* column = static_cast<QBoxLayout*>(layout());
    delete column->takeAt(column->count() - 1);
    column->addWidget(widget, 1);
}

void ModelSource::offer(const std::function<std::optional<Model>()>& make) {
    try {
        m_model = make();
    } catch (const Error& error) {
        return refuse(error);
    }
    m_fault.reset();
    emit changed();
}

void ModelSource::refuse(const Error& error) {
    m_model.reset();
    m_fault = error;
    emit changed();
}

QFormLayout* makeSourceForm() {
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->setHorizontalSpacing(6);
    form->setVerticalSpacing(4);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

void addSourceRow(QFormLayout& form, const QString& label, QWidget* field, QWidget* beside) {
    constexpr int labelWidth = 112;  // px
    QLabel* name = makeLabel(label);
    name->setMinimumWidth(labelWidth);
    name->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);  // or its text sits above the field's
    field->setAccessibleName(label);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    guardWheel(*field);
    if (!beside) return form.addRow(name, field);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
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
