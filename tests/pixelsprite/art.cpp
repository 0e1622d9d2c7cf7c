#include "tests/pixelsprite/art.h"

#include "core/media/mat_view.h"
#include "core/pixel/oklab.h"

#include <QPainter>
#include <QPainterPath>

#include <opencv2/imgproc.hpp>

namespace cw::test {
namespace {

const QMap<QChar, QRgb> key{{'.', 0},         {'#', inkColour},  {'s', skinColour}, {'c', coatColour},
                            {'d', coatShade}, {'h', hairColour}, {'e', eyeColour},  {'w', whiteColour}};

/// A box with an outline and cut corners.
QImage block(QSize size, QRgb fill) {
    QImage picture(size, QImage::Format_ARGB32);
    picture.fill(inkColour);
    matView(picture)(cv::Rect(1, 1, size.width() - 2, size.height() - 2)) =
        cv::Vec4b(qBlue(fill), qGreen(fill), qRed(fill), 255);
    for (const int x : {0, size.width() - 1})
        for (const int y : {0, size.height() - 1}) picture.setPixel(x, y, 0);
    return picture;
}

Patch bodyOf(int seed) {
    cv::RNG random(seed + 1);
    QImage body = block({22, 24}, coatColour);
    for (int y = 3; y < 21; y += 3)
        for (int x = 2 + random.uniform(0, 2); x < 17; x += 4 + random.uniform(0, 2)) {
            const QRgb colour = random.uniform(0, 2) == 0 ? coatShade : skinColour;
            for (int step = 0, length = random.uniform(2, 4); step < length; ++step) body.setPixel(x + step, y, colour);
        }
    return {body, {-11, -24}};
}

Patch headOf(int seed, bool blinks) {
    cv::RNG random(seed + 100);
    QImage head = block({18, 18}, skinColour);
    for (int x = 1; x < 17; ++x)
        for (int y = 1, fringe = random.uniform(4, 8); y < fringe; ++y) head.setPixel(x, y, hairColour);
    for (const int x : {5, 12}) head.setPixel(x, 10, blinks ? skinColour : eyeColour);
    for (int x = 7; x < 11; ++x) head.setPixel(x, 13, inkColour);
    return {head, {-9, -40}};
}

}  // namespace

QImage sketched(const QStringList& rows) {
    QImage picture(int(rows.first().size()), int(rows.size()), QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) picture.setPixel(x, y, key.value(rows[y][x]));
    return picture;
}

QStringList lettersOf(const QImage& picture) {
    QStringList rows(picture.height());
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) rows[y] += key.key(picture.pixel(x, y), '?');
    return rows;
}

Patch pixelFigure(int seed, const Posture& posture) {
    return filmedFigure(seed, posture, {.pitch = 1});
}

Patch filmedFigure(int seed, const Posture& posture, const Camera& camera) {
    constexpr int fineness = 4;
    const QRect box =
        QRectF(camera.origin - QPointF(16, 46) * camera.pitch, QSizeF(32, 50) * camera.pitch).toAlignedRect();
    QImage fine(box.size() * fineness, QImage::Format_ARGB32_Premultiplied);
    fine.fill(0);
    QPainter painter(&fine);
    for (const auto& [part, moved] : {std::pair{bodyOf(seed), QPointF()}, {headOf(seed, posture.blinks), posture.head}})
        painter.drawImage(QRectF((camera.origin - box.topLeft() + (part.place + moved) * camera.pitch) * fineness,
                                 QSizeF(part.picture.size()) * camera.pitch * fineness),
                          part.picture);
    painter.end();
    QImage picture(box.size(), QImage::Format_ARGB32_Premultiplied);
    cv::Mat4b pixels = matView(picture);
    cv::resize(matView(fine), pixels, pixels.size(), 0, 0, cv::INTER_AREA);
    if (camera.blur > 0) cv::GaussianBlur(pixels, pixels, {}, camera.blur);
    picture.convertTo(QImage::Format_ARGB32);
    cv::RNG random(camera.seed + 1);
    // Video's noise comes in blots, which a cell's middle does not average away.
    cv::Mat3f blots(box.height() / 4 + 1, box.width() / 4 + 1);
    random.fill(blots, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(camera.noise));
    matView(picture).forEach([&](cv::Vec4b& pixel, const int* at) {
        for (int channel = 0; channel < 3 && pixel[3] > 0; ++channel)
            pixel[channel] = cv::saturate_cast<uchar>(float(pixel[channel]) + blots(at[0] / 4, at[1] / 4)[channel]);
    });
    return trimmed({picture, box.topLeft()});
}

Patch paintedFigure(QPointF origin, bool hasContour) {
    QImage picture(420, 460, QImage::Format_ARGB32);
    picture.fill(0);
    const QPoint place = origin.toPoint() - QPoint(210, 430);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(origin - place);
    QPainterPath tail({70, -80});
    tail.quadTo({190, -70}, {180, -220});
    painter.strokePath(tail, QPen(QColor(hairColour), 4));
    painter.setPen(hasContour ? QPen(QColor(inkColour), 3) : QPen(Qt::NoPen));
    painter.setBrush(QColor(coatColour));
    painter.drawEllipse(QRectF(-90, -240, 180, 240));
    painter.setBrush(QColor(skinColour));
    painter.drawEllipse(QRectF(-90, -400, 180, 180));
    painter.setPen(QPen(QColor(inkColour), 4));
    painter.drawLine(-30, -190, 25, -50);
    painter.setBrush(QColor(inkColour));
    for (const double x : {-35, 35}) painter.drawEllipse(QPointF(x, -320), 2.5, 3.5);
    painter.end();
    return trimmed({picture, place});
}

QList<Patch> spriteFrom(const QList<Patch>& cutouts, QPointF origin, double scale, const StyleOptions& options) {
    const auto guide = pixelGuideOf(cutouts.first(), origin, scale);
    QList<Patch> frames;
    for (const Patch& cutout : cutouts) frames.append(atNativeSize(cutout, origin, scale, guide.get()));
    return asPixelArt(frames, true, options, spritePalette(frames, options, {}, Job()), Job());
}

int differences(const Patch& one, const Patch& other, float slack, QRect area) {
    if (area.isNull()) area = one.box() | other.box();
    const QImage left = onCanvas(one, area), right = onCanvas(other, area);
    int count = 0;
    for (int y = 0; y < area.height(); ++y)
        for (int x = 0; x < area.width(); ++x)
            count += int(qAlpha(left.pixel(x, y)) != qAlpha(right.pixel(x, y)) ||
                         (toOklab(left.pixel(x, y)) - toOklab(right.pixel(x, y))).length() > slack);
    return count;
}

}  // namespace cw::test
