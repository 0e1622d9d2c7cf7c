#include "tests/support/fakes/loopback_server.h"

#include <QJsonDocument>

#include <httplib.h>

#include <algorithm>
#include <thread>

namespace cw::test {
namespace {

constexpr size_t threadCount = 32;  // a held request keeps one
constexpr int mostSockets = 1 << 16;
constexpr int bothWays = 2;  // SHUT_RDWR, or SD_BOTH on Windows

QString textOf(const std::string& text) {
    return QString::fromStdString(text);
}

/// Later versions of cpp-httplib keep a form's plain fields apart from its files.
template <class Request> QList<WirePart> partsOf(const Request& request) {
    QList<WirePart> parts;
    const auto addFiles = [&](const auto& files) {
        for (const auto& [name, file] : files)
            parts.append({textOf(name), textOf(file.filename), textOf(file.content_type),
                          QByteArray::fromStdString(file.content)});
    };
    if constexpr (requires { request.form; }) {
        for (const auto& [name, field] : request.form.fields)
            parts.append({textOf(name), {}, {}, QByteArray::fromStdString(field.content)});
        addFiles(request.form.files);
    } else {
        addFiles(request.files);
    }
    return parts;
}

WireCall callOf(const httplib::Request& request) {
    WireCall call{textOf(request.method), textOf(request.path), textOf(request.target)};
    for (const auto& [name, value] : request.params) call.query.insert(textOf(name), textOf(value));
    for (const auto& [name, value] : request.headers)
        if (!name.starts_with("REMOTE_") && !name.starts_with("LOCAL_"))
            call.headers.insert(textOf(name).toLower(), textOf(value));
    call.body = QByteArray::fromStdString(request.body);
    call.parts = partsOf(request);
    return call;
}

/// cpp-httplib always answers and hides its sockets, so the request's own is found by the ports at its two ends.
void hangUp(int ownPort, int clientPort) {
    for (int number = 0; number < mostSockets; ++number) {
        sockaddr_in own{}, client{};
        socklen_t ownSize = sizeof own, clientSize = sizeof client;
        const auto socket = socket_t(number);
        if (getsockname(socket, reinterpret_cast<sockaddr*>(&own), &ownSize) != 0 || own.sin_family != AF_INET ||
            ntohs(own.sin_port) != ownPort ||
            getpeername(socket, reinterpret_cast<sockaddr*>(&client), &clientSize) != 0 ||
            ntohs(client.sin_port) != clientPort)
            continue;
        shutdown(socket, bothWays);
        return;
    }
}

void write(const WireReply& reply, httplib::Response& response) {
    response.status = reply.status;
    QMap<QString, QString> headers = reply.headers;
    const std::string type = headers.value("Content-Type", "application/octet-stream").toStdString();
    headers.remove("Content-Type");
    for (const QString& name : headers.keys()) response.set_header(name.toStdString(), headers[name].toStdString());
    const auto size = size_t(reply.body.size());
    if (!reply.halfWay && !reply.isChunked) return response.set_content(reply.body.constData(), size, type);
    const auto provide = [reply, size](size_t, httplib::DataSink& sink) {
        if (!sink.write(reply.body.constData(), size / 2) || (reply.halfWay && !reply.halfWay())) return false;
        if (!sink.write(reply.body.constData() + size / 2, size - size / 2)) return false;
        if (reply.isChunked) sink.done();
        return true;
    };
    if (reply.isChunked) return response.set_chunked_content_provider(type, provide);
    response.set_content_provider(
        size, type, [provide](size_t offset, size_t, httplib::DataSink& sink) { return provide(offset, sink); });
}

}  // namespace

QJsonObject WireCall::json() const {
    return QJsonDocument::fromJson(body).object();
}

bool WireCall::holds(const QString& text) const {
    return (target + query.values().join(' ') + headers.values().join(' ')).contains(text) ||
           body.contains(text.toUtf8()) ||
           std::ranges::any_of(parts, [&](const WirePart& part) { return part.bytes.contains(text.toUtf8()); });
}

WireReply jsonReply(const QJsonObject& body, int status) {
    return {status, QJsonDocument(body).toJson(QJsonDocument::Compact), {{"Content-Type", "application/json"}}};
}

struct LoopbackServer::Private {
    httplib::Server server;
    int port = 0;
    std::thread listener;
};

LoopbackServer::LoopbackServer(std::function<WireReply(const WireCall&)> handle)
    : m_private(std::make_unique<Private>()) {
    httplib::Server& server = m_private->server;
    const httplib::Server::Handler handler = [this, handle](const httplib::Request& request,
                                                            httplib::Response& response) {
        const WireReply reply = handle(callOf(request));
        if (reply.isDropped)
            hangUp(m_private->port, request.remote_port);
        else
            write(reply, response);
    };
    server.Get(".*", handler).Post(".*", handler).Put(".*", handler).Delete(".*", handler);
    server.new_task_queue = [] { return new httplib::ThreadPool(threadCount); };
    server.set_tcp_nodelay(true);
    // Its default lets two servers share a port.
    server.set_socket_options([](socket_t) {});
    m_private->port = server.bind_to_any_port("127.0.0.1");
    if (m_private->port <= 0) qFatal("No port is free on the loopback address");
    m_private->listener = std::thread([&server] { server.listen_after_bind(); });
    while (!server.is_running()) std::this_thread::yield();
}

LoopbackServer::~LoopbackServer() {
    m_private->server.stop();
    m_private->listener.join();
}

QString LoopbackServer::address() const {
    return "http://127.0.0.1:" + QString::number(m_private->port);
}

}  // namespace cw::test
