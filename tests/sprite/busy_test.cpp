#include "core/base/error.h"
#include "core/media/mat_view.h"
#include "tests/sprite/cuttable.h"
#include "tests/support/catch.h"

#include <QPainter>

#include <random>

using namespace cw;
using namespace cw::test;

namespace {

constexpr int leap = 130;

/// The fox walking before a wall of many-coloured stones, which pans by `pan` px a frame. From `cutFrame` on, the
/// wall is another and the fox stands `leap` px to the right.
class BusyClip {
public:
    explicit BusyClip(int pan, int frameCount = 30, int cutFrame = 99)
        : stage({.size = {480, 360}, .frameCount = frameCount, .cycleFrames = 12, .height = 260}) {
        QImage wall(480 + pan * frameCount, 360, QImage::Format_RGB32);
        wall.fill(QColor(90, 120, 140));
        QPainter painter(&wall);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QColor(50, 60, 70));
        std::mt19937 random(5);
        const auto upTo = [&](int most) { return int(random() % unsigned(most)); };
        for (int stone = 0; stone < 500; ++stone) {
            const std::array drawn{upTo(360), upTo(130), upTo(130), upTo(wall.width()), upTo(360), upTo(22), upTo(16)};
            painter.setBrush(QColor::fromHsv(drawn[0], 20 + drawn[1], 80 + drawn[2]));
            painter.drawEllipse(QPoint(drawn[3], drawn[4]), 6 + drawn[5], 6 + drawn[6]);
        }
        for (int frame = 0; frame < frameCount; ++frame) {
            QImage picture = wall.copy(pan * frame, 0, 480, 360);
            if (frame >= cutFrame) cv::flip(matView(picture), matView(picture), -1);
            QPainter(&picture).drawImage(frame >= cutFrame ? leap : 0, 0, stage.cutOut(frame));
            REQUIRE(picture.save(m_folder.filePath(QString("%1.png").arg(frame)), "PNG", 80));
        }
        clip = std::make_shared<const Clip>(m_folder.path());
    }

    [[nodiscard]] Hint stroke(Hint::Kind kind, int frame, const QList<QPointF>& onFigure) const {
        Hint made{kind, frame, {}, 5};
        const Truth truth = stage.truth(frame);
        for (const QPointF point : onFigure) made.points.append(truth.ground + point * truth.height);
        return made;
    }
    [[nodiscard]] Matte downTheBody(int frame) const {
        return {{}, {stroke(Hint::Kind::Keep, frame, {{0.03, -0.8}, {0, -0.55}, {0, -0.3}})}};
    }
    [[nodiscard]] std::shared_ptr<const Study> study(const Matte& matte, const Job& job = Job()) const {
        return std::make_shared<const Study>(clip, matte, job);
    }

    Stage stage;
    std::shared_ptr<const Clip> clip;

private:
    QTemporaryDir m_folder;
};

cv::Mat1b alphaIn(const Cutouts& cutouts, int frame) {
    return alphaOf(matView(onCanvas(cutouts.at(frame, Job()), QRect(QPoint(), cutouts.study().clip.size()))));
}

/// Shared area over joint area.
double overlap(const cv::Mat1b& alpha, const QImage& cutout) {
    const cv::Mat1b found = alpha > 127, truth = alphaOf(matView(cutout)) > 127;
    return double(cv::countNonZero(found & truth)) / cv::countNonZero(found | truth);
}

}  // namespace

TEST_CASE("One stroke down the body cuts the fox out of a busy scene, and its stride is found") {
    const int pan = GENERATE(0, 5);
    const BusyClip busy(pan);
    const Matte matte = busy.downTheBody(11);
    const Cutouts cutouts(busy.study(matte), matte);
    for (int frame = 0; frame < 30; frame += 3) {
        CAPTURE(pan, frame);
        const cv::Mat1b alpha = alphaIn(cutouts, frame);
        CHECK(overlap(alpha, busy.stage.cutOut(frame)) > 0.88);
        CHECK(cv::countNonZero((alpha > 20) & (alpha < 235)) > 300);
    }
    const Action& best = cutouts.study().candidates.actions.first();
    CHECK(best.playback == Playback::Loop);
    CHECK(best.range.length() == 12);
}

TEST_CASE("A busy scene needs a keep hint that lies on it, and is studied anew only when the hints change") {
    const BusyClip busy(4, 8);
    const Hint remove = busy.stroke(Hint::Kind::Remove, 2, {{0, -0.5}});
    CHECK_THROWS_AS(busy.study({}), BusyScene);
    CHECK_THROWS_AS(busy.study({{}, {remove, {Hint::Kind::Keep, 8, {{9, 9}}}, {Hint::Kind::Keep, 0, {{-9, 9}}}}}),
                    BusyScene);

    const Matte matte = busy.downTheBody(3);
    const Cutouts cutouts(busy.study(matte), matte);
    CHECK_FALSE(cutouts.withMatte({{}, matte.hints + QList{remove}}));
    const auto wider = cutouts.withMatte({{.edge = 3}, matte.hints});
    REQUIRE(wider);
    CHECK(cv::sum(alphaIn(*wider, 5))[0] > 1.05 * cv::sum(alphaIn(cutouts, 5))[0]);
    CHECK(Cutouts(busy.study(matte), matte).at(7, Job()).picture == cutouts.at(7, Job()).picture);

    const Job stopping([](double fraction, const QString&) {
        if (fraction > 0.5) throw Cancelled();
    });
    CHECK_THROWS_AS(busy.study(matte, stopping), Cancelled);
}

TEST_CASE("In a busy scene, a remove stroke on one frame holds in the frames round it") {
    const BusyClip busy(4, 10);
    Matte matte = busy.downTheBody(1);
    const auto headIn = [&](const Cutouts& cutouts, int frame) {
        const Truth truth = busy.stage.truth(frame);
        const QPoint head = (truth.ground + QPointF(0.03, -0.76) * truth.height).toPoint();
        return int(alphaIn(cutouts, frame)(head.y(), head.x()));
    };
    REQUIRE(headIn(Cutouts(busy.study(matte), matte), 7) == 255);
    matte.hints.append(busy.stroke(Hint::Kind::Remove, 7, {{0.03, -0.9}, {0.03, -0.76}}));
    matte.hints.last().radius = 30;
    const Cutouts corrected(busy.study(matte), matte);
    for (const int frame : {5, 6, 7, 8, 9}) CHECK(headIn(corrected, frame) == 0);
}

TEST_CASE("In a busy clip with a cut, each shot is traced from its own stroke") {
    const BusyClip busy(4, 14, 7);
    Matte matte = busy.downTheBody(2);
    matte.hints += busy.downTheBody(11).hints;
    for (QPointF& point : matte.hints.last().points) point.rx() += leap;
    const Cutouts cutouts(busy.study(matte), matte);
    for (const int frame : {0, 3, 6, 7, 10, 13}) {
        CAPTURE(frame);
        const QImage truth = busy.stage.cutOut(frame).copy(frame < 7 ? 0 : -leap, 0, 480, 360);
        CHECK(overlap(alphaIn(cutouts, frame), truth) > 0.85);
    }
}
