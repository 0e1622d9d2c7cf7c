#include "core/generate/catalogue/entry.h"

#include "core/base/error.h"
#include "core/generate/catalogue/misfit.h"
#include "core/generate/catalogue/price.h"
#include "core/generate/catalogue/vocabulary.h"
#include "core/generate/providers/service.h"

#include <QMap>

namespace cw {
namespace {

using Kinds = QMap<QString, QJsonValue::Type>;
using enum QJsonValue::Type;

const Kinds entryKinds{{"model", String}, {"like", Undefined},  {"label", String},  {"medium", String},
                       {"use", String},   {"controls", Object}, {"outputs", Array}, {"price", Object},
                       {"note", String},  {"extra", Object},    {"fixed", Object},  {"sentAs", String},
                       {"hidden", Bool}};
const Kinds controlKinds{{"role", String},      {"label", String},  {"type", String},    {"required", Bool},
                         {"preset", Undefined}, {"choices", Array}, {"least", Double},   {"most", Double},
                         {"step", Double},      {"with", Object},   {"without", Object}, {"perSecond", Double},
                         {"mention", String}};

[[noreturn]] void refuse(const QString& subject, const QString& cause) {
    throw Error(subject, cause, QObject::tr("Put the entry right in a text editor. Until then it is passed over."));
}

void checkKinds(const QJsonObject& object, const Kinds& kinds, const QString& subject) {
    const QMap<QJsonValue::Type, QString> names{{String, QObject::tr("text in quotes")},
                                                {Double, QObject::tr("a number")},
                                                {Bool, QObject::tr("true or false")},
                                                {Array, QObject::tr("a list in [ ]")},
                                                {Object, QObject::tr("fields in { }")}};
    for (const QString& key : object.keys()) {
        if (!kinds.contains(key))
            refuse(subject, QObject::tr("\"%1\" is none of these: %2.").arg(key, kinds.keys().join(", ")));
        if (kinds[key] != Undefined && !object[key].isNull() && object[key].type() != kinds[key])
            refuse(subject, QObject::tr("\"%1\" must be %2.").arg(key, names[kinds[key]]));
    }
}

template <class Enum> Enum wordIn(const QStringList& words, const QString& word, const QString& subject) {
    if (!words.contains(word)) refuse(subject, QObject::tr("\"%1\" is none of these: %2.").arg(word, words.join(", ")));
    return Enum(words.indexOf(word));
}

/// "prompt*" is short for a required control with that role.
QJsonValue spelledOut(const QJsonValue& control) {
    if (!control.isString()) return control;
    const QString word = control.toString();
    return QJsonObject{{"role", word.section('*', 0, 0)}, {"required", word.endsWith('*')}};
}

std::optional<double> numberIn(const QJsonValue& value) {
    return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

Control controlFrom(const QString& key, const QJsonObject& fields, const QString& subject) {
    checkKinds(fields, controlKinds, subject);
    Control control = plainControl(key, wordIn<Role>(roleWords(), fields["role"].toString("none"), subject));
    control.label = fields["label"].toString(control.label);
    control.isRequired = fields["required"].toBool();
    if (fields.contains("preset")) control.preset = fields["preset"];
    control.choices = fields["choices"].toArray();
    control.least = numberIn(fields["least"]);
    control.most = numberIn(fields["most"]);
    control.step = fields["step"].toDouble();
    control.perSecond = fields["perSecond"].toDouble(1);
    control.with = fields["with"].toObject();
    control.without = fields["without"].toObject();
    control.mention = fields["mention"].toString();
    if (fields["type"].isString())
        control.type = wordIn<Control::Type>(typeWords(), fields["type"].toString(), subject);
    else if (!control.choices.isEmpty())
        control.type = typeOf(control.choices.first());
    else if (!control.preset.isNull() && control.role == Role::None)
        control.type = typeOf(control.preset);
    return control;
}

void checkControl(const Model& model, const Control& control, const QString& subject) {
    if (!canPlay(control.type, control.role))
        refuse(subject, QObject::tr("The role \"%1\" does not go with the type \"%2\".")
                            .arg(roleWords().at(int(control.role)), typeWords().at(int(control.type))));
    if (control.perSecond <= 0 || control.step < 0 || (control.most && *control.most < control.least.value_or(-qInf())))
        refuse(subject, QObject::tr("Its range holds no value."));
    if (const QString misfit = misfitOf(control, control.preset); !control.preset.isNull() && !misfit.isEmpty())
        refuse(subject, QObject::tr("Its preset will not do.") + ' ' + misfit);
    for (const QJsonObject& rules : {control.with, control.without})
        for (const QString& key : rules.keys()) {
            const Control* other = model.control(key);
            if (!rules[key].isArray() || !other || !(takesFiles(*other) || other->type == Control::Type::Switch))
                refuse(subject, QObject::tr("\"%1\" must name a file or a switch, and list choices.").arg(key));
        }
}

QList<Control> controlsFrom(const QJsonObject& controls, const QString& subject) {
    QList<Control> all;
    for (const QString& key : controls.keys()) {
        const QJsonValue fields = spelledOut(controls[key]);
        if (fields.isNull()) continue;
        if (!fields.isObject() || key.isEmpty() || key.startsWith('[') || key.startsWith('.'))
            refuse(subject + ", " + key, QObject::tr("A control needs a name, and a role or fields in { }."));
        all.append(controlFrom(key, fields.toObject(), subject + ", " + key));
    }
    return all;
}

}  // namespace

QJsonObject laidOver(QJsonObject base, const QJsonObject& entry) {
    QJsonObject controls = base.value("controls").toObject();
    const QJsonObject changes = entry["controls"].toObject();
    for (const QString& key : changes.keys()) {
        const QJsonValue change = spelledOut(changes[key]);
        QJsonObject fields = controls.value(key).toObject();
        for (const QString& name : change.toObject().keys()) fields[name] = change[name];
        controls[key] = change.isObject() ? fields : change;
    }
    for (const QString& key : entry.keys()) base[key] = entry[key];
    if (entry["controls"].isObject()) base["controls"] = controls;
    return base;
}

Model modelFromEntry(const QJsonObject& entry, const QString& subject) {
    checkKinds(entry, entryKinds, subject);
    const QString ref = entry["model"].toString();
    Model model{.provider = ref.section(':', 0, 0), .id = ref.section(':', 1)};
    QStringList providers, media;
    for (const Service& service : services()) providers.append(service.id);
    if (!providers.contains(model.provider) || model.id.isEmpty())
        refuse(subject, QObject::tr("Its \"model\" must be provider:id, with one of these providers: %1.")
                            .arg(providers.join(", ")));
    for (int medium = 0; medium <= int(Medium::Text); ++medium) media.append(wordOf(Medium(medium)));
    if (!entry["medium"].isString())
        refuse(subject, QObject::tr("No such model is built in, and a new one needs a \"medium\" or a \"like\"."));
    model.label = entry["label"].toString(model.id);
    model.medium = wordIn<Medium>(media, entry["medium"].toString(), subject);
    model.use = wordIn<Use>(useWords(), entry["use"].toString("make"), subject);
    model.controls = controlsFrom(entry["controls"].toObject(), subject);
    for (const QJsonValue path : entry["outputs"].toArray()) {
        if (!path.isString()) refuse(subject, QObject::tr("Each of its outputs must be text, such as \"video.url\"."));
        model.outputs.append(path.toString());
    }
    model.price = entry["price"].toObject();
    model.note = entry["note"].toString();
    model.extra = entry["extra"].toObject();
    model.fixed = entry["fixed"].toObject();
    model.sentAs = entry["sentAs"].toString();
    sortControls(model);
    for (const Control& control : model.controls) checkControl(model, control, subject + ", " + control.key);
    if (const QString fault = faultInPrice(model); !fault.isEmpty()) refuse(subject, fault);
    return model;
}

}  // namespace cw
