#include "app/cli/remote/mcp_server.h"

#include "core/ops/remote/preview.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace cw::cli {
namespace {

using namespace std::chrono_literals;

const QString modernVersion = "2026-07-28";
const QStringList openedVersions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};  // newest first
const QString metaPrefix = "io.modelcontextprotocol/";

enum Code : int {
    ParseError = -32700,
    InvalidRequest = -32600,
    NoMethod = -32601,
    InvalidParams = -32602,
    NoVersion = -32022
};

constexpr int longestLine = 1 << 20;  // bytes
constexpr int mostFollowed = 64;      // calls; further ones run all the same, and are answered in their turn
constexpr auto progressPause = 100ms;
constexpr auto longestHold = 45s;      // of a paid call: clients give up after 60, and may then repeat it
constexpr int mostAssetsListed = 100;  // a run of frames would crowd out all else that an agent holds in mind

QJsonObject serverInfo() {
    return {{"name", "cyclewright"}, {"title", "Cyclewright"}, {"version", CYCLEWRIGHT_VERSION}};
}

QJsonObject introduction(const ops::Counter& counter) {
    const QString instructions =
        QObject::tr("Cyclewright makes game animation. Paths count from %1, and may not leave it. Give only input and "
                    "out at first, since the defaults are good, and look at the picture that comes back. Where a "
                    "message names an option as --name, that is the argument name.")
            .arg(QDir::toNativeSeparators(counter.folder()));
    return {{"capabilities", QJsonObject{{"tools", QJsonObject()}}}, {"instructions", instructions}};
}

/// What a server with other flags would answer differently.
QJsonObject uncached(QJsonObject result) {
    result["ttlMs"] = 0;
    result["cacheScope"] = "private";
    return result;
}

QJsonObject textPart(const QString& text) {
    return {{"type", "text"}, {"text", text}};
}

QJsonObject resultOf(QJsonObject job) {
    const QString state = job.value("state").toString();
    const bool isOpen = state == "queued" || state == "running";
    QStringList lines = job.value("messages").toVariant().toStringList();
    lines << job.value("text").toString() << job.value("error")["message"].toString();
    if (state == "cancelled") lines.append(QObject::tr("The job was cancelled."));
    if (isOpen)
        lines.append(QObject::tr("The job is still on its way. Make the same call with the same key to wait for it; "
                                 "that costs nothing more."));
    lines.removeAll({});
    QJsonArray content{textPart(lines.join('\n'))};
    if (const QByteArray png = ops::previewOf(job); !png.isEmpty())
        content.append(QJsonObject{{"type", "image"}, {"mimeType", "image/png"}, {"data", QString(png.toBase64())}});
    if (const QVariantList assets = job.value("assets").toArray().toVariantList(); assets.size() > mostAssetsListed) {
        job["assets"] = QJsonArray::fromVariantList(assets.first(mostAssetsListed));
        job["moreAssets"] = assets.size() - mostAssetsListed;
    }
    return {{"content", content}, {"structuredContent", job}, {"isError", !isOpen && state != "done"}};
}

}  // namespace

McpServer::McpServer(ops::Counter& counter, std::function<void(const QByteArray&)> write)
    : m_counter(counter), m_write(std::move(write)) {
    m_followers.setMaxThreadCount(mostFollowed);
}

