#include "core/ops/generate/mending_news.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/cutout.h"
#include "core/ops/generate/redraw.h"

#include <QCryptographicHash>

namespace cw {
namespace {

constexpr auto passedKey = "passed", paintKey = "paintBefore";

QString memoKey(const Order& order) {
    return "mending " + order.id;
}

/// Of the frame's own paint at source size; empty if it has none.
QString paintPrint(const Recipe& recipe, int frame) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    bool hasPaint = false;
    for (const Layer& layer : recipe.touchUp.layers) {
        if (layer.space != Layer::Space::Source || layer.frame != frame || layer.isOnAllFrames) continue;
        hash.addData(QByteArrayView(layer.picture.constBits(), layer.picture.sizeInBytes()));
        hasPaint = true;
    }
    return hasPaint ? QString::fromLatin1(hash.result().toHex()) : QString();
}

bool isTaken(const OrderQueue& queue, const Order& redraw, const Recipe& recipe) {
    const QJsonValue before = queue.memo(memoKey(redraw)).value(paintKey);
    if (!before.isString()) return false;
    const QString now = paintPrint(recipe, frameOf(redraw));
    return !now.isEmpty() && now != before.toString();
}

}  // namespace

QList<Order> mendingNews(const OrderQueue& queue, const AssetShelf& assets, const Project& project,
                         const AnimationEntry& entry) {
    constexpr int wholeClip = -1;
    QMap<int, Order> newest;
    // A later try that came to nothing must not hide one that was paid for.
    const auto weigh = [&](int key, const Order& order, bool isInUse) {
        const bool isOver = order.hasEnded() && order.results.isEmpty();
        const bool isPassed = queue.memo(memoKey(order)).value(passedKey).toBool();
        if (isOver && (isPassed || order.state == Order::State::Cancelled)) return;
        if (isPassed || isInUse)
            newest.remove(key);
        else
            newest[key] = order;
    };
    for (const Order& order : cutOutOrders(queue.orders(), assets, entry.source))
        weigh(wholeClip, order, isCutBy(assets, entry.source, order));
    for (const Order& order : redrawOrders(queue.orders(), assets, entry.source))
        if (!entry.recipe.picks.isEmpty() && (animationOf(order) == entry.id || !project.animation(animationOf(order))))
            weigh(frameOf(order), order, isTaken(queue, order, entry.recipe));
    QList<Order> news = newest.values();
    std::stable_sort(news.begin(), news.end(), [](auto& left, auto& right) { return left.placed < right.placed; });
    return news;
}

void passOver(OrderQueue& queue, const Order& order) {
    queue.setMemo(memoKey(order), {{passedKey, true}});
}

void noteTaken(OrderQueue& queue, const Order& redraw, const Recipe& before) {
    queue.setMemo(memoKey(redraw), {{paintKey, paintPrint(before, frameOf(redraw))}});
}

}  // namespace cw
