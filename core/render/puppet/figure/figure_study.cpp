#include "core/render/puppet/figure/figure_study.h"

#include "core/media/mat_view.h"
#include "core/render/puppet/figure/parting.h"
#include "core/sprite/body/bearing.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <QObject>

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

using namespace figure;
using View = PuppetRecipe::View;
using enum PuppetPart;

/// Calls `visit` with each marker's name and its place in `armature`.
template <class Visit> void forEachMarker(Armature& armature, Visit visit) {
    visit("chin", armature.chin);
    visit("neck", armature.neck);
    visit("pelvis", armature.pelvis);
    for (int side = 0; side < 2; ++side) {
        const QString prefix = side == 0 ? "right_" : "left_";
        visit(prefix + "shoulder", armature.arms[side].root);
        visit(prefix + "elbow", armature.arms[side].bend);
        visit(prefix + "wrist", armature.arms[side].end);
        visit(prefix + "hip", armature.legs[side].root);
        visit(prefix + "knee", armature.legs[side].bend);
        visit(prefix + "ankle", armature.legs[side].end);
    }
}

/// Whether the limbs are laid out as a child draws someone from the front, whichever way the feet then point: with
/// legs of one stroke each, or with two like arms held well out.
bool isSpreadOut(const Chart& chart, const Trunk& trunk, const LegPair& legs) {
    constexpr float thinnestLeg = 0.009F;  // heights, as a radius; bare bones are thicker
    constexpr float hanging = 0.82F;       // the cosine of 35 degrees
    constexpr float alike = 18;            // in tone; a scarf and a sword arm are not
    if (legs.areTogether) return false;
    std::vector<float> radii;
    for (const LimbLine& leg : legs.lines)
        for (const float share : {0.3F, 0.45F, 0.6F, 0.75F, 0.9F})
            radii.push_back(chart.depthAt(between(leg.bend, leg.end, share)));
    if (quantile(radii, 0.7) < thinnestLeg * chart.height()) return true;
    const auto [one, other] = findArms(chart, trunk, legs, View::Front);
    const auto isOut = [&](const ArmFinding& arm) {
        return arm.isFree && unitOf(arm.line.end - arm.line.root).y < hanging;
    };
    int matches = 0;
    for (const auto joint : {&LimbLine::root, &LimbLine::bend, &LimbLine::end})
        matches += differenceOf(chart.toneAt(one.line.*joint), chart.toneAt(other.line.*joint)) < alike ? 1 : 0;
    return isOut(one) && isOut(other) && matches >= 2;
}

View viewOf(const Chart& chart, const Trunk& trunk, const LegPair& legs) {
    constexpr float plainGaze = 0.3F;                          // a face that is less far to one side says nothing
    constexpr double leastTurn = 0.85, leastTurnOfLump = 1.2;  // feet alone give 1, which says little on a lump
    const QImage picture(chart.picture.data, chart.picture.cols, chart.picture.rows, QImage::Format_ARGB32);
    const Bearing bearing =
        bearingOf(Animation{.cells = {Cell{picture}}, .pivot = {cvRound(trunk.chest.x), chart.box.br().y}});
    float gaze = 0;
    if (trunk.face) {
        // Hair or a helmet shows behind a face that is turned, and not before it. A visor may split the face.
        cv::Rect face = trunk.face->box;
        for (const Blot& blot : skinBlotsOf(chart, trunk.face->tone))
            if (blot.area * 4 > trunk.face->area &&
                std::abs(blot.centre.y - trunk.face->centre.y) < 0.03F * chart.height() &&
                std::abs(blot.centre.x - trunk.chin.x) < 0.5F * trunk.headWidth)
                face |= blot.box;
        const Spot centre(float(face.x + face.br().x) / 2, trunk.face->centre.y);
        const float left = chart.runFrom(centre, {-1, 0}, chart.height()),
                    right = chart.runFrom(centre, {1, 0}, chart.height());
        gaze = std::clamp(3 * (left - right) / (left + right + 1), -1.F, 1.F);
    }
    const double eastward = 0.5 * bearing.eastward + 1.25 * gaze + legs.toes;
    const double least = trunk.hasHead ? leastTurn + 0.5 * bearing.frontal : leastTurnOfLump;
    if (std::abs(eastward) < least || legs.areStilts) return View::Front;
    if (std::abs(gaze) < plainGaze && isSpreadOut(chart, trunk, legs)) return View::Front;
    return eastward > 0 ? View::FacingRight : View::FacingLeft;
}

