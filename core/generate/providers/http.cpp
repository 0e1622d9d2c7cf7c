#include "core/generate/providers/http.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>
#include <QTimer>

#include <algorithm>
#include <memory>
#include <utility>

namespace cw {
namespace {

constexpr std::chrono::milliseconds checkpointInterval{25};
constexpr qint64 readBufferBytes = qint64(4) << 20;  // without a limit, a fast server fills the memory

/// Qt silently sends a request again when the server closes without answering, unless its body cannot be rewound.
class OneWayBody : public QIODevice {
public:
    explicit OneWayBody(QByteArray bytes) : m_bytes(std::move(bytes)) { QIODevice::open(ReadOnly | Unbuffered); }

    [[nodiscard]] qint64 bytesTaken() const { return m_taken; }
    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] qint64 bytesAvailable() const override { return m_bytes.size() - m_taken; }
    bool reset() override { return false; }

private:
    qint64 readData(char* data, qint64 most) override {
        const qint64 count = std::min(most, bytesAvailable());
        std::copy_n(m_bytes.constData() + m_taken, count, data);
        m_taken += count;
        return count > 0 || most == 0 ? count : -1;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

    QByteArray m_bytes;
    qint64 m_taken = 0;
};

/// The system's proxies. Told that there is none, Qt reads plain HTTP from an unbuffered socket, which can miss the
/// close: a cut-off answer then passes for whole, or hangs. Left to find that out itself, it uses a buffered one.
class SystemProxies : public QNetworkProxyFactory {
public:
    QList<QNetworkProxy> queryProxy(const QNetworkProxyQuery& query) override {
        const QList<QNetworkProxy> proxies = proxyForQuery(query);
        const bool isDirect = proxies.value(0).type() == QNetworkProxy::NoProxy;
        return isDirect && query.url().scheme() == "http" ? QList{QNetworkProxy(QNetworkProxy::DefaultProxy)} : proxies;
    }
};

QNetworkRequest requestOf(const HttpCall& call) {
    QNetworkRequest request(call.url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    // HTTP/2 has rules of its own for sending again.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    request.setHeader(QNetworkRequest::UserAgentHeader, "Cyclewright/" CYCLEWRIGHT_VERSION);
    // So that what arrives can be counted against the stated length.
    request.setRawHeader("Accept-Encoding", "identity");
    if (call.method != "GET") request.setHeader(QNetworkRequest::ContentLengthHeader, call.body.size());
    for (auto header = call.headers.begin(); header != call.headers.end(); ++header)
        request.setRawHeader(header.key(), header.value());
    return request;
}

bool failedToConnect(const QNetworkReply& reply) {
    using enum QNetworkReply::NetworkError;
    return QList{ConnectionRefusedError, HostNotFoundError, SslHandshakeFailedError, ProxyConnectionRefusedError,
                 ProxyNotFoundError}
        .contains(reply.error());
}

/// Exceptions may not cross Qt's event loop, so it only waits, and all the work is done between its turns.
HttpAnswer answerOf(QNetworkReply& reply, const HttpCall& call, const OneWayBody& body, const Job& job) {
    QEventLoop loop;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    timer.start(checkpointInterval);

    HttpAnswer answer;
    QDeadlineTimer deadline(call.patience);
    qint64 received = 0, promised = 0;
    for (qint64 moved = 0;; loop.exec(QEventLoop::ExcludeUserInputEvents)) {
        answer.status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        promised = reply.header(QNetworkRequest::ContentLengthHeader).toLongLong();
        const QByteArray piece = reply.readAll();
        received += piece.size();
        if (std::max(promised, received) > call.mostBytes) return {HttpAnswer::Fate::TooLarge, answer.status};
        if (call.take && answer.isSuccess())
            call.take(piece);
        else
            answer.body += piece;
        // An answer that has come is kept even after a cancel: it may have been paid for.
        if (reply.isFinished()) break;
        job.checkpoint(promised > 0 ? std::min(1.0, double(received) / double(promised)) : 0);
        if (std::exchange(moved, received + body.bytesTaken()) != received + body.bytesTaken())
            deadline = QDeadlineTimer(call.patience);
        if (deadline.hasExpired()) return {HttpAnswer::Fate::Lost, answer.status, {}, {}, QObject::tr("Timed out")};
    }
    for (const auto& [name, value] : reply.rawHeaderPairs()) answer.headers.insert(name.toLower(), value);
    // Qt calls a 4xx or 5xx an error too, but that is an answer.
    if (answer.status < 400 && (reply.error() != QNetworkReply::NoError || received < promised)) {
        answer.fate = HttpAnswer::Fate::Lost;
        const bool wasDropped = answer.status > 0 || reply.error() == QNetworkReply::ContentReSendError;
        answer.trouble = wasDropped ? QObject::tr("Connection closed") : reply.errorString();
    }
    return answer;
}

}  // namespace

HttpCall postOf(const QUrl& url, const QJsonObject& body) {
    return {"POST", url, {{"Content-Type", "application/json"}}, QJsonDocument(body).toJson(QJsonDocument::Compact)};
}

QJsonObject HttpAnswer::json() const {
    return QJsonDocument::fromJson(body).object();
}

bool isWebUrl(const QUrl& url) {
    return url.isValid() && (url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty();
}

HttpAnswer sendOnce(const HttpCall& call, const Job& job) {
    job.checkpoint(0);
    if (!isWebUrl(call.url)) return {.fate = HttpAnswer::Fate::Unsent, .trouble = QObject::tr("Not a web address")};
    OneWayBody body(call.body);
    // A manager of its own gives each call a new connection and no cookies, and takes its thread with it.
    QNetworkAccessManager manager;
    manager.setProxyFactory(new SystemProxies);
    const std::unique_ptr<QNetworkReply> reply(
        call.method == "GET"
            ? manager.get(requestOf(call))
            : manager.sendCustomRequest(requestOf(call), call.method, call.body.isEmpty() ? nullptr : &body));

    reply->setReadBufferSize(readBufferBytes);
    HttpAnswer answer = answerOf(*reply, call, body, job);
    // The error alone proves nothing: a refused connection may be Qt's second try.
    const bool isUntouched = call.body.isEmpty() ? failedToConnect(*reply) : body.bytesTaken() == 0;
    if (answer.fate == HttpAnswer::Fate::Lost && answer.status == 0 && isUntouched)
        answer.fate = HttpAnswer::Fate::Unsent;
    return answer;
}

}  // namespace cw
