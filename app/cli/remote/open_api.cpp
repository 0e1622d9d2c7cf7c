#include "app/cli/remote/open_api.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace cw::cli {

QJsonObject openApiOf(const QList<const ops::Tool*>& tools, const QString& address) {
    QFile file(":/api/openapi.json");
    std::ignore = file.open(QIODevice::ReadOnly);
    QJsonObject api = QJsonDocument::fromJson(file.readAll()).object();
    QJsonObject paths = api.value("paths").toObject(), info = api.value("info").toObject();

    // The file's one POST is the pattern for every tool's.
    QJsonObject general = paths.value("/api/v1/tools/{name}").toObject();
    const QJsonObject pattern = general.take("post").toObject();
    paths["/api/v1/tools/{name}"] = general;
    for (const ops::Tool* tool : tools) {
        const QJsonObject declared = tool->declaration();
        const QJsonObject content{{"application/json", QJsonObject{{"schema", declared["inputSchema"]}}}};
        QJsonObject post = pattern;
        post["operationId"] = tool->name;
        post["summary"] = declared["description"];
        post["requestBody"] = QJsonObject{{"content", content}};
        paths["/api/v1/tools/" + tool->name] = QJsonObject{{"post", post}};
    }
    info["version"] = CYCLEWRIGHT_VERSION;
    api["info"] = info;
    api["paths"] = paths;
    api["servers"] = QJsonArray{QJsonObject{{"url", address}}};
    return api;
}

}  // namespace cw::cli
