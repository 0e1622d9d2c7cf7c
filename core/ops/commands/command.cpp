#include "core/ops/commands/command.h"

#include "core/ops/check.h"
#include "core/ops/commands/animate_command.h"
#include "core/ops/commands/bake_command.h"
#include "core/ops/commands/check_command.h"
#include "core/ops/commands/film_command.h"
#include "core/ops/commands/generate/verbs.h"
#include "core/ops/commands/lift_command.h"
#include "core/ops/commands/pixelate_command.h"
#include "core/ops/commands/puppet_command.h"
#include "core/ops/commands/rig_command.h"
#include "core/ops/commands/sheet_commands.h"
#include "core/ops/commands/story_command.h"
#include "core/ops/commands/style_command.h"
#include "core/ops/matte.h"

#include <QCoreApplication>
#include <QDir>

namespace cw::ops {
namespace {

Report runMatte(const Request& request, const Job& job) {
    auto options = request.over<MatteOptions>();
    options.cutout = request.over<CutoutOptions>();
    const MatteResult result = matte(request.inputs.first(), request.out, options, job);
    Report report{{{"folder", request.out},
                   {"frames", result.framesWritten},
                   {"width", result.size.width()},
                   {"height", result.size.height()}},
                  {QObject::tr("Frames written to %1: %2")
                       .arg(QDir::toNativeSeparators(request.out), QString::number(result.framesWritten))}};
    report.files = numberedFrames(request.out, result.framesWritten, options.every);
    return report;
}

}  // namespace

QString Parameter::description() const {
    QStringList words;
    for (const Choice& choice : choices) words.append(choice.word);
    const QString text = QCoreApplication::translate("Options", help);
    return words.isEmpty() ? text : QString("%1 (%2)").arg(text, words.join(", "));
}

QString Command::outHelp() const {
    if (out == Out::FileOrFolder) return QObject::tr("The file to write for a picture, or the folder for a clip");
    if (out == Out::File) return QObject::tr("The file to write; its ending names the format");
    return out == Out::None ? QString() : QObject::tr("The folder to write to; it is made if need be");
}

QStringList numberedFrames(const QString& folder, int count, int every) {
    QStringList paths;
    for (int place = 0; place < count; ++place)
        paths.append(QDir(folder).filePath(QString("%1.png").arg(place * every, 4, 10, QChar('0'))));
    return paths;
}

Report perform(const Request& request, const Job& job) {
    Report report = request.command.run(request, job);
    QJsonObject seconds;
    for (const StageTime& stage : job.stageTimes()) seconds[stage.key] = qRound(stage.seconds * 1e4) / 1e4;
    report.json["seconds"] = seconds;
    return report;
}

QString printable(QString line) {
    std::ranges::replace_if(line, [](QChar each) { return each.category() == QChar::Other_Control; }, QChar(' '));
    return line;
}

std::vector<Command> commands() {
    const QString clip = QObject::tr("A clip, a folder of numbered pictures, or one picture");
    return {
        {"spritify", QObject::tr("Turn clips into one transparent, steady, looping sprite sheet"), "INPUT...", clip,
         Command::Out::Needed, sheetFields(), runSpritify},
        {"matte", QObject::tr("Cut the character out of each frame, as full-size transparent PNGs"), "INPUT", clip,
         Command::Out::Needed, fieldsOf<MatteOptions, CutoutOptions>(), runMatte},
        pixelateCommand(),
        styleCommand().with(Command::Effect::OnProject),
        {"slice", QObject::tr("Turn a ragged generated sheet into a clean one"), "SHEET",
         QObject::tr("One picture with several poses"), Command::Out::Needed, sheetFields(), runSlice},
        puppetCommand(),
        liftCommand(),
        rigCommand(),
        animateCommand(),
        bakeCommand(),
        storyCommand(),
        filmCommand(),
        {"export", QObject::tr("Write a project's move sets for an engine, by its own settings and then the flags"),
         "PROJECT", QObject::tr("A project's folder"), Command::Out::Optional, exportFields(), runExport},
        {"check", QObject::tr("Measure a sheet or a project by the ship checklist, and fail if an item does"), "INPUT",
         QObject::tr("A sheet's JSON or PNG, from any tool, or a project's folder"), Command::Out::None,
         fieldsOf<CheckOptions>(), runCheck},
        {"generate",
         QObject::tr("Order pictures, clips and more from a model, on your own keys, into a project"),
         {},
         {},
         Command::Out::None,
         {},
         {},
         generateVerbs},
    };
}

}  // namespace cw::ops
