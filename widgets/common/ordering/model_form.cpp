#include "widgets/common/ordering/model_form.h"

#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/setting.h"
#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace cw {
namespace {

/// A seed of the artist's would make all the candidates of one click the same, each at full price.
bool isFilledByTask(const Control& control) {
    constexpr std::array roles{Role::Prompt, Role::Negative, Role::Seed, Role::Style, Role::Yaw, Role::Pitch};
    return control.type == Control::Type::File || control.type == Control::Type::Files ||
           std::ranges::find(roles, control.role) != roles.end();
}

QString textOf(const QJsonValue& value) {
    const QSize pixels = value.isObject() ? pixelsIn(value) : QSize();
    return pixels.isEmpty() ? spellingOf(value) : QString("%1x%2").arg(pixels.width()).arg(pixels.height());
}

}  // namespace

ModelForm::ModelForm(const Model& model) : m_model(model) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(6);
    grid->setColumnStretch(0, 4);
    grid->setColumnStretch(1, 5);
    for (const Control& control : model.controls) {
        if (isFilledByTask(control)) continue;
        const bool isSwitch = control.type == Control::Type::Switch;
        QWidget* widget = isSwitch                    ? makeSwitch(control)
                          : control.choices.isEmpty() ? makeField(control)
                                                      : makeChoice(control);
        widget->setAccessibleName(control.label);
        widget->setToolTip(plainTip(control.key));
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        guardWheel(*widget);
        const int row = grid->rowCount();
        if (isSwitch) {
            grid->addWidget(widget, row, 0, 1, 2);
            continue;
        }
        QLabel* label = makeShortLabel(control.label);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(label, row, 0);
        grid->addWidget(widget, row, 1);
    }
}

QWidget* ModelForm::makeChoice(const Control& control) {
    auto* box = new QComboBox;
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QComboBox::activated, this, [this, box, control] {
        const QJsonValue value = box->currentData().toJsonValue();
        if (value != valueOf(m_model, control, m_wish)) emit set(control.key, value);
    });
    m_refreshers.append([this, box, control] {
        Wish unset = m_wish;
        unset.settings.remove(control.key);
        // Ours may be no choice of the model's: a size in pixels, or nothing at all.
        QJsonArray values = choicesOf(m_model, control, unset);
        if (const QJsonValue ours = valueOf(m_model, control, unset); !values.contains(ours)) values.prepend(ours);
        box->clear();
        for (const QJsonValue value : values) {
            box->addItem(value.isNull() ? tr("The model's own") : textOf(value), QVariant::fromValue(value));
            if (value == valueOf(m_model, control, m_wish)) box->setCurrentIndex(box->count() - 1);
        }
    });
    return box;
}

QWidget* ModelForm::makeSwitch(const Control& control) {
    auto* box = new QCheckBox(QString(control.label).replace('&', "&&"));
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, [this, control](bool isOn) { emit set(control.key, isOn); });
    m_refreshers.append([this, box, control] { box->setChecked(valueOf(m_model, control, m_wish).toBool()); });
    return box;
}

QWidget* ModelForm::makeField(const Control& control) {
    auto* field = new QLineEdit;
    const bool hasRange = control.least && control.most;
    field->setPlaceholderText(control.isRequired ? tr("Needed")
                              : hasRange         ? tr("%1 to %2").arg(*control.least).arg(*control.most)
                                                 : tr("The model's own"));
    const auto refresh = [this, field, control] {
        if (!field->isModified()) field->setText(textOf(valueOf(m_model, control, m_wish)));
    };
    connect(field, &QLineEdit::editingFinished, this, [this, field, control, refresh] {
        if (!field->isModified()) return;
        field->setModified(false);
        const QString text = field->text().trimmed();
        try {
            emit set(control.key, text.isEmpty() ? QJsonValue() : parseSetting(control, text));
        } catch (const Error& error) {
            emit refused(error);
        }
        refresh();
    });
    m_refreshers.append(refresh);
    return field;
}

void ModelForm::showWish(const Wish& wish) {
    m_wish = wish;
    for (const std::function<void()>& refresher : std::as_const(m_refreshers)) refresher();
}

QString ModelForm::summary() const {
    QStringList parts;
    if (const std::optional<double> seconds = secondsOf(m_model, m_wish))
        parts.append(tr("%1 s").arg(*seconds, 0, 'g', 3));
    for (const Role role : {Role::Resolution, Role::Size, Role::Aspect, Role::Audio}) {
        const Control* control = m_model.control(role);
        const QJsonValue value = control ? valueOf(m_model, *control, m_wish) : QJsonValue();
        const QString text = role != Role::Audio ? textOf(value) : value.toBool() ? tr("audio") : QString();
        if (!text.isEmpty() && !followsPicture(value)) parts.append(text);
    }
    return parts.join(", ");
}

}  // namespace cw
