#include "core/ops/commands/puppet_command.h"

#include "core/motion/presets/presets.h"
#include "core/ops/commands/sheet_commands.h"
#include "core/ops/puppet/puppet_sheet.h"

#include <QJsonArray>

namespace cw::ops {
namespace {

std::vector<Parameter> puppetFields() {
    const QMap<QString, const char*> ownHelp{
        {"frames", QT_TRANSLATE_NOOP("Options", "Frames in each animation; by default about ten a second")},
        {"loop", QT_TRANSLATE_NOOP("Options", "auto, once, pingpong, or close to make a loop of any motion")},
        {"height", QT_TRANSLATE_NOOP("Options", "The figure's height in the sheet; by default 128, the picture's own "
                                                "if it is pixel art, or what fits --cell")}};
    std::vector<Parameter> fields{Parameter{
        "motion", "NAME|FILE",
        QT_TRANSLATE_NOOP("Options", "A built-in motion, or a BVH, FBX, GLB, glTF or DAE file; more may follow")}
                                      .repeated()};
    std::ranges::copy(fieldsOf<PuppetOptions, PuppetSettings>(), std::back_inserter(fields));
    fields.insert(fields.end(), PuppetOptions::motionFields().begin(), PuppetOptions::motionFields().end());
    std::ranges::copy(fieldsOf<SpritifyOptions, StyleOptions, SetOptions, ExportOptions, PackOptions>(),
                      std::back_inserter(fields));
    for (FieldInfo& field : fields) field.help = ownHelp.value(field.key, field.help);
    return fields;
}

void addRecipe(Report& report, const PuppetRecipe& recipe) {
    QJsonObject markers;
    for (auto marker = recipe.markers.begin(); marker != recipe.markers.end(); ++marker)
        markers[marker.key()] = QJsonArray{marker->x(), marker->y(), 0};
    QJsonArray free;
    for (const auto& [word, isFree] : {std::pair("legs", recipe.areLegsFree),
                                       {"left-arm", recipe.isLeftArmFree},
                                       {"right-arm", recipe.isRightArmFree}})
        if (isFree) free.append(word);
    report.json["markers"] = markers;
    report.json["free"] = free;
    report.json["view"] = std::array{"front", "right", "left"}[size_t(recipe.view)];
}

Report runPuppet(const Request& request, const Job& job) {
    auto options = request.over<PuppetOptions>();
    options.settings = request.over<PuppetSettings>();
    options.motion = request.over(options.motion, PuppetOptions::motionFields());
    const PuppetResult result =
        puppetSheet(request.inputs.first(), request.flags.values("motion") + request.inputs.mid(1), request.out,
                    options, sheetOptionsOf(request), job);
    Report report;
    QJsonArray animations;
    for (const Animation& animation : result.sheet.exported.sets.first()) {
        animations.append(recordOf(animation));
        report.lines.append(QObject::tr("%1: %2; poses: %3")
                                .arg(animation.name, animation.loops ? QObject::tr("loops") : QObject::tr("plays once"),
                                     QString::number(animation.cells.size())));
    }
    report.lines += result.doubts;
    report.json["animations"] = animations;
    report.json["doubts"] = QJsonArray::fromStringList(result.doubts);
    if (result.nativeHeight > 0) report.json["nativeHeight"] = result.nativeHeight;
    addRecipe(report, result.recipe);
    addSheet(report, result.sheet, request.out);
    for (QString& line : report.lines) line = printable(line);
    return report;
}

}  // namespace

Command puppetCommand() {
    return {"puppet",
            QObject::tr("Make one picture move as a puppet, with no account, and write a sprite sheet"),
            "PICTURE [MOTION]...",
            QObject::tr("A drawing with alpha, on a plain backdrop or on paper. The built-in motions are: %1. These "
                        "suit any picture: %2, rest")
                .arg(presetNames().join(", "), wholeMoveNames().join(", ")),
            Command::Out::Needed,
            puppetFields(),
            runPuppet};
}

}  // namespace cw::ops
