#include "widgets/generate/character/gallery_tiles.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/guises_approval.h"
#include "core/ops/generate/stills.h"
#include "widgets/generate/atelier.h"

namespace cw {
namespace {

/// Undo can take back the very character that pictures were paid for. They then wait for one that has none.
QList<Order> mainOrders(const Atelier& atelier) {
    QList<Order> orders = atelier.ordersOf(guiseKind);
    if (!orders.isEmpty()) return orders;
    for (const Order& order : atelier.session.orders().orders())
        if (order.purpose.kind == guiseKind && !atelier.session.project().character(order.purpose.character))
            orders.append(order);
    const QString picture = atelier.design().guise.picture;
    return picture.isEmpty() || guiseAsOrdered(picture, orders) ? orders : QList<Order>();
}

QList<Order> ordersFor(const Atelier& atelier, PictureSlot slot) {
    return slot ? viewOrders(atelier.design().guise, *slot, atelier.ordersOf(viewKind)) : mainOrders(atelier);
}

PictureTile tileWithoutResult(const Order& order) {
    const bool needsCare = order.hasEnded() || order.state == Order::State::Paused;
    return {.key = order.id,
            .caption = labelOf(order.state),
            .note = order.problem ? order.problem->cause + ' ' + order.problem->remedy : labelOf(order.state) + "…",
            .icon = needsCare ? "error" : "generate"};
}

PictureTile viewTile(const Atelier& atelier, Direction view) {
    const Guise guise = atelier.design().guise;
    const ViewStill still = stillFacing(guise, view);
    PictureTile tile{.key = wordOf(view), .caption = slotLabel(view)};
    const QList<PictureTile> candidates = candidateTiles(atelier, view);
    const bool standsIn = still.asset == guise.picture && candidates.isEmpty() &&
                          !missingViews(guise, mainOrders(atelier)).contains(view);
    if (!approvedIn(atelier, view).isEmpty() || standsIn)
        return {tile.key,     still.asset,
                tile.caption, standsIn ? Atelier::tr("The main picture shows this view.") : Atelier::tr("Approved"),
                "done",       still.isMirrored};
    const auto pictured =
        std::ranges::find_if(candidates, [](const PictureTile& each) { return !each.asset.isEmpty(); });
    if (pictured != candidates.end())
        return {tile.key,  pictured->asset, tile.caption, Atelier::tr("Waiting for your approval"),
                "guessed", false,           true};
    tile.note = candidates.value(0).note;
    tile.icon = candidates.isEmpty() ? "library-add" : candidates.first().icon;
    return tile;
}

}  // namespace

QString slotLabel(PictureSlot slot) {
    if (!slot) return Atelier::tr("Main picture");
    const QStringList labels{Atelier::tr("Front"), Atelier::tr("Front ¾"), Atelier::tr("Side"), Atelier::tr("Back ¾"),
                             Atelier::tr("Back")};
    return labels.value(std::ranges::find(turnaround, *slot) - turnaround.begin());
}

QString approvedIn(const Atelier& atelier, PictureSlot slot) {
    const Guise guise = atelier.design().guise;
    return slot ? stillFacing({.views = guise.views}, *slot).asset : guise.picture;
}

QStringList versionsByAge(const Atelier& atelier) {
    QStringList versions = versionsOf(atelier.design()), ages;
    for (const Asset& asset : atelier.session.assets()) ages.append(asset.id);
    std::ranges::stable_sort(versions, {}, [&](const QString& picture) { return ages.indexOf(picture); });
    return versions;
}

QList<PictureTile> slotTiles(const Atelier& atelier) {
    const QString picture = approvedIn(atelier, {});
    QList<PictureTile> tiles{{"main", picture, slotLabel({}), {}, picture.isEmpty() ? "" : "done"}};
    if (picture.isEmpty()) return tiles;
    for (const Direction view : turnaround) tiles.append(viewTile(atelier, view));
    tiles[1].heading = Atelier::tr("Turnaround");
    return tiles;
}

QList<PictureTile> candidateTiles(const Atelier& atelier, PictureSlot slot) {
    const QString approved = approvedIn(atelier, slot);
    const QStringList versions = slot ? QStringList{approved} : versionsByAge(atelier);
    const auto tileOf = [&](const QString& key, const QString& asset, const QString& caption, const QString& note) {
        if (asset == approved)
            return PictureTile{key,  asset,  Atelier::tr("Approved"),
                               note, "done", slot && stillFacing(atelier.design().guise, *slot).isMirrored};
        const qsizetype version = versions.indexOf(asset);
        return PictureTile{key, asset, version < 0 ? caption : Atelier::tr("Version %1").arg(version + 1), note};
    };
    QList<PictureTile> tiles;
    QStringList made;
    QString batch;
    qsizetype place = 0;
    for (const Order& order : ordersFor(atelier, slot)) {
        if (std::exchange(batch, order.purpose.batch) != order.purpose.batch) place = 0;
        if (order.results.isEmpty() && order.state != Order::State::Cancelled)
            tiles.insert(place++, tileWithoutResult(order));
        for (const QString& result : order.results) {
            const QString key = result == order.results.first() ? order.id : order.id + result;
            tiles.insert(place, tileOf(key, result, QString::number(tiles.size() + 1), order.request.model));
            ++place;
        }
        made += order.results;
    }
    for (const QString& own : versions)
        if (!own.isEmpty() && !made.contains(own)) tiles.append(tileOf(own, own, {}, Atelier::tr("Your own picture")));
    return tiles;
}

}  // namespace cw