QString doubtAbout(LegPair::Finding finding) {
    switch (finding) {
    case LegPair::Finding::Hidden:
        return QObject::tr("No legs show, as under a robe, so they will not step. If they do show, put their markers "
                           "on them and free them.");
    case LegPair::Finding::TooShort:
        return QObject::tr(
            "Too little of the legs shows for them to step. To try all the same, check their markers and free them.");
    case LegPair::Finding::TooMany:
        return QObject::tr(
            "This looks like a creature on four or more legs, so it moves as a whole. Try breathe, bob or hop.");
    default:
        return QObject::tr(
            "No limbs were found, as in an item or a blob, so it moves as a whole. Try bob, squash or spin.");
    }
}

QList<PuppetPart> depthOrderOf(View view) {
    if (view == View::Front)
        return {Loose, LeftLeg, RightLeg, Skirt, Body, Head, LeftArm, LeftProp, RightArm, RightProp};
    if (view == View::FacingRight)
        return {Loose, LeftProp, LeftArm, LeftLeg, RightLeg, Skirt, Body, Head, RightProp, RightArm};
    return {Loose, RightProp, RightArm, RightLeg, LeftLeg, Skirt, Body, Head, LeftProp, LeftArm};
}

/// Near a border, each pixel takes the part of the chart's pixel that is most like it, so the border keeps to the
/// drawing's line at any size.
void enlarge(const Chart& chart, const cv::Mat1b& small, const cv::Mat4b& pixels, cv::Mat1b& parts) {
    constexpr float nearness = 6;  // the difference of tone that one of the chart's px outweighs
    cv::Mat1b lowest = small.clone();
    lowest.setTo(255, small == 0);
    const cv::Mat1b highest = grown(small, 1), isMixed = highest != shrunk(lowest, 1);
    const cv::Rect& source = chart.source;
    std::vector<float> columns;
    for (int x = source.x; x < source.br().x; ++x) columns.push_back(chart.spotOf({x + 0.5, 0}).x);
    for (int y = source.y; y < source.br().y; ++y) {
        const float down = chart.spotOf({0, y + 0.5}).y;
        const int row = cvRound(down);
        for (int x = source.x; x < source.br().x; ++x) {
            if (pixels(y, x)[3] == 0) continue;
            const Spot spot(columns[x - source.x], down);
            const int column = cvRound(spot.x);
            uchar part = std::max(highest(row, column), uchar(Body));
            if (isMixed(row, column) != 0) {
                const Tone tone = toneOf(pixels(y, x));
                float least = std::numeric_limits<float>::max();
                for (int step = 0; step < 9; ++step) {
                    const cv::Point near(column + step % 3 - 1, row + step / 3 - 1);
                    const Spot off = Spot(near) - spot;
                    const float cost = differenceOf(tone, chart.tones(near)) + nearness * off.dot(off);
                    if (small(near) != 0 && cost < least) least = cost, part = small(near);
                }
            }
            parts(y, x) = part;
        }
    }
}

PuppetPart asMoved(PuppetPart part, const PuppetRecipe& recipe) {
    const bool isFixed = ((part == LeftLeg || part == RightLeg) && !recipe.areLegsFree) ||
                         ((part == LeftArm || part == LeftProp) && !recipe.isLeftArmFree) ||
                         ((part == RightArm || part == RightProp) && !recipe.isRightArmFree);
    return isFixed ? Body : part;
}

void paint(const PartStroke& stroke, PuppetPart part, const cv::Mat4b& pixels, cv::Mat1b& parts) {
    const float radius = std::max(stroke.radius, 0.71F);  // so that a click always takes its pixel
    const QRectF all(0, 0, parts.cols, parts.rows);
    for (qsizetype index = 0; index < stroke.path.size(); ++index) {
        const QPointF from = stroke.path[std::max<qsizetype>(index - 1, 0)], to = stroke.path[index];
        if (!std::isfinite(from.x() + from.y() + to.x() + to.y() + radius)) continue;
        const QRect box =
            (QRectF(from, to).normalized().adjusted(-radius, -radius, radius, radius) & all).toAlignedRect() &
            all.toRect();
        const Spot start(float(from.x()), float(from.y())), end(float(to.x()), float(to.y()));
        for (int y = box.top(); y <= box.bottom(); ++y)
            for (int x = box.left(); x <= box.right(); ++x)
                if (parts(y, x) != uchar(part) && pixels(y, x)[3] != 0 &&
                    distanceToLine({float(x) + 0.5F, float(y) + 0.5F}, start, end) <= radius)
                    parts(y, x) = uchar(part);
    }
}

}  // namespace

