#include "tests/score/spoiling.h"

#include "core/media/mat_view.h"
#include "core/media/png.h"
#include "core/sprite/matte/masks.h"
#include "tests/support/files.h"

#include <QPainter>

#include <opencv2/imgproc.hpp>

namespace cw::test {
namespace {

double heightOf(const QImage& cut) {
    return cv::boundingRect(alphaOf(matView(cut))).height;
}

/// What the figure gains takes the colours that are near.
QImage withOutline(const QImage& cut, const cv::Mat1b& inside, double reach) {
    QImage under = cut.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    cv::GaussianBlur(matView(under), matView(under), {}, reach);
    under.convertTo(QImage::Format_ARGB32);
    cv::insertChannel(feathered(inside), matView(under), 3);
    return under;
}

}  // namespace

QImage recoloured(const QImage& cut, double amount) {
    QImage result = cut;
    cv::Mat3b hsv;
    cv::cvtColor(matView(cut), hsv, cv::COLOR_BGRA2BGR);
    cv::cvtColor(hsv, hsv, cv::COLOR_BGR2HSV_FULL);
    // Towards purple, which is away from the backdrop.
    cv::Mat3b turn(1, 256);
    for (int level = 0; level < 256; ++level)
        turn(level) = {uchar(level - qRound(amount * 64)), uchar(level), uchar(level)};
    cv::LUT(hsv, turn, hsv);
    cv::cvtColor(hsv, hsv, cv::COLOR_HSV2BGR_FULL);
    cv::Mat pixels = matView(result);
    cv::mixChannels(hsv, pixels, {0, 0, 1, 1, 2, 2});
    return result;
}

QImage faded(const QImage& cut, double amount) {
    QImage result = cut;
    QPainter painter(&result);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.fillRect(result.rect(), QColor(150, 150, 200, qRound(amount * 150)));
    painter.end();
    return result;
}

QImage widened(const QImage& cut, double amount) {
    const QImage wide = cut.scaled(qRound(cut.width() * (1 + amount / 2)), cut.height(), {}, Qt::SmoothTransformation);
    return wide.copy(cut.rect().translated((wide.width() - cut.width()) / 2, 0)).convertToFormat(cut.format());
}

QImage swollen(const QImage& cut, double amount) {
    const double reach = amount * heightOf(cut) / 9;
    if (reach < 1) return cut;
    cv::Mat1f distance;
    cv::distanceTransform(alphaOf(matView(cut)) < 128, distance, cv::DIST_L2, 5);
    QImage result = withOutline(cut, distance <= reach, reach);
    QPainter(&result).drawImage(0, 0, cut);
    return result;
}

QImage melted(const QImage& cut, double amount) {
    const double reach = amount * heightOf(cut) / 12;
    if (reach < 1) return cut;
    cv::Mat1b alpha;
    cv::GaussianBlur(alphaOf(matView(cut)), alpha, {}, reach);
    return withOutline(cut, alpha > 110, reach / 4);
}

Cuts cutsOf(const Shot& shot) {
    const Stage stage(shot);
    Cuts cuts;
    for (int frame = 0; frame < shot.frameCount; ++frame) cuts.append(stage.cutOut(frame));
    return cuts;
}

Cuts rising(Cuts cuts, Spoiler spoil, double amount) {
    for (int frame = 0; frame < cuts.size(); ++frame)
        cuts[frame] = spoil(cuts[frame], amount * frame / double(cuts.size() - 1));
    return cuts;
}

Cuts during(Cuts cuts, FrameRange range, Spoiler spoil, double amount) {
    for (int frame = range.first; frame < range.end; ++frame) cuts[frame] = spoil(cuts[frame], amount);
    return cuts;
}

Reeled::Reeled(const Cuts& cuts) {
    for (int frame = 0; frame < cuts.size(); ++frame) {
        QImage picture(cuts[frame].size(), QImage::Format_ARGB32);
        picture.fill(Shot().backdrop);
        QPainter(&picture).drawImage(0, 0, cuts[frame]);
        writeBytes(folder.filePath(QString("%1.png").arg(frame, 4, 10, QChar('0'))),
                   encodePng(picture, PngEffort::Fast));
    }
}

Score scoreOfCuts(const Cuts& cuts, Contender contender) {
    const Reeled clip(cuts);
    contender.path = clip.path();
    const Appraisal appraisal = appraise(contender, Job());
    INFO((appraisal.problem ? appraisal.problem->message().toStdString() : ""));
    REQUIRE(!appraisal.problem);
    return appraisal.score;
}

}  // namespace cw::test
