#include "widgets/common/side_layout.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>

namespace cw {

void arrangeWithSide(QWidget& page, QWidget* view, QWidget* settings, QWidget* foot) {
    constexpr int sideWidth = 320, gutter = 12;
    auto* padded = new QWidget;
    auto* padding = new QVBoxLayout(padded);
    padding->setContentsMargins(gutter, 10, gutter, 8);
    padding->addWidget(settings);
    padding->addStretch();

    QFrame* side = makeFrame("side");
    side->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeScrolling(padded), 1);
    if (foot) column->addWidget(foot);

    auto* row = new QHBoxLayout(&page);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(view, 1);
    row->addWidget(side);
    page.setFocusProxy(view);
}

}  // namespace cw
