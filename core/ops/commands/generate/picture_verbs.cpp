#include "core/ops/commands/generate/commissioning.h"
#include "core/ops/generate/commission_pictures.h"
#include "core/ops/generate/guises.h"
#include "core/project/store.h"

namespace cw::ops {
namespace {

const Parameter countFlag{"count", "N",
                          QT_TRANSLATE_NOOP("Options", "How many pictures: by default 4, or 1 of each view"), 1,
                          mostPictureCount};
const Parameter referenceFlag{"reference", "FILE",
                              QT_TRANSLATE_NOOP("Options", "A picture to follow; give it once for each")};
const Parameter viewsFlag{"views", "LIST",
                          QT_TRANSLATE_NOOP("Options", "Such as s,n; by default those that are missing")};
const Parameter viewFlag{
    "view", "DIRECTION",
    QT_TRANSLATE_NOOP("Options", "Take it as that direction's still, and not as the main picture")};

int countIn(const Request& request, int count) {
    if (request.flags.isSet(countFlag.key)) parseField(countFlag, request.flags.value(countFlag.key), count);
    return count;
}

Report runCharacter(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                    const Job& job) {
    GuiseOptions options = commission.design().guise.options;
    takeFlags(options, GuiseOptions::fields(), request);
    const auto drafting = [&](const Job& part) {
        return draftCharacter(commission, options, request.flags.values(referenceFlag.key),
                              countIn(request, usualPictureCount), part);
    };
    return reportOn(errand, errand->run(identityOf(request), drafting, job), request);
}

Report runTurnaround(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                     const Job& job) {
    QList<Direction> views;
    for (const QString& word : request.flags.value(viewsFlag.key).split(',', Qt::SkipEmptyParts))
        if (const Direction view = directionIn(word, "--views"); !views.contains(view)) views.append(view);
    const auto drafting = [&](const Job& part) {
        return draftTurnaround(commission, views, countIn(request, 1), part);
    };
    return reportOn(errand, errand->run(identityOf(request), drafting, job), request);
}

Report runApprove(const Request& request, const std::shared_ptr<ProjectErrand>& errand, Commission& commission,
                  const Job& job) {
    std::optional<Direction> asked;
    if (request.flags.isSet(viewFlag.key)) asked = directionIn(request.flags.value(viewFlag.key), "--view");
    Report report;
    for (const QString& picture : request.inputs) {
        const std::optional<Direction> view =
            approvePicture(commission, picture, request.over(commission.design().guise.options), asked, job);
        report.lines.append(
            printable(view ? QObject::tr("%1 is the view to the %2.").arg(picture, labelOf(*view).toLower())
                           : QObject::tr("%1 is the main picture.").arg(picture)));
    }
    errand->save(commission.project);
    const Guise& guise = commission.design().guise;
    QJsonObject views;
    for (const QString& word : guise.views.keys()) views[word] = guise.views[word];
    report.looked = {commission.store().assets().pathOf(guise.picture)};
    report.json = {{"picture", guise.picture}, {"seed", guise.seed}, {"views", views}};
    return report;
}

}  // namespace

std::vector<Command> pictureVerbs() {
    return {
        commandOf(
            {.word = "character",
             .summary = QObject::tr("Pictures of a character, from --description TEXT, framed for sprites"),
             .tables = {flagsOf(GuiseOptions::fields(), {"picture-faces"}), {referenceFlag.repeated(), countFlag}},
             .mayBegin = true,
             .run = runCharacter}),
        commandOf({.word = "approve",
                   .summary = QObject::tr("Make a picture the character's own, or the still of one direction"),
                   .input = "PICTURE...",
                   .inputHelp = QObject::tr("A generated picture, or one of your own"),
                   .tables = {fieldsOf<GuiseOptions>(), {viewFlag}},
                   .mayBegin = true,
                   .orders = false,
                   .run = runApprove}),
        commandOf({.word = "turnaround",
                   .summary = QObject::tr("Views of the approved picture, from front to back"),
                   .tables = {{viewsFlag, countFlag}},
                   .run = runTurnaround}),
    };
}

}  // namespace cw::ops
