#pragma once

#include "core/base/fields.h"

#include <QSpinBox>

namespace cw {

/// A whole-number option with its field's range. A typed value counts once it is entered, and is then brought into
/// range. Undo, redo, Space and dropped files pass through to the window.
class FieldSpinBox : public QSpinBox {
    Q_OBJECT
public:
    explicit FieldSpinBox(const FieldInfo& field);

    /// Shows a value without reporting it as an edit, and without disturbing one that is being typed.
    void showValue(int shown);

signals:
    /// Enter was pressed: the artist is done with the field.
    void entered();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    QValidator::State validate(QString& text, int& position) const override;
    void fixup(QString& text) const override;
};

}  // namespace cw
