#include "widgets/storyboard/storyboard_workspace.h"

#include "core/formats/mesh/mesh_reader.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/plan/plan_pages.h"
#include "widgets/storyboard/plan/shot_commands.h"
#include "widgets/storyboard/story_courier.h"
#include "widgets/storyboard/story_page.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QSettings>
#include <QStackedWidget>

namespace cw {

using Step = Director::Step;

StoryboardWorkspace::StoryboardWorkspace(Outfitter& outfitter)
    : m_director(outfitter), m_courier(std::make_unique<StoryCourier>(m_director)),
      m_commands(new ShotCommands(m_director, *this)), m_steps(new QActionGroup(this)) {
    addPage(Step::Script, makeScriptPage(*m_commands, *m_courier));
    addPage(Step::Board, makeShotsPage(*m_commands, *m_courier));
    addPages();
    for (const Page& page : std::as_const(m_pages)) {
        m_steps->addAction(page.action);
        const Menu own = page.widget->menu();
        if (own.actions.isEmpty()) continue;
        if (!m_menu.isEmpty()) m_menu.append(nullptr);
        if (own.title.isEmpty()) {
            m_menu += own.actions;
            continue;
        }
        auto* menu = new QMenu(own.title, this);
        for (QAction* action : own.actions) action ? menu->addAction(action) : void(menu->addSeparator());
        m_menu.append(menu->menuAction());
    }
    connect(m_commands, &ShotCommands::comparisonWanted, this, &StoryboardWorkspace::comparisonWanted);
    connect(&m_director, &Director::stepWanted, this, &StoryboardWorkspace::showPage);
    connect(&m_director, &Director::changed, this, &StoryboardWorkspace::showPage);
}

StoryboardWorkspace::~StoryboardWorkspace() {
    // The pages hold references to the director, which would otherwise go first.
    m_director.blockSignals(true);
    while (const QWidget* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

void StoryboardWorkspace::addPage(Step step, StoryPage* page) {
    constexpr std::array ids{"story.step.script", "story.step.board", "story.step.scene", "story.step.cut"};
    constexpr std::array keys{Qt::Key_F5, Qt::Key_F6, Qt::Key_F7, Qt::Key_F8};
    const QStringList titles{tr("&Script"), tr("&Board"), tr("Sc&ene"), tr("&Cut")};
    QAction* action = makeAction(ids.at(size_t(step)), titles[int(step)], {}, {keys.at(size_t(step))}, this);
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, step] { m_director.showStep(step); });
    page->setParent(this);
    page->hide();
    m_pages[step] = {page, action, nullptr};
}

void StoryboardWorkspace::showEvent(QShowEvent*) {
    showPage();
}

void StoryboardWorkspace::showPage() {
    if (!isVisible()) return;
    if (!m_stack) {
        QFrame* bar = makeFrame("top");
        m_bar = new QHBoxLayout(bar);
        m_bar->setContentsMargins(8, 3, 12, 3);
        m_bar->setSpacing(2);
        for (QAction* step : m_steps->actions()) {
            QToolButton* button = makeToolButton(step);
            button->setProperty("role", "view");
            m_bar->addWidget(button);
        }
        m_bar->addStretch(1);
        m_empty = makeStoryInvitation(*m_commands, *m_courier);
        m_stack = new QStackedWidget;
        m_stack->addWidget(m_empty);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(bar);
        column->addWidget(m_stack, 1);
    }
    const Step step = m_director.step();
    QWidget* shown = m_empty;
    if (m_pages.contains(step)) {
        Page& page = m_pages[step];
        page.action->setChecked(true);
        if (step == Step::Script || !m_director.board().shots.isEmpty()) shown = page.widget;
        if (m_stack->indexOf(shown) < 0) {
            m_stack->addWidget(shown);
            page.widget->build();
            page.bar = page.widget->makeBar();
            if (page.bar) m_bar->addWidget(page.bar);
        }
    }
    if (shown == focusProxy()) return;
    for (const Page& page : std::as_const(m_pages))
        if (page.bar) page.bar->setVisible(page.widget == shown);
    m_stack->setCurrentWidget(shown);
    setFocusProxy(shown);
    setFocus();
}

bool StoryboardWorkspace::takeFiles(const QStringList& paths) {
    StoryPage* page = m_pages.value(m_director.step()).widget;
    if (takeScript(paths) || (page && page->isVisible() && page->takeFiles(paths))) return true;
    if (!isVisible() || m_director.session.isReadOnly() || std::ranges::any_of(paths, isMeshPath)) return false;
    m_commands->takePictures(paths);
    return true;
}

bool StoryboardWorkspace::takePicture(const QImage& picture) {
    if (!isVisible() || m_director.session.isReadOnly()) return false;
    m_commands->takePicture(picture);
    return true;
}

bool StoryboardWorkspace::takeText(const QString& text) {
    if (!m_empty || !m_empty->isVisible() || text.trimmed().isEmpty()) return false;
    m_commands->takeScript(text);
    return true;
}

bool StoryboardWorkspace::takeScript(const QStringList& paths) {
    if (paths.size() != 1 || !isScriptPath(paths.first())) return false;
    m_commands->takeScriptFile(paths.first());
    return true;
}

Workspace::Menus StoryboardWorkspace::menus() const {
    return {m_steps->actions(), {{tr("&Story"), m_menu}}};
}

void StoryboardWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("tileWidth", m_commands->tileWidth);
    settings.setValue("followsTyping", m_commands->followTyping->isChecked());
}

void StoryboardWorkspace::restoreLayout(const QSettings& settings) {
    m_commands->tileWidth = settings.value("tileWidth", m_commands->tileWidth).toInt();
    m_commands->followTyping->setChecked(settings.value("followsTyping", true).toBool());
}

}  // namespace cw
