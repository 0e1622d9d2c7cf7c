#include "core/base/size_limits.h"
#include "core/ops/commands/generate/commissioning.h"
#include "core/ops/generate/commission_mending.h"
#include "core/ops/generate/style.h"

#include <QDir>

namespace cw::ops {
namespace {

const Parameter frameFlag{"frame", "N", QT_TRANSLATE_NOOP("Options", "Of the animation, from 1"), 1,
                          limits::clipFrames};
const Parameter wordsFlag{"prompt", "TEXT", QT_TRANSLATE_NOOP("Options", "What is wrong with it, in a few words")};
const Parameter captionFlag{
    "caption", "TEXT",
    QT_TRANSLATE_NOOP("Options", "What all the pictures have in common; by default the style bible's words")};
const Parameter framesFlag{
    "frames", "ANIMATION",
    QT_TRANSLATE_NOOP("Options", "Learn from its frames too, or from some, as walk:1,5; give it once for each")};

Report runCutOut(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                 const Job& job) {
    const AnimationEntry entry = animationToCutOut(commission, request.inputs.first(), job.part(0, 0));
    const auto drafting = [&](const Job& part) { return draftsToCutOut(commission, entry, part); };
    Report report = reportOn(errand, errand->run(identityOf(request), drafting, job.part(0, 0.5)), request);
    if (errand->isDryRun()) return report;
    const QString path = QDir::toNativeSeparators(useCutOut(commission, entry, job.part(0.5, 1)));
    report.hasFailed = path.isEmpty();
    if (path.isEmpty()) return report;
    errand->save(commission.project);
    report.json["cutout"] = path;
    report.files.prepend(path);
    report.lines.append(printable(QObject::tr("%1 is now cut from %2").arg(entry.name, path)));
    return report;
}

Report runFrame(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                const Job& job) {
    int pick = 0;
    parseField(frameFlag, requireFlag(request, frameFlag.key), pick);
    const auto drafting = [&](const Job& part) {
        return draftsToRedraw(commission, request.inputs.first(), pick, request.flags.value(wordsFlag.key), part);
    };
    const Reckoning reckoning = errand->run(identityOf(request), drafting, job.part(0, 0.5));
    for (const Order& order : reckoning.orders) useRedrawn(commission, order, job.part(0.5, 1));
    if (commission.project.animations != errand->project().animations) errand->save(commission.project);
    return reportOn(errand, reckoning, request);
}

Report runStyle(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                const Job& job) {
    const auto drafting = [&](const Job& part) {
        return draftsToTrain(commission, request.inputs, request.flags.values(framesFlag.key),
                             request.flags.value(captionFlag.key), part);
    };
    const Reckoning reckoning = errand->run(identityOf(request), drafting, job);
    for (const Order& order : reckoning.orders)
        if (!order.results.isEmpty())
            errand->save(request.flags.isSet(bibleFlag.key)
                             ? withAdapter(commission.project, order)
                             : withStyle(commission.project, commission.character(), order.results.first()));
    return reportOn(errand, reckoning, request);
}

}  // namespace

std::vector<Command> mendingVerbs() {
    return {
        commandOf({.word = "cutout",
                   .summary = QObject::tr("Have a model remove a busy clip's background"),
                   .input = "CLIP",
                   .inputHelp = QObject::tr("An animation's name, or a file, which becomes one"),
                   .mayBegin = true,
                   .run = runCutOut}),
        commandOf({.word = "frame",
                   .summary = QObject::tr("Have an edit model draw one --frame again, and put it in as a layer"),
                   .input = "ANIMATION",
                   .inputHelp = QObject::tr("The animation's name"),
                   .tables = {{frameFlag, wordsFlag}},
                   .needed = {frameFlag.key},
                   .run = runFrame}),
        commandOf({.word = "style",
                   .summary = QObject::tr("Train a style on pictures and frames, for the character or for the --bible"),
                   .input = "[PICTURE]...",
                   .inputHelp = QObject::tr("Ten or more are advised"),
                   .tables = {{captionFlag, framesFlag.repeated(), bibleFlag}},
                   .mayBegin = true,
                   .run = runStyle}),
    };
}

}  // namespace cw::ops
