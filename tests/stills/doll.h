#pragma once

#include "core/media/clip.h"
#include "core/ops/generate/stills.h"

#include <QPainter>

namespace cw::test {

/// A figure seen from the front, 400 px high in a picture of 512. Places are px from its middle line and its top.
struct Doll {
    QPointF elbow{85, 170}, hand{125, 230};
    double foot = 55;
    QColor clothes{190, 70, 50}, eyes{40, 30, 30}, backdrop = Qt::transparent;
    QPointF top{256, 56};

    [[nodiscard]] QImage picture() const {
        QImage drawn(512, 512, QImage::Format_ARGB32);
        drawn.fill(backdrop);
        QPainter painter(&drawn);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(top);
        const auto stroke = [&](const QColor& colour, double width, const QPolygonF& line) {
            painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(line);
        };
        const QColor skin(200, 150, 110), trousers(70, 55, 45);
        stroke(skin, 76, QList<QPointF>{{0, 38}, {0, 46}});
        for (int side = 0; side < 2; ++side) {
            stroke(trousers, 34, QList<QPointF>{{18, 220}, {foot, 383}});
            stroke(clothes, 44, QList<QPointF>{{16, 104}, {16, 215}});
            stroke(clothes.darker(120), 24, QList<QPointF>{{36, 104}, elbow, hand});
            stroke(eyes, 9, QList<QPointF>{{15, 38}, {15, 41}});
            painter.scale(-1, 1);
        }
        return drawn;
    }
};

[[nodiscard]] inline StillFigure figureIn(const QImage& picture, bool isEffect = false) {
    return stillFigureOf(Clip("picture.png", {picture}), isEffect, Job());
}

/// The box of all that is not the key.
[[nodiscard]] inline QRect boxIn(const PreparedStill& still) {
    QRect box;
    for (int y = 0; y < still.picture.height(); ++y)
        for (int x = 0; x < still.picture.width(); ++x)
            if (still.picture.pixel(x, y) != still.key) box |= QRect(x, y, 1, 1);
    return box;
}

}  // namespace cw::test
