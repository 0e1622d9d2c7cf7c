#include "widgets/framepick/mending/mending_dialog.h"

#include "widgets/common/controls.h"
#include "widgets/framepick/editor.h"

#include <QKeyEvent>

namespace cw {

MendingDialog::MendingDialog(Editor& editor, const QString& title, QWidget* parent) : QDialog(parent) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    connect(&editor, &Editor::changed, this, [this, &editor, opened = editor.entry()] {
        if (editor.entry().id != opened.id || editor.entry().source != opened.source) reject();
    });
}

QWidget* MendingDialog::makeCloseButton() {
    QAction* close = makeAction("", tr("Close"), "close", {}, this);
    connect(close, &QAction::triggered, this, &QDialog::reject);
    QToolButton* button = makeToolButton(close);
    button->setIconSize({12, 12});
    return button;
}

void MendingDialog::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) QDialog::keyPressEvent(event);
}

QString progressOf(const Order& order) {
    const QString state = labelOf(order.state) + '.';
    return order.problem ? QStringList{state, order.problem->cause, order.problem->remedy}.join(' ') : state;
}

}  // namespace cw
