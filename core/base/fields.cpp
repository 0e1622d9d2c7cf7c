#include "core/base/fields.h"

#include "core/base/error.h"

#include <QObject>

namespace cw {
namespace {

UsageError notTaken(const FieldInfo& info, const QString& text, const QString& remedy) {
    return {QString("--") + info.key, QObject::tr("\"%1\" is not a value that it takes.").arg(text), remedy};
}

void requireInRange(const FieldInfo& info, const QString& text, bool isNumber, double value, const QString& remedy) {
    if (!isNumber || !(value >= info.least && value <= info.most))
        throw notTaken(info, text, remedy.arg(info.least).arg(info.most));
}

}  // namespace

void parseField(const FieldInfo& info, const QString& text, bool& value) {
    if (!text.isEmpty() && text != "true" && text != "false")
        throw notTaken(info, text, QObject::tr("Give true or false."));
    value = text != "false";
}

void parseField(const FieldInfo& info, const QString& text, int& value) {
    bool isNumber = false;
    const int parsed = text.toInt(&isNumber);
    requireInRange(info, text, isNumber, parsed, QObject::tr("Give a whole number from %1 to %2."));
    value = parsed;
}

void parseField(const FieldInfo& info, const QString& text, double& value) {
    bool isNumber = false;
    const double parsed = text.toDouble(&isNumber);
    requireInRange(info, text, isNumber, parsed, QObject::tr("Give a number from %1 to %2, such as 12 or 12.5."));
    value = parsed;
}

void parseField(const FieldInfo& info, const QString& text, QString& value) {
    QStringList words;
    for (const Choice& choice : info.choices) words.append(choice.word);
    if (!words.isEmpty() && !words.contains(text))
        throw notTaken(info, text, QObject::tr("Give one of: %1.").arg(words.join(", ")));
    value = text;
}

}  // namespace cw
