#include "core/ops/check_fixes.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/ops/assemble.h"
#include "core/ops/check_style.h"
#include "core/ops/fitting.h"
#include "core/recipe/edits.h"
#include "core/sprite/check/items.h"
#include "core/sprite/set/move_set.h"
#include "core/sprite/set/naming.h"

#include <QRegularExpression>

namespace cw {
namespace {

template <class Plan> auto itemShownBy(const Animation& animation, Plan& plan) {
    return std::ranges::find(plan.items, animation.id, [](const SheetItem& item) { return item.entry.id; });
}

/// The pattern with as little changed as tells the animations apart.
QString plainPattern(const MoveSet& set, QString pattern) {
    const auto hasTwin = [&](const Animation& one) {
        return std::ranges::count_if(set, [&](const Animation& other) {
                   return other.action == one.action && other.facing == one.facing;
               }) > 1;
    };
    if (std::ranges::any_of(set, hasTwin)) {
        const qsizetype place = pattern.indexOf(QRegularExpression(R"(\{(action|direction)\})"));
        return (place < 0 ? pattern + '_' : pattern.left(place)) + "{name}";
    }
    for (const char* token : {"{action}", "{direction}"})
        if (!pattern.contains(token)) pattern += QString('_') + token;
    return pattern;
}

Recipe withoutCells(Recipe recipe, const Animation& animation, const QList<int>& cells) {
    QList<int> picks;
    for (const int cell : cells) picks.append(animation.cells[cell].pick);
    std::ranges::sort(picks, std::greater());
    for (const int pick : std::as_const(picks)) recipe = withoutPicks(std::move(recipe), {pick, pick + 1});
    return recipe;
}

Recipe withoutRepeat(Recipe recipe, qsizetype count) {
    while (count-- > 0) {
        const QStringList events = recipe.picks.takeLast().marks.events;
        recipe.picks[count].marks.events += events;
        recipe.picks[count].marks.events.removeDuplicates();
    }
    return recipe;
}

Recipe withShifts(Recipe recipe, const Animation& animation, const QList<QPoint>& shifts) {
    if (shifts.count(shifts.first()) == shifts.size())
        return withFit(recipe, recipe.fit.size, recipe.fit.shift + shifts.first());
    for (qsizetype cell = 0; cell < shifts.size(); ++cell) {
        const int pick = animation.cells[cell].pick;
        recipe = withNudge(std::move(recipe), {pick, pick + 1}, shifts[cell]);
    }
    return recipe;
}

/// The mildest change to the matte after which the edges pass.
Matte tightened(SheetItem item, Renderer& renderer, const Job& job) {
    constexpr int tightest = -8;  // source px
    CutoutOptions& options = item.matte.options;
    const CutoutOptions given = options, plain;
    options.despill = plain.despill;
    options.tolerance = std::max(options.tolerance, plain.tolerance);
    for (options.edge = std::min(options.edge, 0); options.edge >= tightest;
         options.edge = std::min(-1, 2 * options.edge)) {
        if (options == given) continue;
        const MoveSet alone{renderer.draw(item, job)};
        if (check::checkEdges(check::subjectsOf(alone, job), job).findings.isEmpty()) return item.matte;
    }
    throw Error(item.entry.name, QObject::tr("No tighter edge takes this off."),
                QObject::tr("Paint a remove stroke over it in Frame-pick, or erase it."));
}

SetOptions withRoomForAll(SetPlan plan, Renderer& renderer, const Job& job) {
    SetOptions options = plan.character.set;
    plan.character.set.setFixedCell({});
    const QRect extent = extentOf(assemble(plan, renderer, job));
    if (options.fixedPivot()) {
        const QRect cell = cellFor(extent, options) | extent;
        options.setFixedCell(cell.size().boundedTo({limits::clipSide, limits::clipSide}));
        options.setFixedPivot(-cell.topLeft());
        return options;
    }
    // The usual pivot moves with the cell's size. A side stays even, so that the pivot stays in the middle.
    for (QRect cell = cellFor(extent, options); !cell.contains(extent); cell = cellFor(extent, options)) {
        const bool isNarrow = extent.left() < cell.left() || extent.right() > cell.right();
        options.setFixedCell(cell.size() + (isNarrow ? QSize(2, 0) : QSize(0, 2)));
    }
    return options;
}

}  // namespace

std::optional<Fix> fixOnPlan(const Finding& finding, const MoveSet& set, const SetPlan& plan) {
    if (!finding.fix || finding.animation < 0) return {};
    const Animation& animation = set[finding.animation];
    const auto item = itemShownBy(animation, plan);
    if (item == plan.items.end()) return {};
    const Recipe& recipe = item->entry.recipe;
    Fix fix = *finding.fix;
    bool cures = true;
    switch (fix.kind) {
    case Fix::Kind::CloseSeam:
        cures = recipe.action.playback == Playback::Loop && !recipe.isDrawn;
        break;
    case Fix::Kind::PingPong:
        cures = recipe.action.playback != Playback::PingPong && 2 * recipe.picks.size() <= mostPicks;
        break;
    case Fix::Kind::Nudge:
        cures = !plan.character.set.locksFeet || std::ranges::none_of(fix.shifts, &QPoint::y);
        break;
    case Fix::Kind::Refit:
    case Fix::Kind::TightenEdge:
        cures = !recipe.isDrawn;
        break;
    case Fix::Kind::PutInStep:
        cures = leadOf(*item, plan) != nullptr;
        break;
    case Fix::Kind::Rename:
        cures = nameInTag(fix.name, animation, plan.character.name, plan.character.set).has_value();
        break;
    case Fix::Kind::PlainPattern:
        fix.name = plainPattern(set, plan.character.set.pattern);
        break;
    case Fix::Kind::SnapPaint:
    case Fix::Kind::WidenPalette:
    case Fix::Kind::ExtendPalette:
    case Fix::Kind::LockColours:
    case Fix::Kind::AddOutline:
    case Fix::Kind::TurnLight:
        return styleFixOn(fix, *item, plan);
    default:
        break;
    }
    return cures ? std::optional(fix) : std::nullopt;
}

SetPlan withFix(SetPlan plan, const MoveSet& set, const Finding& finding, Renderer& renderer, const Job& job) {
    const std::optional<Fix> fix = fixOnPlan(finding, set, plan);
    if (!fix) return plan;
    const Animation& animation = set[finding.animation];
    const SheetItem given = *itemShownBy(animation, std::as_const(plan));
    AnimationEntry entry = given.entry;
    Recipe& recipe = entry.recipe;
    switch (fix->kind) {
    case Fix::Kind::DropRepeat:
        recipe = withoutRepeat(recipe, finding.cells.size());
        break;
    case Fix::Kind::CloseSeam:
        recipe = withPlayback(recipe, Playback::ClosedSeam);
        break;
    case Fix::Kind::PingPong:
        recipe = withPlayback(recipe, Playback::PingPong);
        break;
    case Fix::Kind::Nudge:
        recipe = withShifts(recipe, animation, fix->shifts);
        break;
    case Fix::Kind::DropCells:
        recipe = withoutCells(recipe, animation, finding.cells);
        break;
    case Fix::Kind::Mirror:
        recipe = withMirror(recipe, !recipe.isMirrored);
        recipe.facing = given.entry.recipe.facing;
        break;
    case Fix::Kind::Refit:
        return refitted(std::move(plan), entry.id, renderer, job);
    case Fix::Kind::PutInStep:
        return putInStep(std::move(plan), entry.id, renderer, job);
    case Fix::Kind::TightenEdge: {
        const Matte matte = tightened(given, renderer, job);
        for (SheetItem& item : plan.items)
            if (item.entry.source == entry.source) item.matte = matte;
        break;
    }
    case Fix::Kind::WidenCell:
        plan.character.set = withRoomForAll(plan, renderer, job);
        break;
    case Fix::Kind::Rename:
        entry.name = nameInTag(fix->name, animation, plan.character.name, plan.character.set).value_or(entry.name);
        break;
    case Fix::Kind::PlainPattern:
        plan.character.set.pattern = fix->name;
        break;
    case Fix::Kind::SnapPaint:
    case Fix::Kind::WidenPalette:
    case Fix::Kind::ExtendPalette:
    case Fix::Kind::LockColours:
    case Fix::Kind::AddOutline:
    case Fix::Kind::TurnLight:
        return withStyleFix(std::move(plan), entry.id, fix->kind, renderer, job);
    }
    itemShownBy(animation, plan)->entry = entry;
    return plan;
}

}  // namespace cw
