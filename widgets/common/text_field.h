#pragma once

#include <QLineEdit>

namespace cw {

/// A line of text that counts once it is entered or left. Escape takes the typing back.
class TextField : public QLineEdit {
    Q_OBJECT
public:
    explicit TextField(const QString& name);

    /// Shows the project's value, unless one is being typed.
    void showValue(const QString& value);
    /// Offers these in a menu.
    void setPresets(const QStringList& presets);

signals:
    /// Unless showValue() follows with the new text, the old one comes back.
    void given(const QString& text);
    /// The artist is done with the field.
    void entered();
    void takenBack();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void give(const QString& text);

    QString m_value;
};

}  // namespace cw
