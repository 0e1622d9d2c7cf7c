#include "widgets/common/empty_page.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>

namespace cw {

QFrame* makeInvitation(const QString& headline, const QString& sentence, const QList<QAction*>& ways,
                       const QString& emblem) {
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(10);
    buttons->addStretch();
    for (QAction* way : ways) buttons->addWidget(makeButton(way, way == ways.first() ? "primary" : ""));
    buttons->addStretch();

    QFrame* target = makeFrame("target");
    auto* column = new QVBoxLayout(target);
    column->setContentsMargins(56, 20, 56, 20);
    column->setSpacing(8);
    column->addStretch();
    column->addWidget(makeEmblem(emblem, 96), 0, Qt::AlignHCenter);
    QLabel* large = makeLabel(headline);
    enlarge(*large);
    for (QLabel* words : {large, makeLabel(sentence, "muted")}) {
        words->setAlignment(Qt::AlignCenter);
        words->setWordWrap(true);
        column->addWidget(words);
        if (words->text().isEmpty()) words->hide();
    }
    column->addSpacing(14);
    column->addLayout(buttons);
    column->addStretch();
    return target;
}

EmptyPage::EmptyPage(const QString& sentence, const QList<QAction*>& ways) {
    setProperty("role", "well");
    QFrame* target = makeInvitation(sentence, {}, ways);
    target->setFixedSize(560, 330);
    (new QVBoxLayout(this))->addWidget(target, 0, Qt::AlignCenter);
}

}  // namespace cw
