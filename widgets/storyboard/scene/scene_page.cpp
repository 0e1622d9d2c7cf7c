#include "widgets/storyboard/scene/scene_page.h"

#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/side_layout.h"
#include "widgets/common/time_ruler.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/scene/key_lanes.h"
#include "widgets/storyboard/scene/layer_form.h"
#include "widgets/storyboard/scene/stage_view.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QFileInfo>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedLayout>

namespace cw::staging {
namespace {

QString hintOn(StageView::Tool tool) {
    using enum StageView::Tool;
    if (tool == Move) return Stagehand::tr("Drag to set a key. Shift moves all keys.");
    if (tool == Walk) return Stagehand::tr("Click its goal. Shift frees the height.");
    if (tool == Camera) return Stagehand::tr("Drag the picture to key the camera.");
    return Stagehand::tr("A right click picks up a tile.");
}

/// The nearest pixel scene before the current shot; null if there is none.
const StoryShot* sceneBefore(const Director& director) {
    for (int index = director.currentIndex() - 1; index >= 0; --index)
        if (director.board().shots[index].isComposed) return &director.board().shots[index];
    return nullptr;
}

}  // namespace

ScenePage::ScenePage(Director& director) : m_hand(director), m_commands(m_hand, *this), m_view(new StageView(m_hand)) {
    m_view->setParent(this);
    addLocalActions(*m_view, m_commands.all());
}

ScenePage::~ScenePage() {
    // Its parts hold references to the members.
    m_hand.blockSignals(true);
    while (const QWidget* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

void ScenePage::showEvent(QShowEvent*) {
    m_hand.setActive(true);
}

void ScenePage::hideEvent(QHideEvent*) {
    m_commands.stop();
    m_hand.setActive(false);
}

void ScenePage::build() {
    connect(m_view, &Canvas::toolDownChanged, &m_commands, &SceneCommands::stop);
    auto* stage = new QWidget;
    auto* column = new QVBoxLayout(stage);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeToolBar());
    column->addWidget(m_view, 1);
    auto* split = new QSplitter(Qt::Vertical);
    split->setChildrenCollapsible(false);
    split->addWidget(stage);
    split->addWidget(makeTimeline());
    split->setStretchFactor(0, 1);
    split->setSizes({560, 200});
    split->setFocusProxy(m_view);
    auto* editor = new QWidget;
    arrangeWithSide(*editor, split, new LayerForm(m_hand, m_commands.follow), nullptr);

    auto* stack = new QStackedLayout(this);
    stack->addWidget(makeInvitation());
    stack->addWidget(editor);
    const auto follow = [this, stack] {
        const bool hadKeyboard = isAncestorOf(window()->focusWidget());
        stack->setCurrentIndex(m_hand.hasScene());
        if (focusProxy() == stack->currentWidget()) return;
        setFocusProxy(stack->currentWidget());
        if (hadKeyboard) setFocus();
    };
    connect(&m_hand, &Stagehand::changed, this, follow);
    follow();
}

QWidget* ScenePage::makeInvitation() {
    QAction* compose = makeAction("", Stagehand::tr("Compose this shot"), {}, {}, this);
    connect(compose, &QAction::triggered, this,
            [this] { m_hand.apply(Stagehand::tr("Compose a shot"), m_hand.director.currentShot()->pixels); });
    QAction* carryOn = makeAction("", Stagehand::tr("Carry on from the last scene"), {}, {}, this);
    connect(carryOn, &QAction::triggered, this, [this] {
        const StoryShot* before = sceneBefore(m_hand.director);
        m_hand.apply(Stagehand::tr("Compose a shot"), carriedOn(before->pixels, before->skipped + before->frames));
    });
    connect(&m_hand, &Stagehand::changed, carryOn,
            [this, carryOn] { carryOn->setEnabled(sceneBefore(m_hand.director)); });
    return new EmptyPage(Stagehand::tr("Drop scenery here, and build this shot from your own sprites"),
                         {compose, carryOn});
}

QWidget* ScenePage::makeToolBar() {
    QFrame* bar = makeFrame("top");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 3, 8, 3);
    row->setSpacing(2);
    for (QAction* adding : {m_commands.addScenery, m_commands.addSprite}) {
        QToolButton* button = makeToolButton(adding);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setPopupMode(QToolButton::InstantPopup);
        row->addWidget(button);
    }
    row->addSpacing(12);
    for (QAction* tool : m_commands.tools->actions()) row->addWidget(makeToolButton(tool));
    row->addSpacing(8);
    QLabel* hint = makeShortLabel(hintOn(StageView::Tool::Move), "muted");
    row->addWidget(hint, 1);
    row->addWidget(new ZoomButton(*m_view));
    connect(m_commands.tools, &QActionGroup::triggered, this, [this, hint](QAction* action) {
        const auto tool = StageView::Tool(m_commands.tools->actions().indexOf(action));
        m_view->useTool(tool);
        hint->setText(hintOn(tool));
    });
    return bar;
}

QWidget* ScenePage::makeTimeline() {
    auto* lanes = new KeyLanes(m_hand);
    lanes->setFocusProxy(m_view);
    auto* ruler = new TimeRuler;
    auto* scroll = static_cast<QScrollArea*>(makeScrolling(lanes));
    scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // so that the ruler can keep in line
    QLabel* clock = makeLabel({}, "muted");

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(8, 3, 8, 0);
    buttons->setSpacing(2);
    for (QAction* action : std::as_const(m_commands.layering)) buttons->addWidget(makeToolButton(action));
    buttons->addStretch(1);
    for (QAction* action : m_commands.transport + m_commands.keying) buttons->addWidget(makeToolButton(action));
    buttons->addStretch(1);
    buttons->addWidget(clock);
    clock->setMinimumWidth(
        clock->fontMetrics().horizontalAdvance(Stagehand::tr("Frame %1, %2 s").arg(8888).arg(88.88)));
    clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* scale = new QHBoxLayout;
    scale->setContentsMargins(KeyLanes::nameWidth, 0, scroll->verticalScrollBar()->sizeHint().width(), 0);
    scale->addWidget(ruler);

    QFrame* timeline = makeFrame("bottom");
    auto* column = new QVBoxLayout(timeline);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(buttons);
    column->addLayout(scale);
    column->addWidget(scroll, 1);

    const auto follow = [=, this] {
        ruler->setFrameCount(lanes->frameCount());
        ruler->setPlayhead(m_hand.frame());
        clock->setText(Stagehand::tr("Frame %1, %2 s")
                           .arg(m_hand.frame())
                           .arg(double(m_hand.frame()) / m_hand.director.board().rate, 0, 'f', 2));
    };
    connect(&m_hand, &Stagehand::frameChanged, ruler, follow);
    connect(&m_hand, &Stagehand::changed, ruler, [=, this] {
        follow();
        scroll->ensureVisible(0, lanes->placeOf(m_hand.chosen(), 0).y(), 0, 12);
    });
    connect(ruler, &TimeRuler::scrubbed, this, [this](int frame) {
        m_commands.stop();
        m_hand.setFrame(frame);
    });
    return timeline;
}

QWidget* ScenePage::makeBar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    QLabel* place = makeLabel({}, "muted");
    Director& director = m_hand.director;
    row->addWidget(makeToolButton(m_commands.previousShot));
    row->addWidget(place);
    row->addWidget(makeToolButton(m_commands.nextShot));
    connect(&m_hand, &Stagehand::changed, place, [&director, place] {
        place->setText(
            Stagehand::tr("Shot %1 of %2").arg(director.currentIndex() + 1).arg(director.board().shots.size()));
    });
    return bar;
}

bool ScenePage::takeFiles(const QStringList& paths) {
    static const QStringList endings{"png", "jpg", "jpeg", "webp", "bmp", "tmx", "tmj", "json"};
    const auto isScenery = [](const QString& path) {
        const QFileInfo file(path);
        return endings.contains(file.suffix(), Qt::CaseInsensitive) && file.fileName() != "project.json";
    };
    if (!std::ranges::all_of(paths, isScenery)) return false;
    m_hand.addScenery(paths, false);
    return true;
}

}  // namespace cw::staging
