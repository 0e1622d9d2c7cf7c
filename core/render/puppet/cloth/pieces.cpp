#include "core/render/puppet/cloth/pieces.h"

#include "core/media/mat_view.h"
#include "core/pixel/exact_colours.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw::puppet {
namespace {

using enum PuppetPart;

/// What can hide another part. Some tools leave the inside of a cut-out a little short of opaque.
cv::Mat1b solidIn(const cv::Mat1b& alpha) {
    constexpr int nearlyOpaque = 250;
    return (alpha >= innerAlpha) | shrunk(alpha >= nearlyOpaque, 1);
}

bool isArm(PuppetPart part) {
    return part == LeftArm || part == RightArm;
}
bool isLeg(PuppetPart part) {
    return part == LeftLeg || part == RightLeg;
}
bool isTrunk(PuppetPart part) {
    return part == Body || part == Head || part == Skirt || part == Loose;
}

bool isClothing(PuppetPart part) {
    return part == Body || part == Skirt;
}

int lumaOf(const cv::Vec4b& pixel) {
    return (29 * pixel[0] + 150 * pixel[1] + 77 * pixel[2]) >> 8;
}

/// An outline is a dark band that runs just inside most of the rim.
void findOutline(Canvas& canvas, const cv::Mat1b& alpha) {
    constexpr int darkest = 95, leeway = 26;  // levels of luma
    constexpr double mostOfRim = 0.5;
    cv::Mat1b luma;
    cv::cvtColor(canvas.pixels, luma, cv::COLOR_BGRA2GRAY);
    const int widest = canvas.isPixelArt ? 1 : std::max(2, int(canvas.height / 70));
    const cv::Mat1b solid = alpha >= 200, depths = depthIn(solid, uchar(std::min(widest + 2, 255)));
    std::vector<std::vector<cv::Vec4b>> rings(size_t(std::min(widest + 3, 256)));
    forEachSetPixel(solid & (depths <= widest + 1),
                    [&](cv::Point at) { rings[depths(at)].push_back(canvas.pixels(at)); });
    canvas.inked = cv::Mat1b::zeros(luma.size());
    int inkLuma = darkest + 1;
    for (size_t depth = 1; depth < rings.size() && depth <= size_t(canvas.isPixelArt ? 1 : 2); ++depth) {
        std::vector<cv::Vec4b>& ring = rings[depth];
        if (ring.empty()) continue;
        const auto middle = ring.begin() + std::ssize(ring) * 2 / 5;
        std::ranges::nth_element(ring, middle, {}, [](const cv::Vec4b& pixel) {
            return std::tuple(lumaOf(pixel), pixel[0], pixel[1], pixel[2], pixel[3]);
        });
        if (lumaOf(*middle) < inkLuma) inkLuma = lumaOf(canvas.ink = *middle);
    }
    if (inkLuma > darkest) return;
    canvas.ink[3] = 255;
    canvas.inked = solid & (luma <= inkLuma + leeway);
    const auto inkShare = [&](int depth) {
        const std::vector<cv::Vec4b>& ring = rings[std::min(size_t(depth), rings.size() - 1)];
        const auto isInk = [&](const cv::Vec4b& pixel) { return lumaOf(pixel) <= inkLuma + leeway; };
        return double(std::ranges::count_if(ring, isInk)) / double(std::max<size_t>(ring.size(), 1));
    };
    canvas.lineWidth = 1;
    while (canvas.lineWidth < widest && inkShare(canvas.lineWidth + 1) > mostOfRim) ++canvas.lineWidth;
}

/// `mask` with its dents and gaps of up to twice `radius` filled. It is found at a coarse size, since it is smooth.
cv::Mat1b rounded(const cv::Mat1b& mask, float radius) {
    constexpr int coarseRadius = 12;  // px
    const double scale = std::min(1.0, double(coarseRadius / radius));
    const int reach = cvCeil(radius * scale), margin = reach + 2;
    cv::Mat1b coarse;
    cv::resize(mask, coarse, {std::max(1, cvRound(mask.cols * scale)), std::max(1, cvRound(mask.rows * scale))}, 0, 0,
               cv::INTER_LINEAR);
    const cv::Rect own({margin, margin}, coarse.size());
    cv::copyMakeBorder(coarse, coarse, margin, margin, margin, margin, cv::BORDER_CONSTANT);
    cv::Mat1f outside, inside;
    cv::distanceTransform(coarse < 128, outside, cv::DIST_L2, cv::DIST_MASK_5);
    cv::distanceTransform(outside <= reach, inside, cv::DIST_L2, cv::DIST_MASK_5);
    cv::Mat1b depth;
    cv::GaussianBlur(inside, inside, {3, 3}, 0);
    inside(own).convertTo(depth, CV_8U, 32, 128 - 32 * (reach + 0.4));
    cv::resize(depth, depth, mask.size(), 0, 0, cv::INTER_LINEAR);
    return depth > 128;
}

/// Cuts the pieces of one part map.
class Cutter {
public:
    Cutter(const Canvas& canvas, cv::Mat1b parts, const QList<PuppetPart>& order, const Attitude& drawn, float facing)
        : m_canvas(canvas), m_parts(std::move(parts)), m_order(order), m_drawn(drawn), m_isSideOn(facing != 0),
          m_solid(solidIn(alphaOf(canvas.pixels))) {
        for (const PuppetPart part : order) m_boxes[size_t(part)] = cv::boundingRect(m_parts == int(part));
        for (const PuppetPart part : order) {
            if (!isTrunk(part)) claimOutline(part);
            if (isArm(part) || isLeg(part)) m_radii[size_t(part)] = radiusOf(part);
        }
    }

