#include "widgets/storyboard/cut/cut_page.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/story/story_results.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/common/side_layout.h"
#include "widgets/common/time_ruler.h"
#include "widgets/storyboard/cut/cut_commands.h"
#include "widgets/storyboard/cut/film_player.h"
#include "widgets/storyboard/cut/film_screen.h"
#include "widgets/storyboard/cut/lane_view.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSplitter>

namespace cw {

using namespace cutting;

struct CutPage::State {
    State(Director& director, CutPage& owner)
        : page(owner), cutter(director), player(cutter), commands(cutter, player, owner) {}

    [[nodiscard]] CutParts parts() {
        return {cutter, player, commands, [this] { timeline->setFocus(); }};
    }
    [[nodiscard]] QLayout* makeTransport();
    [[nodiscard]] QWidget* makeOverview();
    [[nodiscard]] QWidget* makeSettings();
    [[nodiscard]] QWidget* makeFoot();

    CutPage& page;
    Cutter cutter;
    FilmPlayer player;
    CutCommands commands;
    QList<QAction*> menu;
    LaneView* timeline = nullptr;
};

QLayout* CutPage::State::makeTransport() {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 3, 6, 3);
    row->setSpacing(1);
    for (QAction* action : {commands.previous, commands.play, commands.next, commands.looping})
        row->addWidget(makeToolButton(action));
    QLabel *time = makeLabel({}), *state = makeShortLabel({}, "muted");
    time->setAccessibleName(tr("Time"));
    state->setAccessibleName(tr("About the film"));
    row->addSpacing(6);
    row->addWidget(time);
    row->addWidget(state, 1);
    for (QAction* action : {commands.trimStart, commands.split, commands.trimEnd})
        row->addWidget(makeToolButton(action));
    row->addSpacing(8);
    for (QAction* action : {commands.zoomOut, commands.zoomToFit, commands.zoomIn})
        row->addWidget(makeToolButton(action));

    const auto follow = [this, time, state] {
        if (!cutter.isActive()) return;
        const int rate = cutter.board().rate, speed = player.speed();
        const QString length = clockText(cutter.director.film().frameCount(), rate);
        // A fixed width keeps the layout from being worked out again at each frame.
        time->setFixedWidth(time->fontMetrics().horizontalAdvance(QString(length.size() - 1, '8') + ' ') + 6);
        time->setText(clockText(cutter.director.playhead(), rate));
        QStringList words{tr("of %1").arg(length)};
        if (speed != 0 && speed != 1) words.append(speed < 0 ? tr("backwards ×%1").arg(-speed) : tr("×%1").arg(speed));
        if (player.lacksDevice()) words.append(tr("no sound device"));
        state->setText(words.join(" · "));
    };
    connect(&cutter, &Cutter::changed, time, follow);
    connect(&cutter.director, &Director::playheadChanged, time, follow);
    connect(&player, &FilmPlayer::changed, time, follow);
    return row;
}

/// The whole film at once, of which the timeline may show only a part.
QWidget* CutPage::State::makeOverview() {
    auto* ruler = new TimeRuler;
    ruler->setAccessibleName(tr("The whole film"));
    ruler->setToolTip(tr("The whole film, in frames. A line underneath marks the part that the timeline shows"));
    connect(ruler, &TimeRuler::scrubbed, &player, &FilmPlayer::showFrame);
    connect(&cutter.director, &Director::playheadChanged, ruler,
            [this, ruler] { ruler->setPlayhead(cutter.director.playhead()); });
    connect(timeline, &LaneView::viewChanged, ruler, [this, ruler] {
        const int count = cutter.director.film().frameCount();
        const FrameRange seen = timeline->lanes().framesInView();
        ruler->setFrameCount(count);
        ruler->setWindow({seen.first, std::min(seen.end, count)});
        ruler->setPlayhead(cutter.director.playhead());
    });
    return ruler;
}

QWidget* CutPage::State::makeSettings() {
    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    for (const auto make : {makeShotPanel, makeEventPanel, makeTrackPanel, makeCuePanel})
        column->addWidget(make(parts()));
    connect(timeline, &LaneView::wordsWanted, settings, [settings] {
        auto* subtitles = settings->findChild<QPlainTextEdit*>();
        subtitles->setFocus();
        subtitles->moveCursor(QTextCursor::End);
    });
    return settings;
}

