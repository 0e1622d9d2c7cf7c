#include "tests/sprite/matted.h"

#include "core/media/mat_view.h"

namespace cw::test {

Matted::Matted(const Shot& shot) : m_filmed(shot), m_clip(m_filmed.path), m_survey(m_clip, Job()) {}

QImage Matted::cutOut(int frame) const {
    return onCanvas(m_survey.cutOut(frame, m_clip.frame(frame)), QRect(QPoint(), m_clip.size()));
}

MatteErrors Matted::errorsAt(int frame) const {
    const cv::Mat1b found = alphaOf(matView(cutOut(frame))), truth = alphaOf(matView(stage().cutOut(frame)));
    const double perCent = 100 / cv::sum(truth)[0];
    return {cv::norm(found, truth, cv::NORM_L1) * perCent,
            255 * cv::countNonZero(shrunk(truth == 255, 3) & (found < 230)) * perCent,
            cv::sum(found & ~grown(truth > 0, 3))[0] * perCent};
}

QRgb Matted::pixelAt(int frame, QPointF onFigure) const {
    const Truth truth = stage().truth(frame);
    return cutOut(frame).pixel((truth.ground + onFigure * truth.height).toPoint());
}

}  // namespace cw::test
