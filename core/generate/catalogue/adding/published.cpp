#include "core/generate/catalogue/adding/published.h"

#include "core/generate/catalogue/adding/inference.h"
#include "core/generate/catalogue/adding/open_api.h"
#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/misfit.h"
#include "core/generate/catalogue/vocabulary.h"
#include "core/generate/providers/provider.h"

#include <QRegularExpression>

#include <array>

namespace cw {
namespace {

using Type = Control::Type;

/// What a result's name suggests, from the most telling: a mesh comes with a picture of it, and a clip with its sound.
constexpr std::array<std::pair<Medium, const char*>, 6> mediumClues{{{Medium::Style, "lora_file|training"},
                                                                     {Medium::Motion, "motion_json|^fbx_file"},
                                                                     {Medium::Mesh, "glb|mesh|3d|model_(file|urls)"},
                                                                     {Medium::Video, "video|[it]2v"},
                                                                     {Medium::Image, "image"},
                                                                     {Medium::Sound, "audio|music|speech|sound"}}};

bool isAddress(const QString& key, const QJsonObject& schema) {
    return !schema.contains("enum") &&
           (schema["format"] == "uri" || mentions(key, R"((^|_)urls?$|\.path$|^(lora_weights|image|video)$)"));
}

Type typeIn(const OpenApi& api, const QString& key, const QJsonObject& schema) {
    const QJsonValue type = schema["type"];
    if (type == "string") return isAddress(key, schema) ? Type::File : Type::Text;
    const QJsonObject items = api.plain(schema["items"]);
    if (type == "array" && items["type"] == "string" && isAddress(key, items)) return Type::Files;
    return type == "integer"   ? Type::Integer
           : type == "number"  ? Type::Number
           : type == "boolean" ? Type::Switch
                               : Type::Json;
}

Control controlIn(const OpenApi& api, const QString& key, const QJsonObject& schema) {
    Control control = plainControl(key, Role::None);
    control.type = typeIn(api, key, schema);
    for (const QJsonValue choice : schema["enum"].toArray())
        if (!choice.isNull() && !control.choices.contains(choice)) control.choices.append(choice);
    if (!control.choices.isEmpty() && control.type != Type::Number) control.type = typeOf(control.choices.first());
    for (const char* bound : {"maximum", "maxLength", "maxItems"})
        if (const QJsonValue most = schema[QLatin1String(bound)]; most.isDouble()) control.most = most.toDouble();
    if (schema["minimum"].isDouble()) control.least = schema["minimum"].toDouble();
    if (control.most < control.least) control.most.reset();
    const QJsonValue usual = asChoice(control.choices, schema["default"]);
    const bool isWorthSending = !takesFiles(control) && control.type != Type::Json && !spellingOf(usual).isEmpty();
    if (isWorthSending && misfitOf(control, usual).isEmpty()) control.preset = usual;
    return control;
}

QList<Control> controlsIn(const OpenApi& api, const QString& ref) {
    const QJsonObject input = api.input(), fields = input["properties"].toObject();
    QList<Control> controls;
    for (const QString& key : fields.keys()) {
        const QJsonObject schema = api.plain(fields[key]);
        const bool isRequired = input["required"].toArray().contains(key);
        const bool isSecret = schema["x-cog-secret"] == true || mentions(key, "api_key|(hf|api|access)_token");
        if (isSecret && isRequired)
            throw Error(ref, QObject::tr("It asks for a key of its own, which would be written into your projects."),
                        QObject::tr("Choose a model that bills through its provider."));
        // In sync mode a result is left out of fal's history, and so is lost with its answer.
        if (isSecret || !mentions(key, R"(^\w[\w-]*$)") || mentions(key, "^(sync_mode|webhook\\w*|end_user_id)$") ||
            (schema["deprecated"] == true && !isRequired))
            continue;
        const QJsonObject lora = key == "loras" ? api.plain(schema["items"])["properties"].toObject() : QJsonObject();
        controls.append(lora.contains("path") ? controlIn(api, "loras[0].path", {{"type", "string"}})
                                              : controlIn(api, key, schema));
        controls.last().isRequired = isRequired;
    }
    return controls;
}

/// The paths to files in a result, no deeper than a file's own fields.
QStringList filesIn(const OpenApi& api, const QJsonObject& output) {
    QStringList paths;
    const QJsonObject fields = output["properties"].toObject();
    for (const QString& key : fields.keys()) {
        QJsonObject schema = api.plain(fields[key]);
        const QString path = schema.value("type") == "array" ? key + "[]" : key;
        if (path != key) schema = api.plain(schema.value("items"));
        if (schema.value("properties")["url"].isObject()) paths.append(path + ".url");
        if (schema.value("type") == "string" && isAddress(key, schema)) paths.append(path);
    }
    return paths;
}

Medium mediumOf(const Model& model, const QStringList& files, const QJsonObject& document, Medium likely) {
    const QString category = document["info"]["x-fal-metadata"]["category"].toString();
    for (const QString& words :
         {files.join(' '), category.section("-to-", -1), model.id.section('/', 1).section("-to-", -1)})
        for (const auto& [medium, pattern] : mediumClues)
            if (mentions(words, pattern)) return medium;
    const auto has = [&model](const char* pattern) {
        return std::ranges::any_of(model.controls,
                                   [&](const Control& control) { return mentions(control.key, pattern); });
    };
    if (has("fps|frame|^(input_)?video") || (has("^duration$") && has("aspect_ratio|resolution|image")))
        return Medium::Video;
    if (has("^duration$")) return Medium::Sound;
    return has("^(num_outputs|aspect_ratio|width)$") ? Medium::Image : likely;
}

/// Those of its medium; a mask comes first for a cut-out, and otherwise not at all.
QStringList outputsAmong(QStringList files, const Model& model) {
    const auto clue = std::ranges::find(mediumClues, model.medium, &std::pair<Medium, const char*>::first);
    const auto isAside = [&](const QString& path) {
        return clue == mediumClues.end() || !mentions(path, clue->second) || mentions(path, "mask|preview|thumb");
    };
    const QStringList masks = model.use == Use::CutOut ? files.filter("mask") : QStringList();
    if (std::ranges::all_of(files, isAside)) return files;
    files.removeIf(isAside);
    // The plainest name is the main result, but a rigged mesh has all that the bare one has.
    std::ranges::stable_sort(files, {},
                             [](const QString& path) { return path.startsWith("rigged") ? 0 : path.size(); });
    return masks + files;
}

}  // namespace

QString refFromPaste(const QString& text, const QString& provider) {
    static const QRegularExpression noise(R"(^[\s"'`<]+|[\s"'`>,/]+$)");
    static const QRegularExpression page(
        R"(^(?:https?://)?(?:www\.)?(?:(fal)\.ai/models|(?:queue\.)?(fal)\.run|(replicate)\.com)/([^?#]*?))"
        R"((?:/(?:api(?:/\w[\w-]*)?|playground|examples|readme|versions|llms\.txt))?/?(?:[?#].*)?$)");
    static const QRegularExpression ref(R"(^(?:(fal|replicate):)?(\w[\w.-]*(?:/\w[\w.-]*)+(?::[0-9a-f]{64})?)$)");
    const QString pasted = QString(text).remove(noise).replace("/versions/", ":");
    const auto onPage = page.match(pasted);
    const auto match = ref.match(
        onPage.hasMatch() ? onPage.capturedTexts().mid(1, 3).join(QString()) + ':' + onPage.captured(4) : pasted);
    const QString id = match.captured(2);
    QString owner = match.captured(1);
    if (owner.isEmpty())
        owner = id.contains(':') ? "replicate" : id.count('/') > 1 || id.startsWith("fal-ai/") ? "fal" : provider;
    // What was pasted is not repeated: it may be a key.
    if (!match.hasMatch() || (owner == "replicate" ? id.count('/') > 1 : id.contains(':')))
        throw UsageError(
            QObject::tr("Model"), QObject::tr("That is neither a model's id nor its page."),
            QObject::tr("Paste an id such as fal-ai/z-image/turbo, or its address at fal.ai or replicate.com."));
    return owner + ':' + id;
}

Model modelFromSchema(const QString& ref, const QJsonObject& document, Medium likely) {
    const OpenApi api(document);
    Model model{.provider = ref.section(':', 0, 0), .id = ref.section(':', 1), .controls = controlsIn(api, ref)};
    if (model.controls.isEmpty())
        throw Error(ref, QObject::tr("Its schema lists no inputs."),
                    QObject::tr("Check the id, or write its entry in your catalogue file."));
    const QJsonObject output = api.output();
    const QStringList files = filesIn(api, output);
    const QJsonObject item = output["type"] == "array" ? api.plain(output["items"]) : output;
    const bool isText = item["type"] == "string" && item["format"] != "uri";
    if (isText || (model.provider == "fal" && output.contains("properties") && files.isEmpty()))
        throw Error(ref, QObject::tr("It answers with no file."),
                    QObject::tr("Choose a model that makes a picture, a clip, a mesh or a sound."));
    model.label = labelFromKey(model.id.section(':', 0, 0).section('/', 1).replace('/', ' '));
    model.medium = mediumOf(model, files, document, likely);
    inferRoles(model);
    model.use = inferUse(model, model.id);
    model.outputs = outputsAmong(files, model);
    cheapen(model);
    sortControls(model);
    return model;
}

Model lookUpModel(const QString& ref, const Account& account, Medium likely, const Job& job) {
    const auto provider = makeProvider(ref.section(':', 0, 0), account);
    try {
        return modelFromSchema(ref, provider->schemaOf(ref.section(':', 1), job), likely);
    } catch (const Setback& setback) {
        if (setback.kind != Setback::Kind::BadInput && setback.kind != Setback::Kind::Gone) throw;
        throw Error(setback.subject, QObject::tr("It publishes no schema for %1.").arg(ref.section(':', 1)),
                    QObject::tr("Check the id and the provider, or write the entry in your catalogue file."));
    }
}

}  // namespace cw
