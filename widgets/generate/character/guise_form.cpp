#include "widgets/generate/character/guise_form.h"

#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/guises_approval.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/character/gallery_tiles.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QPlainTextEdit>

namespace cw {
namespace {

constexpr int referenceSide = 48;  // px

const Field<GuiseOptions>& guiseField(const char* key) {
    return *std::ranges::find(GuiseOptions::fields(), QLatin1String(key),
                              [](const Field<GuiseOptions>& field) { return QLatin1String(field.info.key); });
}

QWidget* rowOf(QWidget* wide, const QList<QAction*>& actions) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(wide, 1);
    for (QAction* action : actions) row->addWidget(makeToolButton(action));
    return holder;
}

}  // namespace

GuiseForm::GuiseForm(Atelier& atelier)
    : Form([&atelier] { return atelier.session.newGesture(); }), m_atelier(atelier), m_versions(new QComboBox),
      m_description(new QPlainTextEdit),
      m_references(new TileList(atelier, tr("References"), QListView::LeftToRight, referenceSide)),
      m_forget(makeAction("", tr("Remove the reference"), "remove-frame", {QKeySequence::Delete}, this)) {
    addVersions();
    addDescription();
    for (const char* key : {"framing", "elevation"})
        addControl<GuiseOptions>(
            guiseField(key), [this] { return m_atelier.design().guise.options; },
            [this](const GuiseOptions& options, const FieldInfo& field, int) {
                m_atelier.edit(labelOf(field), [&](Design& design) { design.guise.options = options; });
            });
    const FieldInfo& pixel = guiseField("pixel").info;
    m_pixel = static_cast<QAbstractButton*>(addSwitch(
        pixel, [this] { return underBible(m_atelier.design().guise, m_atelier.bible()).options.isPixelArt; },
        [this, &pixel](const QVariant& isOn, int) {
            m_atelier.edit(labelOf(pixel), [&](Design& design) { design.guise.options.isPixelArt = isOn.toBool(); });
        }));
    addReferences();
}

void GuiseForm::addVersions() {
    m_versions->setAccessibleName(tr("Version"));
    m_versions->setToolTip(tr("Each approved picture is a version, with its own views, seed and references"));
    m_versions->setFocusPolicy(Qt::TabFocus);
    guardWheel(*m_versions);
    connect(m_versions, &QComboBox::activated, this, [this] {
        const QString picture = m_versions->currentData().toString();
        m_atelier.edit(tr("Switch version"), [&](Design& design) { design = withVersion(design, picture); });
    });
    QAction* remove = makeAction("", tr("Delete this version"), "remove-frame", {}, this);
    connect(remove, &QAction::triggered, this, [this] {
        m_atelier.edit(tr("Delete a version"),
                       [](Design& design) { design = withoutVersion(design, design.guise.picture); });
    });
    addRow({}, rowOf(m_versions, {remove}));
}

void GuiseForm::addDescription() {
    constexpr int lines = 3, frame = 18;
    m_description->setAccessibleName(labelOf(guiseField("description").info));
    m_description->setPlaceholderText(tr("A young fox knight with a blue scarf, in a flat cartoon style"));
    m_description->setTabChangesFocus(true);
    m_description->setAcceptDrops(false);
    m_description->setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
    m_description->installEventFilter(this);
    connect(m_description, &QPlainTextEdit::textChanged, this, [this] {
        const QString text = m_description->toPlainText();
        m_atelier.edit(
            tr("Describe the character"), [&](Design& design) { design.guise.options.description = text; }, m_typing);
    });
    addHeading(m_description->accessibleName());
    addRow({}, m_description);
    setFocusProxy(m_description);
}

bool GuiseForm::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusIn) m_typing = m_atelier.session.newGesture();
    return false;
}

void GuiseForm::addReferences() {
    QAction* add = makeAction("", tr("Add a reference…"), "library-add", {}, this);
    connect(add, &QAction::triggered, this, [this] {
        askForPicture(*this, tr("Choose a reference"),
                      [this](const QString& path) { addReferenceFiles(m_atelier, {path}); });
    });
    connect(m_forget, &QAction::triggered, this, [this] {
        const QString asset = m_references->current().asset;
        m_atelier.edit(m_forget->text(), [&](Design& design) { design.guise.references.removeAll(asset); });
    });
    addLocalActions(*m_references, {m_forget});
    QLabel* heading = makeLabel(tr("References"), "heading");
    heading->setToolTip(tr("Pictures for the model to follow: a sketch, a photo or older art"));
    addRow({}, rowOf(heading, {m_forget, add}));
    addRow({}, m_references);
}

void GuiseForm::follow() {
    const Guise guise = m_atelier.design().guise;
    refresh();
    const bool isSettled = m_atelier.bible().style.isPixelArt;
    m_pixel->setEnabled(!isSettled);
    m_pixel->setText(isSettled ? tr("Pixel art, by the style bible") : labelOf(guiseField("pixel").info));
    if (m_description->toPlainText() != guise.options.description) {
        const QSignalBlocker quiet(m_description);
        m_description->setPlainText(guise.options.description);
    }
    const QStringList versions = versionsByAge(m_atelier);
    while (m_versions->count() > versions.size()) m_versions->removeItem(0);
    for (int index = 0; index < versions.size(); ++index) {
        if (index == m_versions->count()) m_versions->addItem({});
        m_versions->setItemText(index, tr("Version %1 of %2").arg(index + 1).arg(versions.size()));
        m_versions->setItemData(index, versions[index]);
    }
    m_versions->setCurrentIndex(int(versions.indexOf(guise.picture)));
    m_versions->parentWidget()->setVisible(!versions.isEmpty());

    QList<PictureTile> tiles;
    for (const QString& asset : guise.references) tiles.append({asset, asset, QString::number(tiles.size() + 1)});
    m_references->present(tiles);
    m_references->setVisible(!tiles.isEmpty());
    m_forget->setEnabled(!tiles.isEmpty());
    setEnabled(!m_atelier.session.isReadOnly());
}

Form* makeFacingForm(Atelier& atelier) {
    auto* form = new Form([&atelier] { return atelier.session.newGesture(); });
    form->addChoice(
        guiseField("picture-faces").info, [&atelier] { return atelier.design().guise.options.facing; },
        [&atelier](const QVariant& facing, int) {
            atelier.edit(GuiseForm::tr("Say which way it faces"),
                         [&](Design& design) { design = withPictureFacing(design, facing.toString()); });
        });
    form->findChild<QLabel*>()->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    return form;
}

}  // namespace cw
