#include "widgets/common/style/palette_editor.h"

#include "core/pixel/palette/files.h"
#include "core/pixel/palette/making.h"
#include "core/pixel/palette_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/style/colour_mixer.h"
#include "widgets/common/style/swatch_grid.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QPainter>

namespace cw {
namespace {

/// Of the files that are offered and taken by a drop. Their content decides how they are read.
QStringList readableEndings() {
    QStringList endings = paletteEndings() + QStringList{"txt", "aseprite", "png", "gif", "bmp"};
    endings.removeDuplicates();
    return endings;
}

QIcon iconOf(const Colours& colours) {
    constexpr int across = 4, side = 8;
    QPixmap picture(across * side, across * side);
    QPainter painter(&picture);
    for (int place = 0; place < across * across; ++place)
        painter.fillRect(place % across * side, place / across * side, side, side,
                         QColor(colours[place * colours.size() / across / across]));
    painter.end();
    return picture;
}

}  // namespace

PaletteEditor::PaletteEditor(std::function<int()> newGesture)
    : m_swatches(new SwatchGrid(tr("Palette"))), m_mixer(new ColourMixer(std::move(newGesture))),
      m_empty(makeLabel(tr("No colours yet. Drop a palette file here."), "muted")),
      m_count(makeShortLabel({}, "muted")), m_add(makeAction("", tr("Add a colour"), "library-add", {}, this)),
      m_remove(makeAction("", tr("Remove the chosen colours"), "minus", {}, this)),
      m_lock(makeAction("", tr("Lock the chosen colours"), "lock", {}, this)),
      m_sort(makeAction("", tr("Sort into ramps"), "sort", {}, this)),
      m_makeAnew(makeAction("", tr("Make the palette anew"), "retry", {}, this)),
      m_save(makeAction("", tr("Save as a file…"), {}, {}, this)),
      m_clear(makeAction("", tr("Remove all colours"), {}, {}, this)) {
    setAcceptDrops(true);
    setProperty("dropEndings", readableEndings());
    m_empty->setWordWrap(true);
    m_lock->setCheckable(true);
    m_lock->setToolTip(tr("Lock the chosen colours, so that they stay when the palette is made anew"));
    m_makeAnew->setToolTip(tr("Make the palette anew from the art. Locked colours stay"));
    m_swatches->bindKey(Qt::Key_Insert, m_add);
    m_swatches->bindKey(Qt::Key_Delete, m_remove);
    m_swatches->bindKey(Qt::Key_Backspace, m_remove);
    m_swatches->bindKey(Qt::Key_L, m_lock);
    QAction* type = makeAction("", tr("Type its hex code"), {}, {}, this);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) m_swatches->bindKey(key, type);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(makeTools());
    for (QWidget* part : std::initializer_list<QWidget*>{m_swatches, m_empty, m_mixer}) column->addWidget(part);

    connect(type, &QAction::triggered, m_mixer, &ColourMixer::beginTyping);
    connect(m_swatches, &SwatchGrid::doubleClicked, m_mixer, &ColourMixer::beginTyping);
    connect(m_swatches, &SwatchGrid::choiceChanged, this, &PaletteEditor::showChoice);
    connect(m_swatches, &SwatchGrid::chosenAlone, m_mixer, &ColourMixer::reveal);
    connect(m_mixer, &ColourMixer::mixed, this, &PaletteEditor::change);
    connect(m_mixer, &ColourMixer::entered, m_swatches, qOverload<>(&QWidget::setFocus));
    connect(m_add, &QAction::triggered, this, &PaletteEditor::add);
    connect(m_remove, &QAction::triggered, this,
            [this] { offer(withoutColours(m_shown, m_swatches->chosen()), tr("Remove colours")); });
    connect(m_lock, &QAction::triggered, this, [this](bool locks) {
        offer(withLocks(m_shown, m_swatches->chosen(), locks), locks ? tr("Lock colours") : tr("Unlock colours"));
    });
    connect(m_sort, &QAction::triggered, this,
            [this] { offer(withColours(m_shown, inRamps(m_shown.colours)), tr("Sort the palette")); });
    connect(m_clear, &QAction::triggered, this, [this] { offer({}, tr("Remove all colours")); });
    connect(m_save, &QAction::triggered, this, [this] { askForFile(true); });
    for (const JobRunner* runner : {&m_reader, &m_writer})
        connect(runner, &JobRunner::failed, this, &PaletteEditor::failed);
    showPalette({});
}

QLayout* PaletteEditor::makeTools() {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(m_count, 1);
    for (QAction* action : {m_add, m_remove, m_lock, m_sort, m_makeAnew}) {
        QToolButton* button = makeToolButton(action);
        button->setIconSize({16, 16});
        connect(action, &QAction::visibleChanged, button,
                [action, button] { button->setVisible(action->isVisible()); });
        row->addWidget(button);
    }
    row->addWidget(makeFileButton());
    return row;
}

