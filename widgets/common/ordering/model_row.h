#pragma once

#include "core/base/error.h"
#include "core/generate/catalogue/wish.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QToolButton;
class QVBoxLayout;

namespace cw {

class ModelForm;

/// One chosen model: the list that it was chosen from, what to know of it, and its settings, folded away.
class ModelRow : public QWidget {
    Q_OBJECT
public:
    struct Offer {
        Model model;
        Cost cost;  ///< of one run
        bool isReady;
    };

    explicit ModelRow(const QString& name);

    void present(const QList<Offer>& offers, const Model& model, const Wish& wish, bool mayGo, bool hasSettings);

signals:
    /// Empty if it is to be taken away.
    void chosen(const QString& ref);
    void set(const QString& key, const QJsonValue& value);
    void resetWanted();
    void additionWanted();
    void keyWanted();
    void refused(const cw::Error& error);

private:
    void list(QList<Offer> offers);
    void makeForm();
    void showSettings();

    Model m_model;
    QStringList m_listed;
    QComboBox* m_list;
    QToolButton* m_remove = nullptr;
    QLabel* m_note;
    QPushButton *m_key = nullptr, *m_fold, *m_reset = nullptr;
    QVBoxLayout* m_column;
    ModelForm* m_form = nullptr;
    bool m_isUnfolded = false, m_hasSettings = false;
};

}  // namespace cw
