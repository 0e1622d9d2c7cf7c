#include "core/ops/commands/generate/score_verb.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {

QJsonObject jsonOf(const QString& path, const Appraisal& appraisal) {
    const Score& score = appraisal.score;
    QJsonArray reasons;
    for (const Score::Reason& reason : score.reasons)
        reasons.append(QJsonObject{{"text", reason.text}, {"remedy", wordOf(reason.remedy)}});
    QJsonObject json{{"file", path},
                     {"loop", score.loop ? QJsonValue(*score.loop) : QJsonValue()},
                     {"identity", score.identity},
                     {"silhouette", score.silhouette},
                     {"overall", score.overall},
                     {"acceptable", score.isAcceptable},
                     {"reasons", reasons}};
    if (appraisal.problem)
        json["problem"] = appraisal.problem->message();
    else
        json["sourceRange"] = QJsonArray{appraisal.preview.sourceRange.first, appraisal.preview.sourceRange.end};
    return json;
}

QStringList linesOn(const QString& path, const Appraisal& appraisal) {
    if (appraisal.problem) return {printable(appraisal.problem->message())};
    const Score& score = appraisal.score;
    QStringList marks{QObject::tr("identity %1").arg(score.identity),
                      QObject::tr("silhouette %1").arg(score.silhouette)};
    if (score.loop) marks.prepend(QObject::tr("loop %1").arg(*score.loop));
    QStringList lines{QString("%1: %2, %3 (%4)")
                          .arg(printable(QDir::toNativeSeparators(path)), QString::number(score.overall),
                               score.isAcceptable ? QObject::tr("acceptable") : QObject::tr("not acceptable"),
                               marks.join(", "))};
    for (const Score::Reason& reason : score.reasons)
        lines.append(QString("  %1 %2.").arg(reason.text, labelOf(reason.remedy)));
    return lines;
}

namespace {

Report runScore(const Request& request, const Job& job) {
    const QString still = request.flags.value("image");
    if (!still.isEmpty()) requireStill(still, job.part(0, 0));
    QList<std::pair<QString, Appraisal>> judged;
    const double each = 1 / double(request.inputs.size());
    for (const QString& path : request.inputs) {
        const Contender contender{path, still, request.flags.value("action"), !request.flags.isSet("once")};
        const double done = each * double(judged.size());
        judged.append({path, appraise(contender, job.part(done, done + each))});
        judged.last().second.preview.cells.clear();
    }
    if (judged.size() == 1 && judged.first().second.problem) judged.first().second.problem->raise();
    std::ranges::stable_sort(judged, std::greater(), [](const auto& one) { return one.second.score.rank(); });
    Report report;
    QJsonArray clips;
    for (const auto& [path, appraisal] : std::as_const(judged)) {
        clips.append(jsonOf(path, appraisal));
        report.lines += linesOn(path, appraisal);
        report.hasFailed = report.hasFailed || appraisal.problem;
    }
    report.json = {{"clips", clips}};
    report.looked = {judged.first().first};
    return report;
}

}  // namespace

Command scoreVerb() {
    return {"generate score",
            QObject::tr("Score clips for loop closure, identity and silhouette, best first"),
            "CLIP...",
            QObject::tr("Videos, animated pictures or folders of frames"),
            Command::Out::None,
            {{"image", "FILE", QT_TRANSLATE_NOOP("Options", "The still that they should look like")},
             {"action", "WORD", QT_TRANSLATE_NOOP("Options", "What they should show, such as walk")},
             {"once", "", QT_TRANSLATE_NOOP("Options", "They are not meant to loop")}},
            runScore};
}

}  // namespace cw::ops
