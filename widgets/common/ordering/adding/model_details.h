#pragma once

#include "core/generate/catalogue/model.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;

namespace cw {

class Accounts;

/// What the artist may say of any model that is being added: its name, its task, and its price or its server.
class ModelDetails : public QWidget {
    Q_OBJECT
public:
    explicit ModelDetails(const Accounts& accounts);

    /// What the artist has changed stays for as long as it is the same model.
    void showModel(const Model& model);
    [[nodiscard]] Model model() const;
    /// The address of a server of the artist's own that has had none; otherwise empty.
    [[nodiscard]] QString newAddress() const;

signals:
    void changed();

private:
    const Accounts& m_accounts;
    QFormLayout* m_form;
    QComboBox* m_task;
    QDoubleSpinBox* m_price;
    QLineEdit *m_name = nullptr, *m_address = nullptr;
    Model m_model;
    bool m_isTaskChosen = false;
};

}  // namespace cw