void McpServer::serve(std::istream& input) {
    std::string buffer(longestLine + 1, '\0');
    while (input.getline(buffer.data(), std::ssize(buffer)) || input.gcount() > 0) {
        if (!input.fail()) {
            take(QByteArray(buffer.data(), input.gcount() - (input.eof() ? 0 : 1)).trimmed());
            continue;
        }
        refuse(QJsonValue::Null, InvalidRequest,
               QObject::tr("The message is larger than %1 MiB. Give files by their paths.").arg(longestLine >> 20));
        input.clear();
        input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    m_followers.waitForDone();
}

void McpServer::take(const QByteArray& line) {
    if (line.isEmpty()) return;
    QJsonParseError fault{};
    const QJsonDocument document = QJsonDocument::fromJson(line, &fault);
    if (document.isNull())
        return refuse(QJsonValue::Null, ParseError,
                      QObject::tr("It is not JSON: %1 at byte %2.").arg(fault.errorString()).arg(fault.offset));
    const QJsonObject message = document.object(), params = message["params"].toObject();
    const QJsonValue id = message["id"], method = message["method"];
    const bool hasId = id.isString() || id.isDouble();
    if (message.contains("result") || message.contains("error")) return;  // we ask nothing
    if (message["jsonrpc"] != "2.0" || !method.isString() || (!hasId && !id.isUndefined()))
        return refuse(hasId ? id : QJsonValue::Null, InvalidRequest,
                      QObject::tr("It is not one JSON-RPC 2.0 request."));
    if (method == "notifications/cancelled") cancel(params["requestId"]);
    if (!hasId) return;

    const QJsonValue version = params["_meta"][metaPrefix + "protocolVersion"];
    if (version == modernVersion && !params["_meta"][metaPrefix + "clientCapabilities"].isObject())
        return refuse(id, InvalidParams, QObject::tr("Its _meta has no %1clientCapabilities.").arg(metaPrefix));
    if (version.isUndefined() || version == modernVersion || openedVersions.contains(version.toString()))
        return dispatch(method.toString(), {id, params, version == modernVersion || method == "server/discover"});
    refuse(id, NoVersion, QObject::tr("This version of the protocol is not supported."),
           QJsonObject{{"supported", QJsonArray::fromStringList(QStringList{modernVersion} + openedVersions)},
                       {"requested", version}});
}

void McpServer::dispatch(const QString& method, const Asking& asking) {
    if (method == "tools/call") return call(asking);
    if (method == "ping" && !asking.isModern) return reply(asking, {});
    if (method == "tools/list") {
        QJsonArray tools;
        for (const ops::Tool* tool : m_counter.tools()) {
            QJsonObject declared = tool->declaration();
            declared["annotations"] = QJsonObject{{"openWorldHint", tool->costsMoney()}};
            tools.append(declared);
        }
        const QJsonObject list{{"tools", tools}};
        return reply(asking, asking.isModern ? uncached(list) : list);
    }
    QJsonObject about = introduction(m_counter);
    if (method == "server/discover") {
        about["supportedVersions"] = QJsonArray::fromStringList(QStringList{modernVersion} + openedVersions);
        return reply(asking, uncached(about));
    }
    if (method != "initialize")
        return refuse(asking.id, NoMethod, QObject::tr("There is no method \"%1\".").arg(method));
    const QString asked = asking.params["protocolVersion"].toString();
    about["protocolVersion"] = openedVersions.contains(asked) ? asked : openedVersions.first();
    about["serverInfo"] = serverInfo();
    reply({asking.id, {}}, about);
}

void McpServer::call(const Asking& asking) {
    const QJsonValue arguments = asking.params["arguments"];
    if (!arguments.isObject() && !arguments.isUndefined() && !arguments.isNull())
        return refuse(asking.id, InvalidParams, QObject::tr("The arguments are not a JSON object."));
    const auto fail = [&](const Error& error) {
        // As a result, so that the agent sees it and can put its call right.
        reply(asking, {{"content", QJsonArray{textPart(error.message())}}, {"isError", true}});
    };
    try {
        const ops::Tool& tool = m_counter.tool(asking.params["name"].toString());
        const auto ticket = m_counter.submit(tool, arguments.toObject());
        const std::scoped_lock lock(m_mutex);
        m_calls.append({asking.id, ticket});
        m_followers.start([this, asking, ticket, &tool] { follow(asking, *ticket, tool.costsMoney()); });
    } catch (const ops::Rebuff& rebuff) {
        if (rebuff.kind == ops::Rebuff::Kind::Unknown) return refuse(asking.id, InvalidParams, rebuff.message());
        fail(rebuff);
    } catch (const Error& error) {
        fail(error);
    }
}

void McpServer::follow(const Asking& asking, const ops::Ticket& ticket, bool mayOutlast) {
    const auto isAsked = [&](const auto& call) { return call.first == asking.id; };
    const QJsonValue token = asking.params["_meta"]["progressToken"];
    const QDeadlineTimer hold = mayOutlast ? QDeadlineTimer(longestHold) : QDeadlineTimer(QDeadlineTimer::Forever);
    double told = -1;
    for (auto standing = ticket.standing(); !standing.hasEnded() && !hold.hasExpired();
         standing = ticket.wait(progressPause)) {
        const std::scoped_lock lock(m_mutex);
        if (std::ranges::none_of(m_calls, isAsked)) return;
        const double percent = std::floor(standing.progress * 1000) / 10;
        if (!(token.isString() || token.isDouble()) || percent <= told) continue;  // it must rise
        told = percent;
        send({{"method", "notifications/progress"},
              {"params",
               QJsonObject{
                   {"progressToken", token}, {"progress", percent}, {"total", 100}, {"message", standing.stage}}}});
    }
    const QJsonObject result = resultOf(ticket.json());
    const std::scoped_lock lock(m_mutex);
    if (const auto found = std::ranges::find_if(m_calls, isAsked); found != m_calls.end()) {
        m_calls.erase(found);
        reply(asking, result);
    }
}

void McpServer::cancel(const QJsonValue& id) {
    const std::scoped_lock lock(m_mutex);
    m_calls.removeIf([&](const auto& call) {
        if (call.first == id) call.second->cancel();
        return call.first == id;
    });
}

void McpServer::reply(const Asking& asking, QJsonObject result) {
    if (asking.isModern) {
        result["resultType"] = "complete";
        result["_meta"] = QJsonObject{{metaPrefix + "serverInfo", serverInfo()}};
    }
    send({{"id", asking.id}, {"result", result}});
}

void McpServer::refuse(const QJsonValue& id, int code, const QString& message, const QJsonValue& data) {
    QJsonObject error{{"code", code}, {"message", message}};
    error.insert("data", data);
    QJsonObject answer{{"error", error}};
    if (!id.isNull()) answer["id"] = id;  // unlike JSON-RPC, MCP has no null id
    send(answer);
}

void McpServer::send(QJsonObject message) {
    message["jsonrpc"] = "2.0";
    const QByteArray line = QJsonDocument(message).toJson(QJsonDocument::Compact);
    const std::scoped_lock lock(m_mutex);
    m_write(line);
}

}  // namespace cw::cli
