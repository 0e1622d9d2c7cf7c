#include "widgets/common/style/variant_editor.h"

#include "core/base/names.h"
#include "core/pixel/palette_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/style/colour_mixer.h"
#include "widgets/common/style/swatch_grid.h"
#include "widgets/common/text_field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace cw {

VariantEditor::VariantEditor(std::function<int()> newGesture)
    : m_list(new QComboBox), m_add(makeAction("", tr("Add a variant"), "library-add", {}, this)),
      m_remove(makeAction("", tr("Remove this variant"), "minus", {}, this)),
      m_restore(makeAction("", tr("Give the chosen colours back"), "undo", {}, this)),
      m_name(new TextField(tr("Variant's name"))), m_swatches(new SwatchGrid(tr("Variant's colours"))),
      m_takesRamp(new QCheckBox(tr("Whole ramp"))), m_mixer(new ColourMixer(std::move(newGesture))),
      m_details(makeDetails()) {
    m_list->setAccessibleName(tr("Variant"));
    m_list->setToolTip(tr("The variant that is shown and edited"));
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    guardWheel(*m_list);
    m_add->setToolTip(tr("Add a variant: the same frames in other colours, such as a second player's"));
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(m_list, 1);
    row->addSpacing(4);
    for (QAction* action : {m_add, m_remove}) {
        QToolButton* button = makeToolButton(action);
        button->setIconSize({16, 16});
        row->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addLayout(row);
    column->addWidget(m_details);

    connect(m_list, &QComboBox::currentIndexChanged, this, &VariantEditor::showInHand);
    connect(m_list, &QComboBox::activated, m_mixer, &ColourMixer::reveal);
    connect(m_add, &QAction::triggered, this, &VariantEditor::add);
    connect(m_remove, &QAction::triggered, this, [this] {
        QList<Variant> next = m_variants;
        next.removeAt(inHand());
        emit edited(next, tr("Remove a variant"), -1);
    });
    showVariants({}, {});
}

QWidget* VariantEditor::makeDetails() {
    m_takesRamp->setChecked(true);
    m_takesRamp->setFocusPolicy(Qt::TabFocus);
    m_takesRamp->setToolTip(tr("A click chooses a colour's lights and shadows too. Ctrl+click adds or drops one"));
    m_name->setToolTip(tr("The variant's name, which its exported files carry"));
    for (const Qt::Key key : {Qt::Key_Delete, Qt::Key_Backspace}) m_swatches->bindKey(key, m_restore);
    QAction* type = makeAction("", tr("Type its hex code"), {}, {}, this);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) m_swatches->bindKey(key, type);
    QToolButton* restore = makeToolButton(m_restore);
    restore->setIconSize({16, 16});
    auto* top = new QHBoxLayout;
    top->addWidget(m_name, 1);
    top->addWidget(m_takesRamp);
    top->addWidget(restore);
    auto* details = new QWidget;
    auto* column = new QVBoxLayout(details);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_swatches);
    column->addWidget(m_mixer);

    connect(m_name, &TextField::given, this, &VariantEditor::rename);
    connect(m_name, &TextField::entered, this, &VariantEditor::entered);
    connect(type, &QAction::triggered, m_mixer, &ColourMixer::beginTyping);
    connect(m_swatches, &SwatchGrid::doubleClicked, m_mixer, &ColourMixer::beginTyping);
    connect(m_swatches, &SwatchGrid::choiceChanged, this, &VariantEditor::showChoice);
    connect(m_swatches, &SwatchGrid::chosenAlone, this, &VariantEditor::widenChoice);
    connect(m_swatches, &SwatchGrid::chosenAlone, m_mixer, &ColourMixer::reveal);
    connect(m_takesRamp, &QCheckBox::toggled, this, &VariantEditor::widenChoice);
    connect(m_mixer, &ColourMixer::entered, m_swatches, qOverload<>(&QWidget::setFocus));
    connect(m_mixer, &ColourMixer::mixed, this, [this](QRgb colour, int gesture) {
        if (const std::optional<QRgb> lead = m_swatches->lead())
            offer(recoloured(m_variants.value(inHand()), m_swatches->chosen(), *lead, colour), tr("Swap colours"),
                  gesture);
    });
    connect(m_restore, &QAction::triggered, this, [this] {
        Variant next = m_variants.value(inHand());
        for (const QRgb colour : m_swatches->chosen()) next.swaps.remove(colour);
        offer(next, tr("Give colours back"));
    });
    return details;
}

