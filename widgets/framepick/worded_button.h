#pragma once

#include "widgets/common/controls.h"

namespace cw {

/// A button for an action whose own words are too long for the place, or say what the place has said.
[[nodiscard]] inline QPushButton* makeWordedButton(QAction* action, const QString& text) {
    QPushButton* button = makeButton(action);
    button->setText(text);
    QObject::connect(action, &QAction::changed, button, [button, text] { button->setText(text); });
    button->setAccessibleName(action->iconText());
    return button;
}

}  // namespace cw
