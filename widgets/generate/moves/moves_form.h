#pragma once

#include "core/project/design.h"
#include "core/sprite/direction.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QToolButton;

namespace cw {

class Atelier;
class Form;

/// Which actions and directions make the move set, and when each stops.
class MovesForm : public QWidget {
    Q_OBJECT
public:
    explicit MovesForm(Atelier& atelier);

    void refresh();

private:
    QWidget* makeOwnAction();
    QWidget* makeCompass();
    QWidget* makeLimit();
    void setAction(const QString& word, bool isChosen);
    void listActions(const Design& design);

    Atelier& m_atelier;
    Form* m_form;
    QGridLayout* m_actionGrid;
    QStringList m_words;  // of m_actions
    QList<QCheckBox*> m_actions;
    QMap<Direction, QToolButton*> m_directions;
    QLineEdit* m_ownAction = nullptr;
    QLabel* m_directionNote = nullptr;
    QDoubleSpinBox* m_limit = nullptr;
};

}  // namespace cw
