#include "core/generate/catalogue/setting.h"

#include "core/base/error.h"
#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/misfit.h"

#include <QJsonDocument>

namespace cw {
namespace {

/// Left as text if it is no value of the control's type.
QJsonValue typedAs(const Control& control, const QString& text) {
    if (const QJsonValue choice = asChoice(control.choices, text); control.choices.contains(choice)) return choice;
    if (const QSize size = pixelsIn(text); control.choices.contains("square_hd") && !size.isEmpty())
        return QJsonObject{{"width", size.width()}, {"height", size.height()}};
    if (control.type == Control::Type::Text || control.type == Control::Type::File) return text;
    if (control.type == Control::Type::Switch) {
        const qsizetype word = QStringList{"false", "true", "no", "yes", "off", "on", "0", "1"}.indexOf(text.toLower());
        return word < 0 ? QJsonValue(text) : QJsonValue(word % 2 == 1);
    }
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber); isNumber && qIsFinite(number)) return number;
    const QJsonArray parsed = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    return parsed.size() == 1 ? parsed.first() : QJsonValue(text);
}

}  // namespace

const Control& controlNamed(const Model& model, const QString& key) {
    if (const Control* control = model.control(key)) return *control;
    QStringList keys;
    for (const Control& control : model.controls)
        if (!takesFiles(control)) keys.append(control.key);
    throw UsageError(model.label, QObject::tr("It has no setting named \"%1\".").arg(key),
                     QObject::tr("Its settings are: %1.").arg(keys.join(", ")));
}

void checkValue(const QString& subject, const Control& control, const QJsonValue& value) {
    const QString misfit = misfitOf(control, value);
    if (misfit.isEmpty()) return;
    if (control.role == Role::Prompt && value.isString())
        throw UsageError(subject, QObject::tr("The prompt is too long.") + ' ' + misfit,
                         QObject::tr("Shorten it, or choose another model."));
    constexpr int mostShown = 40;  // characters
    throw UsageError(
        subject, QObject::tr("\"%1\" will not do for %2.").arg(spellingOf(value).left(mostShown), control.key), misfit);
}

QJsonValue parseSetting(const Control& control, const QString& text) {
    const QJsonValue value = typedAs(control, text.trimmed());
    checkValue(control.label, control, value);
    return value;
}

QJsonObject settingsFrom(const Model& model, const QStringList& pairs) {
    QJsonObject settings;
    for (const QString& pair : pairs) {
        if (!pair.contains('='))
            throw UsageError(pair, QObject::tr("A setting needs a name and a value."),
                             QObject::tr("Write it as name=value, such as resolution=720p."));
        const Control& control = controlNamed(model, pair.section('=', 0, 0).trimmed());
        settings[control.key] = parseSetting(control, pair.section('=', 1));
    }
    return settings;
}

}  // namespace cw
