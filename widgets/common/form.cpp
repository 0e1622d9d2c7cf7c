#include "widgets/common/form.h"

#include "widgets/common/controls.h"
#include "widgets/common/field_spin_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QGridLayout>
#include <QLocale>
#include <QSlider>

namespace cw {
namespace {

QString translated(const char* text) {
    return QCoreApplication::translate("Options", text);
}

}  // namespace

QString labelOf(const FieldInfo& field) {
    return translated(field.label);
}

Form::Form(std::function<int()> newGesture) : m_newGesture(std::move(newGesture)), m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setVerticalSpacing(6);
    m_grid->setColumnMinimumWidth(0, 62);
    m_grid->setColumnStretch(1, 1);
}

void Form::addRow(const QString& label, QWidget* control) {
    const int row = m_grid->rowCount();
    if (label.isEmpty()) return m_grid->addWidget(control, row, 0, 1, 3);
    m_grid->addWidget(makeLabel(label), row, 0);
    m_grid->addWidget(control, row, 1, 1, 2);
}

void Form::setRowShown(const QWidget& control, bool isShown) {
    int row = 0, column = 0, rows = 0, columns = 0;
    m_grid->getItemPosition(m_grid->indexOf(&control), &row, &column, &rows, &columns);
    for (column = 0; column < m_grid->columnCount(); ++column)
        if (const QLayoutItem* item = m_grid->itemAtPosition(row, column)) item->widget()->setVisible(isShown);
}

void Form::addHeading(const QString& text) {
    QLabel* heading = makeLabel(text, "heading");
    if (m_grid->count() > 0) heading->setContentsMargins(0, 6, 0, 0);
    addRow({}, heading);
}

void Form::add(const FieldInfo& field, QWidget* control, QWidget* beside) {
    control->setAccessibleName(labelOf(field));
    control->setToolTip(translated(field.help));
    guardWheel(*control);
    addRow(qobject_cast<QCheckBox*>(control) ? QString() : labelOf(field), control);
    if (!beside) return;
    m_grid->removeWidget(control);
    m_grid->addWidget(control, m_grid->rowCount() - 1, 1);
    m_grid->addWidget(beside, m_grid->rowCount() - 1, 2);
}

QWidget* Form::addSwitch(const FieldInfo& field, const Getter& get, const Setter& set) {
    auto* box = new QCheckBox(labelOf(field));
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, [set](bool isOn) { set(isOn, -1); });
    m_refreshers.append([box, get] { box->setChecked(get().toBool()); });
    add(field, box);
    return box;
}

QWidget* Form::addChoice(const FieldInfo& field, const Getter& get, const Setter& set) {
    auto* box = new QComboBox;
    box->setFocusPolicy(Qt::TabFocus);
    box->setMaxVisibleItems(std::max(box->maxVisibleItems(), int(field.choices.size())));
    for (const Choice& choice : field.choices) box->addItem(translated(choice.label), QString(choice.word));
    connect(box, &QComboBox::activated, this, [box, set] { set(box->currentData(), -1); });
    m_refreshers.append([box, get] { box->setCurrentIndex(box->findData(get())); });
    add(field, box);
    return box;
}

QWidget* Form::addSlider(const FieldInfo& field, const Getter& get, const Setter& set) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setRange(int(field.least), int(field.most));
    slider->setPageStep(std::max(1, int(field.most - field.least) / 10));
    QLabel* shown = makeLabel({}, "muted");
    shown->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    shown->setFixedWidth(fontMetrics().horizontalAdvance("-888"));
    const auto drag = std::make_shared<int>(-1);
    connect(slider, &QSlider::sliderPressed, this, [this, drag] { *drag = m_newGesture(); });
    connect(slider, &QSlider::valueChanged, this,
            [slider, set, drag](int value) { set(value, slider->isSliderDown() ? *drag : -1); });
    m_refreshers.append([slider, shown, get] {
        const QSignalBlocker quiet(slider);
        slider->setValue(get().toInt());
        shown->setText(shown->locale().toString(slider->value()));
    });
    add(field, slider, shown);
    return slider;
}

QWidget* Form::addNumber(const FieldInfo& field, const QString& suffix, const Getter& get, const Setter& set,
                         QWidget* beside) {
    auto* box = new FieldSpinBox(field);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setSuffix(suffix);
    const auto visit = std::make_shared<int>(m_newGesture());
    connect(box, &QSpinBox::editingFinished, this, [this, visit] { *visit = m_newGesture(); });
    connect(box, &QSpinBox::valueChanged, this, [set, visit](int value) { set(value, *visit); });
    connect(box, &FieldSpinBox::entered, this, &Form::entered);
    m_refreshers.append([box, get] { box->showValue(get().toInt()); });
    add(field, box, beside);
    return box;
}

void Form::refresh() {
    for (const std::function<void()>& refresher : std::as_const(m_refreshers)) refresher();
}

}  // namespace cw
