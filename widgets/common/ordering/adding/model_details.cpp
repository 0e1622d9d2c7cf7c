#include "widgets/common/ordering/adding/model_details.h"

#include "core/generate/accounts.h"
#include "core/generate/catalogue/adding/described.h"
#include "widgets/common/ordering/adding/model_source.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

#include <array>

namespace cw {
namespace {

struct ModelTask {
    Medium medium;
    Use use;
    const char* label;
};

constexpr std::array modelTasks{
    ModelTask{Medium::Image, Use::Make, QT_TR_NOOP("Makes pictures")},
    ModelTask{Medium::Image, Use::Edit, QT_TR_NOOP("Edits a picture")},
    ModelTask{Medium::Image, Use::Turn, QT_TR_NOOP("Shows a picture from another angle")},
    ModelTask{Medium::Image, Use::CutOut, QT_TR_NOOP("Cuts out a picture")},
    ModelTask{Medium::Video, Use::Make, QT_TR_NOOP("Makes clips")},
    ModelTask{Medium::Video, Use::Drive, QT_TR_NOOP("Moves a picture as a clip moves")},
    ModelTask{Medium::Video, Use::CutOut, QT_TR_NOOP("Cuts out a clip")},
    ModelTask{Medium::Mesh, Use::Make, QT_TR_NOOP("Makes meshes")},
    ModelTask{Medium::Mesh, Use::Rig, QT_TR_NOOP("Rigs a mesh")},
    ModelTask{Medium::Motion, Use::Make, QT_TR_NOOP("Makes motion for a skeleton")},
    ModelTask{Medium::Sound, Use::Make, QT_TR_NOOP("Makes sounds")},
    ModelTask{Medium::Style, Use::Make, QT_TR_NOOP("Learns a style")},
};

/// -1 for a language model, which can be nothing else.
int taskOf(const Model& model) {
    const auto found = std::ranges::find_if(
        modelTasks, [&model](const ModelTask& task) { return task.medium == model.medium && task.use == model.use; });
    return found == modelTasks.end() ? -1 : int(found - modelTasks.begin());
}

}  // namespace

ModelDetails::ModelDetails(const Accounts& accounts)
    : m_accounts(accounts), m_form(makeSourceForm()), m_task(new QComboBox), m_price(new QDoubleSpinBox) {
    setLayout(m_form);
    m_name = addSourceField(*m_form, tr("Name"), {});
    for (const ModelTask& task : modelTasks) m_task->addItem(QObject::tr(task.label));
    addSourceRow(*m_form, tr("Task"), m_task);
    m_price->setDecimals(3);
    m_price->setSingleStep(0.01);
    m_price->setPrefix("$");
    m_price->setSpecialValueText(tr("Not known: guess high"));
    addSourceRow(*m_form, tr("Price"), m_price);
    m_address = addSourceField(*m_form, tr("Server"), {});

    const auto showUnit = [this] {
        m_price->setSuffix(model().medium == Medium::Video ? tr(" a second") : tr(" a run"));
    };
    connect(m_task, &QComboBox::currentIndexChanged, this, showUnit);
    connect(m_task, &QComboBox::activated, this, [this] {
        m_isTaskChosen = true;
        emit changed();
    });
    connect(m_name, &QLineEdit::textEdited, this, &ModelDetails::changed);
    connect(m_price, &QDoubleSpinBox::valueChanged, this, &ModelDetails::changed);
    showUnit();
}

void ModelDetails::showModel(const Model& model) {
    const Service& service = *serviceNamed(model.provider);
    if (model.ref() != m_model.ref()) {
        const QSignalBlocker quiet(this);
        m_name->setText(model.label);
        m_address->setText(service.usualAddress);
        m_price->setValue(0);
        m_isTaskChosen = false;
    }
    m_model = model;
    if (!m_isTaskChosen) m_task->setCurrentIndex(taskOf(model));
    m_form->setRowVisible(m_task, taskOf(model) >= 0);
    m_form->setRowVisible(m_price, !service.isOwnServer());
    m_form->setRowVisible(m_address, service.isOwnServer() && !m_accounts.isReady(model.provider));
}

Model ModelDetails::model() const {
    Model model = withName(m_model, m_name->text());
    if (const int task = m_task->currentIndex(); task >= 0) {
        model.medium = modelTasks.at(size_t(task)).medium;
        model.use = modelTasks.at(size_t(task)).use;
    }
    return withPrice(model, m_price->value());
}

QString ModelDetails::newAddress() const {
    return m_address->isHidden() ? QString() : m_address->text().trimmed();
}

}  // namespace cw
