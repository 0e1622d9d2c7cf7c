#pragma once

#include <QImage>
#include <QPainter>

/// A figure of flat colours in a dark outline, on a clear canvas.
namespace cw::test::toy {

constexpr QRgb skin = 0xfff0c090, shirt = 0xff3070d0, trousers = 0xffc03030, hair = 0xff805020, ink = 0xff101010,
               eye = 0xff20e020, badge = 0xfff0f020;

class Drawing {
public:
    Drawing() : m_picture(400, 440, QImage::Format_ARGB32) { m_picture.fill(0); }

    /// A line with round ends. All outlines lie under all colours.
    void add(QLineF line, double width, QRgb colour) { m_strokes.append({line, width, colour}); }
    [[nodiscard]] QImage picture() {
        QPainter painter(&m_picture);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const bool isInk : {true, false})
            for (const auto& [line, width, colour] : m_strokes) {
                painter.setPen(
                    QPen(QColor(isInk ? ink : colour), width + (isInk ? 8 : 0), Qt::SolidLine, Qt::RoundCap));
                painter.drawLine(line);
            }
        painter.end();
        return m_picture;
    }

private:
    QImage m_picture;
    QList<std::tuple<QLineF, double, QRgb>> m_strokes;
};

/// In a T-pose. From the front it has eyes, and from behind a badge behind its left shoulder.
inline QImage inTPose(bool isFromBehind = false) {
    Drawing drawing;
    for (const double side : {-1, 1}) {
        drawing.add({200 + 20 * side, 240, 200 + 42 * side, 410}, 28, trousers);
        drawing.add({200, 135, 200 + 175 * side, 135}, 22, shirt);
    }
    drawing.add({200, 150, 200, 225}, 76, shirt);
    drawing.add({200, 90, 200, 115}, 24, skin);
    drawing.add({200, 55, 200, 58}, 80, hair);
    if (isFromBehind) {
        drawing.add({186, 165, 186, 185}, 26, badge);
        return drawing.picture();
    }
    drawing.add({200, 62, 200, 66}, 56, skin);
    for (const double x : {187, 213}) drawing.add({x, 58, x, 62}, 12, eye);
    return drawing.picture();
}

/// In mid-stride, with its nose and toes to the right.
inline QImage facingRight() {
    Drawing drawing;
    for (const double side : {-1, 1}) {
        drawing.add({200, 240, 200 + 45 * side, 405}, 26, trousers);
        drawing.add({200 + 45 * side, 412, 240 + 45 * side, 412}, 18, hair);
    }
    drawing.add({200, 135, 200, 230}, 52, shirt);
    drawing.add({200, 90, 200, 115}, 24, skin);
    drawing.add({198, 55, 198, 58}, 76, hair);
    drawing.add({216, 64, 218, 70}, 44, skin);
    drawing.add({230, 68, 248, 70}, 12, skin);
    drawing.add({222, 56, 222, 60}, 10, eye);
    drawing.add({200, 135, 270, 235}, 20, skin);
    return drawing.picture();
}

}  // namespace cw::test::toy
