#include "core/motion/mocap/cycle_search.h"

#include "core/motion/map/bone_names.h"

#include <Eigen/Core>

#include <numeric>
#include <optional>

namespace cw::mocap {
namespace {

using enum BoneRole;

// Lengths are in legs. A misfit is the distance between two frames over the spread of those between them: 0 for the
// same, about 1.4 for unrelated ones, and 2 for opposite ends of a swing.
constexpr float unrelated = 1.4F;
constexpr float goodMisfit = 0.7F;
constexpr float calmSpread = 0.16F;                       // breathing and shifting weight stay below this
constexpr float leastGaitSpeed = 0.4F;                    // legs a second
constexpr double shortestCycle = 0.25, longestCycle = 5;  // s
constexpr double lookAhead = 0.1;                         // s; turns a velocity into a length

constexpr int pointCount = 10;
using Shape = Eigen::Matrix<float, 3 * pointCount, 1>;
using State = Eigen::Matrix<float, 6 * pointCount, 1>;  // a shape and its velocity

/// The joints of a usual body, without its place on the ground or its heading.
Shape shapeOf(const Moment& moment) {
    constexpr float trunk = 0.55F, neck = 0.3F, armBone = 0.33F, legBone = 0.5F;
    const QQuaternion back = about(upward, -headingOf(moment.turns[Hips]));
    const auto along = [&](BoneRole role, QVector3D axis) { return back * (moment.turns[role] * axis); };
    const QVector3D chest = along(Spine, upward * trunk);
    Shape shape;
    int count = 0;
    const auto add = [&](QVector3D point) { shape.segment<3>(3 * count++) << point.x(), point.y(), point.z(); };
    add(upward * moment.seat.y() * 2);
    add(chest + along(Head, upward * neck));
    for (int side = 0; side < 2; ++side) {
        const QVector3D elbow = chest + along(onSide(LeftUpperArm, side), armAxis(side) * armBone);
        add(elbow);
        add(elbow + along(onSide(LeftForearm, side), armAxis(side) * armBone));
        add(along(onSide(LeftThigh, side), legAxis * legBone));
        add(back * moment.ankles[side]);
    }
    return shape;
}

/// A take at a rate that is quick to search.
class Survey {
public:
    Survey(const Performance& performance, bool isReflected) {
        constexpr double finestRate = 60;
        constexpr int mostFrames = 20'000;
        step = std::max(qRound(performance.fps / finestRate), performance.last() / mostFrames + 1);
        fps = performance.fps / step;
        std::vector<Shape> shapes;
        for (int frame = 0; frame <= performance.last(); frame += step)
            shapes.push_back(shapeOf(isReflected ? reflected(performance.moments[frame]) : performance.moments[frame]));
        const int count = int(shapes.size());
        m_sums.emplace_back(Total::Zero());
        m_squares.push_back(0);
        for (int frame = 0; frame < count; ++frame) {
            const int from = std::max(frame - 1, 0), to = std::min(frame + 1, count - 1);
            State state;
            state << shapes[frame], (shapes[to] - shapes[from]) * float(lookAhead * fps / std::max(to - from, 1));
            states.push_back(state);
            m_sums.emplace_back(m_sums.back() + state.cast<double>());
            m_squares.push_back(m_squares.back() + state.cast<double>().squaredNorm());
        }
    }

    [[nodiscard]] int last() const { return int(states.size()) - 1; }

    /// The standard deviation of the frames `from` to `to`.
    [[nodiscard]] float spread(int from, int to) const {
        constexpr double least = 1e-6;
        const double count = to + 1 - from;
        return float(std::sqrt(std::max(least, (m_squares[to + 1] - m_squares[from]) / count -
                                                   ((m_sums[to + 1] - m_sums[from]) / count).squaredNorm())));
    }

    int step = 1;
    double fps = 30;
    std::vector<State> states;

private:
    using Total = Eigen::Matrix<double, State::RowsAtCompileTime, 1>;
    std::vector<Total> m_sums;
    std::vector<double> m_squares;
};

/// Compares the frames of a take with later ones of itself, or of its mirror image.
struct Comparison {
    const Survey &take, &later;

    [[nodiscard]] float misfit(int frame, int lag) const {
        return (take.states[frame] - later.states[frame + lag]).norm() / take.spread(frame, frame + lag);
    }

    /// Over the whole take, by how much goes on.
    [[nodiscard]] float meanMisfit(int lag) const {
        double sum = 0, total = 0;
        for (int frame = 0; frame + lag <= take.last(); ++frame) {
            const float weight = take.spread(frame, frame + lag);
            sum += weight * std::min(misfit(frame, lag), unrelated);
            total += weight;
        }
        return float(sum / total);
    }

