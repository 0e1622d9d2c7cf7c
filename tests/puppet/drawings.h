#pragma once

#include "core/render/puppet/puppet_recipe.h"

#include <QImage>
#include <QPainter>

namespace cw::test {

constexpr QRgb inkColour = 0xff181420, shirtColour = 0xff3c78d8, faceColour = 0xfff0c8a0, sleeveColour = 0xffe8a020,
               leftLegColour = 0xff40b050, rightLegColour = 0xffb050c0, bladeColour = 0xffe0e8f0,
               capeColour = 0xffd03030;

/// An outlined figure whose parts each have a colour, with its true recipe.
struct Drawing {
    QImage picture;
    PuppetRecipe recipe;
};

struct Guise2d {
    PuppetRecipe::View view = PuppetRecipe::View::Front;
    bool hasArmsOut = false, hasSword = false, hasCape = false;
    bool isPixelArt = false;  ///< a fifth of the size, with hard edges
};

/// It is about 300 px tall, and stands on y = 340.
inline Drawing drawn(const Guise2d& guise) {
    const bool isFront = guise.view == PuppetRecipe::View::Front;
    const double scale = guise.isPixelArt ? 0.2 : 1, line = guise.isPixelArt ? 5 : 3;
    const double way = guise.view == PuppetRecipe::View::FacingLeft ? -1 : 1;
    Drawing drawing{QImage(QSize(400, 360) * scale, QImage::Format_ARGB32), {.view = guise.view}};
    drawing.picture.fill(0);
    QPainter painter(&drawing.picture);
    painter.setRenderHint(QPainter::Antialiasing, !guise.isPixelArt);
    painter.scale(scale, scale);
    const auto stroke = [&](const QPolygonF& path, double width, QRgb colour) {
        for (const auto& [own, paint] : {std::pair(width + 2 * line, inkColour), {width, colour}}) {
            painter.setPen(QPen(QColor(paint), own, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(path);
        }
    };
    const auto mark = [&](const QString& name, QPointF place) {
        drawing.recipe.markers[name] = QVector3D(place * scale);
        return place;
    };
    const auto paintPart = [&](PuppetPart part, QPolygonF path, double radius) {
        drawing.recipe.strokes.append({part, float(radius * scale), QTransform::fromScale(scale, scale).map(path)});
    };
    if (guise.hasCape) {
        stroke(QPolygonF(QList<QPointF>{{200, 125}, {200 - 70 * way, 150}, {200 - 110 * way, 210}}), 14, capeColour);
        paintPart(PuppetPart::Loose,
                  QPolygonF(QList<QPointF>{{200 - 45 * way, 141}, {200 - 70 * way, 150}, {200 - 110 * way, 210}}), 14);
    }
    for (const double out : {way, -way}) {
        const QString side = out > 0 ? "left_" : "right_";
        const double x = 200 + (isFront ? 19 * out : 0);
        QPolygonF leg(QList<QPointF>{mark(side + "hip", {x, 205}), mark(side + "knee", {x, 265}),
                                     mark(side + "ankle", {x, 326})});
        if (!isFront) leg.append({x + 22 * way, 326});
        stroke(leg, 20, out > 0 ? leftLegColour : rightLegColour);
    }
    stroke(QPolygonF(QList<QPointF>{{200, 100}, {200, 120}}), 18, faceColour);
    stroke(QPolygonF(QList<QPointF>{{200, 140}, {200, 190}}), isFront ? 62 : 50, shirtColour);
    stroke(QPolygonF(QList<QPointF>{{200, 72}, {200, 78}}), 58, faceColour);
    mark("pelvis", {200, 198});
    mark("neck", {200, 114});
    mark("chin", {200, 108});
    for (const double out : {way, -way}) {
        const QString side = out > 0 ? "left_" : "right_";
        const QPointF shoulder(200 + (isFront ? 30 * out : 0), 132);
        const QPointF step = guise.hasArmsOut ? QPointF(45 * out, 0) : isFront ? QPointF(22 * out, 39) : QPointF(0, 36);
        const QPolygonF arm(QList<QPointF>{mark(side + "shoulder", shoulder), mark(side + "elbow", shoulder + step),
                                           mark(side + "wrist", shoulder + 2 * step), shoulder + 2.2 * step});
        const bool isSeen = isFront || out != way;
        (out > 0 ? drawing.recipe.isLeftArmFree : drawing.recipe.isRightArmFree) = isSeen;
        if (guise.hasSword && out != way) {
            const QPointF along(isFront ? out : way, 0);
            stroke(QPolygonF(QList<QPointF>{arm.last(), arm.last() + 105 * along}), 8, bladeColour);
            paintPart(out > 0 ? PuppetPart::LeftProp : PuppetPart::RightProp,
                      QPolygonF(QList<QPointF>{arm.last() + 18 * along, arm.last() + 105 * along}), 8);
        }
        if (isSeen) stroke(arm, 14, sleeveColour);
    }
    painter.end();
    return drawing;
}

}  // namespace cw::test
