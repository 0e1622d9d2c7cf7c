#include "core/generate/providers/json_schema.h"

#include <QJsonArray>
#include <QObject>
#include <QRegularExpression>
#include <QUrl>

#include <algorithm>
#include <cmath>
#include <limits>

namespace cw {
namespace {

// A schema may refer to itself without end.
constexpr int deepest = 100;
constexpr int mostSteps = 1'000'000;
constexpr double endless = std::numeric_limits<double>::infinity();

bool isWhole(double number) {
    constexpr double roundingError = 1e-9;  // as in 0.3 / 0.1
    return std::abs(number - std::round(number)) < roundingError;
}

bool hasType(const QJsonValue& value, const QJsonValue& type) {
    if (type.isArray())
        return std::ranges::any_of(type.toArray().toVariantList(),
                                   [&](auto& one) { return hasType(value, one.toString()); });
    if (type == "integer") return value.isDouble() && isWhole(value.toDouble());
    static const QStringList names{"null", "boolean", "number", "string", "array", "object"};  // as QJsonValue::Type
    return !type.isString() || type == names.value(value.type());
}

bool isWithin(double number, const QJsonValue& least, const QJsonValue& most) {
    return number >= least.toDouble(-endless) && number <= most.toDouble(endless);
}

bool keepsBounds(const QJsonValue& value, const QJsonValue& schema) {
    if (value.isString())
        return isWithin(double(value.toString().toUcs4().size()), schema["minLength"], schema["maxLength"]);
    if (value.isArray()) return isWithin(double(value.toArray().size()), schema["minItems"], schema["maxItems"]);
    if (value.isObject())
        return isWithin(double(value.toObject().size()), schema["minProperties"], schema["maxProperties"]);
    const double number = value.toDouble(), step = schema["multipleOf"].toDouble();
    return !value.isDouble() ||
           (isWithin(number, schema["minimum"], schema["maximum"]) &&
            number > schema["exclusiveMinimum"].toDouble(-endless) &&
            number < schema["exclusiveMaximum"].toDouble(endless) && (step <= 0 || isWhole(number / step)));
}

bool matches(const QString& text, const QString& pattern) {
    const QRegularExpression expression(pattern);
    return !expression.isValid() || text.contains(expression);
}

bool isAllowed(const QJsonValue& value, const QJsonValue& schema) {
    return schema != false && (schema["const"].isUndefined() || schema["const"] == value) &&
           (!schema["enum"].isArray() || schema["enum"].toArray().contains(value)) &&
           (!value.isString() || matches(value.toString(), schema["pattern"].toString()));
}

class SchemaWalk {
public:
    explicit SchemaWalk(QJsonValue root) : m_root(std::move(root)) {}

    QString breach(const QJsonValue& value, const QJsonValue& schema, const QString& place, int depth) {
        if (depth > deepest || ++m_steps > mostSteps) return QObject::tr("%1 is too deep to be checked").arg(place);
        if (!hasType(value, schema["type"])) return QObject::tr("%1 has the wrong type").arg(place);
        if (!isAllowed(value, schema)) return QObject::tr("%1 is not allowed").arg(place);
        if (!keepsBounds(value, schema)) return QObject::tr("%1 is outside its limits").arg(place);
        const QString inner = value.isObject()  ? ofFields(value.toObject(), schema, place, depth + 1)
                              : value.isArray() ? ofItems(value.toArray(), schema, place, depth + 1)
                                                : QString();
        return inner.isEmpty() ? ofCombinations(value, schema, place, depth + 1) : inner;
    }

private:
    QString ofFields(const QJsonObject& fields, const QJsonValue& schema, const QString& place, int depth) {
        for (const QJsonValue name : schema["required"].toArray())
            if (!fields.contains(name.toString()))
                return QObject::tr("%1 is missing").arg(place + '.' + name.toString());
        const QJsonObject patterns = schema["patternProperties"].toObject();
        for (const QString& name : fields.keys()) {
            QJsonArray rules;
            if (!schema["properties"][name].isUndefined()) rules.append(schema["properties"][name]);
            for (const QString& pattern : patterns.keys())
                if (matches(name, pattern)) rules.append(patterns[pattern]);
            if (rules.isEmpty()) rules.append(schema["additionalProperties"]);
            for (const QJsonValue rule : std::as_const(rules))
                if (QString found = breach(fields[name], rule, place + '.' + name, depth); !found.isEmpty())
                    return found;
        }
        return {};
    }

