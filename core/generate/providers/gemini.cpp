#include "core/generate/providers/outputs.h"
#include "core/generate/providers/wired_provider.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace cw {
namespace {

constexpr int mostFileMiB = 50;

class GeminiProvider : public WiredProvider {
public:
    explicit GeminiProvider(const Account& account)
        : WiredProvider({.service = "gemini",
                         .keyed = {"generativelanguage.googleapis.com"},
                         .domains = {"generativelanguage.googleapis.com"},
                         .keyHeader = "x-goog-api-key",
                         .keyPrefix = {}},
                        account) {}

    QJsonValue upload(const QString& path, const Job&) const override { return parcelOf(path, mostFileMiB).dataUri(); }

    Standing submit(const Request& request, const QString&, const Job& job) const override {
        const QString version = request.extra["version"].toString("v1");
        if (!isPathPart(version))
            throw unsendable(QObject::tr("“%1” is not a version of its API.").arg(version),
                             QObject::tr("Use v1 or v1beta."));
        const QString model =
            modelPath(request.model.section("models/", request.model.startsWith("models/") ? 1 : 0), 1, 1);
        HttpCall call = postOf(at('/' + version + "/models/" + model + ":generateContent"), bodyOf(request.input));
        call.patience = modelPatience;
        const QJsonValue answer = line().ask(call, Errand::Submit, job);

        QList<Output> outputs;
        QString said;
        for (const QJsonValue part : answer["candidates"][0]["content"]["parts"].toArray()) {
            if (part["thought"].toBool()) continue;
            said += part["text"].toString();
            if (const QByteArray bytes = bytesOfBase64(part["inlineData"]["data"].toString()); !bytes.isEmpty())
                outputs.append({{}, bytes});
        }
        if (outputs.isEmpty()) throw withoutPicture(answer, said);
        return finished(outputs);
    }

    void checkAccount(const Job& job) const override {
        line().ask({.url = at("/v1/models?pageSize=1")}, Errand::Free, job);
    }

private:
    QJsonObject bodyOf(const QJsonObject& input) const {
        QJsonArray parts{QJsonObject{{"text", input["prompt"].toString()}}};
        for (const QString& image : filesIn(input["images"])) {
            const Parcel picture = pictureOf(image);
            const QJsonObject data{{"mimeType", picture.type}, {"data", QString::fromLatin1(picture.bytes.toBase64())}};
            parts.append(QJsonObject{{"inlineData", data}});
        }
        QJsonObject imageConfig, config{{"responseModalities", QJsonArray{"IMAGE"}}};
        for (const char* key : {"aspectRatio", "imageSize", "background"})
            if (input[key].isString()) imageConfig[key] = input[key];
        if (!imageConfig.isEmpty()) config["imageConfig"] = imageConfig;
        if (input["seed"].isDouble()) config["seed"] = input["seed"];
        return {{"contents", QJsonArray{QJsonObject{{"role", "user"}, {"parts", parts}}}},
                {"generationConfig", config}};
    }

    /// A refusal comes as a success.
    Setback withoutPicture(const QJsonValue& answer, const QString& said) const {
        static const QRegularExpression filters("SAFETY|PROHIBITED|RECITATION|BLOCKLIST|SPII");
        const QString blocked = answer["promptFeedback"]["blockReason"].toString();
        const QString reason = blocked.isEmpty() ? answer["candidates"][0]["finishReason"].toString() : blocked;
        const bool isRefusal = !blocked.isEmpty() || reason.contains(filters);
        QStringList details{reason == "STOP" ? QString() : reason,
                            answer["candidates"][0]["finishMessage"].toString(said)};
        details.removeAll(QString());
        return line().setback(isRefusal ? Setback::Kind::Refused : Setback::Kind::Empty, Billing::Perhaps,
                              details.join(": "));
    }
};

}  // namespace

std::unique_ptr<Provider> makeGemini(const Account& account) {
    return std::make_unique<GeminiProvider>(account);
}

}  // namespace cw
