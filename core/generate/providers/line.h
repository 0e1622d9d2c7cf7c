#pragma once

#include "core/generate/providers/complaint.h"
#include "core/generate/providers/hosts.h"

namespace cw {

/// How a provider is called.
struct Wiring {
    QString service{};      ///< its id
    QStringList keyed{};    ///< as in Hosts
    QStringList domains{};  ///< as in Hosts
    QByteArray keyHeader = "Authorization";
    QByteArray keyPrefix = "Bearer ";
    HttpHeaders headers{};  ///< sent wherever the key is
};

enum class Billing : std::uint8_t { No, Perhaps };

/// The one way to a provider. It alone holds the key, decides where that goes, and words every failure.
class ProviderLine {
public:
    enum class Key : std::uint8_t { IfOwnHost, Never };

    ProviderLine(Wiring wiring, const Account& account);

    [[nodiscard]] const Hosts& hosts() const { return m_hosts; }
    [[nodiscard]] bool hasKey() const { return !m_key.isEmpty(); }
    /// A URL from an answer or a ticket if it is the provider's own, and otherwise `built`.
    [[nodiscard]] QUrl ownOr(const QJsonValue& given, const QUrl& built) const;

    /// The answer, whatever it is. Only a GET follows redirects, and each is judged anew for the key.
    [[nodiscard]] HttpAnswer send(HttpCall call, Errand errand, const Job& job, Key key = Key::IfOwnHost) const;
    /// Throws unless it is a whole 2xx.
    void require(const HttpAnswer& answer, Errand errand) const;
    /// The same, and throws unless it is a JSON object.
    [[nodiscard]] QJsonObject objectIn(const HttpAnswer& answer, Errand errand) const;
    QJsonObject ask(const HttpCall& call, Errand errand, const Job& job) const;
    void download(const Output& output, const QString& path, const Job& job, Key key) const;

    /// Any text, fit to be shown: one short line, without the key.
    [[nodiscard]] QString quoted(const QString& text) const;
    /// `detail` may be anything that the provider said.
    [[nodiscard]] Setback setback(Setback::Kind kind, Billing billing, const QString& detail = {}) const;
    [[nodiscard]] Setback setbackOf(const HttpAnswer& answer, Errand errand) const;
    [[nodiscard]] Setback unreadable(Errand errand) const;

private:
    void sign(HttpCall& call, Errand errand) const;

    Wiring m_wiring;
    Service m_service;
    Hosts m_hosts;
    QString m_key;
};

}  // namespace cw
