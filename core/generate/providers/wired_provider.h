#pragma once

#include "core/generate/providers/line.h"
#include "core/generate/providers/parcel.h"

namespace cw {

/// What all providers share. By itself it is one with no queue, whose submit is done when it returns.
class WiredProvider : public Provider {
public:
    [[nodiscard]] Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const override;
    void cancel(const QJsonObject&, const Job&) const override {}
    [[nodiscard]] std::optional<Standing> search(const QString&, const Job&) const override { return {}; }
    void download(const Output& output, const QString& path, const Job& job) const override;
    [[nodiscard]] QJsonObject schemaOf(const QString& model, const Job& job) const override;

protected:
    /// As long as OpenAI's own client waits for a call that answers only when the model is done.
    static constexpr std::chrono::minutes modelPatience{10};

    WiredProvider(Wiring wiring, const Account& account) : m_line(std::move(wiring), account) {}

    [[nodiscard]] const ProviderLine& line() const { return m_line; }
    [[nodiscard]] QUrl at(const QString& path) const { return m_line.hosts().at(path); }
    /// Throws if the file cannot be read, or is more than the provider takes.
    [[nodiscard]] Parcel parcelOf(const QString& path, int mostMiB) const;
    /// Of what upload() gave, where that is a data URI. Throws if it is anything else.
    [[nodiscard]] Parcel pictureOf(const QString& dataUri) const;
    /// Sends to a signed URL, which gets no key.
    HttpAnswer store(const HttpCall& call, const Job& job) const;
    /// Bad input that is seen here, before anything is sent.
    [[nodiscard]] Setback unsendable(const QString& cause, const QString& remedy) const;
    /// A job that ran and failed, classed by what the provider said of it.
    [[nodiscard]] Setback failure(const QString& said, Billing billing = Billing::Perhaps) const;
    /// The id, for a path. Throws unless it is from `least` to `most` plain names between slashes.
    [[nodiscard]] QString modelPath(const QString& model, int least, int most) const;
    /// A job that has been taken under this id. Throws if there is no id that could be asked after.
    [[nodiscard]] Standing accepted(const QJsonValue& id) const;
    /// A name that a ticket holds, for a path. Throws if it has been damaged.
    [[nodiscard]] QString partOf(const QJsonObject& ticket, const QString& key = "id") const;
    [[nodiscard]] Standing standingOf(const QJsonObject& ticket, Standing::State state) const;
    /// Done, with these files. Throws if there are none.
    [[nodiscard]] Standing finished(const QList<Output>& outputs, const QJsonObject& ticket = {}) const;
    /// Sends a cancel. That the job has ended or is unknown is no failure.
    void askToStop(const HttpCall& call, const Job& job) const;

private:
    ProviderLine m_line;
};

[[nodiscard]] std::unique_ptr<Provider> makeFal(const Account& account);
[[nodiscard]] std::unique_ptr<Provider> makeReplicate(const Account& account);
[[nodiscard]] std::unique_ptr<Provider> makeOpenAi(const Account& account);
[[nodiscard]] std::unique_ptr<Provider> makeGemini(const Account& account);
[[nodiscard]] std::unique_ptr<Provider> makeRunway(const Account& account);
[[nodiscard]] std::unique_ptr<Provider> makeRunPod(const Account& account);
[[nodiscard]] std::unique_ptr<Provider> makeComfyUi(const Account& account);

}  // namespace cw
