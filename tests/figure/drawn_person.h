#pragma once

#include "core/render/puppet/puppet_recipe.h"

#include <QImage>
#include <QPainter>
#include <QPainterPath>
#include <QPainterPathStroker>

#include <cmath>

namespace cw::test {

/// A cartoon person in flat colours with a dark outline, whose joints and parts are known. Lengths are in px of a
/// picture 512 px square.
struct DrawnPerson {
    float headRadius = 42;
    float armAngle = 45;   ///< degrees out from hanging straight down
    float feetApart = 45;  ///< from the middle line
    int facing = 0;        ///< 1 to the right, and -1 to the left, in profile
    bool hasSkirt = false, hasRobe = false, hasCape = false, hasSword = false, hasShield = false, hasStaff = false;
    bool isHollow = false;  ///< outlines alone
    QColor shirt{60, 110, 190}, trousers{70, 120, 70};

    static constexpr float middle = 256, crown = 40, floor = 480;

    [[nodiscard]] float chin() const { return crown + 2 * headRadius; }
    [[nodiscard]] float stature() const { return floor - chin(); }

    [[nodiscard]] QPointF joint(const QString& name) const {
        const float side = name.startsWith("left_") ? 1 : -1, angle = armAngle * 3.14159F / 180;
        const QPointF shoulder(middle + (facing != 0 ? -8 * facing : side * 46), chin() + 0.11 * stature());
        const QPointF reach = QPointF(facing != 0 ? 0 : side * std::sin(angle), std::cos(angle)) * 0.4 * stature();
        const QPointF hip(middle + (facing != 0 ? 0 : side * 19), floor - 0.54 * stature());
        const QPointF ankle(middle + (facing != 0 ? 0 : side * feetApart), floor - 24);
        if (name.endsWith("shoulder")) return shoulder;
        if (name.endsWith("elbow")) return shoulder + reach * 0.52;
        if (name.endsWith("wrist")) return shoulder + reach;
        if (name.endsWith("hand")) return shoulder + reach * 1.1;
        if (name.endsWith("hip")) return hip;
        if (name.endsWith("knee")) return (hip + ankle) / 2;
        if (name.endsWith("ankle")) return ankle;
        if (name.endsWith("foot")) return ankle + QPointF(facing != 0 ? 16 * facing : 6 * side, 12);
        return {middle, name == "pelvis" ? hip.y() - 8 : name == "neck" ? chin() + 12 : chin()};
    }

    [[nodiscard]] QImage picture() const { return drawn(false); }
    /// Each pixel's PuppetPart in its blue.
    [[nodiscard]] QImage parts() const { return drawn(true); }

private:
    static QPainterPath bar(QPointF from, QPointF to, double width) {
        QPainterPath line(from);
        line.lineTo(to);
        return QPainterPathStroker(QPen(Qt::black, width, Qt::SolidLine, Qt::RoundCap)).createStroke(line).simplified();
    }

    static QPainterPath oval(QPointF centre, double across, double down) {
        QPainterPath path;
        path.addEllipse(centre, across, down);
        return path;
    }

    static QPainterPath flare(double top, double topHalf, double bottom, double bottomHalf) {
        QPainterPath path;
        path.addPolygon(QList<QPointF>{{middle - topHalf, top},
                                       {middle + topHalf, top},
                                       {middle + bottomHalf, bottom},
                                       {middle - bottomHalf, bottom}});
        path.closeSubpath();
        return path;
    }

    [[nodiscard]] QImage drawn(bool showsParts) const {
        using enum PuppetPart;
        QImage picture(512, 512, QImage::Format_ARGB32);
        picture.fill(0);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing, !showsParts);
        const QColor skin(245, 200, 165), ink(25, 20, 30);
        const auto draw = [&](PuppetPart part, const QColor& colour, const QPainterPath& shape) {
            const QColor code(0, 0, int(part));
            painter.setPen(QPen(showsParts ? code : ink, 3));
            painter.setBrush(showsParts ? code : isHollow ? Qt::white : colour);
            painter.drawPath(shape);
        };
        const QStringList sides =
            facing == 0 ? QStringList{"left_", "right_"} : QStringList{facing > 0 ? "right_" : "left_"};
        const double hips = joint("left_hip").y();
        if (hasCape) draw(Loose, {190, 40, 40}, flare(chin() + 20, 40, floor - 55, 120));
        for (const QString& side : sides) {
            const PuppetPart leg = side == "left_" ? LeftLeg : RightLeg;
            draw(leg, trousers, bar(joint(side + "hip"), joint(side + "ankle"), facing != 0 ? 40 : 34));
            draw(leg, {90, 60, 40}, oval(joint(side + "foot"), facing != 0 ? 36 : 22, 12));
        }
        if (hasSkirt) draw(Skirt, {200, 170, 50}, flare(hips - 10, 40, joint("left_knee").y(), 88));
        if (hasRobe) draw(Body, shirt, flare(hips - 10, 40, floor, 88));
        const double half = facing != 0 ? 38 : 42;
        draw(Body, skin, bar(joint("chin"), joint("neck"), 24));
        draw(Body, shirt, flare(chin() + 14, half, hips, half - 4));
        const QPointF face(middle, crown + headRadius);
        draw(Head, {110, 60, 30}, oval(face, headRadius, headRadius));
        const QPointF gaze = face + QPointF(0.35 * facing, 0.27) * headRadius;
        draw(Head, skin, oval(gaze, 0.68 * headRadius, 0.68 * headRadius));
        for (const double eye : {-0.25, 0.25}) draw(Head, ink, oval(gaze + QPointF(eye * headRadius, -4), 2, 3));
        const QPointF grip = joint("right_hand");
        if (hasSword) draw(RightProp, {200, 205, 215}, bar(grip + QPointF(0, 25), grip - QPointF(0, 170), 12));
        if (hasStaff) draw(RightProp, {130, 90, 40}, bar({grip.x(), crown + 20}, {grip.x(), floor - 6}, 9));
        for (const QString& side : sides) {
            const PuppetPart arm = side == "left_" ? LeftArm : RightArm;
            draw(arm, shirt.lighter(115), bar(joint(side + "shoulder"), joint(side + "wrist"), 26));
            draw(arm, skin, oval(joint(side + "hand"), 14, 14));
        }
        if (hasShield) draw(LeftProp, {170, 170, 60}, oval(joint("left_hand"), 52, 62));
        return picture;
    }
};

}  // namespace cw::test