    QString ofItems(const QJsonArray& items, const QJsonValue& schema, const QString& place, int depth) {
        const QJsonArray first = schema["prefixItems"].toArray();
        for (qsizetype index = 0; index < items.size(); ++index) {
            const QString itemPlace = place + '[' + QString::number(index) + ']';
            for (qsizetype earlier = 0; schema["uniqueItems"].toBool() && earlier < index; ++earlier)
                if (items[earlier] == items[index]) return QObject::tr("%1 is there twice").arg(itemPlace);
            const QJsonValue rule = index < first.size() ? first[index] : schema["items"];
            if (QString found = breach(items[index], rule, itemPlace, depth); !found.isEmpty()) return found;
        }
        return {};
    }

    QString ofCombinations(const QJsonValue& value, const QJsonValue& schema, const QString& place, int depth) {
        QJsonArray all = schema["allOf"].toArray();
        if (schema["$ref"].isString()) all.append(referredBy(schema["$ref"].toString()));
        for (const QJsonValue rule : std::as_const(all))
            if (QString found = breach(value, rule, place, depth); !found.isEmpty()) return found;
        const auto kept = [&](const QJsonArray& rules) {
            int count = 0;
            for (const QJsonValue rule : rules) count += breach(value, rule, place, depth).isEmpty() ? 1 : 0;
            return count;
        };
        const bool fits = (!schema["anyOf"].isArray() || kept(schema["anyOf"].toArray()) > 0) &&
                          (!schema["oneOf"].isArray() || kept(schema["oneOf"].toArray()) == 1) &&
                          (schema["not"].isUndefined() || kept(QJsonArray() + schema["not"]) == 0);
        return fits ? QString() : QObject::tr("%1 has none of the forms allowed").arg(place);
    }

    QJsonValue referredBy(const QString& reference) const {
        if (!reference.startsWith('#')) return {};
        QJsonValue found = m_root;
        for (QString name : QUrl::fromPercentEncoding(reference.toUtf8()).split('/').mid(1)) {
            name.replace("~1", "/").replace("~0", "~");
            found = found.isArray() ? std::as_const(found)[name.toInt()] : std::as_const(found)[name];
        }
        return found;
    }

    QJsonValue m_root;
    int m_steps = 0;
};

bool isStrictPart(const QJsonValue& schema) {
    if (!schema.isObject()) return false;
    for (const char* keyword : {"allOf", "oneOf", "not", "if", "patternProperties", "prefixItems", "uniqueItems"})
        if (!schema[keyword].isUndefined()) return false;
    if (schema["type"].isUndefined()) {
        if (!schema["anyOf"].isArray() && !schema["$ref"].isString()) return false;
    } else if ((hasType(QJsonObject(), schema["type"]) && schema["additionalProperties"] != false) ||
               (hasType(QJsonArray(), schema["type"]) && !isStrictPart(schema["items"]))) {
        return false;
    }
    for (const QString& name : schema["properties"].toObject().keys())
        if (!schema["required"].toArray().contains(name)) return false;
    for (const char* keyword : {"properties", "$defs", "definitions"})
        for (const QJsonValue part : schema[keyword].toObject())
            if (!isStrictPart(part)) return false;
    for (const QJsonValue part : schema["anyOf"].toArray())
        if (!isStrictPart(part)) return false;
    return true;
}

}  // namespace

QString breachOf(const QJsonValue& value, const QJsonValue& schema) {
    return SchemaWalk(schema).breach(value, schema, QObject::tr("answer"), 0);
}

bool isStrictSchema(const QJsonObject& schema) {
    return schema["type"] == "object" && isStrictPart(schema);
}

}  // namespace cw
