#pragma once

#include "core/pixel/oklab.h"
#include "core/pixel/palette/palette.h"
#include "core/sprite/animation.h"

#include <QRandomGenerator>
#include <QVector2D>
#include <QVector3D>

#include <numbers>

/// Figures of rounded limbs whose colours, outline and light are known. A seed gives a build, a dress and markings.
namespace cw::test {

struct Portrayal {
    int seed = 1;
    int height = 96;  ///< px
    bool isPixelArt = false;
    double lightX = -1;  ///< -1 is the left, 0 above, and 1 the right
    bool isFlat = false;
    int outline = 0;        ///< px
    double coatTurn = 0;    ///< degrees by which the hue of its coat and sleeves is off
    double vividness = 1;   ///< times the chroma
    double brightness = 1;  ///< times the lightness, as one clip differs from the next
    double stride = 0;      ///< how far its limbs swing, from -1 to 1
};

namespace figure {

/// In heights from the ground between the feet.
struct Limb {
    QVector2D from, to;
    float radius = 0;
    Oklab colour{};
    bool isMarking = false;  ///< it only colours the limb below
};

inline std::vector<Limb> limbsOf(const Portrayal& portrayal) {
    QRandomGenerator dice(portrayal.seed);
    const auto between = [&](double low, double high) { return float(low + dice.bounded(high - low)); };
    const auto dye = [&](double leastChroma, double turn) {
        const double hue = (between(0, 360) + turn) * std::numbers::pi / 180;
        const double chroma = between(leastChroma, 0.12) * portrayal.vividness;
        return Oklab{between(0.5, 0.78), float(chroma * std::cos(hue)), float(chroma * std::sin(hue))};
    };
    const Oklab coat = dye(0.08, portrayal.coatTurn), trousers = dye(0, 0), skin = dye(0.02, 0), hair = dye(0, 0);
    const float head = between(0.11, 0.2), chest = between(0.11, 0.18), limb = between(0.05, 0.075);
    const float hip = -between(0.28, 0.4), neck = 2 * head - 1, swing = float(0.16 * portrayal.stride);
    const QVector2D face(between(-0.03, 0.05), head - 1), shoulder(0, neck + 0.1F);
    std::vector<Limb> limbs;
    for (const float side : {-1.F, 1.F})
        limbs.push_back({{side * limb, hip}, {side * (0.1F + swing), -limb}, limb, trousers});
    limbs.push_back({shoulder, {0, hip - 0.04F}, chest, coat});
    for (int count = dice.bounded(3); count > 0; --count) {
        const QVector2D at(between(-0.12, 0.12), between(neck, hip));
        limbs.push_back({at, at + QVector2D(0, between(0, 0.2)), between(0.02, 0.06), between(0.7, 1.25) * coat, true});
    }
    for (const float side : {-1.F, 1.F})
        limbs.push_back({shoulder + QVector2D(side * chest, 0),
                         {side * (chest + between(0.08, 0.2) - swing / 2), hip - 0.04F},
                         0.9F * limb,
                         coat});
    limbs.push_back({face, face, head, skin});
    const QVector2D crown = face + head * QVector2D(between(-0.7, 0.7), -0.7F);
    limbs.push_back({crown, crown, head, hair, true});
    return limbs;
}

/// Clear if no limb is there.
inline QRgb colourAt(QVector2D place, const std::vector<Limb>& limbs, const Portrayal& portrayal) {
    const QVector3D light = QVector3D(float(portrayal.lightX), -1, 1).normalized();
    const float line = float(portrayal.outline) / float(portrayal.height);
    std::optional<Oklab> colour;
    float lit = 0;
    bool isLined = false;
    for (const Limb& limb : limbs) {
        const QVector2D along = limb.to - limb.from;
        const float share = std::clamp(
            QVector2D::dotProduct(place - limb.from, along) / std::max(1e-6F, along.lengthSquared()), 0.F, 1.F);
        const QVector2D off = place - limb.from - share * along;
        isLined = isLined || (!limb.isMarking && off.length() < limb.radius + line);
        if (off.length() >= limb.radius || (limb.isMarking && !colour)) continue;
        colour = limb.colour;
        const QVector2D slope = off / limb.radius;
        if (!limb.isMarking) lit = QVector3D::dotProduct({slope, std::sqrt(1 - slope.lengthSquared())}, light);
    }
    if (!colour) return isLined ? qRgb(24, 16, 30) : 0;
    lit = portrayal.isFlat ? 0.6F : std::max(0.F, lit);
    if (portrayal.isPixelArt) lit = std::round(2 * lit) / 2;
    return toRgb(float(portrayal.brightness) * (0.8F + 0.3F * lit) * *colour);
}

}  // namespace figure

inline QPoint pivotOf(const Portrayal& portrayal) {
    return {portrayal.height * 5 / 8, portrayal.height * 9 / 8};
}

inline QImage litFigure(const Portrayal& portrayal) {
    const std::vector<figure::Limb> limbs = figure::limbsOf(portrayal);
    const int fineness = portrayal.isPixelArt ? 1 : 2;
    const QSize size(portrayal.height * 5 / 4, portrayal.height * 5 / 4);
    QImage picture(size * fineness, QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            const QPointF place = (QPointF(x + 0.5, y + 0.5) / fineness - pivotOf(portrayal)) / portrayal.height;
            picture.setPixel(x, y, figure::colourAt(QVector2D(place), limbs, portrayal));
        }
    return picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_ARGB32);
}

inline Animation litWalk(Portrayal portrayal, const QString& name = "walk", int cellCount = 4) {
    Animation animation{.name = name, .pivot = pivotOf(portrayal), .loops = true, .id = name, .action = name};
    const double start = portrayal.stride;
    for (int cell = 0; cell < cellCount; ++cell) {
        portrayal.stride = 0.3 + 0.5 * std::sin(start + 2 * std::numbers::pi * cell / cellCount);
        animation.cells.append({litFigure(portrayal), fromSeconds(0.125), cell, {}, cell});
    }
    return animation;
}

/// Those of the figure as pixel art.
inline Colours coloursOf(Portrayal portrayal) {
    portrayal.isPixelArt = true;
    Colours colours;
    for (const Cell& cell : litWalk(portrayal).cells)
        for (int y = 0; y < cell.picture.height(); ++y)
            for (int x = 0; x < cell.picture.width(); ++x)
                if (const QRgb pixel = cell.picture.pixel(x, y); qAlpha(pixel) > 0 && !colours.contains(pixel))
                    colours.append(pixel);
    return colours;
}

}  // namespace cw::test
