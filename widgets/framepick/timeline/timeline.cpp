#include "widgets/framepick/timeline/timeline.h"

#include "core/recipe/propose.h"
#include "widgets/common/controls.h"
#include "widgets/common/time_ruler.h"
#include "widgets/framepick/commands.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/timeline/cell_strip.h"
#include "widgets/framepick/timeline/filmstrip.h"
#include "widgets/framepick/timeline/seam_meter.h"

#include <QBoxLayout>
#include <QMenu>

namespace cw {

Timeline::Timeline(Editor& editor, Commands& commands)
    : m_editor(editor), m_ruler(new TimeRuler), m_filmstrip(new Filmstrip(editor)), m_seam(new SeamMeter),
      m_position(makeLabel({}, "muted")) {
    setProperty("role", "bottom");
    m_ruler->setAccessibleName(tr("Time ruler"));
    m_ruler->setToolTip(tr("Drag to scrub. Drag a handle to set in or out, or the range with Shift to move both."));
    auto* cells = new CellStrip(editor);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 3, 8, 0);
    column->setSpacing(2);
    column->addLayout(makeBar(commands));
    column->addWidget(m_ruler);
    column->addWidget(m_filmstrip);
    column->addSpacing(3);
    column->addWidget(cells);

    Playhead& playhead = editor.playhead();
    connect(m_ruler, &TimeRuler::scrubbed, &playhead, &Playhead::showFrame);
    connect(m_ruler, &TimeRuler::rangeDragged, this, [this, &playhead](FrameRange range, int frame) {
        playhead.showFrame(frame);
        tryRange(range);
    });
    connect(m_ruler, &TimeRuler::rangeDropped, this, [this](FrameRange range) {
        m_editor.derive(tr("Set in and out"), [range](const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
            return withRange(cutouts, recipe, range, job);
        });
        if (m_editor.isSettled()) refresh();
    });
    connect(m_filmstrip, &Filmstrip::viewMoved, this, [this] { m_ruler->setWindow(m_filmstrip->tilesInView()); });
    connect(m_filmstrip, &Filmstrip::frameClicked, &commands, &Commands::toggleFrame);
    connect(cells, &CellStrip::doubleClicked, commands.setHold, &QAction::trigger);
    auto* menu = new QMenu(cells);
    menu->addActions({commands.duplicate, commands.remove, commands.setHold, commands.usePrevious, commands.useNext,
                      commands.redraw, commands.reverse});
    cells->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(cells, &QWidget::customContextMenuRequested, menu,
            [cells, menu](QPoint at) { menu->popup(cells->mapToGlobal(at)); });

    connect(&editor, &Editor::opened, m_ruler, &TimeRuler::letGo);
    connect(&editor, &Editor::changed, this, &Timeline::refresh);
    connect(&editor, &Editor::settled, this, &Timeline::refresh);  // a dropped handle goes back if its edit fails
    connect(&playhead, &Playhead::moved, this, &Timeline::showPosition);
    refresh();
}

QLayout* Timeline::makeBar(const Commands& commands) {
    // Its text never lays anything out again while it plays.
    m_position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_position->setFixedHeight(fontMetrics().height());
    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    const auto addGroup = [bar](const QList<QAction*>& actions) {
        for (QAction* action : actions) bar->addWidget(makeToolButton(action));
        bar->addSpacing(12);
    };
    addGroup({commands.previous, commands.play, commands.next});
    bar->addWidget(m_position, 1);
    addGroup({commands.markIn, commands.markOut});
    addGroup({commands.togglePick, commands.duplicate, commands.remove});
    addGroup({commands.reverse, commands.mirror});
    bar->addWidget(m_seam);
    return bar;
}

void Timeline::refresh() {
    QList<int> picked;
    for (const Pick& pick : m_editor.recipe().picks) picked.append(pick.sourceFrame);
    m_ruler->setFrameCount(m_editor.frameCount());
    m_ruler->setMarks(picked);
    tryRange({});
    showPosition();
}

void Timeline::tryRange(std::optional<FrameRange> range) {
    const Recipe& recipe = m_editor.recipe();
    const Footage* footage = m_editor.footage();
    m_ruler->setRange(recipe.picks.isEmpty() ? FrameRange() : range.value_or(recipe.action.range));
    m_filmstrip->showRange(range.value_or(recipe.action.range));
    if (footage && range)
        m_seam->setSeam(seamOf(*footage, *range));
    else if (footage && recipe.action.playback == Playback::Loop)
        m_seam->setSeam(seamOf(*footage, recipe.action.range, recipe.picks));
    else
        m_seam->setSeam({});
}

void Timeline::showPosition() {
    const Playhead& playhead = m_editor.playhead();
    m_ruler->setPlayhead(playhead.frame());
    if (m_editor.frameCount() == 0) return m_position->clear();
    m_position->setText(playhead.pick() < 0 ? tr("Frame %1").arg(playhead.frame())
                                            : tr("Frame %1, pick %2 of %3")
                                                  .arg(playhead.frame())
                                                  .arg(playhead.pick() + 1)
                                                  .arg(m_editor.recipe().picks.size()));
}

}  // namespace cw
