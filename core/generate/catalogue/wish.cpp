#include "core/generate/catalogue/wish.h"

#include "core/base/error.h"
#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/setting.h"

#include <QRegularExpression>

namespace cw {
namespace {

/// `path` is of names and of indices such as "[0]".
QJsonValue withValueAt(const QJsonValue& holder, const QStringList& path, const QJsonValue& value) {
    if (path.isEmpty()) return value;
    if (!path.first().startsWith('[')) {
        QJsonObject fields = holder.toObject();
        fields[path.first()] = withValueAt(fields.value(path.first()), path.mid(1), value);
        return fields;
    }
    QJsonArray items = holder.toArray();
    const int index = path.first().at(1).digitValue();
    while (items.size() <= index) items.append(QJsonValue());
    items[index] = withValueAt(items.at(index), path.mid(1), value);
    return items;
}

QStringList pathOf(const QString& key) {
    static const QRegularExpression joint(R"(\.|(?=\[\d\]))");
    return key.split(joint, Qt::SkipEmptyParts);
}

UsageError missing(const Model& model, const Control& control) {
    switch (control.role) {
    case Role::Prompt:
        return {model.label, QObject::tr("It needs a prompt."), QObject::tr("Say what it should make.")};
    case Role::Image:
    case Role::References:
        return {model.label, QObject::tr("It needs a picture to start from."),
                QObject::tr("Give it one, or choose a model that works from a prompt alone.")};
    case Role::EndImage:
        return {model.label, QObject::tr("It needs a picture to end on."),
                QObject::tr("Give it one, ask for a loop, or choose another model.")};
    default:
        return {model.label, QObject::tr("It needs a value for \"%1\" (%2).").arg(control.label, control.key),
                QObject::tr("Give it one, or choose another model.")};
    }
}

QJsonValue valueOf(const Model& model, Role role, const Wish& wish) {
    const Control* control = model.control(role);
    return control ? valueOf(model, *control, wish) : QJsonValue();
}

/// With no word on its shape, a model follows its picture as far as these.
double freeRatio(const Model& model, const Wish& wish) {
    const double widest = model.medium == Medium::Video ? 16.0 / 9 : 3;
    return wish.shape > 0 ? std::clamp(wish.shape, 1 / widest, widest) : 1;
}

}  // namespace

Request requestFor(const Model& model, const Wish& wish) {
    for (const QString& key : wish.settings.keys()) std::ignore = controlNamed(model, key);
    if (valueOf(model, Role::Loop, wish) == true && !valueOf(model, Role::EndImage, wish).isNull())
        throw UsageError(model.label, QObject::tr("It cannot both loop by itself and end on a picture."),
                         QObject::tr("Turn its loop off, or take the end picture away."));
    QJsonValue input = model.fixed;
    for (const Control& control : model.controls) {
        const QJsonValue value = valueOf(model, control, wish);
        if (value.isNull() && control.isRequired) throw missing(model, control);
        if (value.isNull()) continue;
        Control narrowed = control;
        narrowed.choices = choicesOf(model, control, wish);
        checkValue(model.label, narrowed, value);
        input = withValueAt(input, pathOf(control.key), value);
    }
    const QJsonValue seed = valueOf(model, Role::Seed, wish);
    return {.provider = model.provider,
            .model = model.sentAs.isEmpty() ? model.id : model.sentAs,
            .medium = model.medium,
            .input = input.toObject(),
            .outputs = model.outputs,
            .extra = model.extra,
            .prompt = valueOf(model, Role::Prompt, wish).toString(wish.prompt),
            .seed = seed.isNull()          ? wish.seed
                    : seed == seed.toInt() ? std::optional(seed.toInt())
                                           : std::nullopt,
            .cost = costOf(model, wish)};
}

QSize canvasOf(const Model& model, const Wish& wish) {
    Wish unpictured = wish;  // the canvas decides the picture, and so cannot follow it
    unpictured.image.clear();
    double ratio = 0;
    for (const Control& control : model.controls) {
        if (control.role != Role::Size && control.role != Role::Aspect) continue;
        QJsonValue value = valueOf(model, control, wish);
        if (ratioIn(value) <= 0) value = valueOf(model, control, unpictured);
        if (!pixelsIn(value).isEmpty()) return pixelsIn(value);
        ratio = std::max(ratio, ratioIn(value));
    }
    if (const Control *width = model.control("width"), *height = model.control("height"); width && height) {
        const QSize size(valueOf(model, *width, wish).toInt(), valueOf(model, *height, wish).toInt());
        if (!size.isEmpty()) return size;
    }
    if (ratio <= 0) ratio = freeRatio(model, wish);
    const bool isVideo = model.medium == Medium::Video;
    const QSize canvas = canvasAt(valueOf(model, Role::Resolution, wish), ratio, isVideo);
    return canvas.isEmpty() ? canvasAt(isVideo ? "720p" : "1K", ratio, isVideo) : canvas;
}

std::optional<double> secondsOf(const Model& model, const Wish& wish) {
    const std::optional<double> amount = amountIn(valueOf(model, Role::Duration, wish));
    if (!amount || *amount <= 0) return {};
    return *amount / model.control(Role::Duration)->perSecond;
}

bool takesPicture(const Model& model) {
    return model.control(Role::Image) || model.control(Role::References);
}

bool needsPicture(const Model& model) {
    return std::ranges::any_of(model.controls, [](const Control& control) {
        return control.isRequired && (control.role == Role::Image || control.role == Role::References);
    });
}

}  // namespace cw