    [[nodiscard]] std::optional<Piece> cut(PuppetPart part) const;

private:
    [[nodiscard]] const Member& limbOf(PuppetPart part) const {
        return isLeg(part) ? m_drawn.legs[part == RightLeg] : m_drawn.arms[part == RightArm || part == RightProp];
    }
    [[nodiscard]] cv::Point onCanvas(Point point) const {
        return cv::Point(cvFloor(point.real()), cvFloor(point.imag())) - m_canvas.place;
    }
    [[nodiscard]] cv::Rect around(const cv::Rect& box, int margin) const {
        return padded(box, margin) & cv::Rect({}, m_parts.size());
    }
    [[nodiscard]] int pixelsIn(float heights) const { return std::max(1, cvRound(heights * m_canvas.height)); }
    /// The pixels in `box` of the parts that `takes`.
    template <class Takes> [[nodiscard]] cv::Mat1b where(const cv::Rect& box, Takes takes) const {
        cv::Mat1b table = cv::Mat1b::zeros(1, 256), mask;
        for (const PuppetPart part : m_order) table(int(part)) = takes(part) ? 255 : 0;
        cv::LUT(m_parts(box), table, mask);
        return mask;
    }
    [[nodiscard]] bool isBefore(PuppetPart one, PuppetPart other) const {
        return m_order.indexOf(one) > m_order.indexOf(other);
    }

    void claimOutline(PuppetPart part);
    [[nodiscard]] float radiusOf(PuppetPart part) const;
    [[nodiscard]] cv::Mat1b chestHull(const cv::Rect& box, const cv::Mat1b& torso) const;
    [[nodiscard]] cv::Mat1b likelyShape(PuppetPart part, const cv::Rect& box, const cv::Mat1b& own) const;
    void fill(cv::Mat4b& pixels, const cv::Rect& box, const cv::Mat1b& own, const cv::Mat1b& hidden,
              const cv::Mat1b& sewn) const;

