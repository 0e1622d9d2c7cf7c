#include "core/ops/assemble.h"

#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/base/size_limits.h"
#include "core/sprite/body/facing.h"
#include "core/sprite/body/match.h"
#include "core/sprite/gait/gait.h"
#include "core/sprite/pack/pack.h"
#include "core/sprite/set/move_set.h"
#include "core/sprite/set/naming.h"
#include "core/sprite/still/pixel_blocks.h"

#include <QTransform>

#include <numeric>

namespace cw {
namespace {

/// The items' places, with those of one clip together, since the renderer holds one clip at a time.
std::vector<int> orderByClip(const SetPlan& plan) {
    QStringList clips;
    for (const SheetItem& item : plan.items) clips.append(item.sourcePath);
    std::vector<int> order(clips.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) { return clips.indexOf(clips.at(index)); });
    return order;
}

/// By `times` the shifts that `model`, which is the animation at its single size, needs.
Animation withFeetLocked(const Animation& animation, const Animation& model, int times) {
    QList<QPoint> shifts;
    for (const int drop : footLockShifts(model)) shifts.append({0, drop * times});
    return withCellsMoved(animation, shifts);
}

Animation described(Animation animation, const AnimationEntry& entry) {
    animation.name = entry.name;
    animation.id = entry.id;
    animation.action = actionOf(entry);
    animation.facing = statedFacing(entry);
    // Poses that were neither filmed nor baked have no stride in their recipe.
    const bool wasMeasured = entry.recipe.anchor != Anchor::None;
    if (!animation.strideSpeed && !wasMeasured && entry.recipe.action.playback == Playback::Loop)
        if (const std::optional<double> speed = strideOfCells(animation)) animation.strideSpeed = std::abs(*speed);
    return animation;
}

QList<Animation> withMirrorCopies(const QList<Animation>& animations) {
    QList<Animation> all;
    for (const Animation& animation : animations) {
        all.append(animation);
        const Direction opposite = mirrorOf(animation.facing.value_or(Direction::East));
        const auto fills = [&](const Animation& other) {
            return other.action == animation.action && other.facing == opposite;
        };
        if (std::ranges::any_of(animations, fills) || std::ranges::any_of(all, fills)) continue;
        all.append(mirrored(animation));
        all.last().name = nameFacing(animation.name, opposite);
        all.last().isMirrorCopy = true;
    }
    return all;
}

/// Tags must differ, also in engines that ignore letter case. A mirror copy never takes a name from an original.
void giveTags(QList<Animation>& animations, const Character& character) {
    QStringList taken;
    for (const bool isCopy : {false, true})
        for (Animation& animation : animations) {
            if (animation.isMirrorCopy != isCopy) continue;
            animation.name = distinctName(tagFor(animation, character.name, character.set), taken);
            taken.append(animation.name);
        }
}

/// The px by which a style may widen a figure on each side.
double growthOf(const StyleOptions& style) {
    return style.isPixelArt ? double(style.outline != "none") : std::max(0.0, style.lineWeight / 2);
}

Animation withPixelsDoubled(Animation animation) {
    for (Cell& cell : animation.cells) {
        cell.picture = inBlocks(cell.picture, 2);
        cell.marks = mapped(cell.marks, QTransform::fromScale(2, 2));
    }
    animation.pivot *= 2;
    if (animation.strideSpeed) *animation.strideSpeed *= 2;
    return animation;
}

/// Refuses, before the memory is taken, what is more than the largest sheet holds.
void requireRoom(const QList<Animation>& animations, QSize cell, const QString& name) {
    double area = 0;
    for (const Animation& animation : animations) area += double(animation.cells.size()) * cell.width() * cell.height();
    if (area > double(limits::pictureSide) * limits::pictureSide) throw sheetTooLarge(name);
}

}  // namespace

void settleFacings(QList<Animation>& animations, const Job& job) {
    const QList<Direction> facings = guessFacings(animations, job);
    for (qsizetype index = 0; index < animations.size(); ++index)
        animations[index].isFacingGuessed = !std::exchange(animations[index].facing, facings[index]);
}

