#include "core/sprite/paint/follow.h"

#include "core/media/mat_view.h"
#include "core/sprite/paint/paint.h"
#include "core/sprite/paint/shapes.h"

#include <QtMath>

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr QRgb solid = 0xffffffff;

QRect grown(const QRect& box, int margin) {
    return box.adjusted(-margin, -margin, margin, margin);
}

double sideOf(const QPolygonF& outline) {
    const QRectF box = outline.boundingRect();
    return std::sqrt(box.width() * box.height());
}

QTransform about(QPointF centre, const QTransform& transform) {
    return QTransform::fromTranslate(-centre.x(), -centre.y()) * transform *
           QTransform::fromTranslate(centre.x(), centre.y());
}

/// Part of a cut-out, premultiplied and a little blurred, with `factor` px a side in each of its pixels.
struct Reduced {
    Reduced(const Patch& patch, const QRect& area, int by) : corner(area.topLeft()), factor(by) {
        constexpr double blur = 0.7;  // px; slopes then hold between pixels
        const QSize size(area.width() / factor + 2, area.height() / factor + 2);
        const QImage part =
            onCanvas(patch, {corner, size * factor}).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        cv::Mat4b small;
        cv::resize(matView(part), small, {size.width(), size.height()}, 0, 0, cv::INTER_AREA);
        small.convertTo(pixels, CV_32F);
        cv::GaussianBlur(pixels, pixels, {5, 5}, blur);
    }

    [[nodiscard]] QPointF centreOf(int x, int y) const { return corner + QPointF(x + 0.5, y + 0.5) * factor; }

    [[nodiscard]] cv::Vec4f at(QPointF point) const {
        const QPointF local = (point - corner) / factor - QPointF(0.5, 0.5);
        if (!(local.x() >= 0 && local.y() >= 0 && local.x() < pixels.cols - 1 && local.y() < pixels.rows - 1))
            return {};
        const int x = int(local.x()), y = int(local.y());
        const auto right = float(local.x() - x), down = float(local.y() - y);
        return (pixels(y, x) * (1 - right) + pixels(y, x + 1) * right) * (1 - down) +
               (pixels(y + 1, x) * (1 - right) + pixels(y + 1, x + 1) * right) * down;
    }

    cv::Mat4f pixels;
    QPoint corner;
    int factor;
};

/// The region at one level of detail.
class Likeness {
public:
    Likeness(const Patch& from, const Patch& inside, int factor)
        : m_inside(inside), m_view(from, grown(inside.box(), 3 * factor), factor),
          m_centre(QRectF(inside.box()).center()) {
        const cv::Mat4f& pixels = m_view.pixels;
        const float perPixel = 0.5F / float(factor);
        for (int y = 1; y < pixels.rows - 1; ++y)
            for (int x = 1; x < pixels.cols - 1; ++x)
                if (const QPointF point = m_view.centreOf(x, y); holds(point))
                    m_samples.push_back({point, pixels(y, x), (pixels(y, x + 1) - pixels(y, x - 1)) * perPixel,
                                         (pixels(y + 1, x) - pixels(y - 1, x)) * perPixel});
    }

    /// `pose`, slid to where the region differs least from `scene`, which has the same factor.
    [[nodiscard]] std::optional<QTransform> search(const Reduced& scene, const QTransform& pose) const {
        const QRectF box = pose.mapRect(QRectF(m_inside.box()));
        const QTransform back = pose.inverted();
        cv::Mat4f sought(qCeil(box.height() / scene.factor), qCeil(box.width() / scene.factor));
        if (sought.rows > scene.pixels.rows || sought.cols > scene.pixels.cols) return {};
        cv::Mat1f mask(sought.size());
        for (int y = 0; y < sought.rows; ++y)
            for (int x = 0; x < sought.cols; ++x) {
                const QPointF point = back.map(box.topLeft() + QPointF(x + 0.5, y + 0.5) * scene.factor);
                sought(y, x) = m_view.at(point);
                mask(y, x) = holds(point) ? 1 : 0;
            }
        cv::Mat1f differences;
        cv::matchTemplate(scene.pixels, sought, differences, cv::TM_SQDIFF, mask);
        cv::Point best;
        cv::minMaxLoc(differences, nullptr, nullptr, &best);
        const QPointF slide = scene.corner + QPointF(best.x, best.y) * scene.factor - box.topLeft();
        return pose * QTransform::fromTranslate(slide.x(), slide.y());
    }

