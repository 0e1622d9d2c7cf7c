#include "core/generate/request.h"

#include <QJsonArray>
#include <QObject>

namespace cw {
namespace {

const QStringList mediumWords{"image", "video", "mesh", "motion", "sound", "style", "text"};
const QString assetKey = "$asset";

QJsonValue swapped(const QJsonValue& value, const std::function<QJsonValue(const QString&)>& swap) {
    if (value[assetKey].isString()) return swap(value[assetKey].toString());
    if (value.isObject()) return withFiles(value.toObject(), swap);
    if (!value.isArray()) return value;
    QJsonArray items;
    for (const QJsonValue item : value.toArray()) items.append(swapped(item, swap));
    return items;
}

}  // namespace

QString wordOf(Medium medium) {
    return mediumWords.value(int(medium));
}

std::optional<Medium> mediumNamed(const QString& word) {
    const qsizetype index = mediumWords.indexOf(word.toLower());
    return index < 0 ? std::nullopt : std::optional(Medium(index));
}

QString inDollars(double sum) {
    return '$' + QString::number(sum, 'f', 2);
}

QString labelOf(Cost cost) {
    constexpr double cent = 0.01;
    if (cost.dollars <= 0) return QObject::tr("free");
    const QString sum = '$' + QString::number(std::max(cost.dollars, cent / 10), 'f', cost.dollars < cent ? 3 : 2);
    return cost.isGuess ? QObject::tr("perhaps %1").arg(sum) : sum;
}

QJsonValue fileOf(const QString& assetId) {
    return QJsonObject{{assetKey, assetId}};
}

QStringList assetsIn(const QJsonObject& input) {
    QStringList ids;
    std::ignore = withFiles(input, [&](const QString& id) {
        if (!ids.contains(id)) ids.append(id);
        return QJsonValue();
    });
    return ids;
}

QJsonObject withFiles(const QJsonObject& input, const std::function<QJsonValue(const QString&)>& swap) {
    QJsonObject result;
    for (auto field = input.begin(); field != input.end(); ++field)
        result.insert(field.key(), swapped(field.value(), swap));
    return result;
}

}  // namespace cw
