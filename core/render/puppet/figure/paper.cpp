#include "core/render/puppet/figure/paper.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw::figure {
namespace {

constexpr int readingSide = 640;  // px; a pencil line still shows at this size
constexpr int lightSide = 160;    // px; and the edge of a shadow at this

template <class Plane> Plane resized(const Plane& plane, cv::Size size) {
    Plane result;
    cv::resize(plane, result, size, 0, 0, size.width < plane.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
    return result;
}

cv::Size fitted(cv::Size size, int side) {
    const double scale = std::min(1.0, double(side) / std::max(size.width, size.height));
    return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

float lightOf(const cv::Vec3f& colour) {
    return (colour[0] + colour[1] + colour[2]) / 3;
}

/// How far two colours differ once they are equally bright, as a share of that brightness.
float tintBetween(const cv::Vec3f& one, const cv::Vec3f& other) {
    return float(cv::norm(one / std::max(lightOf(one), 1.F) - other / std::max(lightOf(other), 1.F), cv::NORM_INF));
}

/// The paper's colour, from a frame a little way in: a table may show at the very edge.
cv::Vec3f usualColourOf(const cv::Mat3b& picture) {
    std::array<std::vector<float>, 3> channels;
    const cv::Rect middle(picture.cols / 4, picture.rows / 4, picture.cols / 2, picture.rows / 2);
    for (int y = 0; y < picture.rows; y += 2)
        for (int x = 0; x < picture.cols; x += 2)
            if (!middle.contains({x, y}))
                for (int channel = 0; channel < 3; ++channel) channels[channel].push_back(picture(y, x)[channel]);
    return {median(channels[0]), median(channels[1]), median(channels[2])};
}

/// Carries the colours that are `known` smoothly across the rest.
cv::Mat3f spread(const cv::Mat3f& colours, const cv::Mat1f& known) {
    cv::Mat3f result = colours.clone();
    if (std::max(colours.cols, colours.rows) == 1) return result;
    for (int y = 0; y < colours.rows; ++y)
        for (int x = 0; x < colours.cols; ++x) result(y, x) *= known(y, x);
    const cv::Size half((colours.cols + 1) / 2, (colours.rows + 1) / 2);
    cv::Mat3f coarse = resized(result, half);
    cv::Mat1f share = resized(known, half);
    for (int y = 0; y < half.height; ++y)
        for (int x = 0; x < half.width; ++x) {
            coarse(y, x) /= std::max(share(y, x), 1e-6F);
            share(y, x) = std::min(1.F, 2 * share(y, x));
        }
    const cv::Mat3f around = resized(spread(coarse, share), colours.size());
    for (int y = 0; y < colours.rows; ++y)
        for (int x = 0; x < colours.cols; ++x) result(y, x) += around(y, x) * (1 - known(y, x));
    return result;
}

/// Lines are closed over, which keeps the edges of shadows. Colouring is too wide for that, and is left out.
cv::Mat3f paperOf(const cv::Mat3b& small, const cv::Vec3f& usual) {
    constexpr int widestLine = 9;           // px
    constexpr float mostTint = 0.11F;       // daylight and a lamp on one sheet differ by about this
    constexpr float deepestShadow = 0.55F;  // of the usual light
    cv::Mat3b closed;
    cv::morphologyEx(small, closed, cv::MORPH_CLOSE, cv::Mat1b::ones(widestLine, widestLine));
    cv::Mat3f colours;
    closed.convertTo(colours, CV_32F);
    cv::Mat1b bare(small.size());
    for (int y = 0; y < small.rows; ++y)
        for (int x = 0; x < small.cols; ++x) {
            const bool isBare =
                tintBetween(colours(y, x), usual) < mostTint && lightOf(colours(y, x)) > deepestShadow * lightOf(usual);
            bare(y, x) = isBare ? 255 : 0;
        }
    cv::Mat1f known;
    shrunk(bare, 2).convertTo(known, CV_32F, 1.0 / 255);
    if (cv::countNonZero(known) == 0) return {small.size(), usual};
    return spread(colours, known);
}

/// Once the figure is known, the paper round it tells what is pale colouring inside it, and what is bare.
cv::Mat3f paperUnder(const cv::Mat1b& figure, const cv::Mat3f& guess) {
    constexpr float mostTint = 0.04F, deepestShadow = 0.75F;
    cv::Mat1f known;
    cv::Mat1b(grown(figure, 1) == 0).convertTo(known, CV_32F, 1.0 / 255);
    if (cv::countNonZero(known) == 0) return guess;
    const cv::Mat3f around = spread(guess, known);
    forEachSetPixel(figure, [&](cv::Point point) {
        if (tintBetween(guess(point), around(point)) < mostTint &&
            lightOf(guess(point)) > deepestShadow * lightOf(around(point)))
            known(point) = 1;
    });
    return spread(guess, known);
}

/// The share of the light that each pixel takes, in the channel where it takes most; 255 for all of it.
cv::Mat1b inkOf(const cv::Mat3b& picture, const cv::Mat3f& paper) {
    cv::Mat1b ink(picture.size());
    for (int y = 0; y < picture.rows; ++y)
        for (int x = 0; x < picture.cols; ++x) {
            float least = 1;
            for (int channel = 0; channel < 3; ++channel)
                least = std::min(least, float(picture(y, x)[channel]) / std::max(paper(y, x)[channel], 1.F));
            ink(y, x) = cv::saturate_cast<uchar>(255 * (1 - least));
        }
    return ink;
}

int quantileOf(const cv::Mat1b& plane, const cv::Mat1b& mask, double share) {
    std::vector<uchar> values;
    forEachSetPixel(mask, [&](cv::Point point) { values.push_back(plane(point)); });
    return quantile(std::move(values), share);
}

/// Wide things that run along the picture's edge, as a table or a thumb does.
cv::Mat1b surroundOf(const cv::Mat1b& marks) {
    constexpr double leastContact = 0.3;  // of the shorter side
    cv::Mat1b rim(marks.size(), 255), surround(marks.size(), 0);
    rim(padded({{}, marks.size()}, -1)) = 0;
    for (const Region& region : regionsOf(opened(marks, 2)))
        if (region.overlap(rim) > leastContact * std::min(marks.cols, marks.rows)) region.paint(surround, 255);
    return grown(surround, 4);
}

/// The sheet's own edges in a scan: thin, straight lines that run close along most of a side of the picture.
cv::Mat1b sheetEdgesOf(const cv::Mat1b& marks) {
    constexpr double border = 0.08, leastRun = 0.75;  // of a side
    constexpr int slant = 3;                          // px by which such a line may stray
    const cv::Mat1b lines = grown(marks & ~grown(opened(marks, slant), 1), slant);
    cv::Mat1b edges(marks.size(), 0);
    const auto take = [&](int place, int count, const cv::Rect& line) {
        if (std::min(place, count - 1 - place) < border * count &&
            cv::countNonZero(lines(line)) > leastRun * line.area())
            edges(line) = 255;
    };
    for (int y = 0; y < marks.rows; ++y) take(y, marks.rows, {0, y, marks.cols, 1});
    for (int x = 0; x < marks.cols; ++x) take(x, marks.cols, {x, 0, 1, marks.rows});
    return grown(edges, 1);
}

/// Marks that lie close together are one drawing, and the figure is the largest, the nearer the middle the better.
cv::Mat1b largestDrawingIn(const cv::Mat1b& marks) {
    const int reach = std::max(2, std::max(marks.cols, marks.rows) / 90);
    const cv::Point2d middle(marks.cols / 2.0, marks.rows / 2.0);
    const auto meritOf = [&](const Region& region) {
        const cv::Point2d off = cv::Point2d(region.box.tl() + region.box.br()) / 2 - middle;
        return region.area * (1.1 - cv::norm(off) / cv::norm(middle));
    };
    const std::vector<Region> drawings = regionsOf(grown(marks, reach));
    cv::Mat1b chosen(marks.size(), 0);
    if (drawings.empty()) return chosen;
    const Region& largest = *std::ranges::max_element(drawings, {}, meritOf);
    // Eyes and buttons stand apart from the outline.
    for (const Region& drawing : drawings)
        if ((drawing.box & largest.box) == drawing.box) drawing.paint(chosen, 255);
    return chosen & marks;
}

/// Crumbs and smudges beside the figure go; a piece of it that does not quite touch stays.
cv::Mat1b withoutSpecks(cv::Mat1b filled) {
    constexpr double leastShare = 0.02;
    // A limb of one line has next to no area, but is long and all but touches the rest.
    constexpr double shortestLimb = 0.1, widestGap = 0.025;  // of the figure's size
    const double whole = cv::countNonZero(filled);
    const cv::Rect box = cv::boundingRect(filled);
    const int size = std::max(box.width, box.height);
    std::vector<Region> specks = regionsOf(grown(filled, 2));
    std::erase_if(specks, [&](const Region& region) { return region.overlap(filled) >= leastShare * whole; });
    cv::Mat1b kept = filled.clone();
    for (const Region& speck : specks) speck.paint(kept, 0);
    const cv::Mat1b near = grown(kept, cvRound(widestGap * size));
    for (const Region& speck : specks) {
        const bool isGround = speck.box.width > 3 * speck.box.height && speck.box.y > box.y + 0.9 * box.height;
        if (std::hypot(speck.box.width, speck.box.height) < shortestLimb * size || speck.overlap(near) == 0 || isGround)
            speck.paint(filled, 0);
    }
    return filled;
}

/// Whether much bare paper lies in one piece inside the figure, as in a face that is not coloured in.
bool hasBareRoom(const PaperDrawing& drawing, bool needsEyes) {
    constexpr double leastShare = 0.04, leastEye = 0.01;  // of the figure; of the room
    const double whole = cv::countNonZero(drawing.filled);
    const std::vector<Region> marks = regionsOf(drawing.marks, Joins::SidesAndCorners);
    return std::ranges::any_of(regionsOf(drawing.filled & ~drawing.marks), [&](const Region& room) {
        const auto isEye = [&](const Region& mark) {
            return (mark.box & room.box) == mark.box && mark.area > leastEye * room.area;
        };
        return room.area > leastShare * whole && (!needsEyes || std::ranges::any_of(marks, isEye));
    });
}

}  // namespace

std::optional<PaperDrawing> readPaper(const cv::Mat4b& picture) {
    constexpr int leastSide = 64;                             // px; anything smaller is a sprite
    constexpr float darkestPaper = 85, mostTint = 0.3F;       // paper under a warm lamp
    constexpr double leastHollow = 0.4, leastUneven = 0.035;  // of the figure; of the light
    if (std::min(picture.cols, picture.rows) < leastSide) return {};
    cv::Mat3b reading, small;
    cv::cvtColor(resized(picture, fitted(picture.size(), readingSide)), reading, cv::COLOR_BGRA2BGR);
    if (std::min(reading.cols, reading.rows) < leastSide / 2) return {};
    small = resized(reading, fitted(reading.size(), lightSide));
    const cv::Vec3f usual = usualColourOf(small);
    if (lightOf(usual) < darkestPaper || tintBetween(usual, {1, 1, 1}) > mostTint) return {};

    PaperDrawing drawing;
    drawing.paper = paperOf(small, usual);
    const cv::Mat3f paper = resized(drawing.paper, reading.size());
    const cv::Mat1b ink = inkOf(reading, paper);
    constexpr int plainlyInk = 40, leastInk = 13;
    const int grain = quantileOf(ink, ink < plainlyInk, 0.75);
    const int floor = std::max(leastInk, 4 * grain);
    const int faintest = std::clamp(quantileOf(ink, ink > floor, 0.8) * 3 / 10, floor, std::max(floor, 48));
    drawing.faintest = float(faintest) / 255;

    // A faint mark counts only as part of a firm one.
    cv::Mat1b marks = ink > std::max(floor, faintest * 11 / 20);
    const cv::Mat1b firm = ink > 1.6 * faintest;
    marks.setTo(0, surroundOf(marks) | sheetEdgesOf(marks));
    for (const Region& region : regionsOf(marks, Joins::SidesAndCorners))
        if (region.overlap(firm) < 2) region.paint(marks, 0);
    marks = largestDrawingIn(marks);
    if (cv::countNonZero(marks) == 0) return {};
    drawing.filled = withoutSpecks(withHollowsFilled(marks));
    drawing.marks = marks & drawing.filled;
    const int area = cv::countNonZero(drawing.filled);
    if (area == 0) return {};

    drawing.paper = paperUnder(resized(drawing.filled, small.size()) > 0, drawing.paper);
    cv::Mat3b lit;
    cv::Mat1b light;
    drawing.paper.convertTo(lit, CV_8U);
    cv::cvtColor(lit, light, cv::COLOR_BGR2GRAY);
    const cv::Mat1b outside = resized(cv::Mat1b(grown(drawing.filled, 8)), light.size()) == 0;
    const double uneven =
        (quantileOf(light, outside, 0.95) - quantileOf(light, outside, 0.05)) / double(lightOf(usual));
    // Ink only darkens paper, so a figure that is lighter than its backdrop was not drawn on it.
    cv::Mat1b grey;
    cv::cvtColor(reading, grey, cv::COLOR_BGR2GRAY);
    if (quantileOf(grey, drawing.filled, 0.9) > 1.15 * quantileOf(light, outside, 0.95) && uneven < 0.1) return {};
    const double hollow = 1 - double(cv::countNonZero(drawing.marks)) / area;
    const bool isAllLines = cv::countNonZero(opened(drawing.marks, 4)) < area / 10;
    // A backdrop that a program drew is flat to within a level or two.
    constexpr int faintGrain = 2;  // levels
    constexpr double faintlyUneven = 0.01;
    const bool isUneven = uneven > leastUneven, isPhotographed = uneven > faintlyUneven && grain > 0;
    drawing.defeatsKey = hollow > leastHollow || (isUneven && (grain > faintGrain || isAllLines)) ||
                         (isPhotographed && hasBareRoom(drawing, !isUneven || grain < faintGrain));
    return drawing;
}

void liftOffPaper(const PaperDrawing& drawing, cv::Mat4b& picture) {
    constexpr float white = 252;
    const double zoom = double(picture.cols) / drawing.filled.cols;
    const int rim = std::max(1, cvRound(1.5 * zoom));  // px over which a line fades into the paper
    const cv::Mat1b filled = resized(drawing.filled, picture.size()) > 127;
    const cv::Rect box = padded(cv::boundingRect(filled), rim) & cv::Rect({}, picture.size());
    cv::Mat3f paper;
    const double across = double(drawing.paper.cols) / picture.cols, down = double(drawing.paper.rows) / picture.rows;
    const cv::Matx23d place(across, 0, (box.x + 0.5) * across - 0.5, 0, down, (box.y + 0.5) * down - 0.5);
    cv::warpAffine(drawing.paper, paper, place, box.size(), cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                   cv::BORDER_REPLICATE);
    cv::Mat3b shown;
    cv::cvtColor(picture(box), shown, cv::COLOR_BGRA2BGR);
    const cv::Mat1b ink = inkOf(shown, paper), nearInk = grown(ink, rim);
    const cv::Mat1b inside = filled(box).clone(), core = shrunk(inside, rim), near = grown(inside, 1);
    const cv::Mat1b hollow = resized(cv::Mat1b(drawing.filled & ~grown(drawing.marks, 1)), picture.size())(box);

    picture = cv::Vec4b();
    const float faintest = drawing.faintest;
    forEachSetPixel(near, [&](cv::Point point) {
        const float taken = float(ink(point)) / 255, fullest = float(nearInk(point)) / 255;
        // At the rim a pixel is part line and part paper, and the paper's part becomes clear.
        float alpha = ramp(taken, 0.7F * faintest, std::max(0.8F * fullest, 1.3F * faintest));
        if (core(point) != 0 || hollow(point) > 127) alpha = 1;
        if (alpha < 0.04F) return;
        const float strength =
            ramp(taken, 0.4F * faintest, faintest) / std::max(alpha, taken / std::max(fullest, 0.01F));
        cv::Vec4b& pixel = picture(point + box.tl());
        for (int channel = 0; channel < 3; ++channel) {
            const float lost = 1 - float(shown(point)[channel]) / std::max(paper(point)[channel], 1.F);
            pixel[channel] = cv::saturate_cast<uchar>(white * (1 - std::max(0.F, lost) * strength));
        }
        pixel[3] = cv::saturate_cast<uchar>(255 * alpha);
    });
}

}  // namespace cw::figure