FigureStudy::FigureStudy(const QImage& cutout)
    : m_cutout(cutout.convertToFormat(QImage::Format_ARGB32)), m_chart(std::make_shared<const Chart>(m_cutout)) {}

PuppetProposal FigureStudy::propose(const Job& job) const {
    const Chart& chart = *m_chart;
    const Trunk trunk = findTrunk(chart);
    LegPair legs = findLegs(chart, trunk);
    job.checkpoint(0.3);
    View view = viewOf(chart, trunk, legs);
    std::array<ArmFinding, 2> arms = findArms(chart, trunk, legs, view);
    // Children draw both feet pointing one way on a figure that faces them with both arms out.
    if (view != View::Front && arms[0].isFree && arms[1].isFree && !legs.isMidStride &&
        (!trunk.face || std::abs(legs.toes) < 0.3F)) {
        view = View::Front;
        arms = findArms(chart, trunk, legs, view);
    }
    // Seen from the side, legs with no gap between them are one behind the other.
    if (view != View::Front && legs.areTogether) {
        const auto& [one, other] = legs.lines;
        legs.lines.fill({between(one.root, other.root, 0.5F), between(one.bend, other.bend, 0.5F),
                         between(one.end, other.end, 0.5F)});
    }
    job.checkpoint(1);

    PuppetProposal proposal;
    PuppetRecipe& recipe = proposal.recipe;
    const bool isHumanoid = legs.finding != LegPair::Finding::TooMany && legs.finding != LegPair::Finding::None;
    recipe.view = view;
    recipe.areLegsFree = legs.finding == LegPair::Finding::Free;
    recipe.isRightArmFree = isHumanoid && arms[0].isFree;
    recipe.isLeftArmFree = isHumanoid && arms[1].isFree;
    Armature armature{trunk.chin, trunk.neck, legs.pelvis, {arms[0].line, arms[1].line}, legs.lines};
    // A lump has no head to nod, so the head's markers go to its very top.
    if (!trunk.hasHead) armature.chin.y = float(chart.box.y);
    forEachMarker(armature,
                  [&](const QString& name, Spot spot) { recipe.markers[name] = QVector3D(chart.placeOf(spot)); });

    if (!recipe.areLegsFree) proposal.doubts << doubtAbout(legs.finding);
    const bool missesRight = !recipe.isRightArmFree && view != View::FacingLeft;
    const bool missesLeft = !recipe.isLeftArmFree && view != View::FacingRight;
    if (isHumanoid && missesLeft && missesRight)
        proposal.doubts << QObject::tr("The arms cannot be told from the body, so they stay with it. To swing them, "
                                       "put their markers on them and free them.");
    else if (isHumanoid && (missesLeft || missesRight))
        proposal.doubts << QObject::tr("One arm cannot be told from the body, so it stays with it. To swing it, put "
                                       "its markers on it and free it.");
    return proposal;
}

PartMap FigureStudy::partsOf(const PuppetRecipe& recipe) const {
    const Chart& chart = *m_chart;
    PartMap map{QImage(m_cutout.size(), QImage::Format_Grayscale8), depthOrderOf(recipe.view)};
    map.parts.fill(0);
    if (chart.source.empty()) return map;

    Armature armature{};
    armature.view = recipe.view;
    armature.areLegsFree = recipe.areLegsFree;
    armature.isArmFree = {recipe.isRightArmFree, recipe.isLeftArmFree};
    std::optional<Markers> guesses;
    forEachMarker(armature, [&](const QString& name, Spot& spot) {
        const bool isGiven = recipe.markers.contains(name) && std::isfinite(recipe.markers[name].lengthSquared());
        if (!isGiven && !guesses) guesses = propose(Job()).recipe.markers;
        spot = chart.spotOf((isGiven ? recipe.markers : *guesses).value(name).toPointF());
        spot = {std::clamp(spot.x, 0.F, float(chart.solid.cols - 1)),
                std::clamp(spot.y, 0.F, float(chart.solid.rows - 1))};
    });

    const cv::Mat4b pixels = matView(m_cutout);
    cv::Mat1b parts(pixels.rows, pixels.cols, map.parts.bits(), size_t(map.parts.bytesPerLine()));
    enlarge(chart, partsOnChart(chart, armature), pixels, parts);
    for (const PartStroke& stroke : recipe.strokes) paint(stroke, asMoved(stroke.part, recipe), pixels, parts);
    return map;
}

}  // namespace cw
