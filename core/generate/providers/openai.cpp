#include "core/generate/providers/chat.h"
#include "core/generate/providers/outputs.h"

#include <QJsonArray>
#include <QVariant>

namespace cw {
namespace {

/// Pictures, and chat for a request of text.
class OpenAiProvider : public ChatProvider {
public:
    explicit OpenAiProvider(const Account& account)
        : ChatProvider({.service = "openai", .keyed = {"api.openai.com"}, .domains = {"openai.com"}}, account) {}

    Standing submit(const Request& request, const QString& orderId, const Job& job) const override {
        if (request.medium == Medium::Text) return ChatProvider::submit(request, orderId, job);
        HttpCall call = callOf(request);
        call.patience = modelPatience;
        QList<Output> outputs;
        for (const QJsonValue picture : line().ask(call, Errand::Submit, job).value("data").toArray()) {
            if (const QByteArray bytes = bytesOfBase64(picture["b64_json"].toString()); !bytes.isEmpty())
                outputs.append({{}, bytes});
            else
                outputs += outputsIn(picture["url"], {});
        }
        return finished(outputs);
    }

private:
    HttpCall callOf(const Request& request) const {
        QJsonObject fields = request.input;
        const QStringList images = filesIn(fields.take("images")), masks = filesIn(fields.take("mask"));
        // GPT Image refuses the first two, and a stream would not be read.
        for (const char* key : {"response_format", "style", "stream"}) fields.remove(key);
        if (!request.model.startsWith("gpt-image-1")) fields.remove("input_fidelity");
        fields["model"] = request.model;
        if (images.isEmpty() && masks.isEmpty()) return postOf(at("/v1/images/generations"), fields);
        if (images.isEmpty())
            throw unsendable(QObject::tr("There is a mask, but no picture to edit."), QObject::tr("Add the picture."));

        FormFields form;
        for (const QString& key : fields.keys())
            if (const QJsonValue value = fields.value(key); !value.isNull())
                form.append({key, {.bytes = value.toVariant().toString().toUtf8()}});
        for (const QString& image : images) form.append({"image[]", pictureOf(image)});
        for (const QString& mask : masks) form.append({"mask", pictureOf(mask)});
        return formOf(at("/v1/images/edits"), form);
    }
};

}  // namespace

std::unique_ptr<Provider> makeOpenAi(const Account& account) {
    return std::make_unique<OpenAiProvider>(account);
}

}  // namespace cw
