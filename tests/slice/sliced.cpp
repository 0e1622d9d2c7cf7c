#include "tests/slice/sliced.h"

#include "core/media/mat_view.h"
#include "core/recipe/study.h"
#include "core/sprite/slice/planes.h"

namespace cw::test {
namespace {

cv::Mat1b solidIn(const Patch& patch, const QRect& area) {
    const QImage picture = onCanvas(patch, area);
    return alphaOf(matView(picture)) > 127;
}

QPoint centreOf(const Patch& patch) {
    cv::Point2d sum;
    const Region solid = regionOf(solidIn(patch, patch.box()), {patch.place.x(), patch.place.y()});
    solid.forEachPixel([&](cv::Point at) { sum += cv::Point2d(at); });
    return (QPointF(sum.x, sum.y) / std::max(1, solid.area)).toPoint();
}

}  // namespace

std::shared_ptr<const Cutouts> cutoutsOf(const QImage& sheet) {
    const QList<QImage> frames = sliceSheet(sheet, Job());
    REQUIRE(!frames.isEmpty());
    for (const QImage& frame : frames) REQUIRE(frame.size() == frames.first().size());
    const auto study = std::make_shared<const Study>(std::make_shared<const Clip>("sheet", frames), Matte(), Job());
    return std::make_shared<const Cutouts>(study, Matte());
}

void checkSlices(const QList<Patch>& poses, const Plan& plan, const Leeway& leeway) {
    const auto cutouts = cutoutsOf(raggedSheet(poses, plan));
    REQUIRE(cutouts->study().clip.frameCount() == poses.size());
    QRect origins;
    for (int frame = 0; frame < poses.size(); ++frame) {
        CAPTURE(frame);
        const Patch cutout = cutouts->at(frame, Job());
        const QPoint origin = centreOf(cutout) - centreOf(poses[frame]);
        origins |= QRect(origin, origin);
        const Patch truth{poses[frame].picture, poses[frame].place + origin};
        const QRect area = (cutout.box() | truth.box()).adjusted(-4, -4, 4, 4);
        const cv::Mat1b found = solidIn(cutout, area), wanted = solidIn(truth, area);
        const int wrong = cv::countNonZero((found & ~grown(wanted, 1)) | (wanted & ~grown(found, 1)));
        CHECK(wrong <= leeway.outline * cv::countNonZero(wanted));
        const int strays = cv::countNonZero(found & ~grown(wanted, poseHeight / 10));
        CHECK(strays == 0);
    }
    CHECK(origins.width() - 1 <= leeway.slide);
    CHECK(origins.height() - 1 <= 4);
}

}  // namespace cw::test
