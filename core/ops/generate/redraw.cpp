#include "core/ops/generate/redraw.h"

#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/cutout.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/generate/stills.h"
#include "core/project/store.h"
#include "core/recipe/study.h"
#include "core/sprite/still/key_colour.h"

#include <QPainter>

namespace cw {
namespace {

constexpr auto sourceKey = "source", frameKey = "frame", animationKey = "animation", wordsKey = "words";

/// What goes with the frame, in this order.
struct Enclosures {
    Neighbours neighbours;
    QStringList pictures;
};

Enclosures enclosuresFor(const Complaint& complaint, const Model& model) {
    constexpr int mostEnclosed = 5;  // more pictures cost more, and blur which one is to be edited
    const Control* references = model.control(Role::References);
    const int taken = model.control(Role::Image) ? 0 : 1;
    int room = references ? std::min(int(references->most.value_or(mostEnclosed + 1)) - taken, mostEnclosed) : 0;
    Enclosures enclosed{neighboursOf(complaint.entry.recipe, complaint.frame), {}};
    if (enclosed.neighbours.after == enclosed.neighbours.before) enclosed.neighbours.after.reset();
    for (std::optional<int>* neighbour : {&enclosed.neighbours.before, &enclosed.neighbours.after})
        if (*neighbour && --room < 0) neighbour->reset();
    enclosed.pictures = QStringList{complaint.guise.picture} + complaint.guise.references;
    enclosed.pictures.removeAll(QString());
    enclosed.pictures.removeDuplicates();
    enclosed.pictures = enclosed.pictures.mid(0, std::max(room, 0));
    return enclosed;
}

QString promptFor(const Complaint& complaint, const Enclosures& enclosed) {
    QString words = complaint.words.simplified();
    if (words.isEmpty()) words = "redraw whatever is smeared, malformed or missing";
    if (words.back().isLetterOrNumber()) words += '.';
    QStringList sentences{"Edit image 1, which is one frame of a game character's animation. Fix this: " + words};
    int number = 1;
    if (enclosed.neighbours.before) sentences << QString("Image %1 is the frame before it.").arg(++number);
    if (enclosed.neighbours.after) sentences << QString("Image %1 is the frame after it.").arg(++number);
    if (!enclosed.pictures.isEmpty())
        sentences << QString("Image %1 shows how the character should look.").arg(++number);
    if (number > 1) sentences << "Use the other images only for reference, and do not copy their poses.";
    sentences << "Keep everything else in image 1 exactly as it is: the pose, size, position, colours, line work and "
                 "the flat background colour.";
    if (underBible(complaint.guise, complaint.bible).options.isPixelArt)
        sentences << "Keep it crisp pixel art, on the same grid.";
    return (sentences << "Return that one frame, and add no shadow, scenery or text.").join(' ');
}

/// `area` of the patch's canvas, as large as leaves room for a limb to be drawn in.
QImage onKey(const Patch& patch, const QRect& area, QSize canvas, QRgb key) {
    constexpr double filledShare = 0.8;
    const double scale =
        filledShare * std::min(double(canvas.width()) / area.width(), double(canvas.height()) / area.height());
    const Patch placed = resampled(patch, QRectF(area).center(), scale);
    QImage picture(canvas, QImage::Format_ARGB32);
    picture.fill(key);
    QPainter(&picture).drawImage(placed.place + QPoint(canvas.width() / 2, canvas.height() / 2), placed.picture);
    return picture;
}

}  // namespace

bool redraws(const Model& model) {
    return model.use == Use::Edit && model.medium == Medium::Image;
}

Neighbours neighboursOf(const Recipe& recipe, int frame) {
    QList<int> frames;
    for (const Pick& pick : recipe.picks) frames.append(pick.sourceFrame);
    if (!frames.contains(frame)) {
        std::sort(frames.begin(), frames.end());
        frames.insert(std::lower_bound(frames.cbegin(), frames.cend(), frame), frame);
    }
    const auto nextOther = [&](qsizetype step) -> std::optional<int> {
        const qsizetype count = frames.size(), own = frames.indexOf(frame);
        for (qsizetype place = own + step; std::abs(place - own) < count; place += step) {
            if (recipe.action.playback == Playback::Once && (place < 0 || place >= count)) break;
            if (const int other = frames[(place + count) % count]; other != frame) return other;
        }
        return {};
    };
    return {nextOther(-1), nextOther(1)};
}

Wish redrawWish(const Complaint& complaint, const Model& model, int earlier) {
    const Enclosures enclosed = enclosuresFor(complaint, model);
    QStringList standIns;
    for (const std::optional<int> frame : {enclosed.neighbours.before, enclosed.neighbours.after})
        if (frame) standIns << QString::number(*frame);
    const Wish wish{.prompt = promptFor(complaint, enclosed),
                    .image = QString::number(complaint.frame),
                    .references = standIns + enclosed.pictures,
                    .seed = seedFor(complaint.guise, QString("frame %1").arg(complaint.frame), earlier),
                    .shape = 1};
    return underBible(wish, model, complaint.bible, Latitude::Kept);
}

Draft draftRedraw(Store& store, const Cutouts& cutouts, const Complaint& complaint, const Model& model, Wish wish,
                  const Job& job) {
    const AnimationEntry& entry = complaint.entry;
    if (!redraws(model))
        throw UsageError(model.label, QObject::tr("It does not edit pictures."),
                         QObject::tr("Choose a model that does."));
    job.beginStage("prepare", QObject::tr("Preparing a copy to send"));
    const FrameInCompany company = frameInCompany(cutouts, entry.recipe, complaint.frame, job.part(0, 0.5));
    if (company.picture.picture.isNull())
        throw Error(entry.name, QObject::tr("Frame %1 shows no character.").arg(complaint.frame),
                    QObject::tr("Replace it with a neighbour, or mend its cut-out with Keep."));
    const Enclosures enclosed = enclosuresFor(complaint, model);
    const QSize canvas = canvasOf(model, wish);
    const bool isLight = company.cutting.mode == "effect" && cutouts.study().survey.traits().isLight;
    const QRgb key = isLight ? blackKey().rgb : Colouring(company.picture.picture).bestKey();
    const auto keep = [&](const Patch& patch) {
        return keepPrepared(store, onKey(patch, company.box(), canvas, key), entry.source, job.part(0.5, 1));
    };
    wish.image = keep(company.picture);
    wish.references.clear();
    if (enclosed.neighbours.before) wish.references << keep(company.before);
    if (enclosed.neighbours.after) wish.references << keep(company.after);
    for (const QString& picture : enclosed.pictures)
        wish.references << keepPrepared(store, legiblePicture(store.assets(), picture), picture, job.part(1, 1));
    return {requestFor(model, wish),
            {.kind = redrawKind,
             .character = entry.character,
             .more = {{sourceKey, originalOf(store.assets(), entry.source)},
                      {frameKey, complaint.frame},
                      {animationKey, entry.id},
                      {wordsKey, complaint.words}}}};
}

QList<Order> redrawOrders(const QList<Order>& orders, const AssetShelf& assets, const QString& source) {
    const QString original = originalOf(assets, source);
    QList<Order> found;
    for (const Order& order : orders)
        if (order.purpose.kind == redrawKind && order.purpose.more.value(sourceKey) == original) found.append(order);
    return found;
}

int frameOf(const Order& redraw) {
    return redraw.purpose.more.value(frameKey).toInt();
}

QString wordsOf(const Order& redraw) {
    return redraw.purpose.more.value(wordsKey).toString();
}

QString animationOf(const Order& redraw) {
    return redraw.purpose.more.value(animationKey).toString();
}

}  // namespace cw
