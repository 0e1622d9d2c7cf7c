#include "core/generate/catalogue/adding/described.h"

#include "core/base/error.h"
#include "core/generate/catalogue/vocabulary.h"
#include "core/generate/catalogue/wish.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace cw {

Model modelOfEndpoint(const RunPodEndpoint& endpoint) {
    static const QRegularExpression address(R"(^(?:\S*/(?:v2|endpoint)/)?([a-z0-9][a-z0-9-]*)(?:[/?]\S*)?$)");
    static const QRegularExpression fieldName(R"(^\w[\w-]*(\.\w[\w-]*|\[\d\])*$)");
    const QString id = address.match(endpoint.id.trimmed()).captured(1);
    if (id.isEmpty())
        throw UsageError(QObject::tr("Endpoint"), QObject::tr("That is no endpoint's id."),
                         QObject::tr("Copy it from the endpoint's page in RunPod's console."));
    const QJsonDocument fixed = QJsonDocument::fromJson(endpoint.fixed.toUtf8());
    if (!endpoint.fixed.trimmed().isEmpty() && !fixed.isObject())
        throw UsageError(QObject::tr("Other fields"), QObject::tr("They are not JSON."),
                         QObject::tr("Write them as {\"steps\": 20}, or leave them out."));
    Model model{.provider = "runpod",
                .id = id,
                .label = id,
                .medium = endpoint.medium,
                .extra = {{"files", endpoint.takesDataUris ? "dataUri" : "base64"}},
                .fixed = fixed.object()};
    for (const Role role : endpoint.fields.keys()) {
        const QString key = endpoint.fields[role].trimmed();
        if (key.isEmpty()) continue;
        if (!fieldName.match(key).hasMatch() || model.control(key))
            throw UsageError(labelOf(role), QObject::tr("\"%1\" is no field's name, or is used twice.").arg(key),
                             QObject::tr("Give the name that the worker reads from its input."));
        model.controls.append(plainControl(key, role));
    }
    if (model.controls.isEmpty())
        throw UsageError(id, QObject::tr("It has no fields."), QObject::tr("Name at least its prompt or its picture."));
    sortControls(model);
    return model;
}

Model ollamaModel(const QString& name) {
    static const QRegularExpression command(R"(^(?:ollama +(?:run|pull) +)?(\w[\w./:-]*)$)");
    const QString id = command.match(name.trimmed()).captured(1);
    if (id.isEmpty())
        throw UsageError(QObject::tr("Model"), QObject::tr("That is no model's name."),
                         QObject::tr("Give one that \"ollama list\" shows, such as gemma3:4b."));
    Control schema = plainControl("schema", Role::None), prompt = plainControl("prompt", Role::Prompt);
    schema.type = Control::Type::Json;
    prompt.isRequired = true;
    return {.provider = "ollama",
            .id = id,
            .label = id,
            .medium = Medium::Text,
            .controls = {prompt, plainControl("images", Role::References), schema, plainControl("system", Role::None)}};
}

Model withName(Model model, const QString& name) {
    if (name.simplified().isEmpty() || name.simplified() == model.label) return model;
    model.label = name.simplified();
    if (model.provider == "comfyui") model.id = model.label;
    return model;
}

Model withPrice(Model model, double dollars) {
    if (dollars <= 0) return model;
    model.price = {{"dollars", dollars}};
    if (model.medium == Medium::Video) model.price["per"] = "second";
    return model;
}

QString summaryOf(const Model& model) {
    QStringList taken, run;
    for (const Control& control : model.controls)
        if (control.role != Role::None) taken.append(control.label.toLower());
    if (const qsizetype others = model.controls.size() - taken.size(); others > 0)
        taken.append(others == 1 ? QObject::tr("1 other setting") : QObject::tr("%1 other settings").arg(others));
    if (const auto seconds = secondsOf(model, {})) run.append(QObject::tr("%1 s").arg(*seconds, 0, 'g', 3));
    const bool isSized = model.control(Role::Size) || model.control(Role::Resolution);
    if (const QSize canvas = canvasOf(model, {}); isSized && model.medium != Medium::Mesh)
        run.append(QObject::tr("%1 × %2 px").arg(canvas.width()).arg(canvas.height()));
    if (model.control(Role::Audio)) run.append(QObject::tr("no sound"));
    run.append(labelOf(costOf(model, {})));
    QStringList lines{QObject::tr("It takes: %1.").arg(taken.isEmpty() ? QObject::tr("nothing") : taken.join(", ")),
                      QObject::tr("A run: %1.").arg(run.join(", "))};
    for (const Control& control : model.controls)
        if (control.isRequired && control.role == Role::None && control.preset.isNull())
            lines.append(QObject::tr("It will not run until \"%1\" has been given a value.").arg(control.key));
    return lines.join('\n');
}

}  // namespace cw
