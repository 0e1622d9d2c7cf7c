#include "core/ops/commands/bake_command.h"

#include "core/ops/bake/bake.h"
#include "core/ops/commands/sheet_commands.h"

#include <QJsonArray>

#include <cstdlib>

#ifdef __GLIBC__
#include <sys/mman.h>
#endif

namespace cw::ops {
namespace {

/// A usual bake is so short that faulting in small pages takes a tenth of it. The block stays in the heap when it is
/// freed (see keepHeapWarm()), and keeps the advice, which the system is free to ignore.
void askForLargePages() {
#ifdef __GLIBC__
    constexpr size_t largePage = 2 << 20, bytes = 14 * largePage;  // under the size that is mapped apart
    void* block = std::aligned_alloc(largePage, bytes);
    if (block) madvise(block, bytes, MADV_HUGEPAGE);
    std::free(block);
#endif
}

std::vector<Parameter> bakeFields() {
    const QMap<QString, const char*> ownHelp{
        {"frames", QT_TRANSLATE_NOOP("Options", "Frames in each direction of each animation; by default 8")},
        {"height", QT_TRANSLATE_NOOP("Options", "The resting model's height in the sheet; by default 128, 64 for pixel "
                                                "art, or what fits --cell")}};
    std::vector<Parameter> fields =
        fieldsOf<BakeOptions, SpritifyOptions, StyleOptions, SetOptions, ExportOptions, PackOptions>();
    for (FieldInfo& field : fields) field.help = ownHelp.value(field.key, field.help);
    return fields;
}

Report runBake(const Request& request, const Job& job) {
    askForLargePages();
    const BakeResult result =
        bake(request.inputs.first(), request.out, request.over<BakeOptions>(), sheetOptionsOf(request), job);
    Report report;
    QJsonArray animations;
    QStringList headings;
    QMap<QString, QStringList> tags;  // by heading
    for (const Animation& animation : result.sheet.exported.sets.first()) {
        const QString clip = result.clipOf.value(animation.id);
        QJsonObject record = recordOf(animation);
        record["clip"] = clip;
        animations.append(record);
        const QString way = animation.loops ? QObject::tr("loops") : QObject::tr("plays once");
        const QString heading =
            clip.isEmpty() ? QObject::tr("At rest")
                           : QObject::tr("%1 (%2; poses: %3)").arg(clip, way, QString::number(animation.cells.size()));
        if (!tags.contains(heading)) headings.append(heading);
        tags[heading].append(animation.name);
    }
    for (const QString& heading : std::as_const(headings))
        report.lines.append(heading + ": " + tags[heading].join(", "));
    QStringList others = result.clips;
    for (const QString& clip : result.clipOf) others.removeAll(clip);
    if (!others.isEmpty()) report.lines.append(QObject::tr("Other choices for --animation: %1").arg(listed(others)));
    report.json["animations"] = animations;
    report.json["clips"] = QJsonArray::fromStringList(result.clips);
    report.json["parts"] = QJsonArray::fromStringList(result.parts);
    report.json["pixelsPerMetre"] = result.pixelsPerMetre;
    addSheet(report, result.sheet, request.out);
    for (QString& line : report.lines) line = printable(line);
    return report;
}

}  // namespace

Command bakeCommand() {
    return {"bake",
            QObject::tr("Draw a 3D model's animation as a sprite sheet, from each direction"),
            "MODEL",
            QObject::tr("A 3D file, with or without a rig and clips"),
            Command::Out::Needed,
            bakeFields(),
            runBake};
}

}  // namespace cw::ops
