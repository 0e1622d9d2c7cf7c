#include "tests/paint/sitter.h"

#include "core/recipe/evaluate.h"
#include "core/recipe/touch_up.h"
#include "core/sprite/paint/follow.h"
#include "core/sprite/paint/shapes.h"
#include "core/sprite/paint/warp.h"

using namespace cw;
using namespace cw::test;

namespace {

constexpr int pinned = 8;

QRect faceBox() {
    const Placement& placement = sitter().recipe.placementOf(pinned);
    return QRectF(placement.pivot + QPointF(-0.05, -0.82) * placement.span, QSizeF(0.3, 0.25) * placement.span)
        .toRect();
}

Patch cutout(int frame) {
    return sitter().cutouts->at(frame, Job());
}

}  // namespace

TEST_CASE("A face is found to a fraction of a pixel when it has moved, tilted and grown") {
    const unsigned seed = GENERATE(range(0U, 16U));
    CAPTURE(seed);
    QRandomGenerator random(seed);
    const QPointF middle = QRectF(faceBox()).center(), slide = QPointF(pointIn({-300, -300, 600, 600}, random)) / 7;
    const double zoom = 0.9 + random.bounded(0.2), degrees = random.bounded(50.0) - 25;
    const QTransform truth = QTransform::fromTranslate(-middle.x(), -middle.y()) *
                             QTransform().rotate(degrees).scale(zoom, zoom) *
                             QTransform::fromTranslate(middle.x() + slide.x(), middle.y() + slide.y());
    const Patch moved = smoothMapped(cutout(pinned), truth, truth.mapRect(cutout(pinned).box()));
    const std::optional<QTransform> found = followRegion(cutout(pinned), QRectF(faceBox()), moved, {}, 100);
    REQUIRE(found);
    for (const QPointF corner : QPolygonF(QRectF(faceBox())))
        CHECK(QLineF(found->map(corner), truth.map(corner)).length() < 0.25);
}

TEST_CASE("A pin is left out where its region is not to be seen") {
    const Patch hidden = painted(cutout(12), block(faceBox().adjusted(-25, -25, 25, 25), 0xff4060a0));
    for (const Patch& frame : {hidden, Patch{}})
        CHECK_FALSE(followRegion(cutout(pinned), QRectF(faceBox()), frame, {}, 140));
    for (const QRectF& nothing : {QRectF(0, 0, 20, 20), QRectF(faceBox().center(), QSizeF(0, 0))})
        CHECK_FALSE(followRegion(cutout(pinned), nothing, cutout(12), {}, 140));
}

TEST_CASE("A face that was mended and pinned shows on every frame, and nothing else changes") {
    const Patch spot = strokePaint({faceBox().center()}, 9, ink, everywhere);
    Recipe recipe = withPaint(sitter().recipe, {Layer::Space::Source, pinned}, spot);
    recipe.touchUp.pins.append({pinned, QPolygon(faceBox())});
    for (int frame = 6; frame < 30; frame += 2) {
        CAPTURE(frame);
        const Unpainted drawn =
            drawUnstyled(*sitter().cutouts, recipe, Layer::Space::Source, frame, cutout(frame), nullptr, Job());
        const QRect place = drawn.pins[0].boundingRect().toAlignedRect();
        CHECK(place.contains(pixelsOf(drawn.picture, ink).boundingRect()));
        CHECK(place.contains(paintBetween(cutout(frame), drawn.picture).box()));
    }
    const Animation once = evaluate(*sitter().cutouts, recipe, Job());
    for (const Cell& cell : once.cells)
        CHECK(trimmed({cell.picture, {}}).picture == sitter().draw(recipe, cell.sourceFrame).picture);
}

TEST_CASE("A pinned region fades in from its outline") {
    const Patch mixed = withRegion(block({0, 0, 140, 140}, 0xff000000), block({0, 0, 140, 140}, 0xffffffff),
                                   QRectF(20, 20, 100, 100), {});
    CHECK(pixelAt(mixed, {19, 70}) == 0xff000000);
    for (int x = 20; x < 29; ++x) CHECK(qRed(pixelAt(mixed, {x, 70})) > qRed(pixelAt(mixed, {x - 1, 70})));
    CHECK(pixelAt(mixed, {35, 70}) == 0xffffffff);
}
