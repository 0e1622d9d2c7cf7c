#pragma once

#include "core/sprite/check/subject.h"

/// One function for each item. Each gives its findings, its figure and, if the item applies, its value.
namespace cw::check {

[[nodiscard]] CheckResult checkLoops(const Subjects& subjects);
[[nodiscard]] CheckResult checkAnchor(const Subjects& subjects);
[[nodiscard]] CheckResult checkDrift(const Subjects& subjects);
/// Cells that `explained` points to are left out, so that one fault is not reported twice.
[[nodiscard]] CheckResult checkIdentity(const Subjects& subjects, const QList<Finding>& explained);
[[nodiscard]] CheckResult checkSilhouettes(const Subjects& subjects, const Job& job);
[[nodiscard]] CheckResult checkFacings(const Subjects& subjects, const MoveSet& set, const Job& job);
/// Adds the actions that are drawn at another size than the rest, to identity's findings.
void compareSizes(const Subjects& subjects, CheckResult& result, const Job& job);
[[nodiscard]] CheckResult checkEdges(const Subjects& subjects, const Job& job);
[[nodiscard]] CheckResult checkCutOff(const Subjects& subjects, const MoveSet& set, bool knowsCuts);
[[nodiscard]] CheckResult checkRecords(const Subjects& subjects, const MoveSet& set);
[[nodiscard]] CheckResult checkNames(const MoveSet& set, const CheckContext& context);
[[nodiscard]] CheckResult checkStyle(const Subjects& subjects, const CheckContext& context, const Job& job);

/// Raises the result's value to `value`.
inline void note(CheckResult& result, double value) {
    result.value = std::max(result.value.value_or(value), value);
}

/// The cells of which `holds` is true.
template <class Test> [[nodiscard]] QList<int> cellsWhere(qsizetype count, Test holds) {
    QList<int> cells;
    for (int cell = 0; cell < count; ++cell)
        if (holds(cell)) cells.append(cell);
    return cells;
}

[[nodiscard]] inline bool isReported(const Subject& subject, const CheckResult& result) {
    return std::ranges::count(result.findings, subject.index, &Finding::animation) > 0;
}

using Group = std::vector<const Subject*>;

/// The subjects that `takes`, each in the group whose first it `matches`. Those that stand or walk come first, since
/// they show a figure most plainly.
template <class Takes, class Matches>
[[nodiscard]] std::vector<Group> groupsOf(const Subjects& subjects, Takes takes, Matches matches) {
    std::vector<Group> groups;
    for (const bool isPlain : {true, false})
        for (const Subject& subject : subjects) {
            if (subject.does("idle walk") != isPlain || !std::invoke(takes, subject)) continue;
            const auto group = std::ranges::find_if(
                groups, [&](const Group& each) { return std::invoke(matches, *each[0], subject); });
            (group == groups.end() ? groups.emplace_back() : *group).push_back(&subject);
        }
    return groups;
}

/// Dropping is a cure while enough is left to play.
[[nodiscard]] inline std::optional<Fix> dropping(qsizetype count, const QList<int>& cells) {
    return 4 * cells.size() <= count ? std::optional(Fix{Fix::Kind::DropCells}) : std::nullopt;
}

/// With one decimal.
[[nodiscard]] inline QString tenths(double value) {
    return QString::number(std::abs(value), 'f', 1);
}

[[nodiscard]] inline int percent(double share) {
    return qRound(100 * std::abs(share));
}

}  // namespace cw::check
