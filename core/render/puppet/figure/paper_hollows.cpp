#include "core/render/puppet/figure/paper.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

#include <map>
#include <set>

namespace cw::figure {
namespace {

constexpr int onMark = -1;

/// A piece of paper that is shut off from the rest, or reached only through a gap much narrower than itself.
struct Room {
    float radius = 0;  ///< px, of the largest circle in it
    int area = 0;
    cv::Rect box;
    cv::Point2d centre;
    std::map<int, int> walls;  ///< px shared with each other room, across one line
};

/// Floods the paper from its widest places down. Each pixel gets the index of its room's widest one.
cv::Mat1i roomsOf(const cv::Mat1f& clearance, float widestGap) {
    constexpr float narrowing = 0.55F;  // a way that keeps more of a room's width is no gap in a line
    constexpr float steps = 4;          // to a px
    const int width = clearance.cols;
    const float* const clear = clearance[0];
    std::vector<std::vector<int>> levels;
    for (int y = 1; y + 1 < clearance.rows; ++y)
        for (int x = 1; x + 1 < width; ++x) {
            if (clearance(y, x) == 0) continue;
            const auto level = size_t(clearance(y, x) * steps);
            if (level >= levels.size()) levels.resize(level + 1);
            levels[level].push_back(y * width + x);
        }
    cv::Mat1i rooms(clearance.size(), onMark);
    int* const parent = rooms[0];
    const auto rootOf = [&](int index) {
        while (parent[index] != index) index = parent[index] = parent[parent[index]];
        return index;
    };
    for (size_t level = levels.size(); level-- > 0;)
        for (const int index : levels[level]) {
            parent[index] = index;
            for (const int next : {index - 1, index + 1, index - width, index + width}) {
                if (parent[next] == onMark) continue;
                int wider = rootOf(next), narrower = rootOf(index);
                if (clear[wider] < clear[narrower]) std::swap(wider, narrower);
                const bool isGap = clear[index] <= widestGap && clear[index] < narrowing * clear[narrower];
                if (!isGap) parent[narrower] = wider;
            }
        }
    for (const std::vector<int>& level : levels)
        for (const int index : level) parent[index] = rootOf(index);
    return rooms;
}

std::map<int, Room> measured(const cv::Mat1i& rooms, const cv::Mat1f& clearance, int widestLine) {
    std::map<int, Room> found;
    const cv::Rect all({}, rooms.size());
    Room* room = nullptr;
    int last = onMark;
    for (int y = 1; y + 1 < rooms.rows; ++y)
        for (int x = 1; x + 1 < rooms.cols; ++x) {
            const int index = rooms(y, x);
            if (index == onMark) continue;
            if (std::exchange(last, index) != index) room = &found[index];
            room->radius = std::max(room->radius, clearance(y, x));
            room->box |= cv::Rect(x, y, 1, 1);
            room->centre += cv::Point2d(x, y);
            ++room->area;
            if (clearance(y, x) > 1.5F) continue;
            for (const cv::Point step : sideSteps) {
                cv::Point beyond = cv::Point(x, y) + step;
                if (rooms(beyond) == index) continue;
                for (int gone = 0; gone < widestLine && all.contains(beyond + step) && rooms(beyond) == onMark; ++gone)
                    beyond += step;
                ++room->walls[rooms(beyond)];
            }
        }
    for (auto& [index, each] : found) each.centre /= each.area;
    return found;
}

/// Whether a room is the space inside a bent arm, or between legs whose feet touch. A hollow limb or body has the
/// open paper just beyond its outline; such a space has limbs there. `figure` is the box of all marks.
bool isBetweenLimbs(const Room& room, int index, int outside, const cv::Rect& figure) {
    constexpr double leastRadius = 0.015;                         // of the height; less is a gap in the colouring
    constexpr double openBetweenLegs = 0.3, openInsideArm = 0.1;  // the most of its wall that has open paper beyond
    if (room.radius < leastRadius * figure.height) return false;
    int whole = 0, open = 0, longest = 0, neighbour = onMark;
    for (const auto& [other, length] : room.walls) {
        whole += length;
        if (other == outside) open = length;
        if (other != outside && other != onMark && other != index && length > longest)
            longest = length, neighbour = other;
    }
    const double aside = std::abs(room.centre.x - (figure.x + figure.width / 2.0));
    const double down = (room.centre.y - figure.y) / figure.height;
    const bool isTall = room.box.height > room.box.width;
    const bool reachesFeet = room.box.br().y > figure.y + 0.85 * figure.height;
    if (reachesFeet && down > 0.65 && isTall && aside < 0.15 * figure.width)
        return open < openBetweenLegs * whole && longest < 0.6 * whole;
    if (down < 0.3 || down > 0.7 || !isTall || aside < room.box.width / 2.0 || aside < 0.12 * figure.width)
        return false;
    return open < openInsideArm * whole && longest < 0.7 * whole && (neighbour != onMark || open == 0);
}

/// Whether a room is the space between the head and an arm of one stroke that is raised to it. Hair would be on the
/// other side too.
bool isUnderRaisedArm(const Room& room, int face, const Room& head, const cv::Mat1i& indices, int outside) {
    const cv::Point mirrored(std::clamp(cvRound(2 * head.centre.x - room.centre.x), 1, indices.cols - 2),
                             cvRound(room.centre.y));
    return room.walls.contains(face) && room.area * 2 > head.area && room.box.height > 1.3 * room.box.width &&
           room.box.y < head.centre.y && room.box.br().y > head.box.br().y + head.box.height / 4 &&
           indices(mirrored) == outside;
}

/// Closes the outline of a foot or a head that the picture's edge cuts through.
cv::Mat1b closedAtEdges(const cv::Mat1b& marks, int size) {
    cv::Mat1b closed = marks.clone(), rim(marks.size(), 255);
    rim(padded({{}, marks.size()}, -1)) = 0;
    const std::vector<Region> pieces = regionsOf(marks, Joins::SidesAndCorners);
    for (const Region& paper : regionsOf(~marks)) {
        const cv::Rect& box = paper.box;
        const int edges = (box.x == 0) + (box.y == 0) + (box.br().x == marks.cols) + (box.br().y == marks.rows);
        if (edges != 1) continue;
        const bool isSmall = std::max(box.width, box.height) < 0.14 * size;
        const bool isFace =
            box.y == 0 && paper.overlap(rim) < 0.8 * box.width &&
            std::ranges::any_of(
                pieces, [&](const Region& mark) { return (mark.box & box) == mark.box && mark.area > size / 20; });
        if (isSmall || isFace) closed |= paper.maskOf({{}, marks.size()}) & rim;
    }
    return closed;
}

}  // namespace

cv::Mat1b withHollowsFilled(const cv::Mat1b& marks) {
    constexpr float gapShare = 0.018F;  // of the figure's size: half of the widest gap that is bridged
    const cv::Rect box = cv::boundingRect(marks);
    const int size = std::max(box.width, box.height);
    const float widestGap = std::max(1.5F, gapShare * float(size));
    // The margin lets the open paper run all round a figure that touches the picture's edge.
    const int margin = cvCeil(widestGap) + 4;
    cv::Mat1b framed;
    cv::copyMakeBorder(closedAtEdges(marks, size)(box), framed, margin, margin, margin, margin,
                       cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 0);
    cv::Mat1f clearance;
    cv::distanceTransform(~framed, clearance, cv::DIST_L2, cv::DIST_MASK_5);
    const cv::Mat1i indices = roomsOf(clearance, widestGap);
    const int outside = indices(1, 1);
    const std::map<int, Room> rooms = measured(indices, clearance, std::max(3, size / 40));

    // A face has marks that stand free in it.
    std::set<int> marked;
    for (const Region& mark : regionsOf(framed, Joins::SidesAndCorners))
        if (mark.area > size / 20) marked.insert(indices(mark.runs[0].y - 1, mark.runs[0].left));
    marked.erase(outside);

    const cv::Rect inner({margin, margin}, box.size());
    cv::Mat1b filled(marks.size(), 0);
    filled(box).setTo(255, indices(inner) != outside);
    for (const auto& [index, room] : rooms) {
        if (index == outside || marked.contains(index)) continue;
        bool isSpace = isBetweenLimbs(room, index, outside, inner);
        for (const int face : marked)
            isSpace = isSpace || isUnderRaisedArm(room, face, rooms.at(face), indices, outside);
        if (isSpace) filled(box).setTo(0, indices(inner) == index);
    }
    return filled;
}

}  // namespace cw::figure
