#include "widgets/style/pixelate/size_form.h"

#include "core/base/size_limits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/style/pixelate/pixel_studio.h"

#include <QBoxLayout>
#include <QListWidget>

namespace cw {
namespace {

const FieldInfo& fieldOf(const char* key) {
    return PixelateOptions::field(key).info;
}

QString wordsFor(QSize size) {
    return QString("%1 × %2").arg(size.width()).arg(size.height());
}

}  // namespace

CellSizeForm::CellSizeForm(PixelStudio& studio) : m_studio(studio), m_choices(new QListWidget) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addWidget(makeLabel(tr("Size"), "heading"));
    column->addWidget(m_choices);
    for (Form** form : {&m_cells, &m_height, &m_skipping}) {
        column->addWidget(*form = new Form([&studio] { return studio.newGesture(); }));
        connect(*form, &Form::entered, this, &CellSizeForm::entered);
    }
    m_choices->setProperty("role", "choices");
    m_choices->setAccessibleName(tr("Grids"));
    m_choices->setFrameShape(QFrame::NoFrame);
    m_choices->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_choices->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_choices->setFocusPolicy(Qt::TabFocus);
    connect(m_choices, &QListWidget::itemSelectionChanged, this, [this] {
        if (const QList chosen = m_choices->selectedItems(); !chosen.isEmpty())
            pick(chosen.first()->data(Qt::UserRole).toString());
    });

    for (const bool isAcross : {true, false}) {
        const FieldInfo side{"",
                             "",
                             QT_TRANSLATE_NOOP("Options", "Type the count of cells if no grid above is right"),
                             1,
                             limits::pictureSide,
                             isAcross ? QT_TRANSLATE_NOOP("Options", "Across") : QT_TRANSLATE_NOOP("Options", "Down")};
        m_cells->addNumber(
            side, tr(" cells"), [this, isAcross] { return isAcross ? shownSize().width() : shownSize().height(); },
            [this, isAcross](const QVariant& count, int gesture) { typeCells(isAcross, count.toInt(), gesture); });
    }
    m_height->addNumber(
        fieldOf("height"), tr(" px"), [this] { return shownSize().height(); },
        [this](const QVariant& height, int gesture) { typeHeight(height.toInt(), gesture); });
    m_skipping->addSwitch(
        fieldOf("no-grid"), [this] { return m_studio.settings().options.skipsGrid; },
        [this](const QVariant& skips, int) { skipGrid(skips.toBool()); });

    connect(&studio, &PixelStudio::sourceChanged, this, [this] {
        m_automatic.clear();
        m_candidates.clear();
    });
    connect(&studio, &PixelStudio::changed, this, &CellSizeForm::follow);
    follow();
}

/// What was typed, and for the rest what came of it.
QSize CellSizeForm::shownSize() const {
    const SizeOptions& options = m_studio.settings().options;
    const QSize made = m_studio.preview() ? m_studio.preview()->pixelation.layout().size : QSize(1, 1);
    const QSize typed = options.typedSize().expandedTo({0, options.height});
    return {typed.width() > 0 ? typed.width() : made.width(), typed.height() > 0 ? typed.height() : made.height()};
}

void CellSizeForm::listChoices() {
    const SizeOptions& options = m_studio.settings().options;
    const QSignalBlocker quiet(m_choices);
    int row = 0;
    const auto list = [&](const QString& words, const QString& size) {
        // The rows stay, since one of them may be the cause of the call.
        QListWidgetItem* item = row < m_choices->count() ? m_choices->item(row) : new QListWidgetItem(m_choices);
        item->setText(words);
        item->setData(Qt::UserRole, size);
        const bool isChosen = size == options.size && !options.skipsGrid;
        if (isChosen) m_choices->setCurrentItem(item);
        item->setSelected(isChosen);
        ++row;
    };
    list(m_automatic.isEmpty() ? tr("The grid that is found") : m_automatic, {});
    for (const QSize size : std::as_const(m_candidates)) list(wordsFor(size), textOf(size));
    while (m_choices->count() > row) delete m_choices->takeItem(row);
    m_choices->ensurePolished();
    m_choices->setFixedHeight(row * m_choices->sizeHintForRow(0) + 2 * m_choices->frameWidth());
}

void CellSizeForm::follow() {
    using Outcome = PixelLayout::Outcome;
    const auto& preview = m_studio.preview();
    const Outcome outcome = preview ? preview->pixelation.layout().outcome : Outcome::Found;
    if (preview && outcome != Outcome::Typed && outcome != Outcome::Skipped) {
        const PixelLayout& layout = preview->pixelation.layout();
        m_candidates = layout.candidates;
        m_candidates.removeAll(layout.size);
        m_automatic = outcome == Outcome::Found    ? tr("%1, the grid found").arg(wordsFor(layout.size))
                      : outcome == Outcome::Native ? tr("%1, already native").arg(wordsFor(layout.size))
                                                   : tr("No grid: reduce it");
    }
    listChoices();
    const SizeOptions& options = m_studio.settings().options;
    const bool reduces =
        options.skipsGrid || options.height > 0 || (outcome == Outcome::None && options.size.isEmpty());
    m_cells->setVisible(!options.skipsGrid && !reduces);
    m_height->setVisible(reduces);
    for (Form* form : {m_cells, m_height}) form->setEnabled(preview.has_value());
    for (Form* form : {m_cells, m_height, m_skipping}) form->refresh();
}

void CellSizeForm::pick(const QString& size) {
    PixelStudio::Settings next = m_studio.settings();
    static_cast<SizeOptions&>(next.options) = {.size = size};
    m_studio.apply(tr("Choose a grid"), next);
}

void CellSizeForm::typeCells(bool isAcross, int count, int gesture) {
    constexpr double mostCorrection = 0.1;  // of a side; a larger change means another grid, for the other side too
    const int shown = isAcross ? shownSize().width() : shownSize().height();
    const int other = isAcross ? shownSize().height() : shownSize().width();
    const int kept = std::abs(count - shown) <= std::max(1.0, mostCorrection * shown) ? other : 0;
    PixelStudio::Settings next = m_studio.settings();
    static_cast<SizeOptions&>(next.options) = {.size = textOf(isAcross ? QSize(count, kept) : QSize(kept, count))};
    m_studio.apply(tr("Type a size"), next, gesture);
}

void CellSizeForm::typeHeight(int height, int gesture) {
    PixelStudio::Settings next = m_studio.settings();
    next.options.height = height;
    m_studio.apply(tr("Change height"), next, gesture);
}

/// It starts from the height that shows, which is a better guess than the source's own.
void CellSizeForm::skipGrid(bool skips) {
    PixelStudio::Settings next = m_studio.settings();
    static_cast<SizeOptions&>(next.options) = {.height = skips && m_studio.preview() ? shownSize().height() : 0,
                                               .skipsGrid = skips};
    m_studio.apply(skips ? tr("Ignore the grid") : tr("Use the grid"), next);
}

}  // namespace cw
