#include "core/sprite/still/contacts.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

#include <set>

namespace cw {
namespace {

constexpr int leastSolidAlpha = 128;
constexpr int tall = 200;  // rows at which a body is judged

/// The largest shape, `tall` rows high. Levels and lengths are shares of its height, from the top.
class Outline {
public:
    explicit Outline(const cv::Mat1b& body) {
        cv::resize(body, m_mask, {std::max(1, body.cols * tall / body.rows), tall}, 0, 0, cv::INTER_AREA);
        m_mask = m_mask >= leastSolidAlpha;
    }

    [[nodiscard]] QRectF boxOf(double top, double bottom) const {
        return shareOf(cv::boundingRect(band(top, bottom)) + cv::Point(0, int(top * tall)));
    }

    /// For how much of that height a gap shows between two parts that are thick enough to be limbs, at least
    /// `offMiddle` to one side of the body's middle.
    [[nodiscard]] double partedLength(double top, double bottom, double offMiddle) const {
        constexpr int thinnestLimb = tall / 60;
        const cv::Moments mass = cv::moments(m_mask);
        std::vector<Run> limbs = runsOf(band(top, bottom));
        std::erase_if(limbs, [](const Run& run) { return run.right - run.left < thinnestLimb; });
        std::set<int> rows;
        for (size_t index = 1; index < limbs.size(); ++index) {
            const Run &left = limbs[index - 1], &right = limbs[index];
            const double offset = (left.right + right.left) / 2.0 - mass.m10 / mass.m00;
            if (left.y == right.y && std::abs(offset) >= offMiddle * tall) rows.insert(left.y);
        }
        return double(rows.size()) / tall;
    }

    /// The width that `share` of those rows are within.
    [[nodiscard]] double width(double top, double bottom, double share) const {
        const cv::Mat1b rows = band(top, bottom);
        std::vector<int> widths;
        widths.reserve(rows.rows);
        for (int y = 0; y < rows.rows; ++y) widths.push_back(cv::countNonZero(rows.row(y)));
        return double(quantile(widths, share)) / tall;
    }

    /// The gaps that are closed all round, and larger than those in hair or lace.
    [[nodiscard]] QList<QRectF> loops() const {
        constexpr int leastArea = tall * tall / 500;
        QList<QRectF> found;
        for (const Region& gap : regionsOf(~m_mask, Joins::SidesAndCorners))
            if (gap.area >= leastArea && !gap.touchesBorderOf(m_mask.size())) found.append(shareOf(gap.box));
        return found;
    }

private:
    [[nodiscard]] cv::Mat1b band(double top, double bottom) const {
        return m_mask.rowRange(int(top * tall), int(bottom * tall));
    }
    static QRectF shareOf(const cv::Rect& box) {
        return QTransform::fromScale(1.0 / tall, 1.0 / tall).mapRect(QRectF(toQt(box)));
    }

    cv::Mat1b m_mask;
};

constexpr double shoulders = 0.25, chest = 0.4, waist = 0.55, hips = 0.7, knees = 0.8, ankles = 0.95;
constexpr double leastGap = 0.03;

bool areArmsPinned(const Outline& outline) {
    constexpr double heldOut = 1.7;  // times the trunk's width
    constexpr double besideLegs = 0.05;
    return outline.partedLength(0, knees, besideLegs) < leastGap &&
           outline.width(shoulders, hips, 0.95) < heldOut * outline.width(chest, waist, 0.5);
}

bool areLegsJoined(const Outline& outline) {
    constexpr double widestLegs = 0.24;  // anything wider is a robe, or has no legs
    return outline.partedLength(hips, 1, 0) < leastGap && outline.width(knees, ankles, 0.5) < widestLegs;
}

}  // namespace

QList<Contact> limbContactsOf(const QImage& cutout, bool isEndOn) {
    constexpr double widestUpright = 0.45;  // heights; a beast, a blob or a thing is wider
    const std::vector<Region> shapes = regionsOf(alphaOf(matView(cutout)) >= leastSolidAlpha, Joins::SidesAndCorners);
    if (shapes.empty()) return {};
    const Region& body = *std::ranges::max_element(shapes, {}, &Region::area);
    if (body.box.width > 2 * body.box.height) return {};
    const Outline outline(body.maskOf(body.box));
    if (outline.width(0, 1, 0.5) > widestUpright) return {};

    QList<Contact> contacts;
    const QTransform toPixels =
        QTransform::fromTranslate(body.box.x, body.box.y).scale(body.box.height, body.box.height);
    if (isEndOn && areArmsPinned(outline))
        contacts.append({Contact::Kind::Arms, toPixels.mapRect(outline.boxOf(chest, hips))});
    if (areLegsJoined(outline)) contacts.append({Contact::Kind::Legs, toPixels.mapRect(outline.boxOf(knees, 1))});
    for (const QRectF& loop : outline.loops())
        if (loop.center().y() > shoulders) contacts.append({Contact::Kind::Loop, toPixels.mapRect(loop)});
    return contacts;
}

QList<Contact> edgeContactsOf(const QImage& picture, const QRect& area, double leastShare) {
    const cv::Mat1b solid = alphaOf(matView(picture)) >= leastSolidAlpha;
    const cv::Rect box = toCv(area), figure = cv::boundingRect(solid);
    const std::array sides{cv::Rect(box.x, box.y, box.width, 1), cv::Rect(box.x, box.br().y - 1, box.width, 1),
                           cv::Rect(box.x, box.y, 1, box.height), cv::Rect(box.br().x - 1, box.y, 1, box.height)};
    QList<Contact> contacts;
    for (const cv::Rect& side : sides) {
        const cv::Rect shown = side & figure;
        if (shown.empty()) continue;
        const int touching = cv::countNonZero(solid(shown));
        if (touching > leastShare * shown.area())
            contacts.append({Contact::Kind::Edge, toQt(cv::boundingRect(solid(shown)) + shown.tl())});
    }
    return contacts;
}

}  // namespace cw