    /// The shortest lag, up to `longest`, that is nearly as good as the best, if that is good.
    [[nodiscard]] std::optional<int> period(int longest, const Job& job) const {
        constexpr float nearlyAsGood = 0.15F;
        const int shortest = std::max(qRound(shortestCycle * take.fps), 2);
        std::vector<float> misfits;
        for (int lag = shortest; lag <= longest; ++lag) {
            job.checkpoint(double(lag) / longest);
            misfits.push_back(meanMisfit(lag));
        }
        if (misfits.empty()) return {};
        const float bar = std::min(std::ranges::min(misfits) + nearlyAsGood, goodMisfit);
        auto found = std::ranges::find_if(misfits, [&](float each) { return each <= bar; });
        if (found == misfits.end()) return {};
        while (found + 1 != misfits.end() && found[1] < *found) ++found;
        return shortest + int(found - misfits.begin());
    }

    /// Of the cycles of these lengths, the one with the best seam that is lively and goes straight.
    [[nodiscard]] CycleChoice bestSeam(const Performance& performance, int shortest, int longest) const {
        constexpr float turnCost = 0.01F;  // misfit for each degree
        constexpr float dullnessCost = 0.5F;
        float liveliest = 0;
        for (int frame = 0; frame + shortest <= take.last(); ++frame)
            liveliest = std::max(liveliest, take.spread(frame, frame + shortest));
        const auto heading = [&](int frame) { return headingOf(performance.moments[frame * take.step].turns[Hips]); };
        const bool isHalf = &take != &later;
        CycleChoice best;
        float least = std::numeric_limits<float>::max();
        for (int lag = shortest; lag <= longest; ++lag)
            for (int frame = 0; frame + lag <= take.last(); ++frame) {
                float cost = misfit(frame, lag) + dullnessCost * (1 - take.spread(frame, frame + shortest) / liveliest);
                if (cost >= least) continue;
                if (!isHalf) cost += turnCost * std::abs(wrapped(heading(frame + lag) - heading(frame)));
                if (cost >= least) continue;
                least = cost;
                best = {frame * take.step, (frame + lag) * take.step, isHalf};
            }
        return best;
    }

