#include "core/generate/catalogue/adding/published.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_runner.h"
#include "widgets/common/ordering/adding/model_source.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>

namespace cw {
namespace {

class PublishedSource : public ModelSource {
public:
    PublishedSource(Outfitter& outfitter, Medium medium)
        : ModelSource(tr("Paste a model's id, or the address of its page. Its controls come from the schema that it "
                         "publishes, and looking costs nothing.")),
          m_outfitter(outfitter), m_medium(medium), m_lookUp(makeAction("", tr("Look up"), {}, {}, this)),
          m_provider(new QComboBox) {
        for (const char* id : {"fal", "replicate"}) m_provider->addItem(serviceNamed(id)->label, id);
        m_id =
            addSourceField(form(), tr("Model"), tr("fal-ai/kling-video/v3/pro/image-to-video"), makeButton(m_lookUp));
        addSourceRow(form(), tr("Provider"), m_provider);
        setFocusProxy(m_id);
        auto* completer = new QCompleter(outfitter.catalogue().suggestions, this);
        completer->setFilterMode(Qt::MatchContains);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_id->setCompleter(completer);

        connect(m_id, &QLineEdit::textChanged, this, &PublishedSource::forget);
        connect(m_provider, &QComboBox::activated, this, &PublishedSource::forget);
        connect(m_lookUp, &QAction::triggered, this, [this] { m_runner.isBusy() ? forget() : proceed(); });
        connect(&m_runner, &JobRunner::started, this, [this] { m_lookUp->setText(tr("Stop")); });
        connect(&m_runner, &JobRunner::finished, this, [this] { m_lookUp->setText(tr("Look up")); });
        connect(&m_runner, &JobRunner::failed, this,
                [this](const Error& error) { offer([&error]() -> std::optional<Model> { throw error; }); });
        forget();
    }

    void proceed() override {
        if (m_lookUp->isEnabled()) offer([this] { return lookUp(); });
    }

private:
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
    QLineEdit* m_id = nullptr;
    JobRunner m_runner;
};

}  // namespace

ModelSource* makePublishedSource(Outfitter& outfitter, Medium medium) {
    return new PublishedSource(outfitter, medium);
}

}  // namespace cw
