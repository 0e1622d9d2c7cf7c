#include "core/generate/catalogue/misfit.h"

#include "core/base/size_limits.h"
#include "core/generate/catalogue/measures.h"

#include <QObject>

#include <cmath>

namespace cw {
namespace {

bool isFile(const QJsonValue& value) {
    return !assetsIn({{"", value}}).isEmpty() || value.toString().startsWith("https://");
}

/// fal's named sizes are short for a width and a height, which it takes as well.
bool isOwnSize(const Control& control, const QJsonValue& value) {
    const QSize size = pixelsIn(value);
    return control.choices.contains("square_hd") && value.isObject() && !size.isEmpty() &&
           std::max(size.width(), size.height()) <= limits::clipSide;
}

QString misfitOfNumber(const Control& control, const QJsonValue& value) {
    const double number = value.toDouble();
    if (control.type == Control::Type::Integer && (!value.isDouble() || number != std::floor(number)))
        return QObject::tr("It takes a whole number.");
    if (!value.isDouble()) return QObject::tr("It takes a number.");
    if (control.least && number < *control.least)
        return QObject::tr("The least that it takes is %1.").arg(spellingOf(*control.least));
    if (control.most && number > *control.most)
        return QObject::tr("The most that it takes is %1.").arg(spellingOf(*control.most));
    constexpr double rounding = 1e-9;
    const double first = control.least.value_or(0);
    if (control.step > 0 && std::abs(std::remainder(number - first, control.step)) > rounding)
        return QObject::tr("It goes from %1 in steps of %2.").arg(first).arg(control.step);
    return {};
}

QString misfitOfText(const Control& control, const QJsonValue& value) {
    if (!value.isString()) return QObject::tr("It takes text.");
    const qsizetype length = value.toString().size();
    if (control.most && double(length) > *control.most)
        return QObject::tr("It has %1 characters, and the model takes %2.").arg(length).arg(*control.most);
    return {};
}

QString misfitOfFiles(const Control& control, const QJsonValue& value) {
    const QJsonArray files = value.toArray();
    if (!value.isArray() || !std::all_of(files.begin(), files.end(), isFile))
        return QObject::tr("It takes a list of files or https addresses.");
    if (control.most && double(files.size()) > *control.most)
        return QObject::tr("The most files that it takes is %1.").arg(*control.most);
    return {};
}

}  // namespace

bool takesFiles(const Control& control) {
    return control.type == Control::Type::File || control.type == Control::Type::Files;
}

QJsonValue asChoice(const QJsonArray& choices, const QJsonValue& value) {
    if (choices.contains(value)) return value;
    for (const QJsonValue choice : choices) {
        const bool isSameAmount = amountIn(value) && amountIn(value) == amountIn(choice);
        if (isSameAmount || spellingOf(choice).compare(spellingOf(value), Qt::CaseInsensitive) == 0) return choice;
    }
    return value;
}

QString misfitOf(const Control& control, const QJsonValue& value) {
    if (!control.choices.isEmpty()) {
        if (control.choices.contains(value) || isOwnSize(control, value)) return {};
        QStringList words;
        for (const QJsonValue choice : control.choices) words.append(spellingOf(choice));
        return QObject::tr("It takes one of these: %1.").arg(words.join(", "));
    }
    switch (control.type) {
    case Control::Type::Text:
        return misfitOfText(control, value);
    case Control::Type::Integer:
    case Control::Type::Number:
        return misfitOfNumber(control, value);
    case Control::Type::Switch:
        return value.isBool() ? QString() : QObject::tr("It takes true or false.");
    case Control::Type::File:
        return isFile(value) && !value.isArray() ? QString() : QObject::tr("It takes a file or an https address.");
    case Control::Type::Files:
        return misfitOfFiles(control, value);
    case Control::Type::Json:
        break;
    }
    return {};
}

}  // namespace cw
