#include "widgets/export/views/viewer.h"

#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_card.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"
#include "widgets/common/view_bar.h"
#include "widgets/export/playtest/play_test.h"
#include "widgets/export/set_commands.h"
#include "widgets/export/views/animation_view.h"
#include "widgets/export/views/look_bar.h"
#include "widgets/export/views/set_grid.h"
#include "widgets/export/views/sheet_view.h"
#include "widgets/export/views/staging.h"
#include "widgets/export/views/state_card.h"
#include "widgets/export/views/transport.h"

#include <QActionGroup>
#include <QGridLayout>
#include <QSettings>
#include <QStackedWidget>

namespace cw {

Viewer::Viewer(Staging& staging, SetCommands& commands)
    : m_staging(staging), m_commands(commands), m_choices(new QActionGroup(this)), m_views(new QStackedWidget),
      m_animation(new AnimationView(staging)), m_sheet(new SheetView(staging)), m_look(new LookBar(staging)),
      m_transport(new Transport(staging, commands)) {
    addGrid();
    addView(m_animation, "export.view.animation", tr("A&nimation"), Qt::Key_F6);
    addView(m_sheet, "export.view.sheet", tr("Sh&eet"), Qt::Key_F7);
    addPlayTest();
    routeZoom();
    arrange();

    connect(m_transport, &Transport::ghostChosen, m_animation, &AnimationView::setGhost);
    connect(&staging.assembly, &Assembly::changed, this, [this] {
        // A sheet from elsewhere is not packed again.
        const bool hasSheet = m_staging.assembly.visitedSheet().isEmpty();
        m_choices->actions().at(Pages)->setEnabled(hasSheet);
        if (!hasSheet && canvas() == m_sheet) showView(Grid);
        m_transport->setSummary(m_sheet->summary());
    });
    connect(commands.adjust, &QAction::toggled, this, [this](bool isOn) {
        m_animation->setAdjusting(isOn);
        if (!isOn) return;
        showView(OneAnimation);
        m_transport->suggestGhost();
        m_staging.player.showCell(0);
    });
    showView(Grid);
}

void Viewer::addView(QWidget* view, const char* id, const QString& text, Qt::Key key) {
    QAction* choice = m_choices->addAction(makeAction(id, text, {}, {key}, this));
    choice->setCheckable(true);
    connect(choice, &QAction::triggered, this, [this, index = m_views->addWidget(view)] { showView(View(index)); });
}

void Viewer::addGrid() {
    auto* grid = new SetGrid(m_staging);
    addView(grid, "export.view.set", tr("&Move set"), Qt::Key_F5);
    connect(grid, &SetGrid::opened, this, [this] { showView(OneAnimation); });
    connect(grid, &SetGrid::menuWanted, &m_commands, &SetCommands::popUp);
    connect(grid, &SetGrid::facingWanted, &m_commands, &SetCommands::popUpFacings);
}

void Viewer::addPlayTest() {
    auto* test = new PlayTest;
    addView(test, "export.view.play-test", tr("&Play-test"), Qt::Key_F8);
    connect(test, &PlayTest::failed, &m_staging.assembly.session(), &Session::report);
    connect(&m_staging, &Staging::lookChanged, test, [this, test] { test->setLook(m_staging.look()); });
    connect(&m_staging.assembly, &Assembly::setChanged, test, [this, test] {
        test->setMoveSet(m_staging.assembly.set());
        zoomPlayTest(m_playZoom);
    });
}

Canvas* Viewer::canvas() const {
    return qobject_cast<Canvas*>(m_views->currentWidget());
}

void Viewer::routeZoom() {
    ZoomButton* zoom = &m_look->zoom();
    connect(zoom, &ZoomButton::fitWanted, this, [this] { canvas() ? canvas()->fit() : zoomPlayTest(0); });
    connect(zoom, &ZoomButton::zoomWanted, this,
            [this](double times) { canvas() ? canvas()->setZoom(times) : zoomPlayTest(int(times)); });
    connect(zoom, &ZoomButton::stepsWanted, this, [this](int steps) {
        canvas() ? canvas()->zoomBy(steps) : zoomPlayTest(std::max(1, m_staging.look().zoom + steps));
    });
    for (const Canvas* each : m_views->findChildren<Canvas*>(Qt::FindDirectChildrenOnly))
        connect(each, &Canvas::zoomChanged, zoom, &ZoomButton::showZoom);
}

void Viewer::zoomPlayTest(int zoom) {
    constexpr int wantedHeight = 180, mostZoom = 32;  // the first in logical px, which leaves room for a jump
    m_playZoom = std::min(zoom, mostZoom);
    Look look = m_staging.look();
    const int height = cellRectOf(m_staging.assembly.set().value(0)).height();
    look.zoom = zoom > 0 ? m_playZoom : std::min(comfortableZoom(height, wantedHeight, *this), mostZoom);
    m_staging.setLook(look);
    if (!canvas()) m_look->zoom().showZoom(look.zoom);
}

void Viewer::arrange() {
    QFrame* bar = makeFrame("top");
    QHBoxLayout* row = addViewButtons(*bar, *m_choices);
    row->addWidget(m_look);

    // Cards float in the corner, so that their coming and going never changes the zoom.
    constexpr int gutter = 12;
    auto* cards = new QVBoxLayout;
    cards->setContentsMargins(gutter, gutter, gutter, gutter);
    cards->setSpacing(8);
    cards->addStretch(1);
    cards->addWidget(new StateCard(m_staging.assembly, m_commands), 0, Qt::AlignRight);
    cards->addWidget(new JobCard(m_staging.assembly.assembler()), 0, Qt::AlignRight);
    cards->addWidget(new JobCard(m_staging.assembly.session().dresser().runner()), 0, Qt::AlignRight);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(bar, 0, 0);
    grid->addWidget(m_views, 1, 0);
    grid->addLayout(cards, 1, 0);
    grid->addWidget(m_transport, 2, 0);
    grid->setRowStretch(1, 1);
}

void Viewer::showView(View view) {
    m_choices->actions().at(view)->setChecked(true);
    m_views->setCurrentIndex(view);
    if (view != OneAnimation) m_commands.adjust->setChecked(false);
    m_commands.setPlayable(view != Play);
    m_look->setHasGuides(view != Play);
    m_transport->setVisible(view != Play);
    m_transport->setShape(view == Pages          ? Transport::Shape::Summary
                          : view == OneAnimation ? Transport::Shape::FramesAndGhost
                                                 : Transport::Shape::Frames);
    m_look->zoom().showZoom(canvas() ? canvas()->lens().zoom : m_staging.look().zoom);
    setFocusProxy(m_views->currentWidget());
    if (isVisible()) setFocus();
}

void Viewer::showFinding(const Finding& finding) {
    m_staging.assembly.select(finding.animation);
    showView(OneAnimation);
    m_transport->flag(finding.cells);
    finding.cells.isEmpty() ? m_staging.player.setPlaying(true) : m_staging.player.showCell(finding.cells.first());
}

QList<QAction*> Viewer::menuActions() const {
    return m_choices->actions() + QList<QAction*>{nullptr} + m_look->menuActions();
}

void Viewer::saveLayout(QSettings& settings) const {
    m_look->save(settings);
}

void Viewer::restoreLayout(const QSettings& settings) {
    m_look->restore(settings);
}

}  // namespace cw
