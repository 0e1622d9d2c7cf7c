#include "core/generate/catalogue/measures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QMap>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

QSizeF pairIn(const QJsonValue& value) {
    static const QMap<QString, QSizeF> named{{"square_hd", {1024, 1024}},    {"square", {512, 512}},
                                             {"portrait_4_3", {768, 1024}},  {"portrait_16_9", {576, 1024}},
                                             {"landscape_4_3", {1024, 768}}, {"landscape_16_9", {1024, 576}}};
    static const QRegularExpression pair(R"(^(\d{1,5}(?:\.\d+)?)[:x*](\d{1,5}(?:\.\d+)?)$)");
    if (value.isObject()) return QSize(value["width"].toInt(), value["height"].toInt());
    const auto match = pair.match(value.toString());
    return match.hasMatch() ? QSizeF(match.captured(1).toDouble(), match.captured(2).toDouble())
                            : named.value(value.toString());
}

int multipleNear(double side, int step) {
    return step * std::max(1, int(std::lround(side / step)));
}

}  // namespace

QString spellingOf(const QJsonValue& value) {
    if (value.isString()) return value.toString();
    if (value.isNull() || value.isUndefined()) return {};
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact)).mid(1).chopped(1);
}

std::optional<double> amountIn(const QJsonValue& value) {
    static const QRegularExpression amount(R"(^(\d+(?:\.\d+)?) ?[a-z]*$)");
    if (value.isDouble()) return value.toDouble();
    const auto match = amount.match(value.toString());
    return match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

QSize pixelsIn(const QJsonValue& value) {
    constexpr int leastSide = 64;  // px; a smaller pair is a ratio
    const QSize size = pairIn(value).toSize();
    return std::min(size.width(), size.height()) >= leastSide ? size : QSize();
}

double ratioIn(const QJsonValue& value) {
    const QSizeF pair = pairIn(value);
    return pair.isEmpty() ? 0 : pair.width() / pair.height();
}

bool followsPicture(const QJsonValue& value) {
    return value == "auto" || value == "adaptive" || value == "match_input_image";
}

QSize canvasAt(const QJsonValue& resolution, double ratio, bool isVideo) {
    static const QRegularExpression spelling(R"(^(\d{1,4}(?:\.\d)?)([pk]?)$)");
    const auto match = spelling.match(resolution.toString().toLower());
    if (!match.hasMatch()) return {};
    const bool isInK = match.captured(2) == "k";
    const double side = match.captured(1).toDouble() * (!isInK ? 1 : isVideo ? 540 : 1024);  // 4K video is 2160p
    if (!isVideo) return canvasWith(side * side, ratio, 16);
    return {multipleNear(side * std::max(ratio, 1.0), 2), multipleNear(side / std::min(ratio, 1.0), 2)};
}

QSize canvasWith(double pixels, double ratio, int step) {
    return {multipleNear(std::sqrt(pixels * ratio), step), multipleNear(std::sqrt(pixels / ratio), step)};
}

}  // namespace cw
