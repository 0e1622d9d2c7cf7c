#include "app/cli/remote/http_api.h"

#include "app/cli/remote/open_api.h"
#include "core/base/fence.h"
#include "core/ops/remote/preview.h"
#include "core/ops/remote/upload.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QMimeDatabase>
#include <QUrl>

#include <array>

namespace cw::cli {
namespace {

using http::Call;
using http::Reply;
using ops::Rebuff;
using Kind = Rebuff::Kind;

/// Hashes are compared, so the time that a refusal takes says nothing of the token.
QByteArray hashOf(const QByteArray& token) {
    return QCryptographicHash::hash(token, QCryptographicHash::Sha256);
}

QString headerOf(const Call& call, const char* name) {
    return QString::fromStdString(call.header(name).value_or(""));
}

std::optional<QString> queryOf(const Call& call, const char* name) {
    const auto found = call.query.find(name);
    return found == call.query.end() ? std::nullopt : std::optional(QString::fromStdString(found->second));
}

Reply jsonReply(int status, const QJsonObject& json) {
    // With a charset the library does not compress it, which on this machine would only cost time.
    return {status, "application/json; charset=utf-8", QJsonDocument(json).toJson().toStdString()};
}

Reply errorReply(int status, const Error& error) {
    return jsonReply(status, {{"error", ops::errorJson(error)}});
}

std::chrono::milliseconds patienceOf(const Call& call) {
    double seconds = 0;
    if (const auto text = queryOf(call, "wait")) parseField({"wait", "", "", 0, HttpApi::longestWait}, *text, seconds);
    return std::chrono::milliseconds(qRound(seconds * 1000));
}

/// Throws Rebuff.
void readBody(const Call& call, qint64 mostBytes, const std::function<void(std::string_view)>& take) {
    const Rebuff tooLarge(Kind::TooLarge,
                          {QObject::tr("Body"), QObject::tr("It is larger than %1 MiB.").arg(mostBytes >> 20),
                           QObject::tr("Put large files into the server's folder, and give their paths.")});
    if (headerOf(call, "Content-Length").toDouble() > double(mostBytes)) throw Rebuff(tooLarge);
    qint64 total = 0;
    const bool isWhole = call.read([&](std::string_view piece) {
        if ((total += qint64(piece.size())) <= mostBytes) take(piece);
        return total <= mostBytes;
    });
    if (total > mostBytes) throw Rebuff(tooLarge);
    if (!isWhole)
        throw Rebuff(Kind::Malformed, {QObject::tr("Body"), QObject::tr("It is cut off, or is a form."),
                                       QObject::tr("Send the bytes themselves, as curl does with -T or -d.")});
}

QJsonObject argumentsOf(const Call& call) {
    QByteArray text;
    readBody(call, HttpApi::mostJsonBytes, [&](std::string_view piece) { text.append(piece); });
    QJsonParseError fault{};
    const QJsonDocument document = QJsonDocument::fromJson(text.isEmpty() ? "{}" : text, &fault);
    if (document.isObject()) return document.object();
    throw Rebuff(Kind::Malformed,
                 {QObject::tr("Body"),
                  document.isArray()
                      ? QObject::tr("It is a list.")
                      : QObject::tr("It is not JSON: %1 at byte %2.").arg(fault.errorString()).arg(fault.offset),
                  QObject::tr("Send one JSON object of arguments.")});
}

Reply download(const QString& path) {
    const auto file = std::make_shared<QFile>(path);
    if (!QFileInfo(path).isFile() || !file->open(QIODevice::ReadOnly))
        throw Rebuff(Kind::Unknown, {path, QObject::tr("There is no such file, or it cannot be read."),
                                     QObject::tr("Give a path from the server's folder.")});
    const QString type = QMimeDatabase().mimeTypeForFile(path, QMimeDatabase::MatchExtension).name();
    return {.type = type.toStdString(),
            // A page among the files is never run as the server's own.
            .headers = {{"Content-Disposition", "attachment"}, {"X-Content-Type-Options", "nosniff"}},
            .length = size_t(file->size()),
            .piece = [file](size_t offset, size_t most) {
                return file->seek(qint64(offset)) ? file->read(qint64(most)).toStdString() : std::string();
            }};
}

Reply previewReply(const ops::Ticket& ticket) {
    const QByteArray png = ops::previewOf(ticket.json());
    if (!png.isEmpty()) return {200, "image/png", png.toStdString()};
    throw Rebuff(Kind::Unknown, {ticket.id(), QObject::tr("The job has made nothing that can be seen."),
                                 QObject::tr("Ask for its state.")});
}

Reply listOf(const char* key, const QJsonArray& items) {
    return jsonReply(200, {{key, items}});
}

}  // namespace

HttpApi::HttpApi(ops::Counter& counter, int port, const QByteArray& token)
    : m_counter(counter), m_port(port), m_tokenHash(hashOf(token)) {}

QString HttpApi::address() const {
    return QString("http://127.0.0.1:%1").arg(m_port);
}

Reply HttpApi::explanationOf(int status) {
    if (status == 416)
        return errorReply(status, {"Range", QObject::tr("It is malformed, or lies past the file's end."),
                                   QObject::tr("Ask for bytes that the file has.")});
    return errorReply(status, {QObject::tr("Request"), QObject::tr("It is malformed or too long (%1).").arg(status),
                               QObject::tr("See %1openapi.json.").arg(root)});
}

/// A web page can send requests here, and can have its own name lead here. It cannot set these two headers.
std::optional<Reply> HttpApi::refusalOf(const Call& call) const {
    const auto isOurs = [&](const QString& host) {
        const QUrl url("http://" + host);
        return (url.host() == "127.0.0.1" || url.host() == "localhost") && url.port(m_port) == m_port &&
               url.userInfo().isEmpty() && url.path().isEmpty();
    };
    const QString origin = headerOf(call, "Origin").toLower();
    const bool isOwnOrigin = origin == address() || origin == QString("http://localhost:%1").arg(m_port);
    if (!isOurs(headerOf(call, "Host")) || (call.header("Origin") && !isOwnOrigin))
        return errorReply(403, {QObject::tr("Request"), QObject::tr("Its Host or Origin header names another site."),
                                QObject::tr("Call %1 from a program on this machine.").arg(address())});
    const QString proof = headerOf(call, "Authorization"), scheme = "Bearer ";
    if (proof.startsWith(scheme, Qt::CaseInsensitive) &&
        hashOf(proof.mid(scheme.size()).trimmed().toUtf8()) == m_tokenHash)
        return {};
    Reply reply =
        errorReply(401, {QObject::tr("Request"),
                         proof.isEmpty() ? QObject::tr("It has no token.") : QObject::tr("Its token is wrong."),
                         QObject::tr("Send \"Authorization: Bearer TOKEN\", with the server's CYCLEWRIGHT_TOKEN.")});
    reply.headers.emplace("WWW-Authenticate", "Bearer");
    return reply;
}

Reply HttpApi::answer(const Call& call) const {
    try {
        const std::optional<Reply> refusal = refusalOf(call);
        return refusal ? *refusal : routed(call);
    } catch (const Rebuff& rebuff) {
        constexpr std::array statuses{400, 403, 404, 409, 413, 429};
        Reply reply = errorReply(statuses.at(size_t(rebuff.kind)), rebuff);
        if (rebuff.kind == Kind::Busy) reply.headers.emplace("Retry-After", "1");
        return reply;
    } catch (const UsageError& error) {
        return errorReply(400, {QString(error.subject).remove("--"), error.cause, error.remedy});
    } catch (const Error& error) {
        return errorReply(500, error);
    } catch (const std::exception& fault) {
        return errorReply(500, {QObject::tr("Request"),
                                QObject::tr("An unexpected fault stopped the work: %1.").arg(fault.what()),
                                QObject::tr("Try a smaller input, or report it.")});
    }
}

Reply HttpApi::routed(const Call& call) const {
    const QString path = QString::fromStdString(call.path), rest = path.startsWith(root) ? path.mid(qstrlen(root)) : "";
    const QString kind = rest.section('/', 0, 0), name = rest.section('/', 1), id = name.section('/', 0, 0);
    const QString act = name.section('/', 1), method = call.method == "HEAD" ? "GET" : call.method.c_str();
    QStringList allowed;
    const auto is = [&](const char* wanted, bool matches) {
        if (matches) allowed.append(wanted);
        return matches && method == wanted;
    };
    const bool isTool = kind == "tools" && !name.isEmpty(), isFile = kind == "files" && !name.isEmpty();
    const bool isJob = kind == "jobs" && !id.isEmpty();

    if (is("GET", rest == "openapi.json")) return jsonReply(200, openApiOf(m_counter.tools(), address()));
    if (is("GET", rest == "tools")) {
        QJsonArray tools;
        for (const ops::Tool* tool : m_counter.tools()) tools.append(tool->declaration());
        return listOf("tools", tools);
    }
    if (is("GET", isTool)) return jsonReply(200, m_counter.tool(name).declaration());
    if (is("POST", isTool)) return start(name, call);
    if (is("GET", rest == "jobs")) {
        QJsonArray jobs;
        for (const auto& ticket : m_counter.tickets()) {
            const QJsonObject job = ticket->json();
            jobs.append(QJsonObject{
                {"id", job["id"]}, {"tool", job["tool"]}, {"state", job["state"]}, {"progress", job["progress"]}});
        }
        return listOf("jobs", jobs);
    }
    if (is("GET", isJob && act.isEmpty())) return jobReply(200, *m_counter.ticket(id), patienceOf(call));
    if (is("GET", isJob && act == "preview")) return previewReply(*m_counter.ticket(id));
    if (is("DELETE", isJob && act.isEmpty()) || is("POST", isJob && act == "cancel")) {
        const auto ticket = m_counter.ticket(id);
        const auto patience = patienceOf(call);
        ticket->cancel();
        return jobReply(200, *ticket, patience);
    }
    if (is("GET", isFile)) return download(fileIn(name));
    if (is("PUT", isFile)) return upload(fileIn(name), call);

    if (allowed.isEmpty())
        return errorReply(
            404, {path, QObject::tr("There is no such address."), QObject::tr("See %1openapi.json.").arg(root)});
    Reply reply = errorReply(
        405, {path, QObject::tr("It does not take %1.").arg(method), QObject::tr("Use %1.").arg(allowed.join(", "))});
    reply.headers["Allow"] = allowed.join(", ").toStdString();
    return reply;
}

Reply HttpApi::start(const QString& tool, const Call& call) const {
    const ops::Tool& chosen = m_counter.tool(tool);
    for (const auto& [name, value] : call.query)
        if (name != "wait")
            throw Rebuff(Kind::Malformed,
                         {QString::fromStdString(name), QObject::tr("The address takes only \"wait\"."),
                          QObject::tr("Send a tool's arguments in the body, as one JSON object.")});
    const auto patience = patienceOf(call);
    QJsonObject arguments = argumentsOf(call);
    if (call.header("Idempotency-Key") && !arguments.contains(ops::Tool::keyArgument))
        arguments[ops::Tool::keyArgument] = headerOf(call, "Idempotency-Key");
    const auto ticket = m_counter.submit(chosen, arguments);
    Reply reply = jobReply(202, *ticket, patience);
    reply.headers["Location"] = (root + QString("jobs/") + ticket->id()).toStdString();
    return reply;
}

Reply HttpApi::jobReply(int status, const ops::Ticket& ticket, std::chrono::milliseconds patience) const {
    ticket.wait(patience);
    QJsonObject job = ticket.json();
    QJsonArray assets;
    for (const QJsonValue asset : job.value("assets").toArray()) assets.append(addressed(asset.toObject()));
    job["assets"] = assets;
    job["url"] = address() + root + "jobs/" + ticket.id();
    return jsonReply(status, job);
}

QJsonObject HttpApi::addressed(QJsonObject asset) const {
    asset["url"] = address() + root + "files/" + QUrl::toPercentEncoding(asset.value("path").toString(), "/");
    return asset;
}

QString HttpApi::fileIn(const QString& path) const {
    if (path.contains(QChar::Null) || path.startsWith(':') || !liesWithin(m_counter.folder(), path))
        throw Rebuff(Kind::Forbidden, outsideFence(path));
    return path;
}

Reply HttpApi::upload(const QString& path, const Call& call) const {
    bool overwrites = false;
    if (const auto text = queryOf(call, "overwrite")) parseField({"overwrite", "", ""}, *text, overwrites);
    ops::Upload file(path);
    readBody(call, mostUploadBytes, [&](std::string_view piece) { file.write(piece); });
    const bool isNew = file.commit(overwrites);
    return jsonReply(isNew ? 201 : 200, addressed({{"path", path}, {"bytes", QFileInfo(path).size()}}));
}

}  // namespace cw::cli
