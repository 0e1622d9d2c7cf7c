#pragma once

#include <QFrame>

class QComboBox;
class QPushButton;

namespace cw {

class Atelier;

/// The top of the Generate workspace: its steps, the character in hand and the money.
class StepBar : public QFrame {
    Q_OBJECT
public:
    /// The last of `steps` is the queue's.
    StepBar(Atelier& atelier, const QList<QAction*>& steps);

private:
    void showCharacters();
    void showMoney();

    Atelier& m_atelier;
    QComboBox* m_characters;
    QPushButton* m_money;
};

}  // namespace cw
