#include "widgets/common/style/style_form.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/style/light_picker.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCoreApplication>
#include <QGridLayout>
#include <QSlider>
#include <QSpinBox>

namespace cw {
namespace {

const Field<StyleOptions>& styleField(const char* key) {
    return *std::ranges::find_if(StyleOptions::fields(),
                                 [key](auto& field) { return qstrcmp(field.info.key, key) == 0; });
}

}  // namespace

StyleForm::StyleForm(std::function<int()> newGesture, Scope scope)
    : m_newGesture(std::move(newGesture)), m_scope(scope), m_additions(new QWidget), m_outline(makeForm()),
      m_light(makeForm()), m_palette(makeForm()), m_paint(makeForm()), m_lightPicker(new LightPicker) {
    addField(*m_outline, "outline");
    m_light->addRow(labelOf(styleField("light").info), m_lightPicker);
    connect(m_lightPicker, &LightPicker::picked, this, [this](const QString& word) {
        StyleOptions next = m_shown;
        next.light = word;
        offer(next, "light", -1);
    });
    addColourCount(*m_palette);
    addField(*m_palette, "black-white");
    addField(*m_paint, "color-lock");
    addLineWeight(*m_paint);
    addField(*m_paint, "grain");

    (new QVBoxLayout(m_additions))->setContentsMargins({});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    QWidget* kinds = makeKinds();
    for (QWidget* part : std::initializer_list<QWidget*>{kinds, m_additions, m_outline, m_paint, m_light, m_palette})
        column->addWidget(part);
    kinds->setVisible(scope != Scope::PixelArt);
    showOptions({});
}

QWidget* StyleForm::makeKinds() {
    auto* kinds = new QWidget;
    auto* row = new QHBoxLayout(kinds);
    row->setContentsMargins({});
    row->setSpacing(4);
    auto* group = new QButtonGroup(this);
    const auto addKind = [&](const QString& text, const QString& tip, bool isPixelArt) {
        auto* button = new QToolButton;
        button->setProperty("role", "toggle");
        button->setText(text);
        button->setToolTip(tip);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        group->addButton(button);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, isPixelArt] {
            StyleOptions next = m_shown;
            next.isPixelArt = isPixelArt;
            if (next != m_shown) emit edited(next, isPixelArt ? tr("Make pixel art") : tr("Make painted art"), -1);
            showOptions(m_shown);
        });
        return button;
    };
    m_painted = addKind(tr("Painted"), tr("Keep soft edges and all colours"), false);
    m_pixel = addKind(labelOf(styleField("pixel").info),
                      QCoreApplication::translate("Options", styleField("pixel").info.help), true);
    return kinds;
}

Form* StyleForm::makeForm() {
    auto* form = new Form(m_newGesture);
    connect(form, &Form::entered, this, &StyleForm::entered);
    return form;
}

QWidget* StyleForm::addField(Form& form, const char* key) {
    return form.addControl<StyleOptions>(
        styleField(key), [this] { return m_shown; },
        [this, key](const StyleOptions& next, const FieldInfo&, int gesture) { offer(next, key, gesture); });
}

/// The step below the fewest colours stands for "as many as the art needs".
void StyleForm::addColourCount(Form& form) {
    FieldInfo info = styleField("colors").info;
    const int automatic = int(--info.least);
    const auto get = [this, automatic] { return std::max(m_shown.colours, automatic); };
    const auto set = [this, automatic](const QVariant& count, int gesture) {
        StyleOptions next = m_shown;
        next.colours = count.toInt() > automatic ? count.toInt() : 0;
        offer(next, "colors", gesture);
    };
    static_cast<QSpinBox*>(form.addNumber(info, {}, get, set))->setSpecialValueText(tr("As the art needs"));
}

/// The slider counts quarters of a px, and the number beside it whole ones.
void StyleForm::addLineWeight(Form& form) {
    constexpr double steps = 4;
    FieldInfo info = styleField("line-weight").info;
    info.least *= steps;
    info.most *= steps;
    const auto set = [this](const QVariant& value, int gesture) {
        StyleOptions next = m_shown;
        next.lineWeight = value.toInt() / steps;
        offer(next, "line-weight", gesture);
    };
    form.addSlider(info, [this] { return qRound(m_shown.lineWeight * steps); }, set);
    const auto* grid = static_cast<QGridLayout*>(form.layout());
    auto* number = static_cast<QLabel*>(grid->itemAtPosition(grid->rowCount() - 1, 2)->widget());
    number->setFixedWidth(fontMetrics().horizontalAdvance("-8.88"));
    m_showLineWeight = [this, number] { number->setText(locale().toString(m_shown.lineWeight)); };
}

void StyleForm::offer(const StyleOptions& next, const char* key, int gesture) {
    if (next != m_shown) emit edited(next, tr("Change %1").arg(labelOf(styleField(key).info).toLower()), gesture);
    showOptions(m_shown);
}

void StyleForm::showOptions(const StyleOptions& shown) {
    m_shown = shown;
    const bool isPixelArt = shown.isPixelArt || m_scope == Scope::PixelArt;
    (isPixelArt ? m_pixel : m_painted)->setChecked(true);
    m_additions->setVisible(isPixelArt && !m_additions->layout()->isEmpty());
    m_outline->setVisible(isPixelArt);
    m_palette->setVisible(isPixelArt && m_arePaletteFieldsShown);
    m_light->setVisible(isPixelArt || m_scope == Scope::Bible);
    m_paint->setVisible(!isPixelArt);
    for (Form* form : {m_outline, m_palette, m_paint}) form->refresh();
    m_lightPicker->showLight(shown.light);
    m_showLineWeight();
}

void StyleForm::addForPixelArt(QWidget* widget) {
    m_additions->layout()->addWidget(widget);
    showOptions(m_shown);
}

void StyleForm::setPaletteFieldsShown(bool areShown) {
    m_arePaletteFieldsShown = areShown;
    showOptions(m_shown);
}

}  // namespace cw
