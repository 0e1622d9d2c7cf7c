#include "core/ops/remote/tools.h"

#include "core/base/fence.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace cw::ops {
namespace {

using Type = Parameter::Type;

constexpr int longestKey = 200;  // characters

Rebuff malformed(const QString& subject, const QString& cause, const QString& remedy) {
    return {Rebuff::Kind::Malformed, {subject, cause, remedy}};
}

QJsonObject textSchema(const QString& description) {
    return {{"type", "string"}, {"description", description}};
}

/// A number's unit or a text's form, which the command line shows beside the flag.
QString formOf(const Parameter& parameter) {
    const QString form = parameter.placeholder;
    if (QStringList{"", "N", "TEXT", "NAME", "WORD", "TIMES"}.contains(form)) return {};
    if (parameter.type == Type::Text) return QObject::tr(". As %1").arg(form);
    return QObject::tr(". In %1").arg(form == "S" ? "seconds" : form.toLower());
}

QJsonObject schemaOf(const Parameter& parameter) {
    QJsonObject schema{{"type", QStringList{"boolean", "integer", "number", "string"}[int(parameter.type)]}};
    if (parameter.least < parameter.most) {
        schema["minimum"] = parameter.least;
        schema["maximum"] = parameter.most;
    }
    QJsonArray words;
    for (const Choice& choice : parameter.choices) words.append(choice.word);
    if (!words.isEmpty()) schema["enum"] = words;
    if (parameter.repeats) schema = {{"type", "array"}, {"items", schema}};
    schema["description"] = parameter.description() + (words.isEmpty() ? formOf(parameter) : QString());
    return schema;
}

/// One value stands for a list of one.
QStringList textsOf(const QString& key, const QJsonValue& json, bool takesSeveral, bool takesNumbers) {
    const QJsonArray values = json.isArray() ? json.toArray() : QJsonArray{json};
    if (values.size() > 1 && !takesSeveral)
        throw malformed(key, QObject::tr("It takes one value, and has %1.").arg(values.size()),
                        QObject::tr("Make a call for each."));
    QStringList texts;
    for (const QJsonValue value : values) {
        // The shortest spelling of a round million would have an exponent, which a whole number may not.
        const QString text = value.isDouble() ? QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest)
                                              : value.toString();
        if (!(value.isString() || (takesNumbers && value.isDouble())) || text.contains(QChar::Null))
            throw malformed(key, QObject::tr("Its value is of the wrong type."),
                            QObject::tr("Give what the tool's schema says."));
        texts.append(text);
    }
    return texts;
}

QStringList textsOf(const Parameter& parameter, const QJsonValue& json) {
    if (parameter.type == Type::Switch) {
        if (!json.isBool())
            throw malformed(parameter.key, QObject::tr("It is a switch."), QObject::tr("Give true or false."));
        return json.toBool() ? QStringList{QString()} : QStringList();
    }
    const QStringList texts = textsOf(parameter.key, json, parameter.repeats, true);
    try {
        std::tuple<int, double, QString> unused;
        for (const QString& text : texts) {
            if (parameter.type == Type::Whole) parseField(parameter, text, std::get<int>(unused));
            if (parameter.type == Type::Number) parseField(parameter, text, std::get<double>(unused));
            if (parameter.type == Type::Text) parseField(parameter, text, std::get<QString>(unused));
        }
    } catch (const UsageError& error) {
        throw malformed(parameter.key, error.cause, error.remedy);
    }
    return texts;
}

/// So that the caller hears at once. The fence itself stands where files are opened.
void requireWithin(const QString& folder, const Request& request) {
    static const QRegularExpression namesPath("FILE|DIR|PATH|PROJECT"), namesWords("WORD|PREMISE");
    QStringList paths{request.out};
    if (!request.command.input.contains(namesWords)) paths = request.inputs + paths;
    for (const Parameter& parameter : request.command.fields) {
        const QString form = parameter.placeholder;
        if (!form.contains(namesPath)) continue;
        for (const QString& value : request.flags.values(parameter.key))
            paths.append(form.contains('=') ? value.section('=', 1) : value);
    }
    for (const QString& path : std::as_const(paths))
        if (!path.isEmpty() && !liesWithin(folder, path)) throw Rebuff(Rebuff::Kind::Forbidden, outsideFence(path));
}

