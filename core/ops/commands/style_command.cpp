#include "core/ops/commands/style_command.h"

#include "core/generate/prompts/bible_words.h"
#include "core/ops/bible/revision.h"
#include "core/ops/generate/errand.h"
#include "core/pixel/palette/files.h"
#include "core/project/store.h"

#include <QColor>
#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

const Parameter paletteFlag{
    "palette", "FILE",
    QT_TRANSLATE_NOOP("Options",
                      "One palette for all characters: a file, a built-in one's name, \"reference\" to take it "
                      "from that picture, \"characters\" to make it from theirs, or \"none\"")};
const Parameter savePaletteFlag{"save-palette", "FILE",
                                QT_TRANSLATE_NOOP("Options", "Write the palette, in the format of the name's ending")};
const Parameter referenceFlag{"reference", "KIND=FILE",
                              QT_TRANSLATE_NOOP("Options",
                                                "A picture, or \"none\", for environment, character, lighting, "
                                                "palette or avoid; give it once for each")};
const Parameter adapterFlag{"adapter", "FILE", QT_TRANSLATE_NOOP("Options", "Trained weights, or \"none\"")};
const Parameter resizeFlag{
    "resize", "", QT_TRANSLATE_NOOP("Options", "Give the native height to characters that have one already too")};
const Parameter resetFlag{
    "reset", "OPTION",
    QT_TRANSLATE_NOOP("Options", "Put one back to its default, as --reset pixel; give it once for each")};

/// False if the table has no such key.
template <class Options> bool reset(Options& options, const QString& key) {
    const auto field = std::ranges::find_if(Options::fields(), [&](auto& each) { return key == each.info.key; });
    if (field == Options::fields().end()) return false;
    std::visit([&](auto member) { options.*member = Options().*member; }, field->member);
    return true;
}

BibleRevision revisionOf(const Request& request, StyleBible bible) {
    for (const QString& key : request.flags.values(resetFlag.key))
        if (!reset(bible.style, key) && !reset(bible.options, key))
            throw UsageError("--reset", QObject::tr("There is no option \"%1\".").arg(key),
                             QObject::tr("Give one that \"cyclewright style --help\" lists, without its dashes."));
    BibleRevision revision{.style = request.over(bible.style),
                           .options = request.over(bible.options),
                           .palette = request.flags.value(paletteFlag.key),
                           .adapter = request.flags.value(adapterFlag.key),
                           .resizes = request.flags.isSet(resizeFlag.key)};
    const QStringList kinds(referenceKinds.begin(), referenceKinds.end());
    for (const QString& text : request.flags.values(referenceFlag.key)) {
        const QString kind = text.section('=', 0, 0), path = text.section('=', 1);
        if (!kinds.contains(kind) || path.isEmpty())
            throw UsageError("--reference", QObject::tr("\"%1\" is not a kind and a file.").arg(text),
                             QObject::tr("Give it as lighting=dusk.png. The kinds are: %1.").arg(kinds.join(", ")));
        revision.references.insert(kind, path);
    }
    return revision;
}

void addLine(Report& report, const QString& key, const QString& value) {
    constexpr int keyWidth = 23;  // characters
    report.lines.append(printable(key.leftJustified(keyWidth) + value).trimmed());
}

template <class Options> void addFields(Report& report, const Options& options) {
    for (const Field<Options>& field : Options::fields()) {
        const QJsonValue value = std::visit([&](auto member) { return QJsonValue(options.*member); }, field.member);
        report.json[field.info.key] = value;
        addLine(report, field.info.key,
                value.isDouble() && value.toDouble() < field.info.least ? QObject::tr("automatic")
                                                                        : value.toVariant().toString());
    }
}

QStringList codesOf(const Colours& colours) {
    QStringList codes;
    for (const QRgb colour : colours) codes.append(QColor(colour).name());
    return codes;
}

Report reportOn(const StyleBible& bible, const Store& store) {
    const auto pathOf = [&](const QString& asset) {
        return asset.isEmpty() ? QJsonValue() : QJsonValue(QDir::toNativeSeparators(store.assets().pathOf(asset)));
    };
    const QString none = BibleRevision::none;
    Report report;
    addFields(report, bible.style);
    addFields(report, bible.options);
    const QStringList palette = codesOf(bible.palette.colours);
    report.json[paletteFlag.key] = QJsonArray::fromStringList(palette);
    report.json["locked"] = QJsonArray::fromStringList(codesOf(bible.palette.locked));
    addLine(report, paletteFlag.key, palette.isEmpty() ? none : palette.join(' '));
    QJsonObject references;
    for (const char* kind : referenceKinds) {
        const QJsonValue path = pathOf(bible.references.value(kind));
        references[kind] = path;
        addLine(report, QString("%1 %2").arg(referenceFlag.key, kind), path.toString(none));
    }
    report.json["references"] = references;
    report.json[adapterFlag.key] = pathOf(bible.adapter);
    addLine(report, adapterFlag.key, pathOf(bible.adapter).toString(none));
    report.json["prompt"] = bibleSentences(bible, Latitude::Sprite).join(' ');
    return report;
}

Report runStyle(const Request& request, const Job& job) {
    const bool changes = std::ranges::any_of(request.command.fields, [&](const FieldInfo& field) {
        return request.flags.isSet(field.key) && qstrcmp(field.key, savePaletteFlag.key) != 0;
    });
    using enum ProjectErrand::Access;
    ProjectErrand errand(request.inputs.first(), changes ? Make : Read, {}, [](const QString&) {});
    Project project = errand.project();
    if (changes) project = revised(project, revisionOf(request, project.bible), *errand.store(), job);
    if (request.flags.isSet(savePaletteFlag.key)) {
        if (project.bible.palette.colours.isEmpty())
            throw Error(QObject::tr("Style bible"), QObject::tr("It has no palette to save."),
                        QObject::tr("Give it one with --palette."));
        writePalette(request.flags.value(savePaletteFlag.key), project.bible.palette.colours);
    }
    errand.save(project);
    Report report = reportOn(project.bible, *errand.store());
    if (request.flags.isSet(savePaletteFlag.key)) report.files = {request.flags.value(savePaletteFlag.key)};
    for (const QString& asset : std::as_const(project.bible.references))
        report.looked.append(errand.store()->assets().pathOf(asset));
    return report;
}

}  // namespace

Command styleCommand() {
    std::vector<Parameter> fields = fieldsOf<StyleOptions, BibleOptions>();
    fields.insert(fields.end(), {paletteFlag, savePaletteFlag, referenceFlag.repeated(), adapterFlag, resizeFlag,
                                 resetFlag.repeated()});
    return {"style",
            QObject::tr("Show a project's style bible, after changing what the flags name"),
            "PROJECT",
            QObject::tr("A project's folder; one is made if something is to be changed"),
            Command::Out::None,
            fields,
            runStyle};
}

}  // namespace cw::ops
