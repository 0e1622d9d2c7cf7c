#include "core/sprite/body/part_fit.h"

namespace cw {
namespace {

constexpr int leastEdges = 30;

/// A pixel of the part that lies on an edge.
struct Edge {
    cv::Point2f step;  ///< from the part's centre, in radii
    cv::Vec4f colour, alongX, alongY;
    float strength = 0;  ///< the square of the slope
};

std::vector<Edge> edgesOf(const BodyPart& part, const Portrait::Rung& rung) {
    constexpr float leastSlope = 6;  // levels a px; codec noise is flatter
    constexpr int leastAlpha = 48;   // further out, anything may show behind the part
    const double radius = part.radius() * rung.scale;
    const cv::Point2d centre = rung.pixelAt(part.centre);
    const cv::Mat4b& picture = rung.picture;
    const cv::Rect box = cv::Rect(centre - cv::Point2d(radius, radius), centre + cv::Point2d(radius + 1, radius + 1)) &
                         cv::Rect(1, 1, picture.cols - 2, picture.rows - 2);
    const int stride = radius > Portrait::partRadius * 1.5 ? 2 : 1;  // a chequer: blurred neighbours add little
    std::vector<Edge> edges;
    for (int y = box.y; y < box.br().y; ++y)
        for (int x = box.x + y % stride; x < box.br().x; x += stride) {
            const cv::Point2d step = (cv::Point2d(x, y) - centre) / radius;
            if (picture(y, x)[3] < leastAlpha || step.dot(step) > 1) continue;
            const cv::Vec4f alongX = (cv::Vec4f(picture(y, x + 1)) - cv::Vec4f(picture(y, x - 1))) / 2,
                            alongY = (cv::Vec4f(picture(y + 1, x)) - cv::Vec4f(picture(y - 1, x))) / 2;
            const float strength = alongX.dot(alongX) + alongY.dot(alongY);
            if (strength > leastSlope * leastSlope) edges.push_back({step, picture(y, x), alongX, alongY, strength});
        }
    return edges;
}

cv::Vec4f colourAt(const cv::Mat4b& picture, cv::Point2f at) {
    const float x = std::clamp(at.x, 0.F, float(picture.cols - 2)), y = std::clamp(at.y, 0.F, float(picture.rows - 2));
    const int left = int(x), top = int(y);
    const float across = x - float(left), down = y - float(top);
    const cv::Vec4b *above = picture[top] + left, *below = picture[top + 1] + left;
    cv::Vec4f colour;
    for (int channel = 0; channel < 4; ++channel)
        colour[channel] = (1 - down) * ((1 - across) * float(above[0][channel]) + across * float(above[1][channel])) +
                          down * ((1 - across) * float(below[0][channel]) + across * float(below[1][channel]));
    return colour;
}

/// One round of least squares for the px by which the part's x and y should move, each as a + b * x + c * y.
struct Correction {
    cv::Matx66d normal;
    cv::Vec6d pull;
    double miss = 0;  ///< px

    Correction(const std::vector<Edge>& edges, const cv::Mat4b& picture, cv::Point2f centre, const cv::Matx22f& reach,
               float tolerance) {
        constexpr float mostMiss = 2;  // px; beyond it an edge is hidden or has moved, and how far says nothing
        constexpr float noise = 8;     // levels by which the same colour differs between clips
        // An outline is lost where a wing or an arm has come behind it, which is not much against the likeness.
        constexpr float solidAlpha = 253, outlineAlpha = 235, backedMiss = 1, backedWeight = 0.3F;
        std::array<cv::Vec6f, 3> moments{};
        cv::Vec6f pulls;
        float misses = 0, slopes = 0;
        for (const Edge& edge : edges) {
            const cv::Vec4f colour = colourAt(picture, centre + reach * edge.step), error = colour - edge.colour;
            if (colour[3] > solidAlpha && edge.colour[3] < outlineAlpha) {
                misses += std::sqrt(edge.strength) * backedMiss * backedWeight;
                slopes += std::sqrt(edge.strength) * backedWeight;
                continue;
            }
            const float squareMiss = error.dot(error) / (edge.strength + noise * noise);
            const float weight = 1 / (1 + squareMiss / (tolerance * tolerance));
            const float x = edge.step.x, y = edge.step.y, slope = std::sqrt(edge.strength);
            const cv::Vec6f powers = cv::Vec6f(1, x, y, x * x, x * y, y * y) * weight;
            moments[0] += powers * edge.alongX.dot(edge.alongX);
            moments[1] += powers * edge.alongX.dot(edge.alongY);
            moments[2] += powers * edge.alongY.dot(edge.alongY);
            const float pullX = weight * edge.alongX.dot(error), pullY = weight * edge.alongY.dot(error);
            pulls += cv::Vec6f(pullX, pullX * x, pullX * y, pullY, pullY * x, pullY * y);
            misses += slope * std::min(std::sqrt(squareMiss), mostMiss);
            slopes += slope;
        }
        constexpr std::array<std::array<int, 3>, 3> productOf{{{0, 1, 2}, {1, 3, 4}, {2, 4, 5}}};
        for (int row = 0; row < 6; ++row)
            for (int column = 0; column < 6; ++column)
                normal(row, column) = moments[row / 3 + column / 3][productOf[row % 3][column % 3]];
        pull = pulls;
        miss = misses / slopes;
    }

