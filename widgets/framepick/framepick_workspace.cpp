#include "widgets/framepick/framepick_workspace.h"

#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/job_card.h"
#include "widgets/common/session.h"
#include "widgets/common/sprite_view.h"
#include "widgets/common/style/dresser.h"
#include "widgets/framepick/easel/easel.h"
#include "widgets/framepick/mending/mending_card.h"
#include "widgets/framepick/notes_card.h"
#include "widgets/framepick/panels/side_panel.h"
#include "widgets/framepick/timeline/timeline.h"

#include <QGridLayout>
#include <QGuiApplication>
#include <QHideEvent>
#include <QSettings>
#include <QStackedLayout>
#include <QTabWidget>

namespace cw {
namespace {

enum Page : quint8 { Empty, Unread, Bench };

}  // namespace

FramePickWorkspace::FramePickWorkspace(Session& session, const QList<QAction*>& waysToBegin, QAction* exportSheet)
    : m_editor(session), m_preview(new SpriteView(m_previewPlayer)), m_pages(new QStackedLayout(this)) {
    setFocusPolicy(Qt::ClickFocus);  // a click on the picture takes the keys back from a field
    m_pages->addWidget(new EmptyPage(
        tr("Drop a clip, a sheet or a folder of frames here to turn it into an animation."), waysToBegin));
    m_pages->addWidget(makeUnreadPage());
    m_pages->addWidget(makeBench(exportSheet));

    m_previewPlayer.setPlaying(true);
    connect(&m_editor, &Editor::changed, this, &FramePickWorkspace::showPage);
    connect(&m_editor, &Editor::opened, this, [this] { m_playsWhenReady = true; });
    connect(&m_editor.playhead(), &Playhead::moved, this,
            [this] { m_playsWhenReady &= QGuiApplication::mouseButtons() == Qt::NoButton; });
    connect(&m_editor, &Editor::animationChanged, this, [this] {
        m_previewPlayer.setAnimation(m_editor.animation());
        playIfDue();
    });
}

void FramePickWorkspace::playIfDue() {
    if (isVisible() && !m_editor.animation().cells.isEmpty() && std::exchange(m_playsWhenReady, false))
        m_editor.playhead().play();
}

void FramePickWorkspace::showEvent(QShowEvent*) {
    playIfDue();
}

/// To play is to cut out frames, which another workspace would feel.
void FramePickWorkspace::hideEvent(QHideEvent* event) {
    if (event->spontaneous()) return;
    m_playsWhenReady |= m_editor.playhead().isPlaying();
    m_editor.playhead().pause();
}

FramePickWorkspace::~FramePickWorkspace() {
    // The parts hold references to the members, which would otherwise go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void FramePickWorkspace::showPage() {
    const Page page = !m_editor.isOpen() ? Empty : (m_editor.isUnread() ? Unread : Bench);
    if (page == m_pages->currentIndex()) return;
    m_pages->setCurrentIndex(page);
    if (page == Bench) setFocus();
}

QWidget* FramePickWorkspace::makeUnreadPage() {
    QAction* again = makeAction("", tr("Read it again"), {}, {}, this);
    connect(again, &QAction::triggered, &m_editor, &Editor::readAgain);
    return new EmptyPage(tr("This animation's clip has not been read. If its file is missing, drop it here."), {again});
}

QWidget* FramePickWorkspace::makeBench(QAction* exportSheet) {
    m_easel = new Easel(m_editor, *m_preview, m_commands.cutByModel);
    auto* timeline = new Timeline(m_editor, m_commands);
    m_side = new SidePanel(m_editor, m_commands, m_preview, exportSheet);
    connect(m_side, &SidePanel::rangePointedAt, timeline, &Timeline::tryRange);
    connect(m_side, &SidePanel::entered, this, qOverload<>(&QWidget::setFocus));
    connect(m_side, &SidePanel::styleShown, m_easel, &Easel::showFinalPixels);
    auto* bench = new QWidget;
    auto* grid = new QGridLayout(bench);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(withCards(m_easel), 0, 0);
    grid->addWidget(timeline, 1, 0);
    grid->addWidget(m_side, 0, 1, 2, 1);
    grid->setRowStretch(0, 1);
    return bench;
}

/// Cards float in the picture's corner, so that their coming and going never changes its zoom.
QWidget* FramePickWorkspace::withCards(QWidget* picture) {
    constexpr int gutter = 12;
    auto* notes = new NotesCard;
    connect(&m_editor, &Editor::changed, notes, [this, notes] {
        notes->setNotes(m_editor.footage() ? notesOn(m_editor.cutouts()->study(), m_editor.recipe()) : QStringList());
    });
    auto* cards = new QVBoxLayout;
    cards->setContentsMargins(gutter, gutter, gutter, gutter);
    cards->setSpacing(8);
    cards->addStretch(1);
    cards->addWidget(notes, 0, Qt::AlignRight);
    cards->addWidget(new MendingCard(m_mender), 0, Qt::AlignRight);
    for (JobRunner* runner : m_editor.slowRunners()) cards->addWidget(new JobCard(*runner), 0, Qt::AlignRight);
    cards->addWidget(new JobCard(m_editor.session().dresser().runner()), 0, Qt::AlignRight);
    auto* holder = new QWidget;
    auto* layers = new QGridLayout(holder);
    layers->setContentsMargins({});
    layers->addWidget(picture, 0, 0);
    layers->addLayout(cards, 0, 0);
    return holder;
}

Workspace::Menus FramePickWorkspace::menus() const {
    return {m_easel->viewActions(),
            {{tr("F&rames"), m_commands.framesMenu},
             {tr("&Tools"), m_easel->toolActions()},
             {tr("&Play"), m_commands.playMenu}}};
}

void FramePickWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("tab", m_side->tabs().currentIndex());
    m_easel->saveLayout(settings);
}

void FramePickWorkspace::restoreLayout(const QSettings& settings) {
    m_side->tabs().setCurrentIndex(settings.value("tab").toInt());
    m_easel->restoreLayout(settings);
}

}  // namespace cw
