#include "core/generate/catalogue/price.h"

#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/wish.h"
#include "core/generate/providers/service.h"

#include <QObject>

#include <cmath>

namespace cw {
namespace {

/// Near the dear end of what is known for the medium, so that the budget errs on the safe side.
QJsonObject cautiousPrice(const Model& model) {
    switch (model.medium) {
    case Medium::Video:
        return {{"dollars", model.use == Use::CutOut ? "~0.05" : "~0.40"}, {"per", "second"}};
    case Medium::Image:
        return {{"dollars", model.use == Use::CutOut ? "~0.02" : "~0.25"}};
    case Medium::Style:
        return {{"dollars", "~5"}};
    case Medium::Text:
        return {{"dollars", "~0.05"}};
    case Medium::Motion:
        return {{"dollars", "~0.20"}};
    case Medium::Mesh:
    case Medium::Sound:
        break;
    }
    return {{"dollars", "~1"}};
}

/// Of 0.1 or "~0.1".
std::optional<Cost> sumIn(const QJsonValue& figure) {
    const bool isGuess = figure.toString().startsWith('~');
    const double dollars = isGuess ? amountIn(figure.toString().mid(1)).value_or(-1) : figure.toDouble(-1);
    return dollars < 0 ? std::nullopt : std::optional(Cost{dollars, isGuess});
}

/// A figure is a sum, or {key: {value: figure}}, in which the value "*" is any other and "" is none.
std::optional<Cost> lookUp(const QJsonValue& figure, const Model& model, const Wish& wish) {
    const QString key = figure.toObject().keys().value(0);
    const Control* control = model.control(key);
    if (!control) return sumIn(figure);
    const QJsonObject table = figure[key].toObject();
    const QString value = spellingOf(valueOf(model, *control, wish));
    return lookUp(table[table.contains(value) || value.isEmpty() ? value : "*"], model, wish);
}

double dearestIn(const QJsonValue& figure) {
    double dearest = sumIn(figure).value_or(Cost()).dollars;
    for (const QJsonValue part : figure.toObject()) dearest = std::max(dearest, dearestIn(part));
    return dearest;
}

/// How many units are bought, and whether that is a guess.
std::pair<double, bool> unitsOf(const QString& unit, const Model& model, const Wish& wish) {
    if (unit == "megapixel") {
        constexpr double megapixel = 1024 * 1024;  // a part of one is charged as a whole
        const QSize canvas = canvasOf(model, wish);
        return {std::ceil(double(canvas.width()) * canvas.height() / megapixel), false};
    }
    if (unit == "second") {
        constexpr double longClip = 10;  // s
        if (const auto seconds = secondsOf(model, wish)) return {*seconds, false};
        if (model.control(Role::Clip) && wish.clipSeconds > 0) return {std::ceil(wish.clipSeconds), false};
        return {std::max(wish.seconds, model.control(Role::Duration) ? 1.5 * longClip : longClip), true};
    }
    const Control* control = model.control(unit);
    if (!control) return {1, false};
    const std::optional<double> amount = amountIn(valueOf(model, *control, wish));
    return {std::max(0.0, amount.value_or(control->most.value_or(1))), !amount};
}

bool isFigure(const QJsonValue& figure, const Model& model) {
    if (!figure.isObject()) return sumIn(figure).has_value();
    const QStringList keys = figure.toObject().keys();
    const QJsonObject table = figure[keys.value(0)].toObject();
    return keys.size() == 1 && model.control(keys.first()) && !table.isEmpty() &&
           std::all_of(table.begin(), table.end(), [&](const QJsonValue& part) { return isFigure(part, model); });
}

}  // namespace

Cost costOf(const Model& model, const Wish& wish) {
    const Service* service = serviceNamed(model.provider);
    if (model.price.isEmpty() && service && service->isOwnServer()) return {};
    const QJsonObject price = model.price.isEmpty() ? cautiousPrice(model) : model.price;
    constexpr double unlistedMargin = 2;
    const Cost rate =
        lookUp(price["dollars"], model, wish).value_or(Cost{unlistedMargin * dearestIn(price["dollars"]), true});
    const auto [units, isGuess] = unitsOf(price["per"].toString(), model, wish);
    Cost cost{rate.dollars * units / price["count"].toDouble(1), rate.isGuess || isGuess};
    for (const QJsonValue figure : price["plus"].toArray()) {
        const Cost more = lookUp(figure, model, wish).value_or(Cost());
        cost = {cost.dollars + more.dollars, cost.isGuess || more.isGuess};
    }
    constexpr double millionths = 1e6;  // so that three of 0.10 make 0.30
    cost.dollars = std::round(cost.dollars * millionths) / millionths;
    return cost;
}

QString faultInPrice(const Model& model) {
    const QJsonObject& price = model.price;
    if (price.isEmpty()) return {};
    for (const QString& key : price.keys())
        if (!QStringList{"dollars", "per", "count", "plus"}.contains(key))
            return QObject::tr("A price has no \"%1\".").arg(key);
    const QJsonArray figures = price["plus"].toArray() << price["dollars"];
    if ((price.contains("plus") && !price["plus"].isArray()) ||
        !std::all_of(figures.begin(), figures.end(), [&](const QJsonValue& part) { return isFigure(part, model); }))
        return QObject::tr("Each figure of its price must be a sum of dollars, or a table by one of its controls.");
    const QString unit = price["per"].toString();
    if (price.contains("per") && unit != "second" && unit != "megapixel" && !model.control(unit))
        return QObject::tr("Its price must be per \"second\", \"megapixel\" or one of its controls.");
    if (price.contains("count") && price["count"].toDouble() <= 0)
        return QObject::tr("The \"count\" of its price must be more than 0.");
    return {};
}

}  // namespace cw
