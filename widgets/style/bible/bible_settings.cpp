#include "widgets/style/bible/bible_settings.h"

#include "core/generate/prompts/bible_words.h"
#include "core/ops/bible/dressed_project.h"
#include "core/ops/bible/references.h"
#include "core/ops/dressing.h"
#include "core/project/style_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"
#include "widgets/common/style/palette_editor.h"
#include "widgets/common/style/style_form.h"
#include "widgets/style/bible/adapter_box.h"
#include "widgets/style/bible/words_box.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QSpinBox>

namespace cw {
namespace {

std::function<int()> gesturesOf(Session& session) {
    return [&session] { return session.newGesture(); };
}

}  // namespace

BibleSettings::BibleSettings(Session& session)
    : m_session(session), m_style(new StyleForm(gesturesOf(session))), m_screen(new Form(gesturesOf(session))),
      m_height(new Form(gesturesOf(session))), m_palette(new PaletteEditor(gesturesOf(session))),
      m_takePalette(makeAction("", tr("Take the palette from the reference"), {}, {}, this)),
      m_takeButton(makeButton(m_takePalette, "small")), m_adapter(new AdapterBox(session)),
      m_told(makeLabel({}, "muted")) {
    makeSizes();
    connectPalette();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    m_told->setWordWrap(true);
    m_told->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_told->setTextInteractionFlags(Qt::TextSelectableByMouse);
    const QList<QList<QWidget*>> sections{{m_style},
                                          {m_screen},
                                          {makeLabel(tr("Palette"), "heading"), m_palette, m_takeButton},
                                          {m_adapter},
                                          {makeLabel(tr("What models are told"), "heading"), m_told}};
    for (const QList<QWidget*>& section : sections) {
        for (QWidget* part : section) column->addWidget(part);
        column->addSpacing(8);
    }

    connect(m_style, &StyleForm::edited, &m_session.dresser(), &Dresser::changeStyle);
    connect(m_style, &StyleForm::entered, this, &BibleSettings::entered);
    for (const Form* form : {m_screen, m_height}) connect(form, &Form::entered, this, &BibleSettings::entered);
    connect(m_adapter, &AdapterBox::trainingWanted, this, &BibleSettings::trainingWanted);
}

void BibleSettings::changeOptions(const BibleOptions& next, const QString& label, int gesture) {
    StyleBible bible = m_session.project().bible;
    bible.options = next;
    m_session.apply(tr("Change %1").arg(label.toLower()), withBible(m_session.project(), bible), gesture);
}

void BibleSettings::makeSizes() {
    m_screen->addHeading(tr("Native resolution"));
    for (const auto member : {&BibleOptions::screenWidth, &BibleOptions::screenHeight})
        m_screen->addControl<BibleOptions>(
            bibleField(member), [this] { return m_session.project().bible.options; },
            [this](const BibleOptions& next, const FieldInfo& field, int gesture) {
                changeOptions(next, labelOf(field), gesture);
            },
            tr(" px"));

    // The step below the least height stands for none.
    FieldInfo info = bibleField(&BibleOptions::height).info;
    const int automatic = int(--info.least);
    const auto get = [this, automatic] { return std::max(m_session.project().bible.options.height, automatic); };
    const auto set = [this, automatic](const QVariant& height, int gesture) {
        BibleOptions next = m_session.project().bible.options;
        next.height = height.toInt() > automatic ? height.toInt() : 0;
        changeOptions(next, tr("Character height"), gesture);
    };
    static_cast<QSpinBox*>(m_height->addNumber(info, tr(" px"), get, set))
        ->setSpecialValueText(tr("As its grid shows"));
    QAction* resize = makeAction("", tr("Give all characters this height"), {}, {}, this);
    resize->setToolTip(tr("Those that are pixel art already keep their own until you ask"));
    connect(resize, &QAction::triggered, this,
            [this, resize] { m_session.apply(resize->text(), withBibleHeight(m_session.project())); });
    m_resizeButton = makeButton(resize, "small");
    m_height->addRow({}, m_resizeButton);
    m_style->addForPixelArt(m_height);
}

void BibleSettings::connectPalette() {
    connect(m_palette, &PaletteEditor::edited, this, [this](const Palette& next, const QString& label, int gesture) {
        m_session.apply(label, withBiblePalette(m_session.project(), next), gesture);
    });
    connect(m_palette, &PaletteEditor::failed, &m_session, &Session::report);
    connect(m_palette, &PaletteEditor::saved, this, [this](const QString& path) {
        m_session.tell(tr("Saved %1").arg(QFileInfo(path).fileName()), QFileInfo(path).path());
    });
    connect(&m_palette->makeAnew(), &QAction::triggered, this, [this] {
        makePalette(
            tr("Make the palette from all characters"),
            [sets = plansWithFrames(m_session.project(), m_session.paths()), older = m_session.project().bible.palette,
             renderer = m_session.renderer()](const Job& job) { return paletteFor(sets, older, *renderer, job); });
    });
    connect(m_takePalette, &QAction::triggered, this, [this] {
        makePalette(m_takePalette->text(), [bible = m_session.project().bible, store = m_session.store()](
                                               const Job& job) { return paletteOfReference(bible, *store, job); });
    });
}

void BibleSettings::makePalette(const QString& label, const std::function<Palette(const Job&)>& work) {
    m_session.jobs().add(label, work, [&session = m_session, label](const Palette& made) {
        session.apply(label, withBiblePalette(session.project(), made));
    });
}

void BibleSettings::follow() {
    const Project& project = m_session.project();
    const StyleBible& bible = project.bible;
    setEnabled(!m_session.isReadOnly());
    m_style->showOptions(bible.style);
    m_screen->refresh();
    m_height->refresh();
    m_palette->setEmptyWords(
        bible.style.isPixelArt
            ? tr("Each character has a palette of its own. For one that all share, drop a palette file here.")
            : tr("Painted art is not held to a palette, but prompts name its colours. Drop a palette file here."));
    m_palette->showPalette(bible.palette);
    m_palette->makeAnew().setEnabled(m_session.hasProject() && !plansWithFrames(project, m_session.paths()).isEmpty());
    m_takeButton->setVisible(bible.references.contains("palette"));
    m_resizeButton->setVisible(hasOtherHeights(project));
    m_adapter->follow();
    const QString told = bibleSentences(bible, Latitude::Sprite).join(' ');
    m_told->setText(told.isEmpty() ? tr("Nothing is added to prompts until you change something here.") : told);
}

}  // namespace cw
