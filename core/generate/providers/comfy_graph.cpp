#include "core/generate/providers/comfy_graph.h"

#include "core/base/error.h"

#include <QJsonArray>
#include <QVariant>

#include <algorithm>

namespace cw {
namespace {

bool isApiFormat(const QJsonObject& graph) {
    for (const QJsonValue node : graph)
        if (!node["class_type"].isString()) return false;
    return !graph.isEmpty();
}

/// To ComfyUI a list is a link between nodes, so none may reach it.
QJsonValue shareOf(const QJsonValue& value, qsizetype target, const QString& input) {
    if (value.isArray()) return value[std::min(target, value.toArray().size() - 1)];
    return value[input].isUndefined() ? value : value[input];  // a size gives its width and its height
}

QString faultText(const QJsonValue& fault) {
    const QJsonValue about = fault["extra_info"];
    if (fault["type"] == "value_not_in_list" && about["received_value"].isString())
        return QObject::tr("“%1” is not installed there, or is not a choice for %2")
            .arg(about["received_value"].toString(), about["input_name"].toString());
    if (fault["type"] == "required_input_missing")
        return QObject::tr("nothing is given for %1").arg(fault["details"].toString());
    const QString details = fault["details"].toString();
    return fault["message"].toString() + (details.isEmpty() ? QString() : ": " + details);
}

}  // namespace

QJsonObject filledWorkflow(const Request& request) {
    QJsonObject graph = request.extra["workflow"].toObject();
    if (!isApiFormat(graph))
        throw Error({}, QObject::tr("The workflow is not in API format."),
                    QObject::tr("In ComfyUI, choose File, Export Workflow (API), and add that file."));
    const QJsonObject mapping = request.extra["inputs"].toObject();
    for (const QString& key : mapping.keys()) {
        const QJsonValue value = request.input[key];
        if (value.isUndefined() || value.isNull() || value == QJsonArray()) continue;
        const QJsonArray targets = mapping[key].toArray();
        if (value.toArray().size() > targets.size())
            throw Error({}, QObject::tr("The workflow has room for only %1 of “%2”.").arg(targets.size()).arg(key),
                        QObject::tr("Give it fewer, or add nodes for them."));
        for (qsizetype index = 0; index < targets.size(); ++index) {
            const QString id = targets[index][0].toVariant().toString(), input = targets[index][1].toString();
            if (!graph.contains(id) || input.isEmpty())
                throw Error({}, QObject::tr("“%1” is meant for node %2, which the workflow lacks.").arg(key, id),
                            QObject::tr("Add the workflow again, or correct its inputs in your catalogue file."));
            QJsonObject node = graph.value(id).toObject(), inputs = node.value("inputs").toObject();
            inputs[input] = shareOf(value, index, input);
            node["inputs"] = inputs;
            graph[id] = node;
        }
    }
    return graph;
}

QString nodeErrorsText(const QJsonObject& nodeErrors) {
    QStringList lines;
    for (const QString& id : nodeErrors.keys())
        for (const QJsonValue fault : nodeErrors[id]["errors"].toArray())
            lines += QObject::tr("Node %1, %2: %3").arg(id, nodeErrors[id]["class_type"].toString(), faultText(fault));
    return lines.join("; ");
}

}  // namespace cw
