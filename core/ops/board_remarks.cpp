#include "core/ops/board_remarks.h"

#include "core/ops/check_fixes.h"
#include "core/ops/check_style.h"
#include "core/sprite/consistency/small_view.h"

#include <QObject>

namespace cw {
namespace {

const std::pair<SetPlan, SetPlan>& setOf(const StyleBoard& board, const Exhibit& exhibit) {
    return *std::ranges::find(board.sets, exhibit.character, [](const auto& set) { return set.first.character.id; });
}

/// The checklist's fixes find their animation in a move set.
MoveSet setShowing(const Exhibit& exhibit) {
    return {Animation{.id = exhibit.animation}};
}

Remark remarkOn(const Stray& stray, const Exhibited& measured) {
    const Patch whole = measured.frames.value(stray.cell), frame = trimmed(whole);
    Remark remark{stray.aspect(), stray.text, framesInWords(stray.cells), frame};
    if (!stray.pixels.isNull()) remark.pixels = stray.pixels.copy(frame.box().translated(-whole.place));
    return remark;
}

/// If no art is lit as the bible says, it is the bible that is wrong.
bool isBibleAlone(const QList<Specimen>& specimens, const StyleRules& rules) {
    return rules.statesLight && std::ranges::none_of(specimens, [&](const Specimen& specimen) {
               return litSideOf(specimen) == rules.towardsLight.x();
           });
}

}  // namespace

void addRemarks(StyleBoard& board, const QList<Exhibited>& measured, const StyleBible& bible, const Job& job) {
    QList<Specimen> specimens;
    QList<qsizetype> places;
    for (qsizetype place = 0; place < measured.size(); ++place) {
        if (!measured[place].specimen.traits) continue;
        specimens.append(measured[place].specimen);
        places.append(place);
    }
    const StyleRules rules = rulesOf(bible);
    const bool movesLight = isBibleAlone(specimens, rules);
    const QList<QList<Stray>> strays = straysAmong(specimens, rules, job.part(0, 0.8));
    const QList<QList<Stray>> troubles = troublesWhenSmall(specimens, job.part(0.8, 1));
    for (qsizetype index = 0; index < specimens.size(); ++index) {
        Exhibit& exhibit = board.exhibits[places[index]];
        for (const Stray& stray : strays[index] + troubles[index]) {
            Remark& remark = exhibit.remarks.emplace_back(remarkOn(stray, measured[places[index]]));
            if (exhibit.animation.isEmpty()) continue;
            const bool isOfBible = movesLight && remark.aspect == Stray::Aspect::Light && !specimens[index].isMirrored;
            remark.fix = fixOnPlan(
                {.animation = 0, .fix = isOfBible ? Fix{Fix::Kind::TurnLight} : fixFor(stray, specimens[index])},
                setShowing(exhibit), setOf(board, exhibit).second);
        }
    }
}

std::pair<SetPlan, SetPlan> boardFix(const StyleBoard& board, const Exhibit& exhibit, const Fix& fix,
                                     Renderer& renderer, const Job& job) {
    const auto& [stored, drawn] = setOf(board, exhibit);
    return {stored, withFix(drawn, setShowing(exhibit), {.animation = 0, .fix = fix}, renderer, job)};
}

}  // namespace cw