QWidget* CutPage::State::makeFoot() {
    QFrame* foot = makeFrame("bottom");
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins(12, 8, 12, 10);
    column->setSpacing(6);
    QLabel* heading = makeShortLabel({}, "muted");
    column->addWidget(heading);
    column->addWidget(makeActionRow({commands.synthesise, commands.import, commands.generate}));
    QPushButton* button = makeButton(commands.exportFilm, "primary");
    button->setMinimumHeight(36);
    column->addSpacing(2);
    column->addWidget(button);
    const auto follow = [this, heading] {
        if (!cutter.isActive()) return;
        const auto isSound = [](const Order& order) {
            return storyTaskOf(order) == StoryTask::Sound && !order.hasEnded();
        };
        const auto count = std::ranges::count_if(awaitedStoryOrders(cutter.session.orders()), isSound);
        heading->setText(count == 0 ? tr("Add a sound at the playhead") : tr("Sounds on their way: %1").arg(count));
    };
    connect(&cutter.session.orders(), &OrderQueue::changed, heading, follow);
    connect(&cutter, &Cutter::changed, heading, follow);
    return foot;
}

CutPage::CutPage(Director& director) : m_state(std::make_unique<State>(director, *this)) {
    const CutCommands& commands = m_state->commands;
    const std::pair<QString, QList<QAction*>> menus[]{{tr("&Play"), commands.playMenu},
                                                      {tr("&Edit"), commands.editMenu},
                                                      {tr("&Sound"), commands.soundMenu},
                                                      {tr("&Timeline"), commands.viewMenu}};
    for (const auto& [title, actions] : menus) {
        auto* submenu = new QMenu(title, this);
        for (QAction* action : actions) action ? submenu->addAction(action) : void(submenu->addSeparator());
        m_state->menu.append(submenu->menuAction());
    }
}

CutPage::~CutPage() {
    // The widgets hold references to the state, which would otherwise go first.
    m_state->cutter.blockSignals(true);
    while (const QWidget* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

void CutPage::build() {
    constexpr int screenHeight = 400, timelineHeight = 290;  // px, as shares
    State& state = *m_state;
    state.timeline = new LaneView(state.parts());
    QFrame* above = makeFrame("well");
    auto* upper = new QVBoxLayout(above);
    upper->setContentsMargins({});
    upper->setSpacing(0);
    auto* screen = new FilmScreen(state.cutter, state.player);
    screen->setFocusPolicy(Qt::ClickFocus);
    screen->setFocusProxy(state.timeline);
    upper->addWidget(screen, 1);
    upper->addWidget(state.makeOverview());
    auto* below = new QWidget;
    auto* lower = new QVBoxLayout(below);
    lower->setContentsMargins({});
    lower->setSpacing(0);
    lower->addLayout(state.makeTransport());
    lower->addWidget(state.timeline, 1);

    auto* view = new QSplitter(Qt::Vertical);
    view->setChildrenCollapsible(false);
    view->addWidget(above);
    view->addWidget(below);
    view->setSizes({screenHeight, timelineHeight});
    view->setFocusProxy(state.timeline);
    arrangeWithSide(*this, view, state.makeSettings(), state.makeFoot());
    state.cutter.setActive(isVisible());
}

Workspace::Menu CutPage::menu() const {
    return {tr("C&ut"), m_state->menu};
}

bool CutPage::takeFiles(const QStringList& paths) {
    const auto allEndIn = [&](const QStringList& endings) {
        return !paths.isEmpty() && std::ranges::all_of(paths, [&](const QString& path) {
            return endings.contains(path.section('.', -1), Qt::CaseInsensitive);
        });
    };
    Cutter& own = m_state->cutter;
    if (allEndIn(fontEndings()))
        own.importFont(paths.first());
    else if (allEndIn(soundEndings()))
        own.importSounds(paths, {}, own.director.playhead());
    else
        return false;
    return true;
}

Cutter& CutPage::cutter() const {
    return m_state->cutter;
}

QAction* CutPage::exportAction() const {
    return m_state->commands.exportFilm;
}

void CutPage::showEvent(QShowEvent*) {
    m_state->cutter.setActive(m_state->timeline);
}

void CutPage::hideEvent(QHideEvent*) {
    m_state->cutter.setActive(false);
}

}  // namespace cw
