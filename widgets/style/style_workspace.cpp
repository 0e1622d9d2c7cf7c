#include "widgets/style/style_workspace.h"

#include "core/formats/mesh/mesh_reader.h"
#include "widgets/common/controls.h"
#include "widgets/common/view_bar.h"
#include "widgets/style/style_page.h"
#include "widgets/style/style_pages.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QSettings>
#include <QStackedWidget>

namespace cw {

StyleWorkspace::StyleWorkspace(Session& session) : m_session(session), m_choices(new QActionGroup(this)) {
    for (const StylePageKind& kind : stylePages())
        m_choices->addAction(makeAction(kind.id, kind.title, {}, {kind.key}, this))->setCheckable(true);
    m_choices->actions().constFirst()->setChecked(true);
    connect(m_choices, &QActionGroup::triggered, this, &StyleWorkspace::showPage);
}

void StyleWorkspace::choosePage(const QString& id) {
    for (QAction* choice : m_choices->actions())
        if (choice->objectName() == id) choice->setChecked(true);
    showPage();
}

void StyleWorkspace::showEvent(QShowEvent*) {
    showPage();
}

void StyleWorkspace::makeBar() {
    QFrame* bar = makeFrame("top");
    addViewButtons(*bar, *m_choices);

    m_stack = new QStackedWidget;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(m_stack, 1);
}

void StyleWorkspace::showPage() {
    if (!isVisible()) return;
    if (!m_stack) makeBar();
    StylePage* shown = page();
    if (shown == m_stack->currentWidget()) return;
    if (m_stack->indexOf(shown) < 0) m_stack->addWidget(shown);
    m_stack->setCurrentWidget(shown);
    setFocusProxy(shown);
    setFocus();
}

StylePage* StyleWorkspace::page() {
    const qsizetype place = m_choices->actions().indexOf(m_choices->checkedAction());
    if (!m_pages.contains(place)) {
        m_pages.insert(place, stylePages().at(place).make(m_session));
        connect(m_pages[place], &StylePage::editorWanted, this, &StyleWorkspace::editorWanted);
        connect(m_pages[place], &StylePage::historyWanted, this, &StyleWorkspace::historyWanted);
        connect(m_pages[place], &StylePage::characterWanted, this, &StyleWorkspace::characterWanted);
        connect(m_pages[place], &StylePage::pageWanted, this, &StyleWorkspace::choosePage);
        connect(m_pages[place], &StylePage::trainingWanted, this, &StyleWorkspace::trainingWanted);
    }
    return m_pages[place];
}

bool StyleWorkspace::takeFiles(const QStringList& paths) {
    return isVisible() && std::ranges::none_of(paths, isMeshPath) && page()->takeFiles(paths);
}

bool StyleWorkspace::takePicture(const QImage& picture) {
    return isVisible() && page()->takePicture(picture);
}

Workspace::Menus StyleWorkspace::menus() const {
    return {m_choices->actions(), {}};
}

void StyleWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("page", m_choices->checkedAction()->objectName());
}

void StyleWorkspace::restoreLayout(const QSettings& settings) {
    choosePage(settings.value("page").toString());
}

}  // namespace cw
