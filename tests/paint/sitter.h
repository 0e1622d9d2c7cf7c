#pragma once

#include "core/recipe/draw.h"
#include "core/recipe/propose.h"
#include "core/recipe/studies.h"
#include "core/sprite/paint/paint.h"
#include "tests/support/catch.h"
#include "tests/support/filmed.h"

#include <QRandomGenerator>

namespace cw::test {

constexpr QRgb ink = 0xff12fe34, otherInk = 0xfffe01dc;  // the fox has neither
constexpr QRect everywhere(-1000, -1000, 3000, 3000);

/// A walking fox under a drifting, zooming camera, cut to one cycle.
struct Sitter {
    [[nodiscard]] Patch draw(const Recipe& with, int frame, Layer::Space space = Layer::Space::Sheet) const {
        return drawFrame(*cutouts, with, frame, cutouts->at(frame, Job()), Job(), space);
    }

    Filmed filmed{{.size = {400, 300}, .frameCount = 50, .height = 200, .faults = {.pan = {60, 10}, .zoom = 0.08}}};
    std::shared_ptr<const Cutouts> cutouts = Studies().cutouts(filmed.path, {}, Job());
    Recipe recipe = proposeRecipe(*cutouts, {{6, 30}, Playback::Loop}, {}, 64, Job());
};

inline const Sitter& sitter() {
    static const Sitter shared;
    return shared;
}

inline QPolygon pixelsOf(const Patch& patch, QRgb colour) {
    QPolygon found;
    for (int y = 0; y < patch.picture.height(); ++y)
        for (int x = 0; x < patch.picture.width(); ++x)
            if (patch.picture.pixel(x, y) == colour) found.append(patch.place + QPoint(x, y));
    return found;
}

inline bool lookAlike(const Patch& a, const Patch& b) {
    const QRect area = a.box() | b.box();
    return area.isEmpty() || onCanvas(a, area) == onCanvas(b, area);
}

inline Patch block(const QRect& box, QRgb colour) {
    QImage picture(box.size(), QImage::Format_ARGB32);
    picture.fill(colour);
    return {picture, box.topLeft()};
}

inline QPoint pointIn(const QRect& area, QRandomGenerator& random) {
    const int x = random.bounded(area.left(), area.right() + 1);
    return {x, random.bounded(area.top(), area.bottom() + 1)};
}

}  // namespace cw::test
