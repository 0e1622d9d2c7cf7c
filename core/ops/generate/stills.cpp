#include "core/ops/generate/stills.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"
#include "core/media/png.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/sprite/memo.h"
#include "core/sprite/still/still_layout.h"

#include <QColor>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QtEndian>

namespace cw {
namespace {

QRgb keyFor(const StillFigure& figure, const StillPlan& plan) {
    if (plan.options.key == "auto") return plan.isEffect ? blackKey().rgb : figure.colouring.bestKey();
    for (const KeyColour& key : keyColours())
        if (plan.options.key == key.name) return key.rgb;
    const QColor colour(plan.options.key);
    if (!colour.isValid())
        throw UsageError(plan.options.key, QObject::tr("The still's backdrop is not a colour."),
                         QObject::tr("Give one as #00ff00, or auto."));
    return colour.rgb();
}

QString sentenceOn(Contact::Kind kind) {
    switch (kind) {
    case Contact::Kind::Arms:
        return QObject::tr("The arms touch the body, so a model may merge them with it. A picture with the arms held "
                           "a little out moves better.");
    case Contact::Kind::Legs:
        return QObject::tr("The legs touch each other, so a model may merge or swap them. A picture with the feet "
                           "apart moves better.");
    case Contact::Kind::Loop:
        return QObject::tr(
            "A limb or a prop touches the body or another limb, and closes a gap. A model may join them there.");
    case Contact::Kind::Edge:
        break;
    }
    return QObject::tr("The figure touches the edge of its picture, so part of it may be missing. Use a picture that "
                       "shows all of it.");
}

void warn(PreparedStill& still, const QString& sentence, const std::optional<QRectF>& place = {}) {
    if (!still.warnings.contains(sentence)) {
        still.warnings.append(sentence);
        still.places.emplaceBack();
    }
    if (place) still.places[still.warnings.indexOf(sentence)].append(*place);
}

}  // namespace

std::optional<Direction> facingOf(const GuiseOptions& options) {
    if (options.facing != "auto") return directionNamed(options.facing);
    if (options.framing == "side") return Direction::East;
    if (options.framing == "three-quarter") return Direction::SouthEast;
    if (options.framing == "t-pose") return Direction::South;
    return {};
}

ViewStill stillFacing(const Guise& guise, Direction facing) {
    if (const QString own = guise.views.value(wordOf(facing)); !own.isEmpty()) return {own};
    if (const QString other = guise.views.value(wordOf(mirrorOf(facing))); !other.isEmpty()) return {other, true};
    const Direction shown = facingOf(guise.options).value_or(facing);
    if (guise.picture.isEmpty() || (shown != facing && shown != mirrorOf(facing))) return {};
    return {guise.picture, shown != facing};
}

int seedFor(const Guise& guise, const QString& subject, int earlier) {
    if (earlier == 0) return guise.seed;
    const QString text = QString("%1 %2 ").arg(guise.seed).arg(earlier) + subject;
    const QByteArray hash = QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
    return int(qFromBigEndian<quint32>(hash.constData()) >> 1U);
}

StillFigure figureAt(const QString& path, bool isEffect, const Job& job) {
    constexpr int viewsInTurnaround = 5;
    static Memo<QString, StillFigure> kept(viewsInTurnaround + 1);
    const QFileInfo file(path);
    const QString key =
        QString("%1 %2 %3 ").arg(isEffect).arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
    return *kept.get(key + path, [&] { return stillFigureOf(Clip(path), isEffect, job); });
}

StillFigure figureOf(const Store& store, const QString& assetId, bool isEffect, const Job& job) {
    const Asset asset = intactAsset(store.assets(), assetId);
    try {
        return figureAt(store.assets().pathOf(assetId), isEffect, job);
    } catch (Error& error) {
        error.subject = asset.name;
        throw;
    }
}

double shapeFor(const StillFigure& figure, const QMarginsF& room) {
    return bestShapeFor(figure, room);
}

PreparedStill prepareStill(const StillFigure& figure, const StillPlan& plan) {
    constexpr double mostEnlarged = 3;  // times; beyond it the blur shows in every frame
    const QRgb key = keyFor(figure, plan);
    const bool isPixelArt = plan.isPixelArt || figure.isPixelArt;
    const StillLayout layout = layOut(
        figure, {plan.canvas, plan.room, plan.options.size / 100.0, key, plan.isMirrored, isPixelArt, plan.isEffect});
    PreparedStill still{layout.picture, key, keyNameOf(key), {}, {}, layout.figure, layout.room, {}, layout.scale};
    if (!plan.isEffect) still.ground = layout.ground;
    for (const Contact& contact : layout.overflows)
        warn(still, QObject::tr("The figure touches the edge of the still, and will be cut off. Make it smaller."),
             contact.place);
    for (const Contact& contact : layout.contacts)
        if (!plan.isItem || contact.kind == Contact::Kind::Edge) warn(still, sentenceOn(contact.kind), contact.place);
    if (!plan.isEffect && figure.colouring.holds(key))
        warn(still, QObject::tr("The figure has the backdrop's colour in it, and those parts may be cut away. Try "
                                "another backdrop."));
    if (!isPixelArt && layout.scale > mostEnlarged)
        warn(still, QObject::tr("The picture is small, and blurs at this size. Use a larger one, or turn on Pixel art "
                                "if it is that."));
    return still;
}

PreparedStill prepareStill(const QString& path, const StillPlan& plan, const Job& job) {
    return prepareStill(figureAt(path, plan.isEffect, job), plan);
}

QString keepPrepared(Store& store, const QImage& picture, const QString& from, const Job& job) {
    const auto write = [&](const QString& path) {
        writeAtomically(path, encodePng(picture.convertToFormat(QImage::Format_ARGB32), PngEffort::Fast));
    };
    const Asset record{.name = QObject::tr("Prepared still"),
                       .origin = Asset::Origin::Prepared,
                       .from = from,
                       .size = picture.size(),
                       .frameCount = 1};
    return addWritten(store, record, "png", write, job).id;
}

}  // namespace cw
