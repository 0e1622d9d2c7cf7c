#include "core/ops/commands/check_command.h"

#include "core/ops/check.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

QJsonObject findingJson(const Finding& finding, const CheckedSet& checked) {
    QJsonObject json{{"text", finding.text}};
    if (finding.fix) json["fix"] = finding.fix->label();
    if (finding.animation < 0) return json;
    const Animation& animation = checked.set[finding.animation];
    QJsonArray frames, sheetFrames;
    for (int cell = 0; cell < animation.cells.size(); ++cell) {
        if (!finding.cells.isEmpty() && !finding.cells.contains(cell)) continue;
        frames.append(cell);
        if (!checked.sheetFrames.isEmpty()) sheetFrames.append(checked.sheetFrames[finding.animation][cell]);
    }
    json["animation"] = animation.name;
    json["frames"] = frames;
    if (!sheetFrames.isEmpty()) json["sheetFrames"] = sheetFrames;
    return json;
}

QJsonObject resultJson(const CheckResult& result, const CheckedSet& checked) {
    QJsonArray findings;
    for (const Finding& finding : result.findings) findings.append(findingJson(finding, checked));
    QJsonObject json{{"character", checked.name},        {"item", keyOf(result.item)}, {"label", labelOf(result.item)},
                     {"verdict", keyOf(result.verdict)}, {"figure", result.figure},    {"findings", findings}};
    if (result.value) json["value"] = std::round(*result.value * 100) / 100;
    return json;
}

QStringList linesOn(const CheckedSet& checked) {
    constexpr int verdictWidth = 16;  // characters
    QStringList lines{checked.name};
    for (const CheckResult& result : checked.checklist.results) {
        lines.append(
            QString("  %1%2 (%3)")
                .arg(labelOf(result.verdict).leftJustified(verdictWidth), labelOf(result.item), result.figure));
        for (const Finding& finding : result.findings) {
            const QString place = placeOf(finding, checked.set);
            lines.append("    " + (place.isEmpty() ? finding.text : place + ": " + finding.text));
            if (finding.fix) lines.append("      " + QObject::tr("Fix: %1").arg(finding.fix->label()));
        }
    }
    std::ranges::transform(lines, lines.begin(), printable);
    return lines;
}

}  // namespace

Report runCheck(const Request& request, const Job& job) {
    Report report;
    QJsonArray items;
    int failures = 0;
    for (const CheckedSet& checked : checkInput(request.inputs.first(), request.over<CheckOptions>(), job)) {
        for (const CheckResult& result : checked.checklist.results) items.append(resultJson(result, checked));
        report.lines += linesOn(checked);
        failures += checked.checklist.failures();
    }
    const QFileInfo input(request.inputs.first());
    report.looked = {input.dir().filePath(input.completeBaseName() + ".png")};
    report.hasFailed = failures > 0;
    report.json = {{"passes", !report.hasFailed}, {"failures", failures}, {"items", items}};
    report.lines.append(report.hasFailed ? QObject::tr("Items that fail: %1").arg(failures)
                                         : QObject::tr("Ready to ship."));
    return report;
}

}  // namespace cw::ops
