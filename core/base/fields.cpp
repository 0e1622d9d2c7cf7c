#include "core/base/fields.h"

#include "core/base/error.h"

#include <QObject>

namespace cw {
namespace {

void requireInRange(const FieldInfo& info, const QString& text, bool isNumber, double value, const QString& remedy) {
    if (isNumber && value >= info.least && value <= info.most) return;
    throw UsageError(QString("--") + info.key, QObject::tr("\"%1\" is not a value that it takes.").arg(text),
                     remedy.arg(info.least).arg(info.most));
}

}  // namespace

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

void parseField(const FieldInfo& /*info*/, const QString& text, QString& value) {
    value = text;
}

}  // namespace cw
