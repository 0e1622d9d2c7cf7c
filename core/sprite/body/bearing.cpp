#include "core/sprite/body/bearing.h"

#include "core/sprite/body/physique.h"
#include "core/sprite/body/recognise.h"
#include "core/sprite/gait/gait.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr int solidAlpha = 220, halfSolid = solidAlpha / 2;

/// One cell, small, with rows named by their share of the body's height above its soles.
class Profile {
public:
    Profile(const Portrait::Rung& rung, const Stance& stance)
        : m_picture(rung.picture), m_soles(rung.pixelAt({0, stance.soles}).y), m_height(stance.height() * rung.scale) {
        cv::extractChannel(m_picture, m_alpha, 3);
    }

    /// In heights from the left, as are all places.
    [[nodiscard]] double middleOf(double low, double high) const { return middleOf(m_alpha, low, high); }

    [[nodiscard]] double widthOf(double low, double high) const {
        const cv::Range rows = rowsOf(low, high);
        return rows.empty() ? 0 : cv::boundingRect(m_alpha.rowRange(rows) > halfSolid).width / m_height;
    }

    /// How much further the lowest foot reaches to the right of its shin than to the left.
    [[nodiscard]] double toeOffset() const {
        constexpr double shin = 0.13;
        const cv::Range rows = rowsOf(0, shin);
        if (rows.empty()) return 0;
        const std::vector<Region> feet = regionsOf(m_alpha.rowRange(rows) > halfSolid);
        const auto foot = std::ranges::max_element(feet, {}, [](const Region& part) { return part.box.br().y; });
        if (foot == feet.end()) return 0;
        const Run &first = foot->runs.front(),
                  &last = *std::ranges::find(foot->runs.rbegin(), foot->runs.rend(), first.y, &Run::y);
        return (foot->box.br().x - last.right - (first.left - foot->box.x)) / m_height;
    }

    /// Where the edges within the outline gather: a face has more of them than hair or a helmet.
    [[nodiscard]] double detailOffset(double low, double high) const {
        cv::Mat4b lightest, darkest;
        cv::dilate(m_picture, lightest, {});
        cv::erode(m_picture, darkest, {});
        cv::Mat1b inside, detail;
        cv::extractChannel(darkest, inside, 3);
        inside = inside > solidAlpha;
        cv::transform(lightest - darkest, detail, cv::Matx14f(0.3F, 0.4F, 0.3F, 0));
        cv::multiply(detail, detail, detail, 1.0 / 128);
        detail &= inside;
        constexpr double noise = 0.5;  // mean levels of detail; a blank face has only the codec's
        const cv::Range rows = rowsOf(low, high);
        const double amount = rows.empty() ? 0 : cv::mean(detail.rowRange(rows), inside.rowRange(rows))[0];
        return (middleOf(detail, low, high) - middleOf(inside, low, high)) * amount / (amount + noise);
    }

    /// The share of the band's contrast that is left when it is folded along its best upright line.
    [[nodiscard]] double asymmetry(double low, double high) const {
        constexpr double reach = 0.22, mostOffset = 0.12;
        const cv::Range rows = rowsOf(low, high);
        const int half = int(reach * m_height), most = int(2 * mostOffset * m_height), pad = half + most + 1;
        if (rows.empty()) return 1;
        cv::Mat4b band, folded;
        cv::copyMakeBorder(m_picture.rowRange(rows), band, 0, 0, pad, pad, cv::BORDER_REPLICATE);
        const double middle = middleOf(low, high) * m_height;
        if (std::isnan(middle)) return 1;
        cv::flip(band, folded, 1);
        const cv::Mat4b own = band.colRange(int(middle) + pad - half, int(middle) + pad + half + 1);
        const int left = band.cols - 1 - (int(middle) + pad + half);
        std::vector<double> differences;
        for (int offset = -most; offset <= most; ++offset)
            differences.push_back(cv::norm(own, folded.colRange(left + offset, left + offset + own.cols), cv::NORM_L1));
        return std::ranges::min(differences) / std::max(1.0, quantile(differences, 0.75));
    }

private:
    [[nodiscard]] cv::Range rowsOf(double low, double high) const {
        const auto rowAt = [&](double share) {
            return std::clamp(int(std::lround(m_soles - share * m_height + 0.5)), 0, m_picture.rows);
        };
        return {rowAt(high), rowAt(low)};
    }
    /// Not a number if the band is empty.
    [[nodiscard]] double middleOf(const cv::Mat1b& weights, double low, double high) const {
        const cv::Moments moments = cv::moments(weights.rowRange(rowsOf(low, high)));
        return moments.m00 > 0 ? moments.m10 / moments.m00 / m_height : std::numeric_limits<double>::quiet_NaN();
    }

    cv::Mat4b m_picture;
    cv::Mat1b m_alpha;
    double m_soles, m_height;
};

constexpr double neck = 0.65;

double signOf(double offset, double clear) {
    return std::isnan(offset) ? 0 : std::tanh(offset / clear);
}

