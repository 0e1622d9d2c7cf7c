#include "widgets/style/board/board_bar.h"

#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/style/board/board_view.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>

namespace cw {
namespace {

QWidget* makeToggles(const QList<QAction*>& actions) {
    auto* toggles = new QWidget;
    auto* row = new QHBoxLayout(toggles);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (QAction* action : actions) {
        action->setCheckable(true);
        QToolButton* button = makeToolButton(action);
        button->setProperty("role", "toggle");
        row->addWidget(button);
    }
    return toggles;
}

/// The first is checked.
QActionGroup* exclusive(const QList<QAction*>& actions, QObject* owner) {
    auto* group = new QActionGroup(owner);
    for (QAction* action : actions) group->addAction(action)->setCheckable(true);
    actions.first()->setChecked(true);
    return group;
}

int checkedIn(const QActionGroup& group) {
    return int(group.actions().indexOf(group.checkedAction()));
}

ZoomButton* makeZoomButton(BoardView& view) {
    auto* zoom = new ZoomButton("board.");
    QObject::connect(zoom, &ZoomButton::fitWanted, &view, [&view] { view.setZoom({}); });
    QObject::connect(zoom, &ZoomButton::stepsWanted, &view, &BoardView::zoomBy);
    QObject::connect(zoom, &ZoomButton::zoomWanted, &view, &BoardView::setZoom);
    QObject::connect(&view, &BoardView::zoomChanged, zoom, &ZoomButton::showZoom);
    return zoom;
}

}  // namespace

QFrame* makeBoardBar(BoardView& view) {
    QFrame* bar = makeFrame("bottom");
    const auto action = [&](const char* id, const QString& text, Qt::Key key) {
        return makeAction(id, text, {}, {key}, bar);
    };
    QActionGroup* views = exclusive({action("board.lineUp", QObject::tr("Line-up"), Qt::Key_L),
                                     action("board.screen", QObject::tr("Game screen"), Qt::Key_G),
                                     action("board.small", QObject::tr("16 px"), Qt::Key_X)},
                                    bar);
    QActionGroup* smallLooks = exclusive({action("board.colour", QObject::tr("Colour"), Qt::Key_C),
                                          action("board.greys", QObject::tr("Greys"), Qt::Key_V),
                                          action("board.silhouette", QObject::tr("Silhouette"), Qt::Key_S)},
                                         bar);
    QAction* marks = action("board.marks", QObject::tr("Straying pixels"), Qt::Key_M);
    QAction* scene = action("board.scene", QObject::tr("Environment"), Qt::Key_E);
    QWidget *ofSmall = makeToggles(smallLooks->actions()), *ofLarge = makeToggles({marks, scene});
    marks->setChecked(view.look().marksPixels);
    scene->setChecked(view.look().showsScene);
    auto* filter = new QComboBox;
    filter->setAccessibleName(QObject::tr("Show"));
    filter->addItems(
        {QObject::tr("Everything"), QObject::tr("One of each character"), QObject::tr("Those that stray")});
    filter->setFocusPolicy(Qt::TabFocus);
    ZoomButton* zoom = makeZoomButton(view);

    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(14);
    for (QWidget* part : {makeToggles(views->actions()), ofSmall, ofLarge}) row->addWidget(part);
    row->addStretch();
    row->addWidget(filter);
    row->addWidget(zoom);

    const auto follow = [=, &view] {
        view.setLook({BoardLook::View(checkedIn(*views)), BoardLook::Filter(filter->currentIndex()),
                      SmallLook(checkedIn(*smallLooks)), marks->isChecked(), scene->isChecked()});
        const bool isSmall = view.look().view == BoardLook::View::Small;
        ofSmall->setVisible(isSmall);
        ofLarge->setVisible(!isSmall);
    };
    QObject::connect(views, &QActionGroup::triggered, bar, follow);
    QObject::connect(smallLooks, &QActionGroup::triggered, bar, [=] {
        views->actions().constLast()->setChecked(true);
        follow();
    });
    for (QAction* toggle : {marks, scene}) QObject::connect(toggle, &QAction::triggered, bar, follow);
    QObject::connect(filter, &QComboBox::currentIndexChanged, bar, follow);
    QObject::connect(&view, &BoardView::sceneChanged, scene, &QAction::setEnabled);
    follow();
    addLocalActions(view, views->actions() + smallLooks->actions() + QList{marks, scene} + zoom->menu()->actions());
    return bar;
}

}  // namespace cw
