#include "core/generate/prompts/actions.h"
#include "core/media/clip.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/generate/stills.h"
#include "core/project/edits.h"
#include "core/sprite/still/pixel_blocks.h"
#include "core/sprite/still/still_layout.h"

#include <QJsonArray>
#include <QSet>

namespace cw {
namespace {

constexpr auto pictureKey = "picture", referencesKey = "references", descriptionKey = "description",
               framingKey = "framing", elevationKey = "elevation", pixelKey = "pixel";

/// Models see a transparent picture on black, blur a small one, and refuse most formats.
QString sendable(const QString& reference, Store& store, const Job& job) {
    constexpr int leastSide = 512, mostSide = 2048;  // px
    QImage picture = Clip(store.assets().pathOf(intactAsset(store.assets(), reference).id)).frame(0).picture();
    const int side = std::max(picture.width(), picture.height());
    if (side > mostSide)
        picture = picture
                      .scaled((picture.size() * mostSide / side).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                              Qt::SmoothTransformation)
                      .convertToFormat(QImage::Format_ARGB32);
    if (side < leastSide) picture = inBlocks(picture, leastSide / side + 1);
    return keepPrepared(store, flattened(picture, qRgb(255, 255, 255)), reference, job);
}

QStringList sendable(QStringList references, Store& store, const Job& job) {
    for (QString& reference : references) reference = sendable(reference, store, job);
    return references;
}

PreparedStill stillToTurn(const PicturePlan& plan, const Store& store, const Job& job) {
    const QMarginsF room(0.15, 0.05, 0.15, 0);  // a tail or a weapon may reach further from another side
    const bool isEffect = moverOf(plan.guise.options.framing) == Mover::Effect;
    const Wish wish = pictureWish(plan, Direction::South);
    const bool isPixelArt = underBible(plan.guise, plan.bible).options.isPixelArt;
    return prepareStill(figureOf(store, wish.image, isEffect, job),
                        {canvasOf(plan.model, wish), room, false, isPixelArt, isEffect});
}

/// `plan.count` of them. A seed of the artist's is the first of the series: on all, it would buy one picture many
/// times.
QList<Draft> seeded(const PicturePlan& plan, Wish wish, const Purpose& purpose, const QList<Order>& earlier) {
    constexpr int mostTurns = 100'000;  // a model with so few seeds that all are used must repeat one
    const Control* control = plan.model.control(Role::Seed);
    const QJsonValue own = control ? wish.settings.take(control->key) : QJsonValue();
    const Guise base{.seed = own.toInt(plan.guise.seed)};
    const QString model = requestFor(plan.model, wish).model;
    QSet<int> taken;
    for (const Order& order : earlier)
        if (order.purpose.kind == purpose.kind && order.purpose.facing == purpose.facing &&
            order.request.model == model)
            taken.insert(order.request.seed.value_or(-1));
    QList<Draft> drafts;
    // The frozen seed has already drawn the main picture.
    for (int turn = purpose.kind == guiseKind && !own.isDouble() ? 1 : 0; drafts.size() < plan.count; ++turn) {
        wish.seed = seedFor(base, purpose.character + ' ' + purpose.facing, turn);
        const Request request = requestFor(plan.model, wish);
        if (request.seed && taken.contains(*request.seed) && turn < mostTurns) continue;
        taken.insert(request.seed.value_or(-1));
        drafts.append({request, purpose});
    }
    return drafts;
}

}  // namespace

QString keyNameOfViews(const Guise& guise, const Model& model, const Store& store, const Job& job) {
    return stillToTurn({.guise = guise, .model = model}, store, job).keyName;
}

QList<Draft> pictureDrafts(const PicturePlan& plan, const QList<Order>& earlier, Store& store, const Job& job) {
    if (const std::optional<Error> obstacle = obstacleTo(plan)) obstacle->raise();
    job.beginStage("prepare", QObject::tr("Preparing the pictures"));
    const GuiseOptions& options = plan.guise.options;
    Purpose purpose{.kind = guiseKind, .character = plan.character, .batch = newId()};
    if (plan.views.isEmpty()) {
        purpose.more = {{descriptionKey, options.description},
                        {framingKey, options.framing},
                        {elevationKey, options.elevation},
                        {pixelKey, options.isPixelArt},
                        {referencesKey, QJsonArray::fromStringList(plan.guise.references)}};
        Wish wish = pictureWish(plan, {});
        if (!wish.image.isEmpty()) wish.image = sendable(wish.image, store, job);
        wish.references = sendable(wish.references, store, job);
        return seeded(plan, wish, purpose, earlier);
    }
    const PreparedStill still = stillToTurn(plan, store, job.part(0, 0.5));
    const QString image = keepPrepared(store, still.picture, sourceOfViews(plan.guise, plan.model), job.part(0.5, 1));
    QMap<QString, QString> prepared;
    purpose.kind = viewKind;
    purpose.more = {{pictureKey, plan.guise.picture}, {elevationKey, options.elevation}};
    QList<Draft> drafts;
    for (const Direction view : plan.views) {
        Wish wish = pictureWish(plan, view, still.keyName);
        wish.image = image;
        for (QString& reference : wish.references) {
            if (!prepared.contains(reference)) prepared.insert(reference, sendable(reference, store, job.part(1, 1)));
            reference = prepared[reference];
        }
        purpose.facing = wordOf(view);
        drafts += seeded(plan, wish, purpose, earlier);
    }
    return drafts;
}

QList<Order> viewOrders(const Guise& guise, Direction facing, const QList<Order>& orders) {
    QList<Order> found;
    for (const Order& order : orders)
        if (order.purpose.kind == viewKind && order.purpose.facing == wordOf(facing) &&
            order.purpose.more[pictureKey] == guise.picture)
            found.append(order);
    return found;
}

QList<Direction> missingViews(const Guise& guise, const QList<Order>& orders) {
    const QString elevation = guise.options.elevation;
    const bool isMainLevel = guiseAsOrdered(guise.picture, orders).value_or(Guise()).options.elevation == elevation;
    const auto covers = [&](const Order& order) {
        // One whose outcome is unknown may have been paid for, so only the artist may ask for it again.
        return order.state != Order::State::Failed && order.state != Order::State::Cancelled &&
               order.purpose.more[elevationKey] == elevation;
    };
    QList<Direction> missing;
    for (const Direction view : turnaround) {
        const QString still = stillFacing(guise, view).asset;
        const bool isApproved =
            !still.isEmpty() && (still != guise.picture || (isMainLevel && facingOf(guise.options)));
        if (!isApproved && std::ranges::none_of(viewOrders(guise, view, orders), covers)) missing.append(view);
    }
    return missing;
}

std::optional<Guise> guiseAsOrdered(const QString& picture, const QList<Order>& orders) {
    for (const Order& order : orders) {
        if (order.purpose.kind != guiseKind || !order.results.contains(picture)) continue;
        const QJsonObject& more = order.purpose.more;
        const GuiseOptions usual;
        return Guise{.options = {more[descriptionKey].toString(), more[framingKey].toString(usual.framing),
                                 more[elevationKey].toString(usual.elevation), more[pixelKey].toBool()},
                     .picture = picture,
                     .seed = std::max(0, order.request.seed.value_or(0)),
                     .references = more[referencesKey].toVariant().toStringList()};
    }
    return {};
}

}  // namespace cw
