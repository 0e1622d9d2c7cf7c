#include "core/generate/catalogue/adding/described.h"
#include "core/generate/catalogue/vocabulary.h"
#include "widgets/common/ordering/adding/model_source.h"

#include <QComboBox>
#include <QLineEdit>

namespace cw {
namespace {

class EndpointSource : public ModelSource {
public:
    explicit EndpointSource(Medium medium)
        : ModelSource(tr("A serverless endpoint of your own. Give the name that its worker has for each thing that it "
                         "takes, and leave the rest empty.")),
          m_medium(medium), m_encoding(new QComboBox) {
        m_id = addSourceField(form(), tr("Endpoint"), tr("Its id or its address"));
        setFocusProxy(m_id);
        for (const Role role :
             {Role::Prompt, Role::Negative, Role::Seed, Role::Image, Role::EndImage, Role::Clip, Role::Duration})
            m_fields[role] =
                addSourceField(form(), role == Role::Duration ? tr("Seconds") : labelOf(role), tr("Not used"));
        m_fields[Role::Prompt]->setText("prompt");
        m_encoding->addItems({tr("Base64"), tr("Data URIs")});
        addSourceRow(form(), tr("Files go as"), m_encoding);
        m_fixed = addSourceField(form(), tr("Other fields"), R"({"steps": 20})");
        for (const QLineEdit* field : findChildren<QLineEdit*>())
            connect(field, &QLineEdit::textChanged, this, &EndpointSource::offerTyped);
        connect(m_encoding, &QComboBox::activated, this, &EndpointSource::offerTyped);
    }

private:
    void offerTyped() {
        RunPodEndpoint endpoint{m_id->text(), m_medium, {}, m_encoding->currentIndex() == 1, m_fixed->text()};
        for (const Role role : m_fields.keys()) endpoint.fields[role] = m_fields[role]->text();
        offer([&endpoint] { return endpoint.id.isEmpty() ? std::nullopt : std::optional(modelOfEndpoint(endpoint)); });
    }

    Medium m_medium;
    QComboBox* m_encoding;
    QLineEdit *m_id = nullptr, *m_fixed = nullptr;
    QMap<Role, QLineEdit*> m_fields;
};

class OllamaSource : public ModelSource {
public:
    OllamaSource()
        : ModelSource(tr("A language model that Ollama has fetched. It is free, and writes text, not pictures.")) {
        QLineEdit* name = addSourceField(form(), tr("Ollama's model"), "gemma3:4b");
        setFocusProxy(name);
        connect(name, &QLineEdit::textChanged, this, [this](const QString& text) {
            offer([&text] { return text.isEmpty() ? std::nullopt : std::optional(ollamaModel(text)); });
        });
    }
};

}  // namespace

ModelSource* makeEndpointSource(Medium medium) {
    return new EndpointSource(medium);
}

ModelSource* makeOllamaSource() {
    return new OllamaSource;
}

}  // namespace cw
