#include "core/sprite/check/trial.h"

#include "core/sprite/seam.h"
#include "core/sprite/set/move_set.h"

namespace cw::check {
namespace {

QList<Finding> findingsOn(const Animation& animation, Judge judge, const Job& job) {
    const MoveSet alone{animation};
    return judge(subjectsOf(alone, job.part(0, 0))).findings;
}

bool movesAcross(const Fix& fix) {
    return std::ranges::any_of(fix.shifts, &QPoint::x);
}

std::optional<Fix> provedNudge(Fix fix, const Animation& animation, Judge judge, const Job& job) {
    constexpr int mostRounds = 3;
    // The whole animation moves to stand where another does, which leaves nothing to measure again.
    if (fix.shifts.count(fix.shifts.first()) == fix.shifts.size()) return fix;
    const bool isAcross = movesAcross(fix);
    for (int round = 0; round < mostRounds; ++round) {
        const QList<Finding> left = findingsOn(withCellsMoved(animation, fix.shifts), judge, job);
        const auto same = std::ranges::find_if(
            left, [&](const Finding& each) { return each.fix && movesAcross(*each.fix) == isAcross; });
        if (same == left.end() || !same->fix) return fix;
        for (qsizetype cell = 0; cell < fix.shifts.size(); ++cell) fix.shifts[cell] += same->fix->shifts[cell];
    }
    return {};
}

std::optional<Fix> provedSeam(const Fix& fix, const Subject& subject, Judge judge, const Job& job) {
    Animation closed = *subject.animation;
    closeSeam(closed);
    if (findingsOn(closed, judge, job).isEmpty()) return fix;
    // Played back and forth, any loop closes, but legs would walk backwards.
    return subject.does("walk run") ? std::nullopt : std::optional(Fix{Fix::Kind::PingPong});
}

}  // namespace

CheckResult withFixesProved(Judge judge, const Subjects& subjects, const MoveSet& set, const Job& job) {
    CheckResult result = judge(subjects);
    for (Finding& finding : result.findings) {
        if (!finding.fix) continue;
        const Fix fix = *finding.fix;
        if (fix.kind == Fix::Kind::Nudge) finding.fix = provedNudge(fix, set[finding.animation], judge, job);
        if (fix.kind == Fix::Kind::CloseSeam)
            finding.fix = provedSeam(fix, *std::ranges::find(subjects, finding.animation, &Subject::index), judge, job);
    }
    return result;
}

}  // namespace cw::check