QWidget* PaletteEditor::makeFileButton() {
    QToolButton* button = makeToolButton(makeAction("", tr("Load or save a palette"), "open", {}, this));
    auto* menu = new QMenu(button);
    menu->addAction(tr("Load a file…"), this, [this] { askForFile(false); });
    menu->addAction(m_save);
    menu->addSeparator();
    for (const BuiltInPalette& each : builtInPalettes())
        menu->addAction(iconOf(each.colours), tr("%1\t%2").arg(each.label).arg(each.colours.size()), this,
                        [this, each] { offer(withColours(m_shown, each.colours), tr("Use %1").arg(each.label)); });
    menu->addSeparator();
    menu->addAction(m_clear);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setIconSize({16, 16});
    return button;
}

void PaletteEditor::showPalette(const Palette& shown) {
    m_shown = shown;
    const int count = int(shown.colours.size());
    m_swatches->showColours(shown);
    m_swatches->setVisible(count > 0);
    m_empty->setVisible(count == 0);
    m_count->setText(count == 0 ? QString() : count == 1 ? tr("1 colour") : tr("%1 colours").arg(count));
    m_add->setEnabled(count < largestPalette);
    m_sort->setEnabled(count > 1);
    for (QAction* action : {m_save, m_clear}) action->setEnabled(count > 0);
    showChoice();
}

void PaletteEditor::setEmptyWords(const QString& words) {
    m_empty->setText(words);
}

void PaletteEditor::showChoice() {
    const Colours chosen = m_swatches->chosen();
    for (QAction* action : {m_remove, m_lock}) action->setEnabled(!chosen.isEmpty());
    m_lock->setChecked(!chosen.isEmpty() &&
                       std::ranges::all_of(chosen, [this](QRgb colour) { return m_shown.locked.contains(colour); }));
    const std::optional<QRgb> lead = m_swatches->lead();
    m_mixer->setVisible(lead.has_value());
    if (lead) m_mixer->showColour(*lead);
}

void PaletteEditor::offer(const Palette& next, const QString& label, int gesture) {
    if (next != m_shown) emit edited(next, label, gesture);
    showChoice();
}

void PaletteEditor::change(QRgb colour, int gesture) {
    const std::optional<QRgb> lead = m_swatches->lead();
    if (!lead) return;
    // A colour that the palette has is shown where it is, unless a drag merely passes through it.
    if (gesture < 0 && m_shown.colours.contains(colour)) return m_swatches->choose({colour}, colour);
    offer(withColourChanged(m_shown, *lead, colour), tr("Change a colour"), gesture);
}

void PaletteEditor::add() {
    const std::optional<QRgb> lead = m_swatches->lead();
    const int after = int(lead ? m_shown.colours.indexOf(*lead) : m_shown.colours.size() - 1);
    const Palette next = withColourAdded(m_shown, after);
    offer(next, tr("Add a colour"));
    if (m_shown == next) m_swatches->choose({next.colours[after + 1]}, next.colours[after + 1]);
}

void PaletteEditor::load(const QString& path) {
    m_reader.start(
        path, [path](const Job&) { return readPalette(path); },
        [this](const Colours& colours) { offer(withColours(m_shown, colours), tr("Load a palette")); });
}

void PaletteEditor::save(const QString& path) {
    m_writer.start(
        path, [path, colours = m_shown.colours](const Job&) { writePalette(path, colours); },
        [this, path] { emit saved(path); });
}

void PaletteEditor::askForFile(bool isToSave) {
    auto* dialog = new QFileDialog(this, isToSave ? tr("Save the palette") : tr("Load a palette"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (isToSave) {
        const QStringList endings = paletteEndings();
        QStringList filters;
        for (const QString& ending : endings) filters.append(tr("%1 palette (*.%2)").arg(ending.toUpper(), ending));
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setNameFilters(filters);
        dialog->setDefaultSuffix(endings.first());
        connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, endings, filters](const QString& filter) {
            dialog->setDefaultSuffix(endings.value(filters.indexOf(filter)));
        });
    } else {
        dialog->setFileMode(QFileDialog::ExistingFile);
        dialog->setNameFilters(
            {tr("Palettes and pictures (%1)").arg("*." + readableEndings().join(" *.")), tr("All files (*)")});
    }
    connect(dialog, &QFileDialog::fileSelected, this, isToSave ? &PaletteEditor::save : &PaletteEditor::load);
    dialog->open();
}

void PaletteEditor::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void PaletteEditor::dragMoveEvent(QDragMoveEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (urls.size() != 1 || !urls.first().isLocalFile()) return;
    event->setDropAction(Qt::CopyAction);  // a move would let the file manager delete the file
    event->accept();
}

void PaletteEditor::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    load(event->mimeData()->urls().value(0).toLocalFile());
}

}  // namespace cw
