#include "widgets/style/pixelate/look_form.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/session.h"
#include "widgets/common/style/palette_editor.h"
#include "widgets/common/style/style_form.h"
#include "widgets/style/pixelate/pixel_studio.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCoreApplication>
#include <QFileInfo>

namespace cw {
namespace {

QString labelOfChoice(const char* key, const QString& word) {
    for (const Choice& choice : PixelateOptions::field(key).info.choices)
        if (word == choice.word) return QCoreApplication::translate("Options", choice.label).toLower();
    return word;
}

}  // namespace

PixelLookForm::PixelLookForm(PixelStudio& studio, Session& session)
    : m_studio(studio), m_session(session), m_bibleWords(makeLabel({}, "muted")) {
    const auto newGesture = [&studio] { return studio.newGesture(); };
    m_style = new StyleForm(newGesture, StyleForm::Scope::PixelArt);
    m_palette = new PaletteEditor(newGesture);
    m_palette->setEmptyWords(tr("Too many colours to show. Limit them, or load a palette."));
    for (Form** form : {&m_backdrop, &m_holes, &m_finish, &m_limit}) *form = new Form(newGesture);
    m_backdrop->addHeading(tr("Finish"));
    addField(*m_backdrop, "cut-out");
    addField(*m_holes, "holes");
    addField(*m_limit, "limit-colors");
    addField(*m_finish, "tidy");
    m_dither = addField(*m_finish, "dither");
    m_shotPalettes = addField(*m_finish, "shot-palettes");
    m_bibleWords->setWordWrap(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    for (QWidget* part : std::initializer_list<QWidget*>{makeLabel(tr("Palette and outline"), "heading"), makeChoice(),
                                                         m_bibleWords, m_limit, m_style, m_palette})
        column->addWidget(part);
    // The palette comes last, since it is as long as it has colours.
    for (Form* form : {m_finish, m_holes, m_backdrop}) column->insertWidget(0, form);
    column->insertSpacing(3, 6);
    connectEditors();
    connect(&studio, &PixelStudio::changed, this, &PixelLookForm::follow);
    connect(&studio, &PixelStudio::frameChanged, this, [this] {
        if (m_studio.options().hasShotPalettes && !m_studio.isPlaying()) follow();
    });
    follow();
}

QWidget* PixelLookForm::addField(Form& form, const char* key) {
    return form.addControl<PixelateOptions>(
        PixelateOptions::field(key), [this] { return m_studio.settings().options; },
        [this](const PixelateOptions& next, const FieldInfo& field, int gesture) {
            m_studio.apply(labelOf(field), {next, m_studio.settings().followsBible}, gesture);
        });
}

QWidget* PixelLookForm::makeChoice() {
    auto* choice = new QWidget;
    auto* row = new QHBoxLayout(choice);
    row->setContentsMargins({});
    row->setSpacing(4);
    auto* group = new QButtonGroup(this);
    const auto add = [&](const QString& text, bool followsBible) {
        auto* button = new QToolButton;
        button->setProperty("role", "toggle");
        button->setText(text);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        group->addButton(button);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this,
                [this, text, followsBible] { m_studio.apply(text, {m_studio.settings().options, followsBible}); });
        return button;
    };
    m_bible = add(tr("From the bible"), true);
    m_own = add(tr("Set here"), false);
    return choice;
}

void PixelLookForm::connectEditors() {
    connect(m_style, &StyleForm::entered, this, &PixelLookForm::entered);
    connect(m_style, &StyleForm::edited, this, [this](const StyleOptions& style, const QString& label, int gesture) {
        PixelStudio::Settings next = m_studio.settings();
        next.options.setStyle(style);
        m_studio.apply(label, next, gesture);
    });
    connect(m_palette, &PaletteEditor::edited, this, &PixelLookForm::takePalette);
    connect(&m_palette->makeAnew(), &QAction::triggered, this, [this] {
        PixelStudio::Settings next = m_studio.settings();
        next.options.given.clear();
        m_studio.apply(tr("Make the palette anew"), next);
    });
    connect(m_palette, &PaletteEditor::failed, &m_session, &Session::report);
    connect(m_palette, &PaletteEditor::saved, this, [this](const QString& path) {
        m_session.tell(tr("Saved %1").arg(QFileInfo(path).fileName()), QFileInfo(path).path());
    });
}

/// A palette that has been touched by hand is no longer made from the art.
void PixelLookForm::takePalette(const Palette& palette, const QString& label, int gesture) {
    PixelStudio::Settings next = m_studio.settings();
    next.options.limitsColours = true;
    next.options.given = palette.colours;
    next.options.locked = palette.locked;
    m_studio.apply(label, next, gesture);
}

QString PixelLookForm::bibleWords() const {
    const PixelateOptions options = m_studio.options();
    const QString palette = !options.given.isEmpty() ? tr("Its palette, with colours: %1.").arg(options.given.size())
                            : options.colours > 0    ? tr("At most %1 colours, from the art.").arg(options.colours)
                                                     : tr("As few colours as the art needs.");
    return tr("%1 Outline: %2. Light: %3.")
        .arg(palette, labelOfChoice("outline", options.outline), labelOfChoice("light", options.light));
}

void PixelLookForm::follow() {
    const auto& [own, followsBible] = m_studio.settings();
    const auto& preview = m_studio.preview();
    (followsBible ? m_bible : m_own)->setChecked(true);
    m_bibleWords->setText(bibleWords());
    m_bibleWords->setVisible(followsBible);
    m_style->setVisible(!followsBible);
    m_palette->setVisible(!followsBible);

    m_style->setPaletteFieldsShown(own.limitsColours && own.given.isEmpty());
    m_style->showOptions(own.style());
    Colours shown = m_studio.options().given;
    if (shown.isEmpty() && preview) shown = preview->pixelation.paletteAt(m_studio.frame());
    if (shown.isEmpty() && preview) shown = preview->colours.value_or(Colours());
    Colours locked = own.locked;
    locked.removeIf([&](QRgb colour) { return !shown.contains(colour); });
    m_palette->showPalette({shown, locked});
    m_palette->makeAnew().setEnabled(!m_studio.options().given.isEmpty());

    m_limit->setVisible(!followsBible);
    m_holes->setVisible(own.cutsOut && preview && preview->pixelation.layout().showsWholeCells());
    for (Form* form : {m_backdrop, m_holes, m_finish, m_limit}) form->refresh();
    m_dither->setEnabled(m_studio.options().capsColours());
    const bool mayHaveShots =
        m_studio.frameCount() > 1 && (own.skipsGrid || (preview && preview->pixelation.layout().shots.size() > 1));
    m_shotPalettes->setVisible(mayHaveShots && !followsBible && own.limitsColours && own.given.isEmpty());
}

}  // namespace cw
