#include "core/sprite/check/checklist.h"

#include "core/sprite/check/items.h"
#include "core/sprite/check/trial.h"

#include <QObject>

namespace cw {
namespace {

/// The cell that follows a loop's true seam. A move set may start the loop elsewhere, to keep it in step.
int seamIn(const Animation& animation) {
    const QList<Cell>& cells = animation.cells;
    return int(std::ranges::min_element(cells, {}, &Cell::pick) - cells.begin());
}

void turnBack(Finding& finding, const Animation& animation) {
    const int seam = seamIn(animation);
    for (int& cell : finding.cells) cell = (cell + seam) % int(animation.cells.size());
    std::ranges::sort(finding.cells);
    if (finding.fix && !finding.fix->shifts.isEmpty()) {
        QList<QPoint>& shifts = finding.fix->shifts;
        std::rotate(shifts.begin(), shifts.end() - seam, shifts.end());
    }
}

/// `set` has each loop's seam at its end, and `shipped` is as the game gets it.
Checklist measured(const MoveSet& set, const MoveSet& shipped, const CheckContext& context, const Job& job) {
    using namespace check;
    Subjects subjects = subjectsOf(set, job.part(0, 0.3));
    if (!context.isOneCharacter) tellOwners(subjects);
    const CheckResult edges = checkEdges(subjects, job.part(0.3, 0.4));
    const CheckResult silhouettes = checkSilhouettes(subjects, job.part(0.4, 0.45));
    const CheckResult facings = checkFacings(subjects, shipped, job.part(0.45, 0.7));
    const CheckResult cutOff = checkCutOff(subjects, set, context.knowsCuts);
    CheckResult identity =
        checkIdentity(subjects, edges.findings + silhouettes.findings + facings.findings + cutOff.findings);
    compareSizes(subjects, identity, job.part(0.7, 0.9));
    const CheckResult style = checkStyle(subjects, context, job.part(0.9, 0.95));
    const Job trials = job.part(0.95, 1);
    return {{withFixesProved(checkLoops, subjects, set, trials), withFixesProved(checkAnchor, subjects, set, trials),
             withFixesProved(checkDrift, subjects, set, trials), identity, silhouettes, facings, edges, cutOff,
             checkRecords(subjects, set), checkNames(set, context), style}};
}

}  // namespace

QString keyOf(CheckItem item) {
    return QStringList{"loop",  "anchor",  "drift",   "identity", "silhouette", "facing",
                       "edges", "cut-off", "records", "names",    "style"}[int(item)];
}

QString keyOf(Verdict verdict) {
    return QStringList{"pass", "fail", "does-not-apply"}[int(verdict)];
}

QString labelOf(CheckItem item) {
    return QStringList{QObject::tr("The loop closes"),
                       QObject::tr("The anchor holds"),
                       QObject::tr("No vertical drift"),
                       QObject::tr("Identity holds"),
                       QObject::tr("Silhouettes read"),
                       QObject::tr("Facing and viewpoint agree"),
                       QObject::tr("Edges are clean"),
                       QObject::tr("Nothing is cut off"),
                       QObject::tr("Cells and counts are recorded"),
                       QObject::tr("Names follow the pattern"),
                       QObject::tr("Keeps to the style")}[int(item)];
}

QString labelOf(Verdict verdict) {
    return QStringList{QObject::tr("Passes"), QObject::tr("Fails"), QObject::tr("Does not apply")}[int(verdict)];
}

QString Fix::label() const {
    return QStringList{QObject::tr("Drop the repeat"),
                       QObject::tr("Close the seam"),
                       QObject::tr("Play back and forth"),
                       QObject::tr("Nudge into line"),
                       QObject::tr("Drop these frames"),
                       QObject::tr("Mirror it"),
                       QObject::tr("Match it to the others"),
                       QObject::tr("Put it in step"),
                       QObject::tr("Tighten the edge"),
                       QObject::tr("Enlarge the cell"),
                       QObject::tr("Rename to %1").arg(name),
                       QObject::tr("Use the pattern %1").arg(name),
                       QObject::tr("Hold the paint to the palette"),
                       QObject::tr("Add them to the palette"),
                       QObject::tr("Add its colours to the bible"),
                       QObject::tr("Turn on the bible's colour lock"),
                       QObject::tr("Have the bible outline all"),
                       QObject::tr("Move the bible's light")}[int(kind)];
}

Checklist runChecklist(const MoveSet& set, const CheckContext& context, const Job& job) {
    job.beginStage("check", QObject::tr("Checking"));
    MoveSet unturned = set;
    for (Animation& animation : unturned)
        std::rotate(animation.cells.begin(), animation.cells.begin() + seamIn(animation), animation.cells.end());
    Checklist checklist = measured(unturned, set, context, job);
    for (CheckResult& result : checklist.results)
        for (Finding& finding : result.findings)
            if (finding.animation >= 0) turnBack(finding, set[finding.animation]);
    checklist.results[int(CheckItem::Records)].findings += context.recordFaults;
    for (const CheckItem item : allCheckItems) {
        CheckResult& result = checklist.results[int(item)];
        result.item = item;
        if (result.value) result.verdict = Verdict::Pass;
        if (!result.findings.isEmpty()) result.verdict = Verdict::Fail;
        for (Finding& finding : result.findings)
            if (finding.animation >= 0 && finding.cells.size() == set[finding.animation].cells.size())
                finding.cells.clear();
    }
    return checklist;
}

QString framesInWords(const QList<int>& cells) {
    if (cells.isEmpty()) return {};
    if (cells.size() == 1) return QObject::tr("frame %1").arg(cells[0] + 1);
    QStringList runs;
    for (qsizetype first = 0, last = 0; first < cells.size(); first = ++last) {
        while (last + 1 < cells.size() && cells[last + 1] == cells[last] + 1) ++last;
        runs.append(first == last ? QString::number(cells[first] + 1)
                                  : QObject::tr("%1 to %2").arg(cells[first] + 1).arg(cells[last] + 1));
    }
    return QObject::tr("frames %1").arg(runs.join(", "));
}

QString placeOf(const Finding& finding, const MoveSet& set) {
    if (finding.animation < 0) return {};
    const QString& name = set[finding.animation].name;
    return finding.cells.isEmpty() ? name : name + ", " + framesInWords(finding.cells);
}

}  // namespace cw
