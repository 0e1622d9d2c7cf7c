#include "widgets/style/board/board_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/session.h"
#include "widgets/common/side_layout.h"
#include "widgets/common/theme.h"
#include "widgets/style/board/board_bar.h"
#include "widgets/style/board/board_drawing.h"
#include "widgets/style/board/board_view.h"
#include "widgets/style/board/exhibit_panel.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QStackedLayout>

namespace cw {
namespace {

QString headlineOf(const StyleBoard& board) {
    const qsizetype count = board.exhibits.size();
    if (board.waiting > 0) return BoardPage::tr("Drawing %1 of %2…").arg(count - board.waiting + 1).arg(count);
    const int strays = board.strayCount();
    if (strays == 0) return BoardPage::tr("Nothing strays");
    return (strays == 1 ? BoardPage::tr("%1 of %2 strays") : BoardPage::tr("%1 of %2 stray")).arg(strays).arg(count);
}

}  // namespace

BoardPage::BoardPage(Session& session)
    : m_curator(session), m_open(new QAction(this)), m_stack(new QStackedLayout(this)),
      m_headline(makeLabel({}, "strong")), m_strays(new QListWidget) {
    auto* view = new BoardView(m_curator);
    auto* viewer = new QWidget;
    auto* column = new QVBoxLayout(viewer);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(view, 1);
    column->addWidget(makeBoardBar(*view));
    viewer->setFocusProxy(view);

    auto* whole = new QWidget;
    arrangeWithSide(*whole, viewer, new ExhibitPanel(m_curator, m_open), makeStrayList(*view));
    m_stack->addWidget(whole);
    m_stack->addWidget(new EmptyPage(tr("Drop a clip here. The board lines up all of a project's art at its real size, "
                                        "and flags what strays in palette, outline or light."),
                                     {}));
    setFocusProxy(view);

    connect(&m_curator, &Curator::boardChanged, this, &BoardPage::followBoard);
    connect(&m_curator, &Curator::choiceChanged, this, &BoardPage::followChoice);
    connect(m_open, &QAction::triggered, this, &BoardPage::open);
    connect(view, &BoardView::opened, this, &BoardPage::open);
}

QWidget* BoardPage::makeStrayList(QWidget& view) {
    QFrame* foot = makeFrame("bottom");
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins(12, 6, 12, 8);
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(m_headline, 1);
    QAction* previous = makeAction("board.previous", tr("Previous that strays"), "previous", {Qt::Key_Comma}, this);
    QAction* next = makeAction("board.next", tr("Next that strays"), "next", {Qt::Key_Period}, this);
    for (QAction* action : {previous, next}) {
        row->addWidget(makeToolButton(action));
        connect(action, &QAction::triggered, this,
                [this, step = action == next ? 1 : -1] { m_curator.chooseStray(step); });
        connect(&m_curator, &Curator::boardChanged, action,
                [this, action] { action->setEnabled(m_curator.board().strayCount() > 0); });
    }
    addLocalActions(view, {previous, next});
    column->addLayout(row);
    column->addWidget(m_strays);
    m_strays->setAccessibleName(tr("Those that stray"));
    m_strays->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_strays->setTextElideMode(Qt::ElideMiddle);
    m_strays->setFocusPolicy(Qt::TabFocus);
    m_strays->hide();
    connect(m_strays, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item) m_curator.choose(item->data(Qt::UserRole).toString());
    });
    connect(m_strays, &QListWidget::itemActivated, this, &BoardPage::open);
    return foot;
}

void BoardPage::showEvent(QShowEvent*) {
    m_curator.setActive(true);
}

void BoardPage::hideEvent(QHideEvent*) {
    m_curator.setActive(false);
}

void BoardPage::followBoard() {
    constexpr int mostRows = 6;
    const StyleBoard& board = m_curator.board();
    // The board's keys need the keyboard, which a hidden view cannot keep.
    const bool isEmpty = board.exhibits.isEmpty(), wasEmpty = m_stack->currentIndex() == 1;
    m_stack->setCurrentIndex(isEmpty ? 1 : 0);
    if (wasEmpty && !isEmpty) setFocus();
    m_headline->setText(headlineOf(board));
    const QSignalBlocker quiet(m_strays);
    m_strays->clear();
    for (const Exhibit& exhibit : board.exhibits) {
        if (exhibit.remarks.isEmpty() && !exhibit.problem) continue;
        auto* item =
            new QListWidgetItem(tr("%1, %2: %3").arg(exhibit.group, exhibit.name, aspectsOf(exhibit)), m_strays);
        item->setData(Qt::UserRole, exhibit.key);
    }
    m_strays->setVisible(m_strays->count() > 0);
    m_strays->setFixedHeight(std::min(mostRows, m_strays->count()) * m_strays->sizeHintForRow(0) +
                             2 * m_strays->frameWidth());
}

void BoardPage::followChoice() {
    const Exhibit* chosen = m_curator.chosen();
    if (!chosen) return;
    m_open->setText(chosen->role == Specimen::Role::Animation ? tr("Open in Frame-pick")
                    : chosen->role == Specimen::Role::Still   ? tr("Open in Generate")
                                                              : tr("Open in the bible"));
    const QSignalBlocker quiet(m_strays);
    m_strays->setCurrentRow(-1);
    for (int row = 0; row < m_strays->count(); ++row)
        if (m_strays->item(row)->data(Qt::UserRole) == chosen->key) m_strays->setCurrentRow(row);
}

void BoardPage::open() {
    const Exhibit* chosen = m_curator.chosen();
    if (!chosen || chosen->isShot()) return;
    if (chosen->role == Specimen::Role::Still) return emit characterWanted(chosen->character);
    if (chosen->role != Specimen::Role::Animation) return emit pageWanted("style.page.bible");
    m_curator.session().setCurrentAnimation(chosen->animation);
    emit editorWanted();
}

StylePage* makeBoardPage(Session& session) {
    return new BoardPage(session);
}

}  // namespace cw
