#pragma once

#include "core/base/error.h"
#include "core/generate/catalogue/model.h"

#include <QWidget>

class QFormLayout;
class QLineEdit;

namespace cw {

class Outfitter;

/// A page of the dialog that adds a model: one way to come by one.
class ModelSource : public QWidget {
    Q_OBJECT
public:
    explicit ModelSource(const QString& advice);

    /// None while the page is incomplete or at fault.
    [[nodiscard]] const std::optional<Model>& model() const { return m_model; }
    [[nodiscard]] const std::optional<Error>& fault() const { return m_fault; }
    /// Enter has been pressed, and there is no model yet.
    virtual void proceed() {}

signals:
    void changed();

protected:
    /// Takes what `make` returns, or the Error that it throws.
    void offer(const std::function<std::optional<Model>()>& make);
    void refuse(const Error& error);
    /// Gives it the room below the form.
    void fillWith(QWidget* widget);
    [[nodiscard]] QFormLayout& form() const { return *m_form; }

private:
    QFormLayout* m_form;
    std::optional<Model> m_model;
    std::optional<Error> m_fault;
};

[[nodiscard]] ModelSource* makePublishedSource(Outfitter& outfitter, Medium medium);
[[nodiscard]] ModelSource* makeWorkflowSource();
[[nodiscard]] ModelSource* makeEndpointSource(Medium medium);
[[nodiscard]] ModelSource* makeOllamaSource();

/// The dialog's forms are alike, so that their columns line up.
[[nodiscard]] QFormLayout* makeSourceForm();
/// The label also names the field to a screen reader. `beside` goes to its right.
void addSourceRow(QFormLayout& form, const QString& label, QWidget* field, QWidget* beside = nullptr);
QLineEdit* addSourceField(QFormLayout& form, const QString& label, const QString& hint, QWidget* beside = nullptr);

}  // namespace cw
