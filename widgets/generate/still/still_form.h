#pragma once

#include "widgets/common/form.h"

class QComboBox;
class QLabel;

namespace cw {

class Atelier;
struct PreparedStill;

/// What the still is for, how it is laid out, and what is wrong with it.
class StillForm : public Form {
    Q_OBJECT
public:
    explicit StillForm(Atelier& atelier);

    /// Shows the project's values.
    void follow();
    /// Its picture is null if there is none.
    void report(const PreparedStill& still);

private:
    QComboBox* addList(const QString& label, const std::function<void(const QString& word)>& set);

    Atelier& m_atelier;
    QComboBox *m_action, *m_facing, *m_backdrop;
    QLabel *m_fine, *m_warnings;
};

}  // namespace cw
