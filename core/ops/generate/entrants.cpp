#include "core/ops/generate/entrants.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/queue/order_queue.h"
#include "core/media/file_outline.h"
#include "core/sprite/check/action_words.h"
#include "core/sprite/set/naming.h"

#include <QFileInfo>

namespace cw {
namespace {

QString memoOf(const QString& character) {
    return "own-clips/" + character;
}

QString wordOrNone(std::optional<Direction> facing) {
    return facing ? wordOf(*facing) : QString();
}

Entrant ownEntrant(const Asset& asset, const Project& project, Purpose purpose, std::optional<bool> loops) {
    const Guise guise = project.generating.designs.value(purpose.character).guise;
    purpose.more["still"] = guise.views.value(purpose.facing, guise.picture);
    if (loops) purpose.more["loops"] = *loops;
    return {asset.id, asset.id, asset.name, {.purpose = purpose, .state = Order::State::Done}, true};
}

QString actionNamedBy(const QString& name) {
    if (check::prefixOf(name)) return partsOfName(name).action;
    for (const ActionPreset& preset : actionPresets())
        if (check::hasAnyWord(name, preset.word)) return preset.word;
    return {};
}

}  // namespace

bool Entrant::isFor(const QString& action, const QString& facing) const {
    const Purpose& purpose = order.purpose;
    return (action.isEmpty() || purpose.action.compare(action, Qt::CaseInsensitive) == 0) &&
           (facing.isEmpty() || purpose.facing.isEmpty() || purpose.facing == facing);
}

Casting Entrant::casting() const {
    const Purpose& purpose = order.purpose;
    const QJsonValue loops = purpose.more["loops"];
    return {purpose.character, purpose.action, directionNamed(purpose.facing),
            loops.isBool() ? std::optional(loops.toBool()) : std::nullopt};
}

QList<Entrant> entrantsOf(const Project& project, const QString& character, const OrderQueue& orders,
                          const QList<Asset>& assets) {
    QList<Entrant> entrants;
    QSet<QString> entered;
    for (const Order& order : orders.orders()) {
        const bool wasCalledOff = order.state == Order::State::Cancelled && order.money == Order::Money::Released;
        if (order.purpose.kind != "clip" || order.purpose.character != character ||
            (wasCalledOff && order.results.isEmpty()))
            continue;
        entrants.append({.id = order.id, .asset = order.results.value(0), .order = order});
        entered.insert(entrants.last().asset);
    }
    const QJsonObject dropped = orders.memo(memoOf(character));
    for (const Asset& asset : assets) {
        if (entered.contains(asset.id) || asset.frameCount < 2) continue;
        const AnimationEntry* take = project.animation(takeOf(project, asset.id, character));
        if (take && take->recipe.isDrawn) continue;
        if (dropped.contains(asset.id)) {
            const QString action = dropped[asset.id]["action"].toString();
            entrants.append(ownEntrant(asset, project,
                                       {"clip", character, action, dropped[asset.id]["facing"].toString()},
                                       action.isEmpty() ? std::nullopt : std::optional(presetFor(action).loops)));
        } else if (take) {
            const bool isCut = !take->recipe.picks.isEmpty();
            const bool loops = take->recipe.action.playback != Playback::Once;
            entrants.append(ownEntrant(asset, project,
                                       {"clip", character, actionOf(*take), wordOrNone(statedFacing(*take))},
                                       isCut ? std::optional(loops) : std::nullopt));
        }
    }
    return entrants;
}

bool isFootage(const QString& path) {
    if (QFileInfo(path).isDir()) return true;
    try {
        const FileKind kind = kindOfFile(path);
        const bool mayMove = kind == FileKind::Gif || kind == FileKind::Png || kind == FileKind::Webp;
        return kind == FileKind::Mp4 || kind == FileKind::Matroska || (mayMove && outlineOf(path).delays.size() > 1);
    } catch (const Error&) {
        return false;  // the usual import says what is wrong
    }
}

void enterOwnClip(OrderQueue& orders, const Asset& clip, const QString& character, const QString& action,
                  const QString& facing) {
    const QString stem = QFileInfo(clip.name).completeBaseName(), named = actionNamedBy(stem);
    const std::optional<Direction> stated = partsOfName(stem).facing;
    QJsonObject dropped = orders.memo(memoOf(character));
    dropped[clip.id] =
        QJsonObject{{"action", named.isEmpty() ? action : named}, {"facing", stated ? wordOf(*stated) : facing}};
    orders.setMemo(memoOf(character), dropped);
}

Project withRejection(Project project, const Entrant& entrant, bool isRejected) {
    project.generating.verdicts.remove(entrant.verdictKey());
    if (!isRejected) return project;
    project.generating.verdicts[entrant.verdictKey()] = false;
    for (AnimationEntry& entry : project.animations)
        if (entry.source == entrant.asset && entry.character == entrant.order.purpose.character)
            entry.isShipped = false;
    return project;
}

}  // namespace cw