    const Canvas& m_canvas;
    cv::Mat1b m_parts;
    const QList<PuppetPart>& m_order;
    const Attitude& m_drawn;
    bool m_isSideOn;
    cv::Mat1b m_solid;
    std::array<cv::Rect, size_t(Loose) + 1> m_boxes{};
    std::array<float, size_t(Loose) + 1> m_radii{};
};

/// The line between a limb and what lies behind it is the limb's, or it would stay behind as a ghost.
void Cutter::claimOutline(PuppetPart part) {
    cv::Rect& own = m_boxes[size_t(part)];
    if (m_canvas.lineWidth == 0 || own.empty()) return;
    const int reach = m_canvas.lineWidth + (m_canvas.isPixelArt ? 0 : 1);
    own = around(own, reach);
    const cv::Mat1b behind = where(own, [&](PuppetPart other) { return isTrunk(other) && isBefore(part, other); });
    const cv::Mat1b inked = m_canvas.inked(own);
    m_parts(own).setTo(int(part), grown((m_parts(own) == int(part)) & ~inked & m_solid(own), reach) & inked & behind);
}

float Cutter::radiusOf(PuppetPart part) const {
    const cv::Rect& box = m_boxes[size_t(part)];
    const Member& limb = limbOf(part);
    const int step = pixelsIn(0.006F);
    std::vector<float> distances;
    for (int y = box.y; y < box.br().y; y += step)
        for (int x = box.x; x < box.br().x; x += step) {
            const Point point(float(x + m_canvas.place.x) + 0.5F, float(y + m_canvas.place.y) + 0.5F);
            // The hand or the foot says nothing of the limb.
            if (m_parts(y, x) == uchar(part) && along(point - limb.end, limb.end - limb.middle) < 0)
                distances.push_back(
                    std::min(distanceTo(point, limb.root, limb.middle), distanceTo(point, limb.middle, limb.end)));
        }
    if (distances.empty()) return 1;
    const auto most = distances.begin() + std::ssize(distances) * 3 / 4;
    std::nth_element(distances.begin(), most, distances.end());
    return std::clamp(1.25F * *most, 1.F, std::max(1.F, 0.1F * m_canvas.height));
}

/// Seen from the side, an arm may hide all of the back, which then runs from the shoulder to the seat.
cv::Mat1b Cutter::chestHull(const cv::Rect& box, const cv::Mat1b& torso) const {
    constexpr float reach = 0.17F;  // heights from the spine; beyond it lie a pack or a wing
    cv::Mat1b core = cv::Mat1b::zeros(box.size()), hull = core.clone();
    cv::line(core, onCanvas(m_drawn.pelvis) - box.tl(), onCanvas(m_drawn.neck) - box.tl(), 255, 2 * pixelsIn(reach));
    core &= torso;
    for (const PuppetPart arm : {LeftArm, RightArm})
        if (!m_boxes[size_t(arm)].empty() && isBefore(arm, Body))
            cv::circle(core, onCanvas(limbOf(arm).root) - box.tl(), cvFloor(0.8F * m_radii[size_t(arm)]), 255,
                       cv::FILLED);
    std::vector<cv::Point> ends, corners;
    for (const Run& run : runsOf(core)) ends.insert(ends.end(), {{run.left, run.y}, {run.right - 1, run.y}});
    if (ends.empty()) return hull;
    cv::convexHull(ends, corners);
    cv::fillConvexPoly(hull, corners, 255);
    return hull;
}

/// What the part would cover if nothing hid it.
cv::Mat1b Cutter::likelyShape(PuppetPart part, const cv::Rect& box, const cv::Mat1b& own) const {
    constexpr float underlap = 0.03F, trunkDent = 0.2F, limbDent = 0.06F;  // heights
    cv::Mat1b shape = grown(own, std::max(m_canvas.lineWidth, m_canvas.isPixelArt ? 1 : 2));
    const auto stroke = [&](Point from, Point to, float radius) {
        cv::line(shape, onCanvas(from) - box.tl(), onCanvas(to) - box.tl(), 255, std::max(1, cvRound(2 * radius) - 1));
    };
    const cv::Mat1b trunk = where(box, isTrunk);
    if (isTrunk(part)) {
        const bool isClothed = isClothing(part);
        const cv::Mat1b torso = isClothed ? where(box, isClothing) : own;
        shape |= rounded(torso, trunkDent * m_canvas.height) & ~(isClothed ? trunk : own);
        if (part == Body && m_isSideOn) shape |= chestHull(box, torso) & ~trunk;
        shape |= grown(shape, pixelsIn(underlap)) & trunk;
        if (part != Body) return shape;
        stroke(m_drawn.pelvis, m_drawn.neck, underlap * m_canvas.height);
        for (const PuppetPart limb : {LeftArm, RightArm, LeftLeg, RightLeg})
            if (!m_boxes[size_t(limb)].empty())
                stroke(limbOf(limb).root, isArm(limb) ? mixed(m_drawn.neck, m_drawn.pelvis, 0.3F) : m_drawn.pelvis,
                       0.8F * m_radii[size_t(limb)]);
        return shape;
    }
    shape |= rounded(own, limbDent * m_canvas.height);
    if (isArm(part) || isLeg(part)) {
        const Member& limb = limbOf(part);
        stroke(limb.root, limb.middle, m_radii[size_t(part)]);
        stroke(limb.middle, limb.end, 0.85F * m_radii[size_t(part)]);
    }
    return shape;
}

/// Hidden pixels carry on the nearest flat colour, so that belts and folds go on, and get an outline where they end,
/// but not at what is `sewn` on there.
void Cutter::fill(cv::Mat4b& pixels, const cv::Rect& box, const cv::Mat1b& own, const cv::Mat1b& hidden,
                  const cv::Mat1b& sewn) const {
    const cv::Mat1b whole = own | hidden, solid = own & m_solid(box);
    // Colours are taken from well inside flat areas, where there are any, since a rim may hold a neighbour's.
    const cv::Mat1b flat = solid & ~m_canvas.inked(box);
    cv::Mat1b known = shrunk(flat, 1) & shrunk(solid, std::max(m_canvas.lineWidth, pixelsIn(0.008F)));
    constexpr int leastFlat = 8;  // a part that has less than one such pixel in so many is dark all over
    for (const cv::Mat1b& more : {flat, solid})
        if (cv::countNonZero(known) * leastFlat < cv::countNonZero(solid)) known = more.clone();
    cv::Mat4b guess = cv::Mat4b::zeros(box.size());
    pixels.copyTo(guess, known);
    spread(guess, known, whole);
    // A scrap that is cut off from all flat colour has only its own.
    const cv::Mat1b scraps = solid & ~known;
    pixels.copyTo(guess, scraps);
    known |= scraps;
    if (cv::countNonZero(scraps) > 0) spread(guess, known, whole);
    const cv::Mat1b reached = hidden & known;
    if (m_canvas.isPixelArt) {
        // The commonest colour round each pixel, which leaves patches and no specks.
        const cv::Rect all({}, box.size());
        forEachSetPixel(reached, [&](cv::Point at) {
            std::vector<cv::Vec4b> nearby;
            const cv::Rect round = padded({at, cv::Size(1, 1)}, 2) & all;
            for (int y = round.y; y < round.br().y; ++y)
                for (int x = round.x; x < round.br().x; ++x)
                    if (known(y, x)) nearby.push_back(guess(y, x));
            pixels(at) =
                std::ranges::max(nearby, {}, [&](const cv::Vec4b& one) { return std::ranges::count(nearby, one); });
            pixels(at)[3] = innerAlpha;
        });
    } else {
        const int side = 2 * pixelsIn(0.008F) + 1;
        cv::blur(guess, guess, {side, side});
        forEachSetPixel(reached, [&](cv::Point at) {
            const cv::Vec4b mean = guess(at);
            for (int channel = 0; channel < 4; ++channel)
                pixels(at)[channel] = uchar(std::min(255, mean[channel] * 255 / std::max<int>(mean[3], 1)));
        });
    }
    if (const auto width = uchar(std::min(m_canvas.lineWidth, 200)); width > 0)
        pixels.setTo(m_canvas.ink, reached & (depthIn(own | reached | sewn, uchar(width + 1)) <= width));
}

std::optional<Piece> Cutter::cut(PuppetPart part) const {
    cv::Rect box = m_boxes[size_t(part)];
    if (box.empty()) return {};
    const bool isLimb = isArm(part) || isLeg(part);
    const float radius = m_radii[size_t(part)];
    const Member& limb = limbOf(part);
    if (isLimb) box |= padded({onCanvas(limb.root), cv::Size(1, 1)}, cvCeil(radius));
    box = around(box, pixelsIn(part == Body ? 0.1F : 0.035F) + m_canvas.lineWidth + 2);
    cv::Mat1b own = m_parts(box) == int(part);
    if (cv::countNonZero(own) == 0) return {};
    const cv::Mat1b before = where(box, [&](PuppetPart other) { return isBefore(other, part); });
    const cv::Mat1b hidden = likelyShape(part, box, own) & before & m_solid(box);
    cv::Mat1b seams = own & grown(where(box,
                                        [&](PuppetPart other) {
                                            return other != part && (other == Body || other == Head || part == Body);
                                        }),
                                  2);
    seams.setTo(1, seams & ~grown(m_parts(box) == int(Skirt), 2));
    if (isLimb) {
        // A round end, of the body's own pixels, leaves no notch however the limb turns.
        cv::Mat1b cap = cv::Mat1b::zeros(box.size());
        cv::circle(cap, onCanvas(limb.root) - box.tl(), cvFloor(0.9F * radius), 255, cv::FILLED);
        own |= cap & ~before & m_solid(box) & (m_parts(box) == int(Body));
    }
    cv::Mat4b pixels = cv::Mat4b::zeros(box.size());
    m_canvas.pixels(box).copyTo(pixels, own);
    if (cv::countNonZero(hidden) > 0) fill(pixels, box, own, hidden, isClothing(part) ? where(box, isClothing) : own);

    const cv::Rect used = cv::boundingRect(alphaOf(pixels));
    Piece piece{
        .part = part, .place = m_canvas.place + box.tl() + used.tl() - cv::Point(1, 1), .limb = limb, .radius = radius};
    if (used.empty()) return {};
    cv::copyMakeBorder(pixels(used), piece.pixels, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
    cv::copyMakeBorder(seams(used), piece.seams, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
    return piece;
}

/// A far limb is darker, as artists draw it.
cv::Mat4b shaded(const cv::Mat4b& pixels, const Canvas& canvas) {
    constexpr float shade = 0.7F;
    cv::Mat4b dark = pixels.clone();
    for (cv::Vec4b& pixel : dark) {
        if (pixel[3] == 0) continue;
        cv::Vec4b wanted = pixel * shade;
        wanted[3] = 255;
        if (canvas.isPixelArt && !canvas.palette.empty())
            wanted = std::ranges::min(canvas.palette, {}, [&](const cv::Vec4b& colour) {
                const cv::Vec4i gap = cv::Vec4i(colour) - cv::Vec4i(wanted);
                return gap.dot(gap);
            });
        pixel = {wanted[0], wanted[1], wanted[2], pixel[3]};
    }
    return dark;
}

}  // namespace

Canvas::Canvas(const QImage& picture, cv::Point corner, float figureHeight, bool hasGrid)
    : height(figureHeight), isPixelArt(hasGrid) {
    constexpr int margin = 2;
    const QImage premultiplied = picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    cv::copyMakeBorder(matView(premultiplied), pixels, margin, margin, margin, margin, cv::BORDER_CONSTANT);
    place = corner - cv::Point(margin, margin);
    const cv::Mat1b alpha = alphaOf(pixels);
    findOutline(*this, alpha);
    if (!isPixelArt) return;
    constexpr int mostColours = 4096;
    for (const QRgb colour : exactColoursOf({picture}, mostColours))
        palette.emplace_back(qBlue(colour), qGreen(colour), qRed(colour), 255);
    if (lineWidth > 0)
        forEachSetPixel((depthIn(alpha > 0, 2) > 1) & ~inked, [&](cv::Point at) { pixels(at)[3] = innerAlpha; });
}

std::vector<Piece> piecesOf(const Canvas& canvas, cv::Mat1b parts, const QList<PuppetPart>& backToFront,
                            const Attitude& drawn, float facing, const QList<PuppetPart>& hidden) {
    const Cutter cutter(canvas, std::move(parts), backToFront, drawn, facing);
    std::vector<Piece> pieces;
    for (const PuppetPart part : backToFront) {
        if (hidden.contains(part)) continue;
        const std::optional<Piece> piece = cutter.cut(part);
        if (!piece) continue;
        const PuppetPart twin = isLeg(part) ? sided(LeftLeg, part == LeftLeg) : sided(LeftArm, part == LeftArm);
        if ((isLeg(part) || isArm(part)) && hidden.contains(twin)) {
            Piece copy = *piece;
            copy.part = twin;
            copy.pixels = shaded(piece->pixels, canvas);
            const auto behindLimbs = std::ranges::find_if(pieces, [](const Piece& one) { return one.part != Loose; });
            pieces.insert(isLeg(part) ? pieces.end() : behindLimbs, copy);
        }
        pieces.push_back(*piece);
    }
    return pieces;
}

}  // namespace cw::puppet
