#include "core/generate/catalogue/entry.h"
#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/vocabulary.h"

namespace cw {
namespace {

QString field(const QString& key, const QJsonValue& value) {
    const auto json = [](const QJsonValue& part) { return spellingOf(QJsonArray{part}).mid(1).chopped(1); };
    return json(key) + ": " + json(value);
}

QString lineOf(const Control& control) {
    const Control plain = plainControl(control.key, control.role);
    QStringList fields;
    if (control.role != Role::None) fields << field("role", roleWords().at(int(control.role)));
    fields << field("type", typeWords().at(int(control.type)));
    if (control.label != plain.label) fields << field("label", control.label);
    if (control.isRequired) fields << field("required", true);
    if (control.preset != plain.preset) fields << field("preset", control.preset);
    if (!control.choices.isEmpty()) fields << field("choices", control.choices);
    if (control.least) fields << field("least", *control.least);
    if (control.most) fields << field("most", *control.most);
    if (control.step != plain.step) fields << field("step", control.step);
    if (control.perSecond != plain.perSecond) fields << field("perSecond", control.perSecond);
    if (!control.with.isEmpty()) fields << field("with", control.with);
    if (!control.without.isEmpty()) fields << field("without", control.without);
    if (!control.mention.isEmpty()) fields << field("mention", control.mention);
    return "\n        " + field(control.key, QJsonObject()).chopped(1) + fields.join(", ") + '}';
}

}  // namespace

QByteArray entryTextOf(const Model& model) {
    QStringList controls;
    for (const Control& control : model.controls) controls << lineOf(control);
    QStringList lines{field("model", model.ref()),
                      field("like", QJsonArray()),
                      field("label", model.label),
                      field("medium", wordOf(model.medium)),
                      field("use", useWords().at(int(model.use))),
                      "\"controls\": {" + controls.join(',') + "\n      }"};
    if (!model.outputs.isEmpty()) lines << field("outputs", QJsonArray::fromStringList(model.outputs));
    if (!model.price.isEmpty()) lines << field("price", model.price);
    if (!model.note.isEmpty()) lines << field("note", model.note);
    if (!model.sentAs.isEmpty()) lines << field("sentAs", model.sentAs);
    if (!model.fixed.isEmpty()) lines << field("fixed", model.fixed);
    if (!model.extra.isEmpty()) lines << field("extra", model.extra);
    return ("{\n      " + lines.join(",\n      ") + "\n    }").toUtf8();
}

}  // namespace cw
