#include "core/generate/prompts/motion_memory.h"

#include "core/base/error.h"
#include "core/generate/prompts/actions.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QVariant>

namespace cw {
namespace {

constexpr auto choicesPart = "choices", wordsPart = "words";

QJsonObject memoryOf(const Brief& brief) {
    return QJsonDocument::fromJson(brief.memory.toUtf8()).object();
}

QJsonObject recalled(const Brief& brief, const QString& part, const QString& key) {
    return memoryOf(brief).value(part).toObject().value(key).toObject();
}

void put(QJsonObject& object, const QString& key, const QJsonObject& value) {
    if (value.isEmpty())
        object.remove(key);
    else
        object.insert(key, value);
}

void remember(Brief& brief, const QString& part, const QString& key, const QJsonObject& value) {
    QJsonObject memory = memoryOf(brief), entries = memory.value(part).toObject();
    put(entries, key, value);
    put(memory, part, entries);
    brief.memory = memory.isEmpty() ? QString() : QString(QJsonDocument(memory).toJson(QJsonDocument::Compact));
}

QJsonObject choicesOf(const Brief& brief) {
    const Brief usual;
    QJsonObject choices;
    for (const Field<Brief>& field : Brief::actionFields())
        std::visit(
            [&](auto member) {
                if (brief.*member != usual.*member) choices.insert(QLatin1String(field.info.key), brief.*member);
            },
            field.member);
    return choices;
}

void takeChoices(Brief& brief, const QJsonObject& choices) {
    const Brief usual;
    for (const Field<Brief>& field : Brief::actionFields()) {
        std::visit([&](auto member) { brief.*member = usual.*member; }, field.member);
        const QJsonValue choice = choices.value(QLatin1String(field.info.key));
        try {
            if (!choice.isUndefined()) setField(brief, field, choice.toVariant().toString());
        } catch (const UsageError&) {
            continue;  // changed by hand to a value that it does not take, so the usual one stands
        }
    }
}

QString wordsKey(const Brief& brief) {
    return presetFor(brief.action).word + '/' + brief.facing + '/' + brief.road;
}

}  // namespace

Brief briefFor(Brief brief, const QString& action, Direction facing) {
    const QString left = presetFor(brief.action).word, taken = presetFor(action).word;
    brief.action = taken;
    brief.facing = wordOf(facing);
    if (left == taken) return brief;
    remember(brief, choicesPart, left, choicesOf(brief));
    takeChoices(brief, recalled(brief, choicesPart, taken));
    remember(brief, choicesPart, taken, {});
    return brief;
}

EditedWords editedWords(const Brief& brief) {
    const QJsonObject stored = recalled(brief, wordsPart, wordsKey(brief));
    EditedWords words;
    if (stored["prompt"].isString()) words.prompt = stored["prompt"].toString();
    if (stored["negative"].isString()) words.negative = stored["negative"].toString();
    return words;
}

Brief withEditedWords(Brief brief, const EditedWords& words) {
    QJsonObject stored;
    if (words.prompt) stored.insert("prompt", *words.prompt);
    if (words.negative) stored.insert("negative", *words.negative);
    remember(brief, wordsPart, wordsKey(brief), stored);
    return brief;
}

}  // namespace cw