bool hasParameter(const Command& command, const QString& key) {
    return std::ranges::any_of(command.fields, [&](const Parameter& each) { return key == each.key; });
}

/// A folder to write to may be left out, and one is then made.
QStringList requiredBy(const Tool& tool) {
    const Command& command = tool.command;
    QStringList keys;
    if (command.needsInput()) keys.append("input");
    if (command.needsOut() && command.out != Command::Out::Needed) keys.append("out");
    if (hasParameter(command, "project")) keys.append("project");
    keys += command.needed;
    if (tool.costsMoney()) keys.append(Tool::keyArgument);
    return keys;
}

}  // namespace

QJsonObject Tool::declaration() const {
    QJsonObject properties;
    if (!command.input.isEmpty()) {
        QJsonObject input{
            {"type", "array"}, {"items", QJsonObject{{"type", "string"}}}, {"description", command.inputHelp}};
        if (command.input.contains(' '))
            input["description"] = QObject::tr("%1. As %2").arg(command.inputHelp, command.input);
        if (command.needsInput()) input["minItems"] = 1;
        if (!command.takesSeveral()) input["maxItems"] = 1;
        properties["input"] = input;
    }
    if (command.out != Command::Out::None)
        properties["out"] =
            textSchema(command.out == Command::Out::Needed
                           ? QObject::tr("%1. By default a new one in cyclewright-out").arg(command.outHelp())
                           : command.outHelp());
    for (const Parameter& parameter : command.fields) properties[parameter.key] = schemaOf(parameter);
    if (costsMoney())
        properties[keyArgument] = textSchema(QObject::tr(
            "Any text that is new for each new order. A call that repeats a key gets the first call's job, and is "
            "not paid for again"));
    return {{"name", name},
            {"description", costsMoney() ? QObject::tr("%1. It costs money").arg(command.summary) : command.summary},
            {"inputSchema", QJsonObject{{"type", "object"},
                                        {"properties", properties},
                                        {"required", QJsonArray::fromStringList(requiredBy(*this))},
                                        {"additionalProperties", false}}}};
}

Request Tool::requestFrom(const QJsonObject& arguments, const QString& folder) const {
    Request request{command};
    QStringList missing = requiredBy(*this);
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const QString key = argument.key();
        const auto parameter = std::ranges::find_if(command.fields, [&](auto& each) { return key == each.key; });
        const bool isKnown = parameter != command.fields.end() || key == keyArgument ||
                             (key == "input" && !command.input.isEmpty()) ||
                             (key == "out" && command.out != Command::Out::None);
        if (!isKnown)
            throw malformed(key, QObject::tr("%1 has no such option.").arg(name),
                            QObject::tr("Its options are: %1.")
                                .arg(declaration().value("inputSchema")["properties"].toObject().keys().join(", ")));
        if (argument->isNull()) continue;
        const QStringList texts = parameter != command.fields.end()
                                      ? textsOf(*parameter, *argument)
                                      : textsOf(key, *argument, key == "input" && command.takesSeveral(), false);
        if (!texts.value(0).isEmpty()) missing.removeAll(key);
        if (key == "input")
            request.inputs = texts;
        else if (key == "out")
            request.out = texts.value(0);
        else if (key != keyArgument && !texts.isEmpty())
            request.flags.given[key] = texts;
        if (key == keyArgument && (!argument->isString() || texts[0].size() > longestKey))
            throw malformed(key, QObject::tr("It is not text of at most %1 characters.").arg(longestKey),
                            QObject::tr("Give a short one, such as a UUID."));
    }
    if (!missing.isEmpty())
        throw malformed(name, QObject::tr("It needs the argument \"%1\".").arg(missing.first()),
                        QObject::tr("Give what the tool's schema says."));
    requireWithin(folder, request);
    return request;
}

std::vector<Tool> allTools() {
    std::vector<Tool> tools;
    for (const Command& command : commands())
        for (const Command& verb : command.verbs ? command.verbs() : std::vector{command})
            tools.push_back({QString(verb.name).replace(' ', '_'), verb});
    return tools;
}

QJsonObject errorJson(const Error& error) {
    return {{"message", error.message()}, {"subject", error.subject}, {"cause", error.cause}, {"remedy", error.remedy}};
}

}  // namespace cw::ops
