#include "core/generate/catalogue/adding/published.h"
#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/wish.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_runner.h"
#include "widgets/common/ordering/adding/model_source.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>

namespace cw {
namespace {

class PublishedSource : public ModelSource {
public:
    PublishedSource(Outfitter& outfitter, Medium medium)
        : ModelSource(tr("Paste a model's id, or the address of its page. Its controls come from the schema that it "
                         "publishes, and looking costs nothing.")),
          m_outfitter(outfitter), m_medium(medium), m_lookUp(makeAction("", tr("Look up"), {}, {}, this)),
          m_provider(new QComboBox), m_list(new QTreeWidget) {
        for (const char* id : {"fal", "replicate"}) m_provider->addItem(serviceNamed(id)->label, id);
        m_id =
            addSourceField(form(), tr("Model"), tr("fal-ai/kling-video/v3/pro/image-to-video"), makeButton(m_lookUp));
        addSourceRow(form(), tr("Provider"), m_provider);
        setFocusProxy(m_id);
        m_list->setRootIsDecorated(false);
        m_list->setTextElideMode(Qt::ElideRight);
        m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
        fillWith(m_list);

        connect(m_id, &QLineEdit::textChanged, this, &PublishedSource::forget);
        connect(this, &ModelSource::changed, this, &PublishedSource::refreshList);
        connect(m_list, &QTreeWidget::itemClicked, this, &PublishedSource::takeSuggestion);
        connect(m_list, &QTreeWidget::itemActivated, this, &PublishedSource::takeSuggestion);
        connect(m_provider, &QComboBox::activated, this, &PublishedSource::forget);
        connect(m_lookUp, &QAction::triggered, this, [this] { m_runner.isBusy() ? forget() : proceed(); });
        connect(&m_runner, &JobRunner::started, this, [this] { m_lookUp->setText(tr("Stop")); });
        connect(&m_runner, &JobRunner::finished, this, [this] { m_lookUp->setText(tr("Look up")); });
        connect(&m_runner, &JobRunner::failed, this, &PublishedSource::refuse);
        forget();
    }

    void proceed() override {
        if (m_lookUp->isEnabled()) offer([this] { return lookUp(); });
    }

private:
    void takeSuggestion(const QTreeWidgetItem* item) {
        if (model()) return;
        m_id->setText(item->data(0, Qt::UserRole).toString());
        proceed();
    }

    /// The model's controls, or until there is one, models that are worth a look.
    void refreshList() {
        const bool isListingModels = m_list->columnCount() == 2;
        if (!model() && isListingModels) return;
        m_list->clear();
        const QStringList titles = model() ? QStringList{tr("Control"), tr("Its field"), tr("Preset")}
                                           : QStringList{tr("Not in the catalogue yet"), tr("Provider")};
        m_list->setColumnCount(int(titles.size()));
        m_list->setHeaderLabels(titles);
        m_list->setAccessibleName(titles.first());
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(1, model() ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
        if (const std::optional<Model>& found = model()) {
            for (const Control& control : found->controls) {
                const QJsonValue value = valueOf(*found, control, {});
                const QString text = !value.isBool() ? spellingOf(value) : value.toBool() ? tr("On") : tr("Off");
                new QTreeWidgetItem(m_list, {control.label, control.key, text.simplified()});
            }
            return;
        }
        for (const QString& ref : m_outfitter.catalogue().suggestions)
            if (const Service* service = serviceNamed(ref.section(':', 0, 0)))
                (new QTreeWidgetItem(m_list, {ref.section(':', 1), service->label}))->setData(0, Qt::UserRole, ref);
    }

    void forget() {
        m_runner.abandon();
        m_lookUp->setEnabled(!m_id->text().trimmed().isEmpty());
        offer([] { return std::nullopt; });
    }

    std::nullopt_t lookUp() {
        const QString ref = refFromPaste(m_id->text(), m_provider->currentData().toString());
        const QString provider = ref.section(':', 0, 0);
        m_provider->setCurrentIndex(m_provider->findData(provider));
        const Accounts& accounts = m_outfitter.session().accounts();
        if (provider != "fal" && !accounts.isReady(provider)) throw Accounts::notReady(provider);  // fal's are public
        m_runner.start(
            ref,
            [ref, account = accounts.account(provider), medium = m_medium](const Job& job) {
                return lookUpModel(ref, account, medium, job);
            },
            [this](const Model& model) { offer([&model] { return model; }); });
        return std::nullopt;
    }

    Outfitter& m_outfitter;
    Medium m_medium;
    QAction* m_lookUp;
    QComboBox* m_provider;
    QTreeWidget* m_list;
    QLineEdit* m_id = nullptr;
    JobRunner m_runner;
};

}  // namespace

ModelSource* makePublishedSource(Outfitter& outfitter, Medium medium) {
    return new PublishedSource(outfitter, medium);
}

}  // namespace cw
