#include "core/generate/catalogue/adding/open_api.h"

#include <QJsonArray>

#include <algorithm>

namespace cw {
namespace {

QJsonObject merged(QJsonObject under, const QJsonObject& over) {
    for (const QString& key : over.keys()) {
        if (key == "properties")
            under[key] = merged(under.value(key).toObject(), over[key].toObject());
        else if (key == "required" && over[key].isArray())
            under[key] = QJsonArray::fromVariantList(under.value(key).toArray().toVariantList() +
                                                     over[key].toArray().toVariantList());
        else
            under[key] = over[key];
    }
    return under;
}

/// A number with a few words beside it, such as "auto", is still a number.
int easeOf(const QJsonObject& schema) {
    const QJsonValue type = schema["type"];
    if (schema.contains("enum")) return 3;
    if (type == "integer" || type == "number") return 4;
    return type == "null" || schema.isEmpty() ? 0 : type == "object" || type == "array" ? 1 : 2;
}

QJsonObject simplestOf(const QList<QJsonObject>& alternatives) {
    if (alternatives.isEmpty()) return {};
    QJsonObject best = *std::ranges::max_element(alternatives, {}, easeOf);
    if (!best.contains("enum")) return best;
    QJsonArray values;
    for (const QJsonObject& alternative : alternatives)
        for (const QJsonValue value : alternative["enum"].toArray()) values.append(value);
    best["enum"] = values;
    return best;
}

}  // namespace

QJsonObject OpenApi::input() const {
    QJsonValue body;
    for (const QJsonValue path : m_document["paths"].toObject())
        if (path["post"]["requestBody"].isObject()) body = path["post"]["requestBody"];
    return named("Input", body);
}

QJsonObject OpenApi::output() const {
    QJsonValue body;
    const QJsonObject paths = m_document["paths"].toObject();
    for (const QString& path : paths.keys())
        if (path.endsWith("{request_id}")) body = paths[path]["get"]["responses"]["200"];
    return named("Output", body);
}

/// Replicate uses the bare word, and wraps it in its request. fal's request is the schema, among others so named.
QJsonObject OpenApi::named(const QString& ending, const QJsonValue& body) const {
    const QJsonObject schemas = m_document["components"]["schemas"].toObject();
    if (schemas.contains(ending)) return plain(schemas[ending]);
    if (body.isObject()) return plain(body["content"]["application/json"]["schema"]);
    QJsonObject largest;
    for (const QString& name : schemas.keys()) {
        const QJsonObject schema = name.endsWith(ending) ? plain(schemas[name]) : QJsonObject();
        if (schema["properties"].toObject().size() > largest.value("properties").toObject().size()) largest = schema;
    }
    return largest;
}

QJsonObject OpenApi::plain(const QJsonValue& schema) const {
    int budget = 200;  // schemas looked at, since one may refer to itself
    return plain(schema.toObject(), budget);
}

QJsonObject OpenApi::plain(const QJsonObject& schema, int& budget) const {
    if (--budget < 0) return {};
    const auto parts = [&](const char* key) {
        QList<QJsonObject> all;
        for (const QJsonValue part : schema[QLatin1String(key)].toArray()) all.append(plain(part.toObject(), budget));
        return all;
    };
    QJsonObject whole = simplestOf(parts("anyOf") + parts("oneOf"));
    if (schema.contains("$ref")) {
        const QString name = schema["$ref"].toString().section('/', -1);
        whole = merged(whole, plain(m_document["components"]["schemas"][name].toObject(), budget));
    }
    for (const QJsonObject& part : parts("allOf")) whole = merged(whole, part);
    whole = merged(whole, schema);
    for (const QJsonValue type : schema["type"].toArray())
        if (type != "null") whole["type"] = type;
    if (schema.contains("const")) whole["enum"] = QJsonArray{schema["const"]};
    for (const char* key : {"$ref", "allOf", "anyOf", "oneOf"}) whole.remove(QLatin1String(key));
    return whole;
}

}  // namespace cw