    /// Gauss-Newton steps in place, angle and zoom.
    [[nodiscard]] QTransform refine(const Reduced& scene, QTransform pose) const {
        constexpr int mostSteps = 20;
        constexpr double settled = 0.01;  // reduced px
        constexpr float changed = 50;     // levels; a pixel that differs more, as in a blink, has little say
        for (int step = 0; step < mostSteps; ++step) {
            cv::Matx44d normal;
            cv::Vec4d pull;
            for (const Sample& sample : m_samples) {
                const cv::Vec4f error = scene.at(pose.map(sample.point)) - sample.colour;
                const double weight = 1 / (1 + error.dot(error) / (changed * changed));
                const QPointF arm = sample.point - m_centre;
                const cv::Vec4d across(arm.x(), -arm.y(), 1, 0), down(arm.y(), arm.x(), 0, 1);
                const double both = sample.across.dot(sample.down);
                normal += (across * double(sample.across.dot(sample.across)) + down * both) * (across * weight).t() +
                          (down * double(sample.down.dot(sample.down)) + across * both) * (down * weight).t();
                pull += (across * double(sample.across.dot(error)) + down * double(sample.down.dot(error))) * weight;
            }
            const cv::Vec4d move = normal.solve(pull, cv::DECOMP_CHOLESKY);
            pose = about(m_centre, {1 + move[0], move[1], -move[1], 1 + move[0], move[2], move[3]}).inverted() * pose;
            const double travel =
                std::hypot(move[0], move[1]) * m_inside.picture.width() + std::hypot(move[2], move[3]);
            if (travel < settled * scene.factor) break;
        }
        return pose;
    }

    /// The correlation of slopes, up to 1. Unlike that of colours, it is low for another thing of the same outline.
    [[nodiscard]] double agreement(const Reduced& scene, const QTransform& pose) const {
        const QPointF right(scene.factor, 0), below(0, scene.factor);
        double shared = 0, own = 0, theirs = 0;
        for (const Sample& sample : m_samples)
            for (const auto& [reach, slope] : {std::pair(right, sample.across), std::pair(below, sample.down)}) {
                const cv::Vec4f found =
                    scene.at(pose.map(sample.point + reach)) - scene.at(pose.map(sample.point - reach));
                for (int channel = 0; channel < 3; ++channel) {
                    shared += found[channel] * slope[channel];
                    own += slope[channel] * slope[channel];
                    theirs += found[channel] * found[channel];
                }
            }
        return shared > 0 ? shared / std::sqrt(own * theirs) : 0;
    }

private:
    struct Sample {
        QPointF point;
        cv::Vec4f colour, across, down;  // slopes in levels a px
    };

    [[nodiscard]] bool holds(QPointF point) const {
        return pixelAt(m_inside, {qFloor(point.x()), qFloor(point.y())}) != noPaint;
    }

    Patch m_inside;
    Reduced m_view;
    QPointF m_centre;
    std::vector<Sample> m_samples;
};

bool isPlausible(const QTransform& pose, const QTransform& guess) {
    constexpr double mostZoom = 1.3, mostDegrees = 50;  // past these the fit has slid off on to something else
    const double zoom = std::sqrt(pose.determinant() / guess.determinant());
    return zoom < mostZoom && zoom > 1 / mostZoom &&
           std::abs(qRadiansToDegrees(std::atan2(pose.m12(), pose.m11()))) < mostDegrees;
}

}  // namespace

std::optional<QTransform> followRegion(const Patch& from, const QPolygonF& outline, const Patch& onto,
                                       const QTransform& guess, double reach) {
    constexpr double roughSide = 16, fairSide = 32, fineSide = 80;  // px that the region measures at each level
    constexpr double mostSides = 4;                                 // further off, a small region meets look-alikes
    // In real clips a face with another expression scores 0.3 to 0.55, and one that has turned round under 0.2.
    constexpr double leastAgreement = 0.35;
    const double side = sideOf(outline);
    const Patch inside = outlinePaint(outline, solid, grown(from.box(), qCeil(side / 4)));
    if (inside.picture.isNull() || onto.picture.isNull()) return {};
    const auto factorFor = [&](double wanted) { return std::max(1, qRound(side / wanted)); };
    const QRect area = grown(guess.mapRect(inside.box()), qCeil(std::min(reach, mostSides * side))) &
                       grown(onto.box(), qCeil(side / 2));
    if (area.isEmpty()) return {};

    const Likeness rough(from, inside, factorFor(roughSide)), fair(from, inside, factorFor(fairSide));
    const Reduced roughScene(onto, area, factorFor(roughSide)), fairScene(onto, area, factorFor(fairSide));
    std::optional<QTransform> best;
    double bestAgreement = leastAgreement;
    for (const double degrees : {0, -20, 20}) {
        const std::optional<QTransform> found =
            rough.search(roughScene, about(outline.boundingRect().center(), QTransform().rotate(degrees)) * guess);
        if (!found) continue;
        const QTransform pose = fair.refine(fairScene, rough.refine(roughScene, *found));
        if (!isPlausible(pose, guess)) continue;
        if (const double agreement = fair.agreement(fairScene, pose); agreement > bestAgreement) {
            best = pose;
            bestAgreement = agreement;
        }
    }
    if (!best) return {};
    const int fine = factorFor(fineSide);
    const QTransform pose =
        Likeness(from, inside, fine).refine({onto, grown(best->mapRect(inside.box()), qCeil(side / 4)), fine}, *best);
    return isPlausible(pose, guess) ? pose : best;
}

}  // namespace cw
