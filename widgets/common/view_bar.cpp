#include "widgets/common/view_bar.h"

#include "widgets/common/controls.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QToolButton>

namespace cw {

QHBoxLayout* addViewButtons(QWidget& bar, const QActionGroup& views) {
    auto* row = new QHBoxLayout(&bar);
    row->setContentsMargins(8, 3, 6, 3);
    row->setSpacing(2);
    for (QAction* view : views.actions()) {
        QToolButton* button = makeToolButton(view);
        button->setProperty("role", "view");
        row->addWidget(button);
    }
    row->addStretch(1);
    return row;
}

}  // namespace cw
