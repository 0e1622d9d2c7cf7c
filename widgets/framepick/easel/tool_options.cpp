#include "widgets/framepick/easel/tool_options.h"

#include "core/pixel/palette_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/field_spin_box.h"
#include "widgets/common/style/palette_popup.h"
#include "widgets/framepick/easel/tool_box.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QSettings>

namespace cw {
namespace {

const FieldInfo brushSizeField{"brushSize", "PX", "", 1, 99}, hintSizeField{"hintSize", "PX", "", 2, 99},
    toleranceField{"fillTolerance", "LEVELS", "", 0, 255};

QToolButton* makeWordButton(QAction* action) {
    QToolButton* button = makeToolButton(action);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setProperty("role", "toggle");
    return button;
}

}  // namespace

ToolOptions::ToolOptions(ToolBox& tools, Editor& editor) : m_tools(tools), m_editor(editor) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    const auto offer = [&](QWidget* part, ToolBox::Trait trait) {
        row->addWidget(part);
        m_refreshers.append([&tools, part, trait] { part->setVisible(tools.has(trait)); });
    };
    const auto make = [&](const char* id, const QString& text, const QList<QKeySequence>& keys, auto work) {
        QAction* action = makeAction(id, text, {}, keys, this);
        connect(action, &QAction::triggered, this, work);
        addAction(action);
        return action;
    };
    Kit& kit = tools.kit();

    QAction* colour = makeAction("paint.colour", tr("Paint c&olour…"), {}, {}, this);
    QToolButton* swatch = makeToolButton(colour);
    addAction(colour);
    connect(colour, &QAction::triggered, this,
            [this, swatch] { m_editor.animation().palette.isEmpty() ? askForColour() : offerPalette(*swatch); });
    offer(swatch, ToolBox::HasColour);
    FieldSpinBox* brushSize = makeField(brushSizeField, tr("Brush size"), kit.brushSize);
    FieldSpinBox* hintSize = makeField(hintSizeField, tr("Stroke width on screen"), kit.hintSize);
    FieldSpinBox* tolerance = makeField(toleranceField, tr("Fill tolerance"), kit.tolerance);
    for (FieldSpinBox* field : {brushSize, hintSize}) field->setSuffix(tr(" px"));
    tolerance->setPrefix("± ");
    offer(brushSize, ToolBox::HasSize);
    offer(hintSize, ToolBox::Hints);
    offer(tolerance, ToolBox::HasTolerance);
    const auto resizer = [&tools, brushSize, hintSize](int step) {
        return [&tools, brushSize, hintSize, step] {
            FieldSpinBox* field = tools.has(ToolBox::Hints) ? hintSize : brushSize;
            field->setValue(field->value() + step);
        };
    };
    make("paint.smaller", tr("&Smaller brush"), {Qt::Key_BracketLeft}, resizer(-1));
    make("paint.larger", tr("Lar&ger brush"), {Qt::Key_BracketRight}, resizer(1));

    QAction* scope = make("paint.all-frames", tr("Work on all frames"), {Qt::SHIFT | Qt::Key_A},
                          [&kit](bool isOn) { kit.isOnAllFrames = isOn; });
    QAction* uncover = make("paint.take-off", tr("Erase only paint"), {Qt::SHIFT | Qt::Key_E},
                            [&kit](bool isOn) { kit.takesPaintOff = isOn; });
    QAction* nextHint =
        make("paint.next-stroke", tr("Go to the next keep or remove stroke"), {}, [this] { showNextHint(); });
    scope->setIconText(tr("All frames"));
    uncover->setIconText(tr("Paint only"));
    nextHint->setIconText(tr("Next stroke"));
    for (QAction* action : {scope, uncover}) action->setCheckable(true);
    offer(makeWordButton(scope), ToolBox::HasScope);
    offer(makeWordButton(uncover), ToolBox::TakesPaintOff);
    offer(makeWordButton(nextHint), ToolBox::Hints);
    QAction* remove = tools.removeAction();
    QToolButton* removeButton = makeWordButton(remove);
    addAction(remove);
    row->addWidget(removeButton);
    row->addStretch();
    m_menu.addActions(actions());

    m_refreshers.append([=, this, shown = QColor()]() mutable {
        const QString& removal = m_tools.chosen().removal;
        removeButton->setVisible(!removal.isEmpty());
        if (!removal.isEmpty()) remove->setIconText(removal);
        nextHint->setEnabled(!m_editor.matte().hints.isEmpty());
        if (std::exchange(shown, m_tools.kit().colour) != m_tools.kit().colour) colour->setIcon(swatchOf(shown));
    });
    connect(&editor, &Editor::animationChanged, this, [this, known = Colours()]() mutable {
        // A new palette takes the brush along, unless the artist has mixed a colour that the last one lacked.
        const Colours& palette = m_editor.animation().palette;
        if (palette.isEmpty() || palette == known) return;
        QColor& inHand = m_tools.kit().colour;
        if (known.isEmpty() || known.contains(inHand.rgb())) inHand = nearestOf(palette, inHand.rgb());
        known = palette;
        refresh();
    });
    connect(&tools, &ToolBox::changed, this, &ToolOptions::refresh);
    refresh();
}

FieldSpinBox* ToolOptions::makeField(const FieldInfo& field, const QString& name, int& value) {
    auto* box = new FieldSpinBox(field);
    box->setObjectName(field.key);
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, [&value](int next) { value = next; });
    connect(box, &FieldSpinBox::entered, this, &ToolOptions::entered);
    m_fields.append(box);
    return box;
}

void ToolOptions::refresh() {
    for (auto& refresher : m_refreshers) refresher();
}

void ToolOptions::showNextHint() {
    const int now = m_editor.playhead().frame();
    const auto order = [now](const Hint& hint) { return std::pair(hint.frame <= now, hint.frame); };
    m_editor.playhead().showFrame(std::ranges::min(m_editor.matte().hints, {}, order).frame);
}

void ToolOptions::offerPalette(QWidget& under) {
    auto* popup = new PalettePopup(m_editor.animation().palette, m_tools.kit().colour.rgb(), *this);
    connect(popup, &PalettePopup::picked, this, [this](QRgb colour) {
        m_tools.kit().colour = colour;
        refresh();
    });
    connect(popup, &PalettePopup::otherWanted, this, &ToolOptions::askForColour);
    popup->move(mapToGlobal(QPoint(under.x(), height())));
    popup->show();
}

void ToolOptions::askForColour() {
    auto* dialog = new QColorDialog(this);
    dialog->setOption(QColorDialog::ShowAlphaChannel, !m_editor.animation().isPixelArt);
    dialog->setCurrentColor(m_tools.kit().colour);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) {
        m_tools.kit().colour = colour;
        refresh();
    });
    dialog->open();
}

void ToolOptions::save(QSettings& settings) const {
    for (const FieldSpinBox* field : m_fields) settings.setValue(field->objectName(), field->value());
    settings.setValue("paintColour", m_tools.kit().colour.name(QColor::HexArgb));
}

void ToolOptions::restore(const QSettings& settings) {
    for (FieldSpinBox* field : std::as_const(m_fields))
        field->setValue(settings.value(field->objectName(), field->value()).toInt());
    if (const QColor colour = QColor::fromString(settings.value("paintColour").toString()); colour.isValid())
        m_tools.kit().colour = colour;
    refresh();
}

}  // namespace cw