int VariantEditor::inHand() const {
    return m_list->currentIndex() - 1;
}

void VariantEditor::showVariants(const QList<Variant>& variants, const Colours& colours) {
    if (m_list->count() > 0 && variants == m_variants && colours == m_colours) return showInHand();
    const QList<Variant> before = std::exchange(m_variants, variants);
    m_colours = colours;
    // One that has just come, as by redo, or has alone changed, as by undo, is what the artist wants to see.
    QList<Variant> news = variants;
    news.removeIf([&](const Variant& variant) { return before.contains(variant); });
    const bool follows = news.size() == 1 && (variants.size() != before.size() || inHand() >= 0);
    const qsizetype wanted = follows                            ? variants.indexOf(news.first())
                             : variants.size() == before.size() ? inHand()
                                                                : -1;
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        m_list->addItems(QStringList(tr("Original colours")) + namesBut(-1));
        m_list->setCurrentIndex(std::max(0, int(wanted) + 1));
    }
    m_add->setEnabled(!colours.isEmpty());
    showInHand();
}

void VariantEditor::showOriginal() {
    m_list->setCurrentIndex(0);
}

void VariantEditor::showInHand() {
    const Variant variant = m_variants.value(inHand());
    m_remove->setEnabled(inHand() >= 0);
    m_details->setVisible(inHand() >= 0);
    m_name->showValue(variant.name);
    m_swatches->showColours({m_colours}, variant.swaps);
    // The mixer is at hand from the start, with the ramp whose change shows most.
    if (inHand() >= 0 && !m_swatches->lead() && !m_colours.isEmpty()) {
        const QRgb lead = mostVividOf(m_colours);
        m_swatches->choose({lead}, lead);
        widenChoice();
    }
    showChoice();
    emit shownChanged();
}

void VariantEditor::showChoice() {
    const std::optional<QRgb> lead = m_swatches->lead();
    const QMap<QRgb, QRgb> now = swaps();
    m_restore->setEnabled(std::ranges::any_of(m_swatches->chosen(), [&](QRgb each) { return now.contains(each); }));
    m_mixer->setEnabled(lead.has_value());
    if (lead) m_mixer->showColour(now.value(*lead, *lead));
}

void VariantEditor::widenChoice() {
    if (const std::optional<QRgb> lead = m_swatches->lead())
        m_swatches->choose(m_takesRamp->isChecked() ? rampOf(m_colours, *lead) : Colours{*lead}, *lead);
}

void VariantEditor::offer(const Variant& next, const QString& label, int gesture) {
    if (inHand() < 0 || m_variants[inHand()] == next) return;
    QList<Variant> variants = m_variants;
    variants[inHand()] = next;
    emit edited(variants, label, gesture);
}

QStringList VariantEditor::namesBut(int index) const {
    QStringList names;
    for (const Variant& variant : m_variants) names.append(variant.name);
    if (index >= 0) names.removeAt(index);
    return names;
}

void VariantEditor::add() {
    emit edited(m_variants + QList<Variant>{{distinctName(tr("variant"), namesBut(-1))}}, tr("Add a variant"), -1);
    m_mixer->reveal();
}

void VariantEditor::rename(const QString& name) {
    if (name.trimmed().isEmpty()) return;
    offer({distinctName(asFileName(name.simplified()), namesBut(inHand())), swaps()}, tr("Rename a variant"));
}

}  // namespace cw
