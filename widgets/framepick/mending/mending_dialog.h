#pragma once

#include "core/generate/queue/order.h"

#include <QDialog>

namespace cw {

class Editor;

/// A dialog about the animation in view, which closes if that changes under it, and deletes itself.
class MendingDialog : public QDialog {
    Q_OBJECT
protected:
    MendingDialog(Editor& editor, const QString& title, QWidget* parent);

    [[nodiscard]] QWidget* makeCloseButton();
    /// Enter in a field must not spend money.
    void keyPressEvent(QKeyEvent* event) override;
};

/// A sentence or two on an order that has no result.
[[nodiscard]] QString progressOf(const Order& order);

}  // namespace cw