    /// Holds back uneven stretching and shear, by `stiffness` times the pull of the edges.
    [[nodiscard]] cv::Matx66d braced(double stiffness) const {
        const cv::Vec6d stretch(0, 1, 0, 0, 0, -1), shear(0, 0, 1, 0, 1, 0);
        const double edges = cv::trace(normal) / 6;
        constexpr double damping = 1e-3;  // a straight edge says nothing of the way along it
        return normal + (stretch * stretch.t() + shear * shear.t()) * (stiffness * edges) +
               cv::Matx66d::eye() * (damping * edges);
    }
    [[nodiscard]] cv::Vec6d solved(double stiffness) const {
        return braced(stiffness).solve(pull, cv::DECOMP_CHOLESKY);
    }
    /// The px by which the part's top and bottom may be out for each px of its edges.
    [[nodiscard]] double leverage() const {
        return std::sqrt(braced(0).inv(cv::DECOMP_CHOLESKY)(5, 5) * (normal(0, 0) + normal(3, 3)));
    }
};

}  // namespace

std::optional<PartSighting> fittedExactly(PartSighting sighting, int rungsFiner) {
    constexpr int mostRounds = 8;
    constexpr double settled = 0.03;     // px
    constexpr double mostGrowth = 1.35;  // the search was out by a rung at most
    constexpr double overshoot = 1.4;    // weighted rounds fall short by about this
    const bool isRough = rungsFiner == 0;
    const int index = sighting.part.rung - rungsFiner;
    const double sizeBefore = sighting.size();
    const Portrait::Rung& own = sighting.part.portrait->rung(index);
    const Portrait::Rung& other =
        sighting.portrait->rung(int(std::lround(Portrait::rungsInOctave * std::log2(sizeBefore / own.scale))));
    const std::vector<Edge> edges = edgesOf(sighting.part, own);
    if (std::ssize(edges) < leastEdges) return {};
    const double radius = sighting.part.radius(), radiusInPixels = radius * own.scale;
    for (int round = 0; round < mostRounds; ++round) {
        const Correction correction(edges, other.picture, other.pixelAt(sighting.centre),
                                    sighting.shape * (radius * other.scale), isRough ? 1.F : 0.5F);
        sighting.misfit = correction.miss;
        if (!isRough) sighting.slack = correction.leverage() / radiusInPixels;
        const cv::Vec6d move = correction.solved(isRough ? 100 : 0) * (overshoot / radiusInPixels);
        sighting.shape = sighting.shape * cv::Matx22d(1 + move[1], move[2], move[4], 1 + move[5]).inv();
        sighting.centre -= sighting.shape * cv::Point2d(move[0], move[3]) * radius;
        const double growth = sighting.size() / sizeBefore;
        if (!(growth < mostGrowth && growth > 1 / mostGrowth)) return {};
        if (cv::norm(move) * radiusInPixels < settled) break;
    }
    return sighting;
}

double slackOf(const BodyPart& part) {
    const Portrait::Rung& rung = part.portrait->rung(part.rung - Portrait::rungsInOctave);
    const std::vector<Edge> edges = edgesOf(part, rung);
    if (std::ssize(edges) < leastEdges) return std::numeric_limits<double>::infinity();
    const double radius = part.radius() * rung.scale;
    return Correction(edges, rung.picture, rung.pixelAt(part.centre), cv::Matx22d::eye() * radius, 1).leverage() /
           radius;
}

}  // namespace cw
