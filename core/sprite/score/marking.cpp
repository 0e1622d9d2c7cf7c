#include "core/sprite/score/marking.h"

#include "core/sprite/check/action_words.h"

#include <QObject>

namespace cw {
namespace {

enum class Part : std::uint8_t { Loop, Identity, Silhouette, Whole };

/// One thing that is wrong with a clip, if only a little.
struct Demerit {
    Part part;
    double loss;  ///< the share of that mark which it takes
    Score::Reason reason;
};

/// Nothing up to `free`, a half at `half`, and nearer to all from there on, so that worse is always lower.
double lossAt(double value, double free, double half) {
    const double excess = std::max(0.0, (value - free) / (half - free));
    return 1 - 1 / (1 + excess * std::sqrt(excess));
}

Score::Reason because(const char* text, Remedy remedy) {
    return {QObject::tr(text), remedy};
}

QList<Demerit> demeritsOf(const MovementEvidence& movement, Playback playback, const QString& action) {
    constexpr double mostIfDodged = 0.25;   // for a fault outside the loop that was found, which no player will see
    constexpr double mostIfPingPong = 0.4;  // it closes by running backwards, which suits a slight movement
    constexpr double leastBreath = 0.025, leastStride = 0.1;  // distance
    const double least = check::hasAnyWord(action, "walk run sprint jump attack") ? leastStride : leastBreath;
    const Part flow = playback == Playback::Once ? Part::Whole : Part::Loop;
    return {
        {Part::Loop, lossAt(movement.seam, 0.2, 1.2) * (playback == Playback::PingPong ? mostIfPingPong : 1),
         because(QT_TR_NOOP("It never comes back to a pose that it has had, so the loop jumps."), Remedy::LowerMotion)},
        {Part::Loop, lossAt(movement.lurch, 0.1, 1),
         because(QT_TR_NOOP("The movement jumps in the middle of the loop."), Remedy::LowerMotion)},
        {Part::Loop, mostIfDodged * lossAt(std::max(movement.openEnds, movement.jolt), 0.1, 1.2),
         because(QT_TR_NOOP("Only a part of the clip loops."), Remedy::Shorten)},
        {flow, lossAt(movement.astray, 0, 0.35),
         because(QT_TR_NOOP("The character turns round, or the clip cuts to another action."), Remedy::SplitAction)},
        {Part::Whole, lossAt(1 - movement.reach / least, 0, 0.3),
         because(QT_TR_NOOP("Hardly anything moves. Limbs that stand clear of the body give a model more to move."),
                 Remedy::FixStill)},
        {Part::Identity, lossAt(movement.mutation, 0.04, 0.14),
         because(QT_TR_NOOP("Parts of the character change shape, or come and go."), Remedy::Shorten)},
        {Part::Silhouette, lossAt(movement.absence, 0, 0.1),
         because(QT_TR_NOOP("The character vanishes for some frames."), Remedy::LowerMotion)},
    };
}

QList<Demerit> demeritsOf(const FigureEvidence& figure) {
    constexpr double mostIfPlain = 0.45;  // a slime is meant to be a blob
    return {
        {Part::Identity, lossAt(figure.unlikeStill, 3, 20),
         because(QT_TR_NOOP("From the start, its colours are not those of the still."), Remedy::FixStill)},
        {Part::Identity, lossAt(figure.colourDrift, 2, 14),
         because(QT_TR_NOOP("The character's colours drift as the clip goes on."), Remedy::Shorten)},
        {Part::Identity, lossAt(figure.buildDrift, 0.08, 0.4),
         because(QT_TR_NOOP("The character's proportions change as the clip goes on."), Remedy::Shorten)},
        {Part::Silhouette, lossAt(figure.melting, 0.1, 0.5),
         because(QT_TR_NOOP("The outline melts: limbs and features run into the body."), Remedy::LowerMotion)},
        {Part::Silhouette, lossAt(figure.blurring, 0.15, 0.55),
         because(QT_TR_NOOP("The figure smears, and loses its detail."), Remedy::LowerMotion)},
        {Part::Silhouette, mostIfPlain * lossAt(figure.plainness, 0.2, 0.6),
         because(QT_TR_NOOP("The outline is a blob, with no limbs to read."), Remedy::FixStill)},
        {Part::Silhouette, lossAt(figure.crop, 0.02, 0.25),
         because(QT_TR_NOOP("The edge of the picture cuts the character off: it needs more room."), Remedy::FixStill)},
    };
}

}  // namespace

Score scoreOf(const MovementEvidence& movement, const FigureEvidence& figure, Playback playback,
              const QString& action) {
    constexpr double leastTold = 0.15;  // loss
    constexpr int mostTold = 3;
    QList<Demerit> demerits = demeritsOf(movement, playback, action) + demeritsOf(figure);
    const auto left = [&](Part part) {
        double share = 1;
        for (const Demerit& demerit : std::as_const(demerits)) share *= demerit.part == part ? 1 - demerit.loss : 1;
        return share;
    };
    const bool loops = playback != Playback::Once;
    const double loop = left(Part::Loop), identity = left(Part::Identity), silhouette = left(Part::Silhouette);
    const double mean = loops ? (loop + identity + silhouette) / 3 : (identity + silhouette) / 2;
    const double lowest = std::min({loop, identity, silhouette});
    constexpr double lowestWeight = 0.6;  // one bad mark spoils a sprite, however good the others are
    Score score{.identity = qRound(100 * identity),
                .silhouette = qRound(100 * silhouette),
                .overall = qRound(100 * left(Part::Whole) * std::lerp(mean, lowest, lowestWeight))};
    if (loops) score.loop = qRound(100 * loop);
    score.isAcceptable = std::min(qRound(100 * lowest), score.overall) >= Score::passMark;

    std::ranges::stable_sort(demerits, std::greater(), &Demerit::loss);
    for (const Demerit& demerit : demerits.first(mostTold)) {
        const bool isLow = 100 * left(demerit.part) < Score::goodMark && demerit.loss >= leastTold;
        if (isLow || (score.reasons.isEmpty() && !score.isAcceptable)) score.reasons.append(demerit.reason);
    }
    return score;
}

}  // namespace cw
