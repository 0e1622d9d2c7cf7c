#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/misfit.h"
#include "core/generate/catalogue/wish.h"

#include <QRegularExpression>

#include <cmath>
#include <limits>

namespace cw {
namespace {

constexpr double rounding = 1e-9;

QJsonValue settingOf(const Control& control, const Wish& wish) {
    const QJsonValue value = wish.settings[control.key];
    return value.isUndefined() || value.isNull() ? QJsonValue() : asChoice(control.choices, value);
}

QJsonValue filesFor(const Control& control, QStringList assets) {
    assets.removeAll(QString());
    assets.removeDuplicates();
    if (assets.isEmpty()) return {};
    if (control.type != Control::Type::Files) return fileOf(assets.first());
    QJsonArray files;
    for (const QString& asset : assets)
        if (!control.most || double(files.size()) < *control.most) files.append(fileOf(asset));
    return files;
}

/// A model's own loop switch does not go with an end picture. The picture holds the figure better, so it comes first.
QString endImageOf(const Model& model, const Wish& wish) {
    const Control* loop = model.control(Role::Loop);
    const bool loopsItself = loop && settingOf(*loop, wish) == true;
    return wish.endImage.isEmpty() && wish.loops && !loopsItself ? wish.image : wish.endImage;
}

QJsonValue promptFor(const Model& model, const Control& control, const Wish& wish) {
    static const QRegularExpression name(R"(@\w+)");
    if (wish.prompt.trimmed().isEmpty()) return control.preset;
    QStringList sentences;
    for (const Control& files : model.controls) {
        if (files.mention.isEmpty() || files.type != Control::Type::Files) continue;
        for (qsizetype count = valueOf(model, files, wish).toArray().size(), i = 1; i <= count; ++i) {
            const QString sentence = QString(files.mention).replace('#', QString::number(i));
            if (!wish.prompt.contains(name.match(sentence).captured())) sentences.append(sentence);
        }
    }
    return (sentences << wish.prompt).join(' ');
}

/// A list that is too long loses its last items.
QJsonValue negativeFor(const Control& control, const Wish& wish) {
    QString list = wish.negative;
    if (control.most && double(list.size()) > *control.most)
        list.truncate(std::max<qsizetype>(0, list.lastIndexOf(',', qsizetype(*control.most))));
    return list.trimmed().isEmpty() ? control.preset : QJsonValue(list);
}

QJsonValue seedFor(const Control& control, const Wish& wish) {
    if (!wish.seed) return control.preset;
    const double least = control.least.value_or(0), most = control.most.value_or(std::numeric_limits<int>::max());
    if (*wish.seed >= least && *wish.seed <= most) return *wish.seed;
    return least + std::fmod(std::abs(double(*wish.seed)), most - least + 1);
}

/// The choice with the lowest mark; of equals the preset, or else the first. One with no mark is passed over.
QJsonValue bestOf(const Control& control, const std::function<std::optional<double>(const QJsonValue&)>& markOf) {
    QJsonValue best = control.choices.contains(control.preset) ? control.preset : QJsonValue();
    std::optional<double> lowest = markOf(best);
    for (const QJsonValue choice : control.choices) {
        const std::optional<double> mark = markOf(choice);
        if (!mark || (lowest && *mark > *lowest - rounding)) continue;
        best = choice;
        lowest = mark;
    }
    return best;
}

/// The least on offer that is at least `wanted`, or else the most.
QJsonValue atLeast(const Control& control, double wanted) {
    if (!control.choices.isEmpty())
        return bestOf(control, [wanted](const QJsonValue& choice) -> std::optional<double> {
            constexpr double shortfall = 1e6;
            const double amount = amountIn(choice).value_or(0);
            if (amount <= 0) return {};
            return amount >= wanted - rounding ? amount : shortfall - amount;
        });
    const double first = control.least.value_or(0);
    const double step = control.step > 0 ? control.step : control.type == Control::Type::Integer ? 1 : 0;
    const double most = control.most.value_or(std::numeric_limits<int>::max());
    double amount = std::max(first, std::min(wanted, most));
    if (step > 0)
        amount =
            first + step * std::min(std::ceil((amount - first) / step - rounding), std::floor((most - first) / step));
    return control.type == Control::Type::Text ? QJsonValue(spellingOf(amount)) : QJsonValue(amount);
}

QJsonValue angleFor(const Control& control, std::optional<double> degrees) {
    if (!degrees) return control.preset;
    if (control.role == Role::Yaw) {
        const double middle = control.least.value_or(0) < 0 ? 0 : 180;
        degrees = middle - std::remainder(middle - *degrees, 360);
        if (*degrees >= 360) degrees = 0;
    }
    const double held = std::max(control.least.value_or(*degrees), std::min(*degrees, control.most.value_or(360)));
    if (control.choices.isEmpty()) return control.type == Control::Type::Integer ? std::round(held) : held;
    return bestOf(control, [held](const QJsonValue& choice) {
        return amountIn(choice) ? std::optional(std::abs(*amountIn(choice) - held)) : std::nullopt;
    });
}

/// Of a model with a "width" and a "height": their presets' area, in the shape that is wished, or else no wider
/// than a square.
QJsonValue sideFor(const Model& model, const Control& control, const Wish& wish) {
    const Control *width = model.control("width"), *height = model.control("height");
    if (!width || !height || !width->preset.isDouble() || !height->preset.isDouble()) return control.preset;
    if (wish.shape <= 0 && width->preset.toDouble() <= height->preset.toDouble()) return control.preset;
    constexpr int step = 32;  // px; suits every latent grid in common use
    const QSize size =
        canvasWith(width->preset.toDouble() * height->preset.toDouble(), wish.shape > 0 ? wish.shape : 1, step);
    return atLeast(control, control.key == "width" ? size.width() : size.height());
}

QJsonValue shapeFor(const Model& model, const Control& control, const Wish& wish) {
    if (control.type == Control::Type::Integer) return sideFor(model, control, wish);
    const auto following = std::find_if(control.choices.begin(), control.choices.end(), followsPicture);
    const bool hasPicture = !wish.image.isEmpty() && takesPicture(model);
    if (wish.shape <= 0 && hasPicture && following != control.choices.end()) return *following;
    if (wish.shape <= 0 && hasPicture && model.use != Use::Make && control.role == Role::Size && !control.isRequired)
        return {};  // an edit keeps its picture's size
    if (control.choices.isEmpty() || (wish.shape <= 0 && control.choices.contains(control.preset)))
        return control.preset;
    constexpr double upright = 0.76;  // 3:4, and a square before 9:16
    const double wanted = wish.shape > 0 ? wish.shape : model.medium == Medium::Video ? upright : 1;
    const QJsonValue best = bestOf(control, [&](const QJsonValue& choice) -> std::optional<double> {
        constexpr double lastResort = 10;
        const double ratio = ratioIn(choice);
        if (ratio <= 0) return {};
        return std::abs(std::log(ratio / wanted)) + (wish.shape <= 0 && ratio > 1 ? lastResort : 0);
    });
    return best.isNull() && following != control.choices.end() ? *following : best;
}

/// Before its choices are narrowed by what else is sent.
QJsonValue plainValue(const Model& model, const Control& control, const Wish& wish) {
    if (const QJsonValue setting = settingOf(control, wish); !setting.isNull()) return setting;
    switch (control.role) {
    case Role::Prompt:
        return promptFor(model, control, wish);
    case Role::Negative:
        return negativeFor(control, wish);
    case Role::Seed:
        return seedFor(control, wish);
    case Role::Image:
        return filesFor(control, {wish.image});
    case Role::EndImage:
        return filesFor(control, {endImageOf(model, wish)});
    case Role::References:
        return filesFor(control, QStringList{model.control(Role::Image) ? QString() : wish.image} + wish.references);
    case Role::Clip:
        return filesFor(control, {wish.clip});
    case Role::Mask:
        return filesFor(control, {wish.mask});
    case Role::Mesh:
        return filesFor(control, {wish.mesh});
    case Role::Archive:
        return filesFor(control, {wish.archive});
    case Role::Style:
        return filesFor(control, {wish.style});
    case Role::Duration:
        return atLeast(control, std::max(wish.seconds * control.perSecond, amountIn(control.preset).value_or(0)));
    case Role::Aspect:
    case Role::Size:
        return shapeFor(model, control, wish);
    case Role::CameraLock:
        if (control.type == Control::Type::Switch) return wish.locksCamera;
        return wish.locksCamera ? control.preset : QJsonValue();
    case Role::Loop:
        return wish.loops && (!model.control(Role::EndImage) || endImageOf(model, wish).isEmpty());
    case Role::Yaw:
        return angleFor(control, wish.yaw);
    case Role::Pitch:
        return angleFor(control, wish.pitch);
    case Role::Resolution:
    case Role::Audio:
    case Role::None:
        break;
    }
    return control.preset;
}

std::optional<QJsonArray> narrowedChoices(const Model& model, const Control& control, const Wish& wish) {
    for (const Control& other : model.controls) {
        if (!control.with.contains(other.key) && !control.without.contains(other.key)) continue;
        const QJsonValue value = plainValue(model, other, wish);
        const QJsonValue left = (value.isNull() || value == false ? control.without : control.with)[other.key];
        if (left.isArray()) return left.toArray();
    }
    return {};
}

}  // namespace

QJsonArray choicesOf(const Model& model, const Control& control, const Wish& wish) {
    return narrowedChoices(model, control, wish).value_or(control.choices);
}

QJsonValue valueOf(const Model& model, const Control& control, const Wish& wish) {
    const std::optional<QJsonArray> left = narrowedChoices(model, control, wish);
    if (!left) return plainValue(model, control, wish);
    if (left->isEmpty()) return {};
    Control narrowed = control;
    narrowed.choices = *left;
    if (!control.preset.isNull() && !left->contains(control.preset)) narrowed.preset = left->first();
    return plainValue(model, narrowed, wish);
}

}  // namespace cw
