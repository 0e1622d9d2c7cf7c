#include "widgets/framepick/easel/sight_drawing.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/easel/sight.h"

#include <QPainterPath>

namespace cw {
namespace {

using View = Sight::View;

/// The picks that play before and after the frame; -1 where there is none.
std::pair<int, int> neighboursOf(const Sight& sight) {
    const QList<Pick>& picks = sight.recipe().picks;
    const int count = int(picks.size()), pick = sight.pick();
    int before = pick - 1, after = pick + 1;
    if (pick < 0) {
        const auto later = std::ranges::find_if(picks, [&](auto& each) { return each.sourceFrame > sight.frame(); });
        after = int(later - picks.begin());
        before = after - 1;
    }
    if (sight.recipe().action.playback == Playback::Once || count < 2) return {before, after < count ? after : -1};
    return {(before + count) % count, after % count};
}

void drawOnionSkins(QPainter& painter, const Lens& lens, Sight& sight) {
    constexpr double opacity = 0.45;
    const QColor past(255, 70, 70, 170), future(50, 160, 255, 170);
    const auto [before, after] = neighboursOf(sight);
    for (const auto& [pick, tint] : {std::pair(before, past), std::pair(after, future)}) {
        if (pick < 0) continue;
        const Sight::Picture skin = sight.neighbour(pick);
        drawArt(painter, lens, skin.still.patch.picture, skin.toArt,
                {.tint = tint, .isRough = true, .opacity = opacity});
    }
}

void drawGuides(QPainter& painter, const Lens& lens, const Sight& sight) {
    constexpr int pivotReach = 7;  // logical px
    const QPoint pivot = (sight.cellToArt() * lens.toScreen()).map(QPointF()).toPoint();
    const int reach = lens.logical(pivotReach), weight = lens.logical(1);
    QColor ground = colours().guide;
    ground.setAlpha(ground.alpha() / 2);
    painter.fillRect(0, pivot.y(), lens.area.width(), weight, ground);

    const QTransform toScreen = sight.toArt(Layer::Space::Source) * lens.toScreen();
    QPolygonF drift, picked;
    for (const Placement& placement : sight.recipe().track) drift.append(toScreen.map(placement.pivot));
    for (const Pick& pick : sight.recipe().picks)
        picked.append(toScreen.map(sight.recipe().placementOf(pick.sourceFrame).pivot));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(weight / 2.0, weight / 2.0);
    painter.setPen(QPen(colours().accent, 0));
    painter.drawPolyline(drift);
    painter.setPen(QPen(colours().accent, 3 * lens.ratio, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(picked);
    painter.restore();

    painter.fillRect(pivot.x() - reach, pivot.y(), 2 * reach + weight, weight, colours().guide);
    painter.fillRect(pivot.x(), pivot.y() - reach, weight, 2 * reach + weight, colours().guide);
}

void drawMarks(QPainter& painter, const Lens& lens, const Sight& sight) {
    const Marks& marks = sight.recipe().picks[sight.pick()].marks;
    const QTransform toArt = sight.cellToArt();
    const bool isNamed = sight.choices().showsMarks;
    for (const HitBox& each : marks.boxes) {
        const QRectF box = toArt.mapRect(QRectF(each.box));
        QPainterPath outline;
        outline.addRect(box);
        drawOutline(painter, lens, outline, hitBoxColour);
        if (isNamed) drawCaption(painter, lens, box.topLeft(), each.name, hitBoxColour);
    }
    for (const Attachment& each : marks.attachments) {
        const QPointF point = toArt.map(QPointF(each.point));
        drawHandle(painter, lens, point, attachmentColour);
        if (isNamed) drawCaption(painter, lens, point, each.name, attachmentColour);
    }
}

/// A picture underlay is a piece of the game, so its pixels are as large as the sheet's. It stands still.
QTransform underlayToArt(const Sight& sight) {
    if (!sight.isPlaced()) return {};
    const Recipe& recipe = sight.recipe();
    return spaceToSpace(recipe, recipe.action.range.first, Layer::Space::Sheet, sight.space());
}

}  // namespace

void drawSight(QPainter& painter, const Lens& lens, Sight& sight, const Underlay& underlay) {
    const View view = sight.view();
    (view == View::Alpha ? Underlay{Qt::black} : underlay).paint(painter, lens, underlayToArt(sight));
    const Sight::Picture picture = sight.picture();  // asked for first, so that it is the first to be made
    ArtLook look{.isRough = view == View::Source};
    if (view == View::Cutout && sight.space() == Layer::Space::Sheet) look.swaps = sight.editor().swaps();
    if (view == View::Alpha) look = {.tint = Qt::white};
    if (view == View::Silhouette) look = {.tint = underlay.contrast(), .isHard = true};

    const bool hasSkins = sight.isPlaced() && sight.choices().showsOnionSkin;
    if (hasSkins && view != View::Source) drawOnionSkins(painter, lens, sight);
    drawArt(painter, lens, picture.still.patch.picture, picture.toArt, look);
    if (hasSkins && view == View::Source) drawOnionSkins(painter, lens, sight);
    if (!sight.isPlaced()) return;
    if (sight.choices().showsGuides) drawGuides(painter, lens, sight);
    if (sight.pick() >= 0 && (sight.choices().showsGuides || sight.choices().showsMarks))
        drawMarks(painter, lens, sight);
}

}  // namespace cw