/// What the cells show, each as its mean over them.
struct Signs {
    double toes = 0, face = 0, head = 0;  ///< -1 to 1 for the way that each points
    double lean = 0;                      ///< heights by which the head leads the body
    std::vector<double> headAsymmetries, asymmetries, footSpans;

    void add(const Profile& profile, double share, bool isTypical) {
        const double lead = profile.middleOf(neck, 1) - profile.middleOf(0, neck);
        toes += share * signOf(profile.toeOffset(), 0.04);
        face += share * signOf(profile.detailOffset(0.6, 0.95), 0.03);
        head += share * signOf(lead, 0.08);
        if (!std::isnan(lead)) lean += share * lead;
        footSpans.push_back(profile.widthOf(0, 0.2));
        if (!isTypical) return;
        constexpr double ofHead = 0.3;  // less than the body's, since hair is parted on one side
        headAsymmetries.push_back(profile.asymmetry(neck, 1));
        asymmetries.push_back(ofHead * headAsymmetries.back() + (1 - ofHead) * profile.asymmetry(0, neck));
    }

    /// 0 to 1: that the legs open and close, as they do only in a walk from the side.
    [[nodiscard]] double scissoring() const {
        constexpr float slight = 0.08F, clear = 0.16F;  // heights
        return ramp(float(std::ranges::max(footSpans) - std::ranges::min(footSpans)), slight, clear);
    }
};

/// Toes point forwards, a face looks forwards, and a head or a muzzle leads. Any one of them can mislead.
double eastwardOf(const Signs& signs, const Animation& animation) {
    double eastward = 0.35 * signs.toes + 0.45 * signs.face + 0.2 * signs.head;
    if (!animation.loops) return eastward;
    // Hair and tails put a head a little off the middle. A run or a crouch puts it far ahead.
    constexpr float offMiddle = 0.06F, farAhead = 0.11F;
    eastward += std::copysign(0.5 * ramp(float(std::abs(signs.lean)), offMiddle, farAhead), signs.lean);
    constexpr double plain = 0.6;  // with that much, the feet need not be followed
    if (std::abs(eastward) < plain && signs.scissoring() > 0)
        if (const std::optional<double> stride = strideOfCells(animation)) eastward += std::copysign(plain, *stride);
    return std::clamp(eastward, -1.0, 1.0);
}

/// A front view is even, but so is a plain figure from the side. So any sign of a side outweighs it.
double frontalOf(const Signs& signs, double eastward, bool loops) {
    // Props and hair leave a front view this lopsided at most, and less where the head is a bare shape.
    constexpr double mostUneven = 0.38, ofBareShapes = 0.05, ofHead = 1.5, sureMargin = 0.25;
    const double evenOdds = std::min(mostUneven, ofBareShapes + ofHead * median(signs.headAsymmetries));
    const double evenness = std::min(1.0, (1 - median(signs.asymmetries) / evenOdds) / sureMargin);
    const double sideness =
        std::max<double>({ramp(float(std::abs(eastward)), 0.22F, 0.5F), ramp(float(std::abs(signs.toes)), 0.45F, 0.8F),
                          loops ? signs.scissoring() : 0});
    return std::max(-1.0, evenness - 2 * sideness);
}

}  // namespace

Bearing bearingOf(const Animation& animation) {
    constexpr int cellsLookedAt = 6, profileRung = 6;
    constexpr int finest = headRung - Portrait::rungsInOctave;
    std::vector<Sketch> sketches = sketchesOf(animation, cellsLookedAt);
    if (sketches.empty()) return {};
    const Physique physique(std::move(sketches));
    const int count = int(physique.sketches.size());
    Bearing bearing;
    Signs signs;
    for (int index = 0; index < count; ++index) {
        const bool isKept = index % 2 == 0;
        Portrait portrait(animation, physique.sketches[index].cell, physique.zoom, isKept ? finest : profileRung);
        // An attack turns the body, a fall lays it down, and a wave lifts one arm.
        const double share = !physique.rest ? 1.0 / count : (0.5 / count + (index == physique.rest ? 0.5 : 0));
        signs.add(Profile(portrait.rung(profileRung), physique.stances[index]), share,
                  physique.rest ? index == physique.rest : isKept);
        if (isKept) bearing.portraits.push_back(std::move(portrait));
    }
    bearing.eastward = eastwardOf(signs, animation);
    bearing.frontal = frontalOf(signs, bearing.eastward, animation.loops);
    return bearing;
}

Resemblance resemblanceOf(const Bearing& one, const Bearing& other, const Job& job) {
    constexpr int effort = 24;
    constexpr PartSearch search{.rungsSmaller = 1, .rungsLarger = 1, .mostTilt = CV_PI / 3};
    const std::vector<PartSighting> sightings = recognise(one.portraits, other.portraits, search, effort, job);
    if (sightings.empty()) return {};
    double sum = 0, trusts = 0;
    for (const PartSighting& sighting : sightings) {
        sum += sighting.isMirrored() ? -trustIn(sighting) : trustIn(sighting);
        trusts += trustIn(sighting);
    }
    constexpr float closeMisfit = 0.4F;
    return {ramp(float(sightings.front().misfit), float(mostMisfit), closeMisfit), sum / trusts};
}

}  // namespace cw
