#include "widgets/common/view_bar.h"

#include "widgets/common/controls.h"
#include "widgets/common/sprite_view.h"

#include <QActionGroup>
#include <QBoxLayout>

namespace cw {

ViewBar::ViewBar(SpriteView& main, SpriteView& preview) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);

    QLabel* zoom = makeLabel({}, "muted");
    row->addWidget(zoom);
    row->addSpacing(12);
    connect(&main, &SpriteView::zoomChanged, zoom,
            [zoom](double factor) { zoom->setText(tr("%1%").arg(qRound(factor * 100))); });

    QAction* guides = makeAction("view.guides", tr("Pivot and &ground line"), "guides", {Qt::Key_G}, this);
    guides->setCheckable(true);
    connect(guides, &QAction::toggled, &main, &SpriteView::setGuidesVisible);
    guides->setChecked(true);
    addAction(guides);
    row->addWidget(makeToolButton(guides));
    row->addSpacing(12);

    auto* backdrops = new QActionGroup(this);
    const auto offer = [&](Backdrop backdrop, const QString& text, const QString& icon) {
        QAction* action = backdrops->addAction(makeAction("", text, icon, {}, this));
        action->setCheckable(true);
        action->setChecked(backdrop == Backdrop::Checker);
        for (SpriteView* view : {&main, &preview})
            connect(action, &QAction::triggered, view, [view, backdrop] { view->setBackdrop(backdrop); });
        addAction(action);
        row->addWidget(makeToolButton(action));
    };
    offer(Backdrop::Checker, tr("&Checker backdrop"), "checker");
    offer(Backdrop::Black, tr("&Black backdrop"), "black");
    offer(Backdrop::White, tr("&White backdrop"), "white");
}

}  // namespace cw
