#include "core/generate/catalogue/adding/workflow.h"

#include "core/base/json_reading.h"
#include "core/base/safe_files.h"
#include "core/generate/catalogue/adding/inference.h"
#include "core/generate/catalogue/misfit.h"
#include "core/generate/catalogue/vocabulary.h"

#include <QDir>

namespace cw {
namespace {

QString classesOf(const Workflow& workflow) {
    QStringList classes;
    for (const QJsonValue node : workflow.nodes) classes.append(node["class_type"].toString());
    return classes.join(' ');
}

Medium mediumOf(const Workflow& workflow) {
    const QString classes = classesOf(workflow);
    if (mentions(classes, "Save_?(GLB|3D|Mesh)|ExportMesh")) return Medium::Mesh;
    if (mentions(classes, "Save_?(Video|WEBM|Animated)|Video_?Combine|AnimateDiffCombine")) return Medium::Video;
    return mentions(classes, "SaveAudio") ? Medium::Sound : Medium::Image;
}

/// That of the node which writes the clip, if it says.
double framesPerSecondOf(const Workflow& workflow) {
    double rate = 16;  // Wan's
    for (const NodeInput& place : inputsFor(workflow, {.type = Control::Type::Number})) {
        const double value = valueAt(workflow, place).toDouble();
        if (!mentions(place.input, "^(fps|frame_rate)$") || value <= 0) continue;
        rate = value;
        if (mentions(workflow.nodes[place.node]["class_type"].toString(), "Save|Create|Combine")) break;
    }
    return rate;
}

void checkNodes(const Workflow& workflow, const QString& subject) {
    const QString remedy = QObject::tr("Open it in ComfyUI, choose File, Export Workflow (API), and add that file.");
    if (workflow.nodes["nodes"].isArray())
        throw Error(subject, QObject::tr("It is in ComfyUI's ordinary saved format, which its server cannot run."),
                    remedy);
    if (workflow.nodes.isEmpty() || !workflow.nodes.begin().value().isObject())
        throw Error(subject, QObject::tr("It is not a ComfyUI workflow."), remedy);
    for (const QString& id : workflow.nodes.keys())
        if (!workflow.nodes[id]["class_type"].isString() || !workflow.nodes[id]["inputs"].isObject())
            throw Error(subject, QObject::tr("Its node %1 has no class, as when its add-on is missing.").arg(id),
                        remedy);
    for (const NodeInput& place : inputsFor(workflow, {}))
        if (mentions(place.input, "api_?key|(api|access|auth|hf)_?token") && valueAt(workflow, place) != "")
            throw Error(subject,
                        QObject::tr("\"%1\" holds a key, which would be written into your projects.")
                            .arg(labelOf(workflow, place)),
                        QObject::tr("Give the key to ComfyUI in another way, clear the field and export again."));
}

void takeUsualValue(Control& control, const Workflow& workflow, const NodeInput& place) {
    const QJsonValue usual = valueAt(workflow, place);
    // Without ours, the workflow would quietly use the picture or the words that it was saved with.
    control.isRequired = takesFiles(control) || control.role == Role::Prompt;
    if (control.role == Role::Size) control.preset = usual;
    if (control.role == Role::Size || control.role == Role::Duration) control.least = 1;
    if (control.role != Role::Duration || mentions(place.input, "seconds|duration")) return;
    countInFrames(control, framesPerSecondOf(workflow), usual.toInt());
}

}  // namespace

QList<Control> workflowControls() {
    const auto as = [](Control control, const QString& label, Control::Type type) {
        control.label = label;
        control.type = type;
        return control;
    };
    return {plainControl("prompt", Role::Prompt),
            plainControl("negative", Role::Negative),
            plainControl("seed", Role::Seed),
            plainControl("image", Role::Image),
            plainControl("end_image", Role::EndImage),
            as(plainControl("reference", Role::References), QObject::tr("Reference"), Control::Type::File),
            plainControl("clip", Role::Clip),
            plainControl("length", Role::Duration),
            as(plainControl("width", Role::Size), QObject::tr("Width"), Control::Type::Integer),
            as(plainControl("height", Role::Size), QObject::tr("Height"), Control::Type::Integer)};
}

Workflow readWorkflow(const QString& path) {
    constexpr qint64 mostBytes = 4 << 20;  // each order keeps a copy
    const QString subject = QDir::toNativeSeparators(path);
    const QJsonObject root = parsedJson(asUtf8(readWhole(path, mostBytes)), subject).object();
    const bool isWrapped = root["prompt"].isObject() && !root["prompt"]["class_type"].isString();
    const Workflow workflow{QFileInfo(path).completeBaseName(), isWrapped ? root["prompt"].toObject() : root};
    checkNodes(workflow, subject);
    return workflow;
}

QList<NodeInput> inputsFor(const Workflow& workflow, const Control& control) {
    QStringList ids = workflow.nodes.keys();
    std::ranges::stable_sort(ids, {}, &QString::size);  // 9 before 10
    QList<NodeInput> places;
    for (const QString& id : ids) {
        const QJsonObject inputs = workflow.nodes[id]["inputs"].toObject();
        for (const QString& name : inputs.keys()) {
            const Control::Type type = typeOf(inputs[name]);
            const bool isName = type == Control::Type::Text && mentions(name, "image|video|file|path");
            if (takesFiles(control)                     ? isName
                : control.type == Control::Type::Number ? inputs[name].isDouble()
                                                        : type == control.type)
                places.append({id, name});
        }
    }
    return places;
}

QString labelOf(const Workflow& workflow, const NodeInput& place) {
    const QJsonValue node = workflow.nodes[place.node];
    return QString("%1 #%2: %3")
        .arg(node["_meta"]["title"].toString(node["class_type"].toString()), place.node, place.input);
}

QJsonValue valueAt(const Workflow& workflow, const NodeInput& place) {
    return workflow.nodes[place.node]["inputs"][place.input];
}

Model modelFromWorkflow(const Workflow& workflow, const NodeMap& wiring) {
    Model model{
        .provider = "comfyui", .id = workflow.name, .label = labelFromKey(workflow.name), .medium = mediumOf(workflow)};
    QJsonObject inputs;
    QList<NodeInput> taken;
    for (Control control : workflowControls()) {
        QJsonArray places;
        for (const NodeInput& place : wiring[control.key]) {
            if (taken.contains(place))
                throw UsageError(labelOf(workflow, place), QObject::tr("It is chosen for two things."),
                                 QObject::tr("Choose another input for one of them."));
            taken.append(place);
            places.append(QJsonArray{place.node, place.input});
        }
        if (places.isEmpty()) continue;
        takeUsualValue(control, workflow, wiring[control.key].first());
        inputs[control.key] = places;
        model.controls.append(control);
    }
    model.extra = {{"workflow", workflow.nodes}, {"inputs", inputs}};
    model.use = inferUse(model, classesOf(workflow));
    return model;
}

}  // namespace cw