Animation drawInStep(const SheetItem& item, Renderer& renderer, const Job& job, std::optional<int> height) {
    Animation animation = renderer.draw(item, job, height);
    QList<Cell>& cells = animation.cells;
    const qsizetype first = qRound(item.entry.recipe.startPhase * double(cells.size())) % cells.size();
    if (animation.loops) std::rotate(cells.begin(), cells.begin() + first, cells.end());
    return animation;
}

MoveSet assemble(const SetPlan& plan, Renderer& renderer, const Job& job) {
    constexpr double drawingShare = 0.95;  // of the time
    const SetOptions& options = plan.character.set;
    const double each = drawingShare / double(plan.items.size());
    QList<Animation> animations(plan.items.size());
    double done = 0;
    for (const int index : orderByClip(plan)) {
        const SheetItem& item = plan.items[index];
        if (item.entry.recipe.picks.isEmpty()) continue;
        const Animation drawn = drawInStep(item, renderer, job.part(done, done + each));
        animations[index] = described(options.locksFeet ? withFeetLocked(drawn, drawn, 1) : drawn, item.entry);
        done += each;
    }
    animations.removeIf([](const Animation& animation) { return animation.cells.isEmpty(); });

    if (animations.isEmpty()) return {};
    settleFacings(animations, job.part(drawingShare, 1));
    if (options.mirrors) animations = withMirrorCopies(animations);
    const QRect cell = cellFor(extentOf(animations), options);
    requireRoom(animations, cell.size(), plan.character.name);
    Animation* const all = animations.data();
    parallelFor(int(animations.size()), job.part(1, 1),
                [&](int index) { all[index] = inCell(std::move(all[index]), cell); });
    giveTags(animations, plan.character);
    return animations;
}

MoveSet doubled(const MoveSet& set, const SetPlan& plan, Renderer& renderer, const Job& job) {
    MoveSet larger;
    const double each = 1 / double(set.size());
    for (const Animation& single : set) {
        const QRect cell(-2 * single.pivot, 2 * single.cells.first().picture.size());
        if (larger.isEmpty()) requireRoom(set, cell.size(), plan.character.name);
        if (single.isPixelArt) {
            larger.append(withPixelsDoubled(single));
            continue;
        }
        const SheetItem& item = *std::ranges::find(plan.items, single.id, [](auto& one) { return one.entry.id; });
        const Job share = job.part(each * double(larger.size()), each * double(larger.size() + 1));
        Animation drawn = drawInStep(item, renderer, share, 2 * item.entry.recipe.height);
        if (plan.character.set.locksFeet) drawn = withFeetLocked(drawn, drawInStep(item, renderer, share), 2);
        drawn = inCell(single.isMirrorCopy ? mirrored(drawn) : drawn, cell);
        Animation& twice = larger.emplace_back(single);
        twice.cells = drawn.cells;
        twice.pivot = drawn.pivot;
        if (twice.strideSpeed) *twice.strideSpeed *= 2;
    }
    return larger;
}

int heightForCell(const SetPlan& plan, Renderer& renderer, const Job& job) {
    constexpr int leastHeight = 8;  // px
    // A clear px stays round the figure, and rounding may move it by half of one. The soles may rest on the edge.
    constexpr QMarginsF rounding(1.5, 1.5, 1.5, 0.5);
    const QMarginsF spare = rounding + growthOf(plan.bible.style);
    const SetOptions& options = plan.character.set;
    QRect extent;
    for (const SheetItem& item : plan.items) {
        if (item.entry.recipe.picks.isEmpty()) continue;
        const Animation drawn = renderer.draw(unstyled(item), job, measuringHeight);
        extent |= extentOf({options.locksFeet ? withFeetLocked(drawn, drawn, 1) : drawn});
    }
    if (options.mirrors) extent |= QRect(QPoint(-1 - extent.right(), extent.top()), extent.size());
    const double room = roomIn(QRectF(cellFor(extent, options)) - spare, extent);
    return int(std::clamp(measuringHeight * room, double(leastHeight), double(limits::clipSide)));
}

SetPlan heldInCell(SetPlan plan, Renderer& renderer, const Job& job) {
    if (std::ranges::any_of(plan.items, [](const SheetItem& item) { return item.entry.recipe.isDrawn; })) return plan;
    const int most = heightForCell(plan, renderer, job);
    return most < plan.items.first().entry.recipe.height ? withSetHeight(std::move(plan), most) : plan;
}

}  // namespace cw
