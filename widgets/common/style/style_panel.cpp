#include "widgets/common/style/style_panel.h"

#include "core/project/style_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"
#include "widgets/common/style/native_height_form.h"
#include "widgets/common/style/palette_editor.h"
#include "widgets/common/style/style_form.h"
#include "widgets/common/style/variant_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFileInfo>
#include <QHideEvent>

namespace cw {
namespace {

std::function<int()> gesturesOf(Session& session) {
    return [&session] { return session.newGesture(); };
}

}  // namespace

StylePanel::StylePanel(Session& session)
    : m_session(session), m_form(new StyleForm(gesturesOf(session), StyleForm::Scope::Frames)),
      m_height(new NativeHeightForm(session)), m_palette(new PaletteEditor(gesturesOf(session))),
      m_isShared(new QCheckBox(tr("One palette for all characters"))),
      m_variants(new VariantEditor(gesturesOf(session))), m_pixelParts(makePixelParts()),
      m_unfinished(makeUnfinishedNote()) {
    m_form->addForPixelArt(m_height);
    QLabel* reach =
        makeLabel(tr("The kind of art and its rules are the style bible's, and hold for every character."), "muted");
    reach->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{m_unfinished, m_form, m_pixelParts, reach})
        column->addWidget(part);

    connect(m_form, &StyleForm::edited, &session.dresser(), &Dresser::changeStyle);
    connect(m_form, &StyleForm::entered, this, &StylePanel::entered);
    connect(m_height, &Form::entered, this, &StylePanel::entered);
    for (const auto signal : {&Session::changed, &Session::currentAnimationChanged, &Session::stateChanged})
        connect(&session, signal, this, &StylePanel::follow);
}

QWidget* StylePanel::makePixelParts() {
    m_isShared->setFocusPolicy(Qt::TabFocus);
    m_isShared->setToolTip(tr("Make this the style bible's palette. Otherwise each character has its own"));
    auto* parts = new QWidget;
    auto* column = new QVBoxLayout(parts);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addWidget(m_palette);
    column->addWidget(m_isShared);
    column->addSpacing(4);
    column->addWidget(makeLabel(tr("Variants"), "heading"));
    column->addWidget(m_variants);

    connect(m_palette, &PaletteEditor::edited, this, [this](const Palette& next, const QString& label, int gesture) {
        if (character()) m_session.apply(label, withPalette(m_session.project(), character()->id, next), gesture);
    });
    connect(&m_palette->makeAnew(), &QAction::triggered, this,
            [this] { m_session.dresser().remakePalette(m_character, tr("Make the palette anew")); });
    connect(m_palette, &PaletteEditor::failed, &m_session, &Session::report);
    connect(m_palette, &PaletteEditor::saved, this, [this](const QString& path) {
        m_session.tell(tr("Saved %1").arg(QFileInfo(path).fileName()), QFileInfo(path).path());
    });
    connect(m_isShared, &QCheckBox::clicked, this, &StylePanel::sharePalette);
    connect(m_variants, &VariantEditor::edited, this,
            [this](const QList<Variant>& next, const QString& label, int gesture) {
                if (!character()) return;
                Livery livery = character()->livery;
                livery.variants = next;
                m_session.apply(label, withLivery(m_session.project(), character()->id, livery), gesture);
            });
    connect(m_variants, &VariantEditor::shownChanged, this, &StylePanel::showSwaps);
    connect(m_variants, &VariantEditor::entered, this, &StylePanel::entered);
    return parts;
}

QWidget* StylePanel::makeUnfinishedNote() {
    QLabel* words = makeLabel(tr("This character's style has not been worked out."), "caution");
    words->setWordWrap(true);
    QAction* again = makeAction("", tr("Try again"), {}, {}, this);
    connect(again, &QAction::triggered, &m_session.dresser(), &Dresser::retry);
    auto* note = new QWidget;
    auto* row = new QHBoxLayout(note);
    row->setContentsMargins({});
    row->addWidget(words, 1);
    row->addWidget(makeButton(again, "small"));
    return note;
}

const Character* StylePanel::character() const {
    const AnimationEntry* entry = m_session.project().animation(m_session.currentAnimation());
    return entry ? m_session.project().character(entry->character) : nullptr;
}

bool StylePanel::isBusy() const {
    return m_height->isBusy() || m_palette->isBusy();
}

void StylePanel::showEvent(QShowEvent*) {
    follow();
}

void StylePanel::hideEvent(QHideEvent*) {
    showSwaps();
}

void StylePanel::follow() {
    if (!isVisible()) return;
    const Project& project = m_session.project();
    const Character shown = character() ? *character() : Character();
    const Palette palette = paletteInUse(project, shown.id);
    setEnabled(character() && !m_session.isReadOnly());
    m_unfinished->setVisible(m_session.dresser().hasGivenUpOn(shown.id));
    m_form->showOptions(project.bible.style);
    m_pixelParts->setVisible(project.bible.style.isPixelArt);
    const bool isOnItsWay = palette.colours.isEmpty() && m_session.dresser().isAtWorkOn(shown.id);
    m_pixelParts->setEnabled(!isOnItsWay);
    // The last one stays until then, so that nothing jumps.
    if (isOnItsWay && shown.id == m_character && !m_palette->shownPalette().colours.isEmpty()) return;
    m_palette->setEmptyWords(isOnItsWay ? tr("Making a palette from all the character's animations…")
                                        : tr("No colours yet. Drop a palette file here."));
    m_palette->showPalette(palette);
    m_isShared->setChecked(!project.bible.palette.colours.isEmpty());
    m_isShared->setEnabled(!palette.colours.isEmpty());
    m_variants->showVariants(shown.livery.variants, palette.colours);
    if (std::exchange(m_character, shown.id) != shown.id) m_variants->showOriginal();
}

void StylePanel::showSwaps() {
    const bool shows = isVisible() && m_session.project().bible.style.isPixelArt;
    const QMap<QRgb, QRgb> swaps = shows ? m_variants->swaps() : QMap<QRgb, QRgb>();
    if (std::exchange(m_swaps, swaps) != swaps) emit swapsShown(swaps);
}

void StylePanel::sharePalette(bool isShared) {
    m_session.apply(isShared ? tr("Share the palette") : tr("Give each character its own palette"),
                    withPaletteShared(m_session.project(), m_character, isShared));
}

}  // namespace cw
