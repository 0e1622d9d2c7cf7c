#include "widgets/common/empty_page.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>

namespace cw {

EmptyPage::EmptyPage(const QString& sentence, const QList<QAction*>& ways) {
    setProperty("role", "well");
    QLabel* headline = makeLabel(sentence);
    headline->setAlignment(Qt::AlignCenter);
    headline->setWordWrap(true);
    enlarge(*headline);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(10);
    buttons->addStretch();
    for (QAction* way : ways) buttons->addWidget(makeButton(way, way == ways.first() ? "primary" : ""));
    buttons->addStretch();

    QFrame* target = makeFrame("target");
    target->setFixedSize(560, 330);
    auto* column = new QVBoxLayout(target);
    column->setContentsMargins(64, 24, 64, 24);
    column->setSpacing(24);
    column->addStretch();
    column->addWidget(makeEmblem("app", 80), 0, Qt::AlignHCenter);
    column->addWidget(headline);
    column->addLayout(buttons);
    column->addStretch();
    (new QVBoxLayout(this))->addWidget(target, 0, Qt::AlignCenter);
}

}  // namespace cw
