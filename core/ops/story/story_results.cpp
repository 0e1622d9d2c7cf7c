#include "core/ops/story/story_results.h"

#include "core/base/safe_files.h"
#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/story/scripting.h"
#include "core/ops/story/story_prompts.h"
#include "core/project/content_id.h"
#include "core/project/edits.h"

namespace cw {
namespace {

constexpr qint64 longestAnswer = 1 << 20;  // bytes
constexpr auto closedKey = "closed";

QString memoOfShot(const QString& id) {
    return "shot " + id;
}

QString memoOfOrder(const QString& id) {
    return "story " + id;
}

bool isClosed(const Order& order, const OrderQueue& queue) {
    return queue.memo(memoOfOrder(order.id)).value(closedKey).toBool();
}

QString shownBy(const StoryShot& shot, StoryTask task) {
    return task == StoryTask::Panel ? shot.panel : shot.take;
}

QString cueIdOf(const Order& order) {
    return contentId(order.id.toUtf8()).left(12);
}

Storyboard withOrderedCue(Storyboard board, const Order& order, const Asset& sound) {
    using namespace storytelling;
    const QJsonObject& more = order.purpose.more;
    if (board.sound.tracks.isEmpty()) board = withSoundTrack(std::move(board), {.id = newId()});
    const auto asked = std::ranges::find(std::as_const(board.sound.tracks), more[trackKey].toString(), &SoundTrack::id);
    const QString track = asked == board.sound.tracks.cend() ? board.sound.tracks.constFirst().id : asked->id;
    const int start = board.starts().value(board.indexOf(shotIdOf(order)));
    const int frame = qRound(more[frameKey].toDouble() * board.rate / std::max(1, more[rateKey].toInt()));
    const SoundCue cue{
        .id = cueIdOf(order), .name = sound.name, .source{.asset = sound.id}, .loops = more[loopsKey].toBool()};
    return withCuePlaced(std::move(board), cue, track, start + frame);
}

/// Nothing that it would replace has been decided since it was ordered.
bool isStillWanted(const Storyboard& board, const Order& order, StoryTask task) {
    if (task == StoryTask::Sound) return !findCue(board, cueIdOf(order));
    const QString basis = storytelling::basisOf(task, board, board.shot(shotIdOf(order)));
    return basis.isEmpty() || basis == order.purpose.more[storytelling::basisKey].toString();
}

QString newsOf(StoryTask task, int shotNumber, bool isUsed) {
    switch (task) {
    case StoryTask::Script:
        return isUsed ? QObject::tr("The script has come.")
                      : QObject::tr("A script has come, but yours has changed meanwhile and is kept.");
    case StoryTask::Rewrite:
        return (isUsed ? QObject::tr("Shot %1 has been rewritten.")
                       : QObject::tr("A rewrite has come, but shot %1 has changed meanwhile and is kept."))
            .arg(shotNumber);
    case StoryTask::Panel:
        return (isUsed ? QObject::tr("Shot %1 has a new panel.")
                       : QObject::tr("Shot %1 has another panel to choose from."))
            .arg(shotNumber);
    case StoryTask::Take:
        return (isUsed ? QObject::tr("Shot %1 has a new take.")
                       : QObject::tr("Shot %1 has another take to choose from."))
            .arg(shotNumber);
    case StoryTask::Sound:
        break;
    }
    return QObject::tr("A sound has come.");
}

}  // namespace

QList<Asset> assetsOfShot(const Storyboard& board, const QString& shotId, StoryTask task, const OrderQueue& queue,
                          const AssetShelf& assets) {
    const StoryShot* shot = board.shot(shotId);
    if (!shot) return {};
    const QStringList family = shot->kin + QStringList(shotId);
    QStringList ids;
    for (const QString& member : family)
        for (const QJsonValue id : queue.memo(memoOfShot(member)).value(keyOf(task)).toArray())
            ids.append(id.toString());
    for (const Order& order : queue.orders())
        if (storyTaskOf(order) == task && family.contains(shotIdOf(order))) ids += order.results;
    ids.append(shownBy(*shot, task));
    ids.removeDuplicates();
    QList<Asset> found;
    for (const QString& id : std::as_const(ids))
        if (const std::optional<Asset> asset = assets.find(id)) found.append(*asset);
    std::ranges::stable_sort(found, {}, &Asset::added);
    return found;
}

Storyboard withShotGiven(Storyboard board, const QString& shotId, const Asset& asset, OrderQueue& queue) {
    const StoryShot* shot = board.shot(shotId);
    if (!shot || asset.frameCount < 1) return board;
    const StoryTask task = asset.frameCount == 1 ? StoryTask::Panel : StoryTask::Take;
    QJsonObject memo = queue.memo(memoOfShot(shotId));
    QJsonArray ids = memo.value(keyOf(task)).toArray();
    for (const QString& id : {shownBy(*shot, task), asset.id})
        if (!id.isEmpty() && !ids.contains(id)) ids.append(id);
    memo[keyOf(task)] = ids;
    queue.setMemo(memoOfShot(shotId), memo);
    return (task == StoryTask::Panel ? withShotPanel : withShotTake)(std::move(board), shotId, asset.id);
}

QSet<QString> shotsInWork(const Storyboard& board, const OrderQueue& queue) {
    QSet<QString> ids;
    for (const Order& order : queue.orders())
        if (storyTaskOf(order) && (!order.hasEnded() || !order.results.isEmpty() || order.canFetchAgain))
            ids.insert(shotIdOf(order));
    for (const StoryShot& shot : board.shots)
        if (!queue.memo(memoOfShot(shot.id)).isEmpty()) ids.insert(shot.id);
    ids.remove({});
    return ids;
}

QList<Order> awaitedStoryOrders(const OrderQueue& queue) {
    QList<Order> awaited;
    for (const Order& order : queue.orders())
        if (storyTaskOf(order) && order.results.isEmpty() && order.state != Order::State::Cancelled &&
            order.successor.isEmpty() && (!order.hasEnded() || !isClosed(order, queue)))
            awaited.append(order);
    return awaited;
}

void closeStoryOrder(OrderQueue& queue, const QString& orderId) {
    queue.setMemo(memoOfOrder(orderId), {{closedKey, true}});
}

Project withStoryResult(Project project, const Order& order, const OrderQueue& queue, const AssetShelf& assets) {
    const std::optional<StoryTask> task = storyTaskOf(order);
    if (!task || order.results.isEmpty()) return project;
    const Storyboard board = *project.storyboard;
    const Asset result = intactAsset(assets, order.results.first());
    const auto answer = [&] { return readWhole(assets.pathOf(result.id), longestAnswer); };
    if (task == StoryTask::Sound) return withStoryboard(std::move(project), withOrderedCue(board, order, result));
    if (task == StoryTask::Script)
        return withStoryboard(project,
                              revisedStory(project, storytelling::scriptIn(answer()), shotsInWork(board, queue)).board);
    const StoryShot* shot = board.shot(shotIdOf(order));
    if (!shot) throw Error(result.name, QObject::tr("Its shot has been deleted."), QObject::tr("Undo that first."));
    if (task == StoryTask::Panel) return withStoryboard(std::move(project), withShotPanel(board, shot->id, result.id));
    if (task == StoryTask::Take) return withStoryboard(std::move(project), withShotTake(board, shot->id, result.id));
    const StoryShot rewritten = storytelling::rewrittenBy(answer(), *shot, board.rate, characterNamesOf(project));
    return withStoryboard(std::move(project), withShot(board, rewritten));
}

StoryDelivery StoryInbox::collect(const Project& project, OrderQueue& queue, const AssetShelf& assets) {
    StoryDelivery delivery{project};
    for (const Order& order : QList(queue.orders())) {
        const std::optional<StoryTask> task = storyTaskOf(order);
        if (!task || order.results.isEmpty() || m_delivered.contains(order.id) || isClosed(order, queue)) continue;
        const Storyboard board = *delivery.project.storyboard;
        const int shot = board.indexOf(shotIdOf(order));
        if (shot < 0 && !shotIdOf(order).isEmpty()) continue;
        m_delivered.insert(order.id);
        try {
            const Project next = withStoryResult(delivery.project, order, queue, assets);
            const bool isUsed = isStillWanted(board, order, *task);
            // Edits that were recovered may have it already.
            if (!isUsed && (next == delivery.project || task == StoryTask::Sound)) continue;
            delivery.news.append(newsOf(*task, shot + 1, isUsed));
            if (isUsed) delivery.project = next;
            if (!isUsed && mediumOf(*task) == Medium::Text) delivery.setAside.append(order);
        } catch (const Error& error) {
            delivery.problems.append(error);
            if (mediumOf(*task) == Medium::Text) closeStoryOrder(queue, order.id);
        }
    }
    delivery.news.removeDuplicates();
    return delivery;
}

void StoryInbox::closeDelivered(OrderQueue& queue) {
    for (const QString& id : std::as_const(m_delivered)) closeStoryOrder(queue, id);
}

}  // namespace cw