    [[nodiscard]] CycleChoice bestSeamNear(const Performance& performance, int lag) const {
        const int leeway = lag / 8;  // people keep their beat this well
        return bestSeam(performance, lag - leeway, lag + leeway);
    }
};

/// The frame at which a clip that was made to loop has its first again: its last, or one more.
std::optional<int> ownSeamOf(const Performance& performance) {
    constexpr float mostGap = 0.4F;     // of one frame's change
    constexpr float sameShape = 0.01F;  // legs
    const int last = performance.last();
    const auto shapeAt = [&](int frame) { return shapeOf(momentAt(performance, frame)); };
    const float step = ((shapeAt(1) - shapeAt(0)).norm() + (shapeAt(last) - shapeAt(last - 1)).norm()) / 2;
    const float gap = (shapeAt(last) - shapeAt(0)).norm(), laterGap = (shapeAt(last + 1) - shapeAt(0)).norm();
    if (laterGap < gap && laterGap < step) return last + 1;
    if (gap < std::max(mostGap * step, sameShape)) return last;
    return {};
}

/// A one-shot bursts out of a standstill and comes back to it.
bool pausesAtEnds(const Survey& take) {
    constexpr float mostShare = 0.3F;  // of the top speed
    const auto speedOf = [](const State& state) { return state.tail<Shape::RowsAtCompileTime>().norm(); };
    float top = 0;
    for (const State& state : take.states) top = std::max(top, speedOf(state));
    return std::min(speedOf(take.states.front()), speedOf(take.states.back())) < mostShare * top;
}

/// The stand before a jump matches the one after it, but the action has come only once.
bool actsTwice(const Survey& take, int period) {
    constexpr float leastShare = 0.65F;  // of the whole take's spread; half of a true cycle has more
    return std::min(take.spread(0, take.last() - period), take.spread(period, take.last())) >
           leastShare * take.spread(0, take.last());
}

bool coversGround(const Performance& performance) {
    constexpr double leastShare = 0.7;  // of the time
    const int step = std::min(performance.framesIn(shortestCycle), performance.last());
    int moving = 0;
    for (int frame = step; frame <= performance.last(); ++frame)
        moving += level(performance.moments[frame].seat - performance.moments[frame - step].seat).length() >
                  leastGaitSpeed * step / performance.fps;
    return moving > leastShare * (performance.last() + 1 - step);
}

/// The first and the last frame at which the body is well under way, if it stands at either end of the take.
std::optional<std::pair<int, int>> underWayIn(const Performance& take) {
    constexpr float standing = 0.3F, underWay = 0.7F;  // of the top pace
    const int glance = take.framesIn(0.15);            // each way, which evens out a step
    std::vector<float> paces;
    for (int frame = 0; frame <= take.last(); ++frame) {
        const int from = std::max(frame - glance, 0), to = std::min(frame + glance, take.last());
        paces.push_back(level(take.moments[to].seat - take.moments[from].seat).length() *
                        float(take.fps / std::max(to - from, 1)));
    }
    const float top = std::ranges::max(paces);
    if (top < leastGaitSpeed || std::min(paces.front(), paces.back()) > standing * top) return {};
    const auto isFast = [&](float pace) { return pace >= underWay * top; };
    return std::pair(int(std::ranges::find_if(paces, isFast) - paces.begin()),
                     take.last() - int(std::find_if(paces.rbegin(), paces.rend(), isFast) - paces.rbegin()));
}

}  // namespace

std::optional<bool> loopsByName(const QString& name) {
    static const QStringList loops = QString("idle walk walking run running jog sprint strafe loop cycle dance dancing "
                                             "wave waving swim swimming clapping")
                                         .split(' ');
    static const QStringList shots = QString("jump punch kick attack hit death die dying roll dodge throw land pick "
                                             "pickup shoot slash stab chop once")
                                         .split(' ');
    std::optional<bool> verdict;
    for (const QString& word : wordsOf(name))
        if (loops.contains(word) || shots.contains(word)) verdict = loops.contains(word);
    return verdict;
}

CycleChoice findCycle(const Performance& performance, const QString& name, const Job& job) {
    const CycleChoice oneShot{0, performance.last(), false, true};
    if (performance.last() < 2) return {0, performance.last()};
    const Survey take(performance, false);
    const Comparison itself{take, take};
    const bool isGait = coversGround(performance), isCalm = take.spread(0, take.last()) < calmSpread;
    const int longest = std::min(take.last(), qRound(longestCycle * take.fps));
    // A stride that comes round once is a cycle, but anything else must go on for half as long again to show it.
    const std::optional<int> period = itself.period(isGait ? longest : std::min(longest, take.last() * 2 / 3), job);
    const bool repeats = period && (isGait || actsTwice(take, *period));
    const std::optional<bool> named = loopsByName(name);
    if (const std::optional<int> seam = ownSeamOf(performance))
        return named.value_or(isGait || isCalm || repeats || !pausesAtEnds(take)) ? CycleChoice{0, *seam} : oneShot;
    // A roll or a leap covers ground and comes round once, as a stride does.
    if (!named.value_or(true) && (!period || 2 * *period > take.last())) return oneShot;
    if (repeats) return itself.bestSeamNear(performance, period.value_or(0));
    if (isGait && named.value_or(true)) {
        const Survey mirror(performance, true);
        const Comparison steps{take, mirror};
        if (const std::optional<int> half = steps.period(longest, job)) return steps.bestSeamNear(performance, *half);
    }
    if (named.value_or(isCalm) && longest >= 2) return itself.bestSeam(performance, longest / 2, longest);
    return oneShot;
}

std::optional<CycleChoice> strideBetweenStands(const Performance& performance, const Job& job) {
    const auto underWay = underWayIn(performance);
    if (!underWay) return {};
    const auto [first, last] = *underWay;
    if (last - first < performance.framesIn(2 * shortestCycle)) return {};
    const Performance part{performance.fps,
                           {performance.moments.begin() + first, performance.moments.begin() + last + 1}};
    if (!coversGround(part)) return {};
    const Survey take(part, false), mirror(part, true);
    const int longest = std::min(take.last(), qRound(longestCycle * take.fps));
    for (const Comparison& comparison : {Comparison{take, take}, Comparison{take, mirror}})
        if (const std::optional<int> period = comparison.period(longest, job)) {
            const CycleChoice stride = comparison.bestSeamNear(part, *period);
            return CycleChoice{first + stride.first, first + stride.last, stride.isHalf};
        }
    return {};
}

CycleChoice forceCycle(const Performance& performance, const Job& job) {
    constexpr double lengthCost = 0.05;  // misfit for each second, so that one cycle beats two
    const Survey take(performance, false);
    const Comparison itself{take, take};
    const int longest = std::min(take.last() / 2, qRound(longestCycle * take.fps));
    CycleChoice best{0, performance.last(), false, true};
    if (performance.seconds() > longestCycle + shortestCycle) {
        best = itself.bestSeam(performance, qRound(longestCycle / 3 * take.fps), int(longestCycle * take.fps));
        best.isOneShot = true;
    }
    double least = goodMisfit;
    for (int lag = std::max(qRound(shortestCycle * take.fps), 2); lag <= longest; ++lag) {
        job.checkpoint(double(lag) / longest);
        std::vector<double> misfits, sums{0};
        for (int frame = 0; frame + lag <= take.last(); ++frame) misfits.push_back(itself.misfit(frame, lag));
        std::partial_sum(misfits.begin(), misfits.end(), std::back_inserter(sums));
        for (int frame = 0; frame + 2 * lag <= take.last(); ++frame) {
            const double cost = (sums[frame + lag] - sums[frame]) / lag + lengthCost * lag / take.fps;
            if (cost >= least || take.spread(frame, frame + lag) < calmSpread) continue;
            least = cost;
            const auto seam =
                int(std::min_element(misfits.begin() + frame, misfits.begin() + frame + lag) - misfits.begin());
            best = {seam * take.step, (seam + lag) * take.step};
        }
    }
    return best;
}

}  // namespace cw::mocap
