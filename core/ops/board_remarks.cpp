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

Remark remarkOn(const Stray& stray, const Patch& whole) {
    const Patch frame = trimmed(whole);
    Remark remark{stray.aspect(), stray.text, framesInWords(stray.cells), frame};
    if (!stray.pixels.isNull()) remark.pixels = stray.pixels.copy(frame.box().translated(-whole.place));
    return remark;
}

/// Pixel art is always in the bible's palette, so it is the source that tells whether it has lost its colours there.
std::optional<Remark> lossToPalette(const Exhibited& measured, const StyleRules& rules, const Job& job) {
    if (!measured.source.traits || rules.palette.isEmpty() || measured.specimen.isEffect ||
        measured.specimen.changesColour)
        return {};
    const QList<Stray> strays = straysAmong({measured.source}, {.palette = rules.palette}, job).first();
    if (strays.isEmpty()) return {};
    Remark remark = remarkOn(strays.first(), measured.sourceFrame);
    remark.text = QObject::tr("The palette has changed its colours.") + ' ' + remark.text;
    remark.isOfSource = true;
    return remark;
}

/// Of a whole scene, which the other measures pass over.
QList<Stray> straysFromPalette(Specimen shot, const StyleRules& rules, const Job& job) {
    if (rules.palette.isEmpty()) return {};
    shot.isEffect = false;
    return straysAmong({shot}, {.palette = rules.palette}, job).first();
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
        const Exhibited& own = measured[places[index]];
        const auto add = [&](Remark remark, const std::optional<Fix>& fix) {
            if (!exhibit.animation.isEmpty())
                remark.fix = fixOnPlan({.animation = 0, .fix = fix}, setShowing(exhibit), setOf(board, exhibit).second);
            exhibit.remarks.append(remark);
        };
        if (const std::optional<Remark> loss = lossToPalette(own, rules, job.part(1, 1)))
            add(*loss, Fix{Fix::Kind::ExtendPalette});
        const QList<Stray> found =
            exhibit.isShot() ? straysFromPalette(own.specimen, rules, job.part(1, 1)) : strays[index] + troubles[index];
        for (const Stray& stray : found) {
            const bool isOfBible = movesLight && stray.aspect() == Stray::Aspect::Light && !own.specimen.isMirrored;
            add(remarkOn(stray, own.frames.value(stray.cell)),
                isOfBible ? Fix{Fix::Kind::TurnLight} : fixFor(stray, own.specimen));
        }
    }
}

std::pair<SetPlan, SetPlan> boardFix(const StyleBoard& board, const Exhibit& exhibit, const Fix& fix,
                                     Renderer& renderer, const Job& job) {
    const auto& [stored, drawn] = setOf(board, exhibit);
    return {stored, withFix(drawn, setShowing(exhibit), {.animation = 0, .fix = fix}, renderer, job)};
}

}  // namespace cw
