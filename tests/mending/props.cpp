#include "tests/mending/props.h"

#include "core/ops/generate/intake.h"

#include <QBuffer>
#include <QLineF>
#include <QPainter>
#include <QProcess>

#include <random>

namespace cw::test {
namespace {

void saveFrame(const QImage& picture, const QString& folder, int frame) {
    REQUIRE(QDir().mkpath(folder));
    REQUIRE(picture.save(folder + QString("/%1.png").arg(frame), "PNG", 80));
}

QString throughFfmpeg(const QString& frames, double fps, const QStringList& arguments, const QString& path) {
    const QStringList input{"-v", "error", "-y", "-framerate", QString::number(fps, 'g', 10), "-i", frames + "/%d.png"};
    REQUIRE(QProcess::execute("ffmpeg", input + arguments + QStringList{path}) == 0);
    return path;
}

QImage wallOf(QSize size) {
    QImage wall(size, QImage::Format_RGB32);
    wall.fill(QColor(90, 120, 140));
    QPainter painter(&wall);
    painter.setRenderHint(QPainter::Antialiasing);
    std::mt19937 random(5);
    const auto upTo = [&](int most) { return int(random() % unsigned(most)); };
    for (int stone = 0; stone < size.width() * size.height() / 300; ++stone) {
        const std::array drawn{upTo(360), upTo(200), upTo(150), upTo(size.width()), upTo(size.height()), upTo(16)};
        painter.setBrush(QColor::fromHsv(drawn[0], 50 + drawn[1], 100 + drawn[2]));
        painter.drawEllipse(QPoint(drawn[3], drawn[4]), 6 + drawn[5], 14 - drawn[5] / 2);
    }
    return wall;
}

}  // namespace

Street::Street(QSize size, int frameCount)
    : stage({.size = size, .frameCount = frameCount, .cycleFrames = 12, .height = 0.75 * size.height()}) {
    const QImage wall = wallOf(size + QSize(2 * frameCount, 0));
    for (int frame = 0; frame < frameCount; ++frame) {
        QImage picture = wall.copy({QPoint(2 * frame, 0), size});
        const QImage fox = stage.cutOut(frame);
        QPainter(&picture).drawImage(0, 0, fox);
        saveFrame(picture, frames(), frame);
        saveFrame(fox, folder.filePath("alone"), frame);
    }
}

QString Street::filmed(const QString& name, const QStringList& arguments, double fps) const {
    return throughFfmpeg(frames(), fps, arguments, folder.filePath(name));
}

QString Street::mask(const QString& filter, double fps) const {
    return throughFfmpeg(folder.filePath("alone"), fps,
                         {"-vf", "alphaextract," + filter, "-pix_fmt", "yuv420p", "-crf", "26"},
                         folder.filePath("mask.mp4"));
}

QString Street::alone(const QString& name, const QStringList& arguments) const {
    return throughFfmpeg(folder.filePath("alone"), 24, arguments, folder.filePath(name));
}

Blotted::Blotted() : stage({.size = {400, 320}, .frameCount = 24, .cycleFrames = 12, .height = 240}) {
    for (int frame = 0; frame < stage.shot().frameCount; ++frame) {
        QImage picture = stage.picture(frame);
        if (frame == badFrame) QPainter(&picture).fillRect(QRect(blot() - QPoint(35, 25), QSize(70, 50)), Qt::magenta);
        saveFrame(picture, frames(), frame);
    }
}

QPoint Blotted::blot() const {
    const Truth truth = stage.truth(badFrame);
    return (truth.ground + QPointF(-0.45, -0.4) * truth.height).toPoint();
}

QImage strayed(const QImage& cutout, const Straying& straying) {
    QImage tinted = cutout;
    const auto level = [&](int value, double more) {
        return std::clamp(qRound(255 * straying.gain * std::pow(value / 255.0, straying.gamma) + more + 10), 0, 255);
    };
    for (int y = 0; y < tinted.height(); ++y)
        for (int x = 0; x < tinted.width(); ++x) {
            const QRgb pixel = tinted.pixel(x, y);
            tinted.setPixel(x, y,
                            qRgba(level(qRed(pixel), straying.warmth), level(qGreen(pixel), 0),
                                  level(qBlue(pixel), -straying.warmth), qAlpha(pixel)));
        }
    QImage answer(straying.canvas, QImage::Format_RGB32);
    answer.fill(straying.backdrop);
    QPainter painter(&answer);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.translate(QRectF(answer.rect()).center() + straying.shift);
    painter.scale(straying.scale, straying.scale);
    painter.drawImage(-QRectF(tinted.rect()).center(), tinted);
    return answer;
}

QByteArray pngOf(const QImage& picture) {
    QBuffer buffer;
    REQUIRE(picture.save(&buffer, "PNG", 80));
    return buffer.data();
}

Mismatch mismatchOf(const QImage& found, const QImage& truth) {
    REQUIRE(found.size() == truth.size());
    double shared = 0, joint = 0, solid = 0, soft = 0, foundMass = 0, trueMass = 0;
    QPointF foundSum, trueSum;
    Mismatch mismatch;
    for (int y = 0; y < truth.height(); ++y)
        for (int x = 0; x < truth.width(); ++x) {
            const QRgb is = found.pixel(x, y), was = truth.pixel(x, y);
            const int least = std::min(qAlpha(is), qAlpha(was));
            shared += least;
            joint += std::max(qAlpha(is), qAlpha(was));
            foundMass += qAlpha(is);
            trueMass += qAlpha(was);
            foundSum += QPointF(x, y) * qAlpha(is);
            trueSum += QPointF(x, y) * qAlpha(was);
            if (least < 32) continue;
            const bool isSolid = qAlpha(was) == 255;
            ++(isSolid ? solid : soft);
            (isSolid ? mismatch.colour : mismatch.edgeColour) +=
                (qAbs(qRed(is) - qRed(was)) + qAbs(qGreen(is) - qGreen(was)) + qAbs(qBlue(is) - qBlue(was))) / 3.0;
        }
    return {shared / joint, mismatch.colour / solid, mismatch.edgeColour / soft,
            QLineF(foundSum / foundMass, trueSum / trueMass).length()};
}

int blotPixelsIn(const QImage& picture) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (const QRgb pixel = picture.pixel(x, y); qAlpha(pixel) > 0)
                count += qRed(pixel) > 200 && qBlue(pixel) > 200 && qGreen(pixel) < 80;
    return count;
}

Asset Shelved::take(const QString& path) {
    return takeIn(store, path, Job());
}

const Model& Shelved::model(const QString& id) const {
    const Model* found = catalogue.find("fal:" + id);
    REQUIRE(found);
    return *found;
}

Order Shelved::answered(const Draft& draft, const QStringList& files) {
    Order order{.id = "order", .request = draft.request, .purpose = draft.purpose, .state = Order::State::Done};
    for (const QString& file : files) order.results.append(take(file).id);
    return order;
}

}  // namespace cw::test
