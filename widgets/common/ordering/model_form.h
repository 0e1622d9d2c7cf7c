#pragma once

#include "core/base/error.h"
#include "core/generate/catalogue/wish.h"

#include <QWidget>

namespace cw {

/// The controls that one model has, but for those that its task fills in: the words, the files and the seed.
class ModelForm : public QWidget {
    Q_OBJECT
public:
    explicit ModelForm(const Model& model);

    [[nodiscard]] bool isEmpty() const { return m_refreshers.isEmpty(); }
    /// Shows the values that the model would get.
    void showWish(const Wish& wish);
    /// The main ones in a few words, as "4 s, 480p, 1:1".
    [[nodiscard]] QString summary() const;

signals:
    /// A null value gives the control back to its preset.
    void set(const QString& key, const QJsonValue& value);
    void refused(const cw::Error& error);

private:
    QWidget* makeChoice(const Control& control);
    QWidget* makeSwitch(const Control& control);
    QWidget* makeField(const Control& control);

    Model m_model;
    Wish m_wish;
    QList<std::function<void()>> m_refreshers;
};

}  // namespace cw
