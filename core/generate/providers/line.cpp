#include "core/generate/providers/line.h"

#include "core/base/safe_files.h"
#include "core/generate/providers/outputs.h"
#include "core/generate/providers/wording.h"

#include <QJsonDocument>
#include <QSaveFile>

#include <algorithm>

namespace cw {
namespace {

constexpr int mostRedirects = 5;
constexpr qint64 mostDownloadBytes = qint64(2) << 30;

/// Pasting brings line ends, spaces and invisible marks with it, and no key has any.
QString tidied(QString key) {
    return key.removeIf([](QChar c) { return c.isSpace() || c.category() == QChar::Other_Format; });
}

Billing billingOf(Setback::Kind kind, Errand errand) {
    const bool wasNotTaken = errand == Errand::Submit && kind != Setback::Kind::NoAnswer;
    return errand == Errand::Free || wasNotTaken ? Billing::No : Billing::Perhaps;
}

}  // namespace

ProviderLine::ProviderLine(Wiring wiring, const Account& account)
    : m_wiring(std::move(wiring)), m_service(*serviceNamed(m_wiring.service)),
      m_hosts{m_wiring.keyed, m_wiring.domains, account.address}, m_key(tidied(account.key)) {}

QUrl ProviderLine::ownOr(const QJsonValue& given, const QUrl& built) const {
    const QUrl url = m_hosts.mapped(QUrl(given.toString()));
    // It goes into the journal, where no key may be.
    const bool echoesKey = hasKey() && QUrl::fromPercentEncoding(url.toEncoded()).contains(m_key);
    return m_hosts.isOwn(url) && !echoesKey ? url.adjusted(QUrl::RemoveUserInfo) : built;
}

void ProviderLine::sign(HttpCall& call, Errand errand) const {
    if (!hasKey() && m_service.isOwnServer()) return;
    if (!hasKey() || std::ranges::any_of(m_key, [](QChar c) { return c < u'!' || c > u'~'; }))
        throw setback(Setback::Kind::BadKey, billingOf(Setback::Kind::BadKey, errand),
                      hasKey() ? QObject::tr("It holds a character that no key has") : QObject::tr("There is none"));
    call.headers.insert(m_wiring.headers);
    call.headers.insert(m_wiring.keyHeader, m_wiring.keyPrefix + m_key.toLatin1());
}

HttpAnswer ProviderLine::send(HttpCall call, Errand errand, const Job& job, Key key) const {
    if (!isWebUrl(m_hosts.at("/"))) {
        Setback astray = setback(Setback::Kind::NotSent, billingOf(Setback::Kind::NotSent, errand));
        astray.cause = QObject::tr("The address given for it does not begin with http:// or https://.");
        astray.remedy = QObject::tr("Correct it in Preferences, or in CYCLEWRIGHT_%1_URL.").arg(m_service.id.toUpper());
        throw Setback(astray);
    }
    for (int redirects = 0;; ++redirects) {
        call.url = m_hosts.mapped(call.url);
        HttpCall sent = call;
        if (key == Key::IfOwnHost && m_hosts.isOwn(call.url)) sign(sent, errand);
        HttpAnswer answer = sendOnce(sent, job);
        if (call.method != "GET" || answer.status / 100 != 3 || redirects == mostRedirects) return answer;
        const QUrl next = call.url.resolved(QUrl::fromEncoded(answer.headers.value("location")));
        const bool dropsEncryption = call.url.scheme() == "https" && next.scheme() != "https";
        if (!answer.headers.contains("location") || !isWebUrl(next) || dropsEncryption) return answer;
        call.url = next;
    }
}

void ProviderLine::require(const HttpAnswer& answer, Errand errand) const {
    if (answer.fate != HttpAnswer::Fate::Whole || !answer.isSuccess()) throw setbackOf(answer, errand);
}

QJsonObject ProviderLine::objectIn(const HttpAnswer& answer, Errand errand) const {
    require(answer, errand);
    const QJsonDocument document = QJsonDocument::fromJson(answer.body);
    if (!document.isObject()) throw unreadable(errand);
    return document.object();
}

QJsonObject ProviderLine::ask(const HttpCall& call, Errand errand, const Job& job) const {
    return objectIn(send(call, errand, job), errand);
}

void ProviderLine::download(const Output& output, const QString& path, const Job& job, Key key) const {
    job.checkpoint(0);
    const QByteArray inlined = output.url.isEmpty() ? output.bytes : bytesOfDataUri(output.url);
    if (!inlined.isEmpty()) return writeAtomically(path, inlined);
    if (!isWebUrl(QUrl(output.url)))
        throw setback(Setback::Kind::Empty, Billing::Perhaps, QObject::tr("The result is not at a web address"));

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly)) throw cannotWrite(path, file.errorString());
    HttpCall call{.url = QUrl(output.url), .mostBytes = mostDownloadBytes};
    call.take = [&](const QByteArray& piece) {
        if (file.write(piece) != piece.size()) throw cannotWrite(path, file.errorString());
    };
    const HttpAnswer answer = send(call, Errand::Download, job, key);
    if (answer.fate == HttpAnswer::Fate::TooLarge) {
        Setback tooLarge =
            setback(Setback::Kind::Empty, Billing::Perhaps, QObject::tr("The file is larger than 2 GiB"));
        tooLarge.remedy = QObject::tr("Ask for a shorter or smaller result.");
        throw Setback(tooLarge);
    }
    require(answer, Errand::Download);
    if (file.pos() == 0) throw setback(Setback::Kind::Empty, Billing::Perhaps, QObject::tr("The file is empty"));
    if (!file.flush() || !file.commit()) throw cannotWrite(path, file.errorString());
}

QString ProviderLine::quoted(const QString& text) const {
    return quotable(text, m_key);
}

Setback ProviderLine::setback(Setback::Kind kind, Billing billing, const QString& detail) const {
    Setback result = worded(kind, m_service, quoted(detail));
    result.mayBeBilled = billing == Billing::Perhaps && !m_service.isOwnServer();
    return result;
}

Setback ProviderLine::setbackOf(const HttpAnswer& answer, Errand errand) const {
    const Setback::Kind kind = kindOf(answer, errand);
    // A 401 often shows both ends of the key, and has nothing else to say.
    QString detail = answer.status == 401 ? QString() : complaintIn(answer.json());
    if (detail.isEmpty()) detail = answer.trouble;
    if (detail.isEmpty() && answer.status > 0) detail = QObject::tr("HTTP status %1").arg(answer.status);
    Setback result = setback(kind, billingOf(kind, errand), detail);
    result.retryAfter = retryAfterOf(answer);
    if (kind == Setback::Kind::NoAnswer && errand != Errand::Submit && !m_service.isOwnServer())
        result.remedy = QObject::tr("Check your internet connection, or wait a little.");
    return result;
}

Setback ProviderLine::unreadable(Errand errand) const {
    return setbackOf({.trouble = QObject::tr("The answer could not be read")}, errand);
}

}  // namespace cw
