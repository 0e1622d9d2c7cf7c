#include "core/ops/commands/sheet_commands.h"

#include "core/formats/sheet_json.h"
#include "core/ops/export_project.h"
#include "core/ops/slice.h"

#include <QColor>
#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

ExportOptions exportOptionsOver(const ExportOptions& stored, const Request& request) {
    ExportOptions options = request.over(stored);
    options.packing = request.over(stored.packing);
    return options;
}

void addDelivery(Report& report, const Exported& exported, const QString& folder) {
    const Delivered& files = exported.files;
    report.json["folder"] = folder;
    for (const auto& [key, names] : {std::pair("files", files.files),
                                     {"written", files.written},
                                     {"kept", files.kept},
                                     {"removed", files.removed},
                                     {"notes", exported.notes}})
        report.json[key] = QJsonArray::fromStringList(names);
    for (const QString& name : files.files) report.files.append(QDir(folder).filePath(name));
    report.lines += exported.notes;
    if (!files.kept.isEmpty())
        report.lines.append(QObject::tr("Changed since they were exported, and left so: %1").arg(listed(files.kept)));
    if (!files.removed.isEmpty())
        report.lines.append(QObject::tr("No longer part of the export, and removed: %1").arg(listed(files.removed)));
    const QString place = QDir::toNativeSeparators(folder);
    report.lines.append(files.written.isEmpty() ? QObject::tr("Nothing new to write to %1").arg(place)
                                                : QObject::tr("Wrote to %1: %2").arg(place, listed(files.written)));
}

QJsonObject describeCut(const Cut& cut, const Animation& animation, QStringList& lines) {
    const Action& chosen = cut.item.entry.recipe.action;
    QJsonArray candidates;
    QStringList others;
    for (const Action& action : cut.candidates) {
        candidates.append(loopOption(action));
        if (action != chosen) others.append(loopOption(action));
    }
    lines.append(QObject::tr("%1: %2; poses: %3")
                     .arg(animation.name, describe(chosen), QString::number(animation.cells.size())));
    if (!animation.isMirrorCopy) {
        for (const QString& note : cut.notes) lines.append("  " + note);
        if (!others.isEmpty()) lines.append("  " + QObject::tr("Other choices for --loop: %1").arg(listed(others)));
    }
    QJsonObject record = recordOf(animation);
    record["loop"] = loopOption(chosen);
    record["candidates"] = candidates;
    record["notes"] = QJsonArray::fromStringList(cut.notes);
    return record;
}

Report reportOn(const SpritifyResult& result, const QString& folder) {
    Report report;
    QJsonArray animations;
    for (const Animation& animation : result.exported.sets.first())
        for (const Cut& cut : result.cuts)
            if (cut.item.entry.id == animation.id) animations.append(describeCut(cut, animation, report.lines));
    report.json["animations"] = animations;
    addSheet(report, result, folder);
    return report;
}

SpritifyOptions cuttingOptionsOf(const Request& request) {
    SpritifyOptions options = sheetOptionsOf(request);
    options.cutout = request.over<CutoutOptions>();
    return options;
}

}  // namespace

SpritifyOptions sheetOptionsOf(const Request& request) {
    auto options = request.over<SpritifyOptions>();
    options.style = request.over<StyleOptions>();
    options.set = request.over<SetOptions>();
    options.exporting = exportOptionsOver({}, request);
    return options;
}

QJsonObject recordOf(const Animation& animation) {
    QJsonObject record = animationRecord(animation);
    record["frames"] = animation.cells.size();
    QJsonArray overflows;
    for (qsizetype index = 0; index < animation.cells.size(); ++index)
        if (animation.cells[index].overflows) overflows.append(index);
    record["overflows"] = overflows;
    return record;
}

QString listed(const QStringList& names) {
    constexpr int mostShown = 6;
    if (names.size() <= mostShown) return names.join(", ");
    return QObject::tr("%1 and %2 more")
        .arg(names.mid(0, mostShown).join(", "), QString::number(names.size() - mostShown));
}

void addSheet(Report& report, const SpritifyResult& result, const QString& folder) {
    report.json["image"] = result.image;
    report.json["json"] = result.json;
    report.json["height"] = result.height;
    if (const Animation& first = result.exported.sets.first().first(); first.isPixelArt) {
        QJsonArray palette;
        for (const QRgb colour : first.palette) palette.append(QColor(colour).name());
        report.json["palette"] = palette;
        report.lines.append(QObject::tr("Pixel art, %1 px tall; colours: %2").arg(result.height).arg(palette.size()));
    }
    addDelivery(report, result.exported, folder);
}

std::vector<Parameter> sheetFields() {
    return fieldsOf<SpritifyOptions, StyleOptions, SetOptions, ExportOptions, PackOptions, CutoutOptions>();
}

Report runSpritify(const Request& request, const Job& job) {
    return reportOn(spritify(request.inputs, request.out, cuttingOptionsOf(request), job), request.out);
}

Report runSlice(const Request& request, const Job& job) {
    return reportOn(slice(request.inputs.first(), request.out, cuttingOptionsOf(request), job), request.out);
}

std::vector<Parameter> exportFields() {
    return fieldsOf<ProjectExportOptions, ExportOptions, PackOptions, SetOptions>();
}

Report runExport(const Request& request, const Job& job) {
    const auto options = request.over<ProjectExportOptions>();
    std::ignore = exportOptionsOver({}, request);  // a wrong flag is refused before the project is read
    SavedProject project = readSavedProject(request.inputs.first(), options.character);
    project.exporting.options = exportOptionsOver(project.exporting.options, request);
    for (SetPlan& plan : project.plans) plan.character.set = request.over(plan.character.set);
    const QString folder = request.out.isEmpty() ? exportFolderOf(project.exporting, project.folder) : request.out;
    const Exported exported = exportProject(project, folder, options, job);

    Report report;
    QJsonArray animations;
    for (qsizetype index = 0; index < exported.sets.size(); ++index) {
        const QString& character = project.plans.at(index).character.name;
        QStringList names;
        for (const Animation& animation : exported.sets[index]) {
            QJsonObject record = recordOf(animation);
            record["character"] = character;
            animations.append(record);
            names.append(animation.name);
        }
        report.lines.append(character + ": " + listed(names));
    }
    report.json["animations"] = animations;
    addDelivery(report, exported, folder);
    return report;
}

}  // namespace cw::ops
