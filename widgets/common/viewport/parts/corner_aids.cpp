#include "widgets/common/viewport/parts/corner_aids.h"

#include "widgets/common/theme.h"
#include "widgets/common/viewport/mesh_look.h"

#include <QLocale>
#include <QPainter>

#include <algorithm>

namespace cw::viewing {
namespace {

constexpr double margin = 12, armLength = 26, knobRadius = 8;

struct Knob {
    int axis;
    bool isPositive;
    QPointF place;
    float depth;  // -1 towards the viewer, to 1
};

/// Far to near.
std::vector<Knob> knobsOf(const Vantage& vantage) {
    std::vector<Knob> knobs;
    for (int axis = 0; axis < 3; ++axis)
        for (const float sign : {-1.F, 1.F}) {
            const QPointF arm(vantage.right()[axis], -vantage.up()[axis]);
            knobs.push_back({axis, sign > 0, compassArea(vantage).center() + sign * armLength * arm,
                             sign * vantage.forward()[axis]});
        }
    std::ranges::stable_sort(knobs, std::greater(), &Knob::depth);
    return knobs;
}

}  // namespace

QRectF compassArea(const Vantage& vantage) {
    constexpr double side = 2 * (armLength + knobRadius + 1);
    return {vantage.size.width() - margin - side, margin, side, side};
}

void drawCompass(QPainter& painter, const Vantage& vantage) {
    painter.save();
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(true);
    painter.setFont(font);
    for (const Knob& knob : knobsOf(vantage)) {
        QColor colour = axisColour(knob.axis);
        painter.setPen(QPen(colour, knob.isPositive ? 2 : 1));
        if (!knob.isPositive) {
            colour.setAlpha(60);
            painter.setBrush(colour);
            painter.drawEllipse(knob.place, knobRadius - 2, knobRadius - 2);
            continue;
        }
        painter.drawLine(compassArea(vantage).center(), knob.place);
        painter.setBrush(colour);
        painter.drawEllipse(knob.place, knobRadius - 1, knobRadius - 1);
        painter.setPen(ThemeColours().well);
        painter.drawText(QRectF(knob.place - QPointF(knobRadius, knobRadius), 2 * QSizeF(knobRadius, knobRadius)),
                         Qt::AlignCenter, QChar('X' + knob.axis));
    }
    painter.restore();
}

std::optional<QPointF> compassTurnAt(const Vantage& vantage, QPointF place) {
    std::optional<QPointF> turn;
    for (const Knob& knob : knobsOf(vantage)) {
        if (QLineF(knob.place, place).length() > knobRadius + 1) continue;
        const bool isPositive = knob.isPositive != qFuzzyCompare(knob.depth, -1.F);
        const std::array<QPointF, 3> turns{QPointF(isPositive ? 90 : -90, 0), QPointF(0, isPositive ? 90 : -90),
                                           QPointF(isPositive ? 0 : 180, 0)};
        turn = turns[size_t(knob.axis)];
    }
    return turn;
}

QRectF legendArea(const Vantage& vantage) {
    constexpr QSizeF size(176, 46);
    return {QPointF(margin, vantage.size.height() - margin - size.height()), size};
}

void drawLegend(QPainter& painter, const Vantage& vantage, const QString& title) {
    const QRectF plate = legendArea(vantage), words = plate.adjusted(10, 3, -10, -20);
    const QRectF lower(words.left(), words.bottom() - 2, words.width(), 20), ramp = lower.adjusted(13, 7, -13, -7);
    QLinearGradient heat(ramp.topLeft(), ramp.topRight());
    for (const float share : {0.F, 0.25F, 0.5F, 0.75F, 1.F}) heat.setColorAt(share, heatColour(share));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().veil);
    painter.drawRoundedRect(plate, 6, 6);
    painter.setBrush(heat);
    painter.drawRoundedRect(ramp, 3, 3);
    painter.setPen(colours().text);
    painter.drawText(words, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(title, Qt::ElideMiddle, int(words.width())));
    painter.setPen(colours().muted);
    painter.drawText(lower, Qt::AlignVCenter | Qt::AlignLeft, QLocale().toString(0));
    painter.drawText(lower, Qt::AlignVCenter | Qt::AlignRight, QLocale().toString(1));
}

}  // namespace cw::viewing
