#include "core/rig/bones/path.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace cw::armature {

Path opposite(Path path) {
    for (QVector3D& point : path) point = opposite(point);
    return path;
}

QVector3D directionOf(QVector3D step, QVector3D otherwise) {
    const float length = step.length();
    return std::isnormal(length) ? step / length : otherwise;
}

QVector3D nearestBetween(QVector3D from, QVector3D to, QVector3D point) {
    const float squared = (to - from).lengthSquared();
    return squared > 0 ? between(from, to, std::clamp(dot(point - from, to - from) / squared, 0.0F, 1.0F)) : from;
}

QVector3D nearestOn(const Path& path, QVector3D point) {
    QVector3D nearest = path.first();
    for (qsizetype step = 1; step < path.size(); ++step) {
        const QVector3D here = nearestBetween(path[step - 1], path[step], point);
        if ((here - point).lengthSquared() < (nearest - point).lengthSquared()) nearest = here;
    }
    return nearest;
}

float lengthOf(const Path& path) {
    float length = 0;
    for (qsizetype step = 1; step < path.size(); ++step) length += path[step].distanceToPoint(path[step - 1]);
    return length;
}

QVector3D pointAlong(const Path& path, float share) {
    float left = share * lengthOf(path);
    for (qsizetype step = 1; step < path.size(); ++step) {
        const float length = path[step].distanceToPoint(path[step - 1]);
        if (left < length) return between(path[step - 1], path[step], left / length);
        left -= length;
    }
    return path.last();
}

Path dividedEvenly(const Path& path, int pieces) {
    Path points{path.first()};
    for (int piece = 1; piece < pieces; ++piece) points.append(pointAlong(path, float(piece) / float(pieces)));
    points.append(path.last());
    return points;
}

Path dividedAtBends(const Path& path, int pieces, float evenness) {
    constexpr int places = 60;  // where a joint may go; it divides by 2 to 6
    if (pieces >= places) return dividedEvenly(path, pieces);
    Path fine = dividedEvenly(path, places);
    const float length = lengthOf(path);
    // The corners of a path that has few stay exactly where they are.
    if (path.size() < places / 2 && length > 0)
        for (qsizetype corner = 1; corner + 1 < path.size(); ++corner) {
            const long place = std::lround(lengthOf(path.first(corner + 1)) / length * places);
            fine[std::clamp<long>(place, 1, places - 1)] = path[corner];
        }

    using Row = std::vector<float>;
    std::vector<Row> cost(places + 1, Row(places + 1));
    for (int from = 0; from < places; ++from)
        for (int to = from + 1; to <= places; ++to) {
            const float span = length * float(to - from) / places;
            cost[from][to] = evenness * span * span;
            for (int place = from + 1; place < to; ++place)
                cost[from][to] += (nearestBetween(fine[from], fine[to], fine[place]) - fine[place]).lengthSquared();
        }

    std::vector<Row> least(pieces + 1, Row(places + 1, std::numeric_limits<float>::infinity()));
    std::vector<std::vector<int>> before(pieces + 1, std::vector<int>(places + 1));
    least[0][0] = 0;
    for (int piece = 1; piece <= pieces; ++piece)
        for (int to = piece; to <= places; ++to)
            for (int from = piece - 1; from < to; ++from)
                if (least[piece - 1][from] + cost[from][to] < least[piece][to]) {
                    least[piece][to] = least[piece - 1][from] + cost[from][to];
                    before[piece][to] = from;
                }
    Path points{fine.last()};
    for (int piece = pieces, place = places; piece > 0; --piece) {
        place = before[piece][place];
        points.prepend(fine[place]);
    }
    return points;
}

Path rounded(const Path& path) {
    constexpr int steps = 8;
    const qsizetype last = path.size() - 1;
    Path curve;
    for (qsizetype from = 0; from < last; ++from) {
        const QVector3D a = path[from], b = path[from + 1];
        // Each slope is as long as the piece, so that a short piece beside a long one does not overshoot.
        const float length = a.distanceToPoint(b);
        const QVector3D leaving = directionOf(b - path[std::max<qsizetype>(from - 1, 0)], {}) * length;
        const QVector3D arriving = directionOf(path[std::min(from + 2, last)] - a, {}) * length;
        for (int step = 0; step < steps; ++step) {
            const float t = float(step) / steps, rest = 1 - t;
            curve.append(between(a, b, t * t * (3 - 2 * t)) + (leaving * rest - arriving * t) * t * rest);
        }
    }
    curve.append(path.last());
    return curve;
}

}  // namespace cw::armature
